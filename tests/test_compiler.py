#!/usr/bin/python3
"""Both readers against the metadata that the real compiler emits.

As a program, it compares the given sources on every target:

    tests/test_compiler.py [--reader cpp|m] [--clang NAME] [--target TRIPLE] FILE.m...
"""
import argparse
import itertools
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import compiler_oracle as oracle
from random_programs import write_programs
from support import CASES, SAMPLES, ScratchCase, model_of, run

COMPILERS = ("clang-14", "clang-19")
TARGETS = tuple(oracle.RUNTIMES)
READERS = ("cpp", "m")


def scan_rewritten(source, compiler, flags):
    with tempfile.TemporaryDirectory() as scratch:
        rewritten = Path(scratch, source.stem + ".cpp")
        made = oracle.clang(compiler, *flags, "-rewrite-objc", source, "-o", rewritten)
        assert made is not None, f"{compiler} does not rewrite {source}"
        # Without a method, the file may hold nothing that shows its pointers to be 32 bits wide.
        if flags[1] in TARGETS[2:] and b"@0:4" not in rewritten.read_bytes():
            return None
        # The SDK's headers, which these sources lack, tell i386 from armv7.
        if flags[1].startswith("i386"):
            with rewritten.open("a") as text:
                text.write("struct __darwin_i386_thread_state { int stand_in; };\n")
        return run(rewritten)


def faults(source, compiler, target, readers):
    flags = oracle.flags_for(source, target)
    truth = oracle.compiled(compiler, source, flags)
    assert truth, f"{compiler} does not compile {source} for {target}"
    found = []
    for reader in readers:
        done = run(source, "--", *flags) if reader == "m" else \
            scan_rewritten(source, compiler, flags)
        if done:
            lines = [f"exit {done.returncode}: {done.stderr[:300]}"] if done.returncode else \
                oracle.differences(truth, model_of(done))
            found += [f"{source.stem}.{reader} [{compiler} {target}] {line}" for line in lines]
    return found


def faults_of(jobs, readers):
    """For each (source, compiler, target), its faults."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from pool.map(lambda job: faults(*job, readers), jobs)


class CompilerTest(ScratchCase):
    def hold(self, sources, readers, rounds):
        """Each source meets `rounds` pairs of a compiler and a target, taken in turn."""
        pairs = itertools.cycle(zip(COMPILERS * 2 + COMPILERS[::-1] * 2,
                                    [TARGETS[i] for i in (0, 2, 1, 3) * 2]))
        jobs = [(source, *next(pairs)) for source in sorted(sources) for _ in range(rounds)]
        self.assertTrue(jobs)
        found = [line for lines in faults_of(jobs, readers) for line in lines]
        self.assertFalse(found, "\n" + "\n".join(found))

    def test_cases(self):
        self.hold(CASES.glob("*.m"), READERS, rounds=2)

    def test_cases_that_only_the_source_shows(self):
        sources = [*CASES.glob("lossy/*.m"), *CASES.glob("refused/*.m")]
        self.hold([path for path in sources if path.name != "module-import.m"], ["m"], rounds=2)

    def test_random_programs(self):
        self.hold(write_programs(1, 48, self.folder), READERS, rounds=1)

    def test_committed_samples(self):
        flags = ["-target", TARGETS[0], "-fobjc-arc", "-fobjc-runtime=ios-15.0"]
        for rewritten in SAMPLES.glob("*.cpp"):
            with self.subTest(rewritten.name):
                truth = oracle.compiled(COMPILERS[1], rewritten.with_suffix(".m"), flags)
                self.assertEqual(list(oracle.differences(truth, model_of(run(rewritten)))), [])

    def test_the_oracle_reads_what_the_abi_prescribes(self):
        source = self.write("k.m", """
            __attribute__((objc_root_class)) @interface K { Class isa; char a; double b; } @end
            @implementation K
            - (void)m:(int)x { void (^outer)(void) = ^{ (void)x; ^{}(); }; }
            @end""")
        for target, pointer, b in zip(TARGETS, (8, 8, 4, 4), (16, 16, 8, 8)):
            truth = oracle.compiled(COMPILERS[1], source, oracle.flags_for(source, target))
            self.assertEqual([(i["offset"], i["size"]) for i in truth["classes"][0]["ivars"]],
                             [(0, pointer), (pointer, 1), (b, 8)])
            self.assertEqual(truth["blocks"], {"-[K m:]": ["stack", "global"]})
            self.assertEqual(len(list(oracle.differences(
                truth, {"classes": [], "categories": [], "blocks": []}))), 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--reader", action="append", choices=READERS)
    parser.add_argument("--clang", action="append")
    parser.add_argument("--target", action="append", choices=TARGETS)
    parser.add_argument("sources", nargs="+", type=Path)
    given = parser.parse_args()
    jobs = list(itertools.product(given.sources, given.clang or COMPILERS, given.target or TARGETS))
    differ = 0
    for lines in faults_of(jobs, given.reader or READERS):
        differ += bool(lines)
        sys.stdout.writelines(line + "\n" for line in lines)
    print(f"{len(jobs) - differ} agree, {differ} differ")
    return 1 if differ else 0


if __name__ == "__main__":
    sys.exit(main())
