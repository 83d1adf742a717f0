"""Making real Mach-O files with clang, lld and Apple's ld64, without an SDK.

LD64 names Apple's linker. Sources declare what they use; what stays undefined is looked up at
launch, so no library of Apple's is needed.

    python3 tests/binaries.py DIR    # writes some of each kind, for the fuzzer to start from
"""
import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

IOS = "arm64-apple-ios15"
LD64 = shutil.which(os.environ.get("LD64", ""))
needs_ld64 = unittest.skipUnless(LD64, "LD64 does not name Apple's linker")

LIBSYSTEM = """--- !tapi-tbd
tbd-version: 4
targets: [ arm64-ios, arm64e-ios, arm64-macos, arm64e-macos, x86_64-macos, arm64-ios-simulator,
           x86_64-ios-simulator ]
install-name: /usr/lib/libSystem.B.dylib
exports:
  - targets: [ arm64-ios, arm64e-ios, arm64-macos, arm64e-macos, x86_64-macos, arm64-ios-simulator,
               x86_64-ios-simulator ]
    symbols: [ dyld_stub_binder, __objc_empty_cache ]
...
"""


def make(output, *command):
    Path(output).parent.mkdir(parents=True, exist_ok=True)
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, f"{command[0]}: {done.stderr}"
    return Path(output)


def compile_object(source, *flags, target=IOS, output=None, compiler="clang-19"):
    """X.o beside X.m, unless `output` is given."""
    output = output or Path(source).with_suffix(".o")
    return make(output, compiler, "-target", target, "-w", *flags, "-c", source, "-o", output)


def archive(output, *members, kind="darwin"):
    return make(output, "llvm-ar-19", f"--format={kind}", "qcs", output, *members)


def universal(output, *slices):
    return make(output, "llvm-lipo-19", "-create", *slices, "-output", output)


def link(output, *arguments, linker="lld", target=IOS, dylib=False):
    """An executable, which needs a main(), or a dylib whose install name is @rpath/ and its name
    (in X.framework, @rpath/X.framework/X). `arguments` are files and flags; `linker` is lld or
    ld64."""
    output = Path(output)
    output.parent.mkdir(parents=True, exist_ok=True)
    arch, _, system, *simulator = target.split("-")
    name = system.rstrip("0123456789.")
    version = system[len(name):] + ("" if "." in system else ".0")
    stub = output.with_name(f".{output.name}.tbd")
    stub.write_text(LIBSYSTEM)
    bundle = f"{output.parent.name}/" if output.parent.suffix == ".framework" else ""
    kind = ["-dylib", "-install_name", f"@rpath/{bundle}{output.name}"] if dylib else []
    try:
        return make(output, LD64 if linker == "ld64" else "ld64.lld-19", "-arch", arch,
                    "-platform_version", "-".join([name, *simulator]), version, version,
                    "-undefined", "dynamic_lookup", "-no_adhoc_codesign", *kind, *arguments, stub,
                    "-o", output)
    finally:
        stub.unlink()


def write_seeds(folder):
    cases = Path(__file__).parent / "cases"
    for name in ("class-property", "category-property", "protocol-extended-types", "class-flags"):
        objects = []
        for target in (IOS, "x86_64-apple-macos11", "arm64e-apple-ios15"):
            stem = folder / f"{name}-{target}"
            objects.append(compile_object(cases / f"{name}.m", "-fobjc-arc", target=target,
                                          output=f"{stem}.o"))
            linkers = ["lld"] * ("arm64e" not in target) + ["ld64"] * bool(LD64)
            for linker in linkers:
                for form in ("-fixup_chains", "-no_fixup_chains"):
                    link(f"{stem}{form}.{linker}", objects[-1], form, linker=linker, target=target,
                         dylib=True)
        archive(folder / f"{name}.gnu", objects[0], objects[0], kind="gnu")
        universal(folder / f"{name}.fat", archive(folder / f"{name}.a", objects[0]),
                  archive(folder / f"{name}-intel.a", objects[1]))


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]))
