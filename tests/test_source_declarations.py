"""Declarations that only source shows in full, against the real compiler."""
import unittest

from support import CASES
from test_compiler import COMPILERS, TARGETS, faults_of


class DeclarationsTest(unittest.TestCase):
    def test_cases(self):
        sources = sorted(CASES.glob("source/*.m"))
        self.assertTrue(sources)
        jobs = [(source, *pair) for source in sources for pair in zip(COMPILERS, TARGETS)]
        self.assertEqual([line for lines in faults_of(jobs, ["m"]) for line in lines], [])
