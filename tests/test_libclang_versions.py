"""Different versions of libclang give the same bytes.

LIBCLANGS lists the libraries, as PATH does; `scripts/test libclang` sets it.
"""
import os
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

import compiler_oracle as oracle
from random_programs import write_programs
from support import CASES, PROGRAM, ROOT, SAMPLES, ScratchCase

LIBCLANGS = list(filter(None, os.environ.get("LIBCLANGS", "").split(os.pathsep)))
OTHERS = LIBCLANGS[1:]
TARGET = "arm64-apple-ios15"


def outputs(arguments):
    return [subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True,
                           env=os.environ | {"REWRITE_SCAN_LIBCLANG": library}).stdout
            for library in LIBCLANGS]


@unittest.skipUnless(OTHERS, "LIBCLANGS is not set")
class VersionsTest(ScratchCase):
    def compare(self, runs):
        self.assertTrue(runs)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for arguments, (first, *rest) in zip(runs, pool.map(outputs, runs)):
                for library, other in zip(OTHERS, rest):
                    with self.subTest(library=library, arguments=arguments):
                        self.assertIn("schema_version", first)
                        self.assertEqual(first.splitlines(), other.splitlines())

    def sources(self):
        return sorted(CASES.glob("*.m")) + write_programs(1000, 12, self.folder)

    def test_doctor_names_the_one_in_use(self):
        lines = {text.splitlines()[0] for text in outputs(["doctor"])}
        self.assertEqual(len(lines), 1 + len(OTHERS), lines)

    def test_source(self):
        sources = self.sources() + sorted(CASES.glob("*/*.m"))
        self.compare([[path, "--", *oracle.flags_for(path, TARGET)] for path in sources])

    def test_rewriter_output(self):
        runs = []
        for source in self.sources():
            runs.append([self.folder / f"{source.stem}.cpp"])
            oracle.clang("clang-14", *oracle.flags_for(source, TARGET), "-rewrite-objc", source,
                         "-o", *runs[-1])
        self.compare(runs)

    def test_samples_and_fragments(self):
        fragments = (ROOT / "tests" / "fragments").iterdir()
        self.compare([[SAMPLES], [SAMPLES, "--all"], sorted(SAMPLES.glob("*.m")),
                      sorted(SAMPLES.glob("*.cpp")),
                      *([path] for path in sorted(fragments) if path.suffix != ".json")])
