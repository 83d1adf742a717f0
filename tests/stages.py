"""Builds the project in several ways, and runs the tests against each build.

  quick       the unit tests and the fastest end-to-end tests; only on request
  unit        the Check programs in tests/unit
  python      the end-to-end tests, tests/test_*.py
  page        the page in Chromium and WebKit
  libclang    libclang 14, 19 and 22, which must give the same output
  macos       compiles and links for arm64 macOS
  vscode      the extension in code-server
  sanitizers  unit and python again, under ASan and UBSan with leak checks
"""
import argparse
import functools
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import macos

TESTS = Path(__file__).resolve().parent
ROOT = TESTS.parent
STAGES = ("unit", "python", "page", "libclang", "macos", "vscode", "sanitizers")
QUICK = ("test_cli", "test_explain", "test_show", "test_project_merge", "test_rewritten_model")
LLVM_VERSIONS = (14, 19, 22)
# These build a program of their own, or are about other programs than ours.
NOT_SANITIZED = ("test_install", "test_macos", "test_lsp_editors", "test_compiler")
COMPARISON = "test_libclang_versions"
LONGEST_SECONDS = 1200


def execute(*command, folder=ROOT, **environment):
    """The output goes to a file: what a hung test leaves running would hold a pipe open."""
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        try:
            status = subprocess.run(list(map(str, command)), cwd=folder, timeout=LONGEST_SECONDS,
                                    env=os.environ | environment, stdin=subprocess.DEVNULL,
                                    stdout=output, stderr=output).returncode
        except subprocess.TimeoutExpired:
            status = 1
            print(f"\nstopped after {LONGEST_SECONDS} s", file=output)
        output.seek(0)
        return subprocess.CompletedProcess(command, status, output.read())


def total(pattern, text):
    return sum(map(int, re.findall(pattern, text, re.M)))


class BuildFailed(Exception):
    pass


def from_conda_forge(package):
    """The folder that it is installed in; None without micromamba."""
    prefix = ROOT / "build-tools" / package
    if not (prefix / "installed").exists():
        if not shutil.which("micromamba"):
            return None
        print(f"Installing: {package}", flush=True)
        subprocess.run(["micromamba", "create", "--yes", "--quiet", "--prefix", prefix,
                        "--override-channels", "--channel", "conda-forge", package],
                       stdin=subprocess.DEVNULL, check=True)
        (prefix / "installed").touch()
    return prefix


def apples_linker():
    prefix = from_conda_forge("ld64_osx-arm64")
    return str(next(prefix.glob("bin/arm64-apple-*-ld"))) if prefix else ""


