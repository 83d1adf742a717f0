"""Runs tests/faults: small inputs on which the program has been wrong, with the right results.

A case is one text file: a description, then steps, then its files, each after a `-- path --` line.
A step is a `$ ` line for bash and, below it, the output expected; `a || b` accepts either. A step
without an expected output has to succeed. These commands are defined:

  rewriter X.m [FLAG...]    clang's rewriter, under ARC, writing X.cpp
  model FILTER ARG...       the JSON model through jq
  findings ARG...           check's errors and warnings as "rule selector; ...", or "none"
  status ARG...             the exit status
  says REGEX ARG...         "yes" or "no": whether standard output or error matches
"""
import os
import re
import subprocess

from support import PROGRAM, ROOT, ScratchCase

COMMANDS = r"""
rewrite-scan() { "$PROGRAM" "$@"; }
rewriter() {
    clang-14 -target arm64-apple-ios15 -fobjc-runtime=ios-15.0 -fobjc-arc -w -rewrite-objc \
        -o "${1%.*}.cpp" "$@"
}
model() { rewrite-scan "${@:2}" 2>/dev/null | jq -cr "$1"; }
findings() {
    rewrite-scan check --format json "$@" 2>/dev/null | jq -r '
        [.findings[] | select(.severity != "note") | "\(.rule) \(.selector // .class)"]
        | sort | if . == [] then "none" else join("; ") end'
}
status() { rewrite-scan "$@" >/dev/null 2>&1; echo $?; }
says() { rewrite-scan "${@:2}" 2>&1 | grep -aiE -- "$1" >/dev/null && echo yes || echo no; }
"""


class Faults(ScratchCase):
    def run_case(self, case):
        head, *files = re.split(r"(?m)^-- (.+) --\n", case.read_text())
        (self.folder / "case").mkdir()
        for name, text in zip(files[::2], files[1::2]):
            self.write(f"case/{name}", text)
        steps = re.findall(r"(?m)^\$ (.*)\n((?!\$ ).*|)", head)
        self.assertTrue(any(expected for _, expected in steps), "the case expects nothing")
        for command, expected in steps:
            done = subprocess.run(["bash", "-c", COMMANDS + command], cwd=self.folder / "case",
                                  env=os.environ | {"PROGRAM": PROGRAM}, capture_output=True,
                                  text=True, errors="replace", timeout=120)
            if expected:
                self.assertIn(done.stdout.strip(), expected.split(" || "), command)
            else:
                self.assertEqual(done.returncode, 0, f"{command}: {done.stderr}")


for path in sorted((ROOT / "tests" / "faults").glob("*/*.case")):
    setattr(Faults, re.sub(r"\W", "_", f"test_{path.parent.name}_{path.stem}"),
            lambda self, path=path: self.run_case(path))
