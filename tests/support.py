"""Running the program under test. REWRITE_SCAN names it."""
import functools
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = os.path.abspath(os.environ.get("REWRITE_SCAN", ROOT / "build" / "rewrite-scan"))
CASES = ROOT / "tests" / "cases"
SAMPLES = ROOT / "samples"
ROOT_CLASS = "__attribute__((objc_root_class))\n@interface Root { Class isa; }\n@end\n"
# As never.h, it takes 2^60 steps to read.
ENDLESS_HEADER = '#if __INCLUDE_LEVEL__ < 60\n#include "never.h"\n#include "never.h"\n#endif\n'
# No test reads or fills the cache of the person who runs it.
_CACHE = tempfile.TemporaryDirectory()
os.environ["XDG_CACHE_HOME"] = _CACHE.name


def run(*arguments, stdin=b"", **options):
    """The finished process, its output as strict UTF-8."""
    done = subprocess.run([PROGRAM, *map(str, arguments)], input=stdin, capture_output=True,
                          timeout=300, **options)
    return subprocess.CompletedProcess(done.args, done.returncode, done.stdout.decode(),
                                       done.stderr.decode())


@functools.cache
def _validator():
    return jsonschema.Draft202012Validator(json.loads(run("--schema").stdout))


def model_of(done):
    """The model that a run printed, validated against the schema."""
    model = json.loads(done.stdout)
    _validator().validate(model)
    return model


def scan(*arguments, status=0, **options):
    done = run(*arguments, **options)
    assert done.returncode == status, f"exit {done.returncode}: {done.stderr}"
    return model_of(done)


class ScratchCase(unittest.TestCase):
    """A test with a folder of its own."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path