class Stages:
    def __init__(self, werror):
        self.werror = werror
        self.passed = self.failed = self.skipped = 0

    def record(self, name, done, ran, failed, skipped=0):
        """Counts one program's tests. A bad exit, or no test at all, is one failure at least."""
        failed = max(failed, done.returncode != 0 or ran == 0)
        passed = max(ran - failed - skipped, 0)
        self.passed += passed
        self.failed += failed
        self.skipped += skipped
        print(f"{'FAIL' if failed else 'ok':4} {name} ({passed} of {ran})", flush=True)
        if failed:
            print(done.stdout, flush=True)

    def skip(self, name):
        self.skipped += 1
        print(f"skipped: {name} comes from conda-forge, and micromamba is not installed")

    @functools.cache
    def build(self, name, *options):
        folder = ROOT / name
        again = ["--reconfigure"] * (folder / "build.ninja").exists()
        for command in (["meson", "setup", *again, folder, "-Dtests=enabled",
                         f"-Dwerror={str(self.werror).lower()}", *options],
                        ["ninja", "-C", folder]):
            done = execute(*command)
            if done.returncode:
                self.record(name, done, 0, 0)
                raise BuildFailed
        return folder

    def run_check(self, build, **environment):
        done = execute("meson", "test", "-C", build, "--verbose", **environment)
        self.record("tests/unit", done, total(r"Checks: (\d+)", done.stdout),
                    total(r"(?:Failures|Errors): (\d+)", done.stdout))

    def run_python(self, build, names, **environment):
        def run_module(name):
            return execute(sys.executable, "-m", "unittest", name, folder=TESTS,
                           REWRITE_SCAN=str(build / "rewrite-scan"), **environment)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for name, done in zip(names, pool.map(run_module, names)):
                verdict = done.stdout.strip().rpartition("\n")[2]
                seconds = total(r"^Ran \d+ tests? in (\d+)", done.stdout)
                self.record(f"{name}, {seconds} s", done, total(r"^Ran (\d+) test", done.stdout),
                            total(r"(?:failures|errors)=(\d+)", verdict),
                            total(r"skipped=(\d+)", verdict))

    @staticmethod
    def modules(*left_out):
        return [path.stem for path in sorted(TESTS.glob("test_*.py"))
                if path.stem not in (COMPARISON, *left_out)]

    def run_node(self, name, folder, **environment):
        done = execute("npm", "test", folder=folder, **environment,
                       REWRITE_SCAN=str(self.build("build") / "rewrite-scan"))
        self.record(name, done, total(r"^. tests (\d+)", done.stdout),
                    total(r"^. (?:fail|cancelled) (\d+)", done.stdout),
                    total(r"^. skipped (\d+)", done.stdout))

    def quick(self):
        self.unit()
        self.run_python(self.build("build"), QUICK)

    def unit(self):
        self.run_check(self.build("build"))

    def python(self):
        self.run_python(self.build("build"), self.modules(), LD64=apples_linker())

    def page(self):
        self.run_node("tests/page", ROOT)

    def libclang(self):
        libraries = [f"/usr/lib/llvm-{version}/lib/libclang.so" for version in LLVM_VERSIONS]
        self.run_python(self.build("build"), [COMPARISON], LIBCLANGS=os.pathsep.join(libraries))

    def macos(self):
        zig = from_conda_forge("zig")
        if not zig:
            return self.skip("zig, with the C headers of macOS,")
        cross_file = macos.cross_file(ROOT / "build-tools" / "macos", zig)
        build = self.build("build-macos", "--cross-file", cross_file, "-Dbuildtype=plain",
                           "-Dtests=disabled", "-Dwerror=true")
        for name in ("rewrite-scan", "librewrite-scan.dylib"):
            done = execute("llvm-lipo-19", build / name, "-verify_arch", "arm64")
            self.record(f"{name} for arm64 macOS", done, 1, 0)

    def vscode(self):
        editor = from_conda_forge("code-server")
        if not editor:
            return self.skip("code-server")
        self.record("scripts/package-vscode", execute(ROOT / "scripts" / "package-vscode"), 1, 0)
        self.run_node("editors/vscode", ROOT / "editors" / "vscode",
                      CODE_SERVER=str(editor / "bin" / "code-server"),
                      VSIX=str(ROOT / "build" / "rewrite-scan.vsix"))

    def sanitizers(self):
        build = self.build("build-sanitizers", "-Db_sanitize=address,undefined",
                           "-Dbuildtype=debug", "-Dc_args=-fno-sanitize-recover=all")
        # Reports go to files, since a test may not notice a worker process that ends with one.
        # Signals are left alone: some tests make libclang crash. The leak check itself crashes if
        # it tracks the thread-local storage of a library that is loaded at run time.
        with tempfile.TemporaryDirectory() as reports:
            environment = {"G_SLICE": "always-malloc", "UBSAN_OPTIONS": "print_stacktrace=1",
                           "LSAN_OPTIONS": f"suppressions={TESTS}/libclang-leaks.txt:"
                                           "print_suppressions=0",
                           "ASAN_OPTIONS": "handle_segv=0:intercept_tls_get_addr=0:exitcode=99:"
                                           f"log_path={reports}/asan"}
            self.run_check(build, **environment)
            self.run_python(build, self.modules(*NOT_SANITIZED), **environment)
            found = [path.read_text(errors="replace") for path in Path(reports).iterdir()]
        self.record("no sanitizer report",
                    subprocess.CompletedProcess((), len(found), "\n".join(found[:5])), 1, 0)


def main():
    parser = argparse.ArgumentParser(prog="scripts/test", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("stages", nargs="*", metavar="STAGE", help="default: all")
    parser.add_argument("--werror", action="store_true", help="treat compiler warnings as errors")
    parser.add_argument("--fail-fast", action="store_true", help="stop after a stage that fails")
    given = parser.parse_args()
    if unknown := set(given.stages) - {"quick", *STAGES}:
        parser.error(f"no such stage: {', '.join(unknown)}")
    stages = Stages(given.werror)
    for name in given.stages or STAGES:
        print(f"== {name}", flush=True)
        start = time.monotonic()
        try:
            getattr(stages, name)()
        except BuildFailed:
            break
        print(f"     {time.monotonic() - start:.0f} s")
        if stages.failed and given.fail_fast:
            break
    if stages.skipped:
        print(f"{stages.skipped} skipped")
    print(f"{stages.passed} passed, {stages.failed} failed")
    return 1 if stages.failed else 0


if __name__ == "__main__":
    sys.exit(main())
