"""Builds the project in several ways, and runs the tests against each build.

  unit        the Check programs in tests/unit
  python      the end-to-end tests, tests/test_*.py
  page        the page in headless Chromium
  sanitizers  unit and python again, under ASan and UBSan with leak checks
  libclang    builds with libclang 14, 19 and 22, which must give the same output
"""
import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TESTS = Path(__file__).resolve().parent
ROOT = TESTS.parent
STAGES = ("unit", "python", "page", "sanitizers", "libclang")
LLVM_VERSIONS = (14, 19, 22)
# It builds a program of its own, so there is nothing to gain from running it twice.
NOT_SANITIZED = ("test_install",)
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
                self.record(name, done, total(r"^Ran (\d+) test", done.stdout),
                            total(r"(?:failures|errors)=(\d+)", verdict),
                            total(r"skipped=(\d+)", verdict))

    @staticmethod
    def modules(*left_out):
        return [path.stem for path in sorted(TESTS.glob("test_*.py"))
                if path.stem not in (COMPARISON, *left_out)]

    def unit(self):
        self.run_check(self.build("build"))

    def python(self):
        self.run_python(self.build("build"), self.modules())

    def page(self):
        done = execute("npm", "test", REWRITE_SCAN=str(self.build("build") / "rewrite-scan"))
        self.record("tests/page", done, total(r"^. tests (\d+)", done.stdout),
                    total(r"^. (?:fail|cancelled) (\d+)", done.stdout),
                    total(r"^. skipped (\d+)", done.stdout))

    def sanitizers(self):
        build = self.build("build-sanitizers", "-Db_sanitize=address,undefined",
                           "-Dbuildtype=debug", "-Dc_args=-fno-sanitize-recover=all")
        # Reports go to files, since a test may not notice a worker process that ends with one.
        # Signals are left alone: some tests make libclang crash.
        with tempfile.TemporaryDirectory() as reports:
            environment = {"G_SLICE": "always-malloc", "UBSAN_OPTIONS": "print_stacktrace=1",
                           "ASAN_OPTIONS": f"handle_segv=0:exitcode=99:log_path={reports}/asan"}
            self.run_check(build, **environment)
            self.run_python(build, self.modules(*NOT_SANITIZED), **environment)
            found = [path.read_text(errors="replace") for path in Path(reports).iterdir()]
        self.record("no sanitizer report",
                    subprocess.CompletedProcess((), len(found), "\n".join(found[:5])), 1, 0)

    def libclang(self):
        main_build = self.build("build")
        in_use = execute(main_build / "rewrite-scan", "doctor").stdout.partition("\n")[0]
        others = [self.build(f"build-llvm-{version}", f"-Dllvm_prefix=/usr/lib/llvm-{version}",
                             "-Dbuildtype=plain") / "rewrite-scan"
                  for version in LLVM_VERSIONS if f"version {version}." not in in_use]
        self.run_python(main_build, [COMPARISON],
                        REWRITE_SCAN_OTHERS=os.pathsep.join(map(str, others)))


def main():
    parser = argparse.ArgumentParser(prog="scripts/test", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("stages", nargs="*", metavar="STAGE", help="default: all")
    parser.add_argument("--werror", action="store_true", help="treat compiler warnings as errors")
    given = parser.parse_args()
    if unknown := set(given.stages) - set(STAGES):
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
    if stages.skipped:
        print(f"{stages.skipped} skipped")
    print(f"{stages.passed} passed, {stages.failed} failed")
    return 1 if stages.failed else 0


if __name__ == "__main__":
    sys.exit(main())
