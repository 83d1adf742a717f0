"""Cross-compiling for arm64 macOS. The result cannot run here.

zig's package has Apple's C headers and libSystem's stub. GLib and cJSON are this machine's headers,
with stubs made from what its libraries export.
"""
import re
import subprocess
from pathlib import Path

TARGET = "arm64-apple-macos11"
PACKAGES = {"glib-2.0": "glib-2.0", "gmodule-no-export-2.0": "gmodule-2.0", "libcjson": "cjson"}


def ask(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def write_stub(path, library):
    exported = ask("nm", "-D", "--defined-only", "--format=just-symbols", library).split()
    path.write_text("--- !tapi-tbd\ntbd-version: 4\ntargets: [arm64-macos]\n"
                    f"install-name: /opt/homebrew/lib/{path.stem}.dylib\nexports:\n"
                    "  - targets: [arm64-macos]\n"
                    f"    symbols: [{', '.join('_' + name for name in exported)}]\n...\n")


def write_glib_config(folder):
    """On macOS, gint64 is long long."""
    config = Path(ask("pkg-config", "--variable=libdir", "glib-2.0"),
                  "glib-2.0/include/glibconfig.h").read_text()
    config = re.sub(r"(typedef (?:un)?signed long) (gu?int64;)", r"\1 long \2", config)
    config = re.sub(r'(#define G_GU?INT64_(?:MODIFIER|FORMAT) ")l', r"\1ll", config)
    config = re.sub(r"(#define G_GU?INT64_CONSTANT\(val\)\s*\(val##U?)L", r"\1LL", config)
    (folder / "glibconfig.h").write_text(config)


def cross_file(folder, zig):
    """Makes an SDK in `folder`, and gives the path of meson's cross file for it."""
    include, libraries = folder / "include", folder / "lib"
    for made in (include, libraries):
        made.mkdir(parents=True, exist_ok=True)
    write_glib_config(include)
    for package, name in PACKAGES.items():
        headers = Path(ask("pkg-config", "--variable=includedir", package),
                       "cjson" if name == "cjson" else "glib-2.0")
        write_stub(libraries / f"lib{name}.tbd",
                   f"{ask('pkg-config', '--variable=libdir', package)}/lib{name}.so")
        (libraries / f"{package}.pc").write_text(
            f"Name: {package}\nDescription: a stub\n"
            f"Version: {ask('pkg-config', '--modversion', package)}\n"
            f"Cflags: -I{include} -I{headers}\nLibs: -L{libraries} -l{name}\n")
    libc = zig / "lib" / "zig" / "libc"
    [headers] = [*libc.glob("include/any-darwin-any"), *libc.glob("include/any-macos-any")]
    (libraries / "libSystem.tbd").write_bytes((libc / "darwin" / "libSystem.tbd").read_bytes())
    path = folder / "cross.ini"
    path.write_text(f"""[binaries]
c = {["clang-19", "-target", TARGET, "-nostdlibinc", "-idirafter", str(headers)]}
c_ld = 'lld'
ar = 'llvm-ar-19'
strip = 'llvm-strip-19'
pkgconfig = 'pkg-config'

[built-in options]
c_link_args = {["-fuse-ld=lld", f"-L{libraries}"]}

[properties]
pkg_config_libdir = '{libraries}'

[host_machine]
system = 'darwin'
cpu_family = 'aarch64'
cpu = 'arm64'
endian = 'little'
""")
    return path
