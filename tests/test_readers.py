#!/usr/bin/python3
"""The reader of source and the reader of rewriter output give one answer.

As a program, it compares the given sources: tests/test_readers.py FILE.m...
"""
import os
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import compiler_oracle as oracle
from support import CASES, SAMPLES, scan

TARGET = "arm64-apple-ios15"
ENTITIES = ("classes", "categories", "extensions", "protocols", "blocks", "functions")
# Places in the file, and what only the rewriter makes.
PARTICULAR = {"location", "declared_at", "table_row", "literal", "record", "metaclass_record",
              "ro_record", "metaclass_ro_record", "symbol", "imp", "departure", "table_attributes",
              "written_kind", "invoke", "copy_helper", "dispose_helper"}


def shared(value, key=None):
    """The part of a model that both readers can know."""
    if key == "autorelease_pools":
        return len(value)
    if key == "byref" and value:
        return value["has_helpers"], [field["name"] for field in value["fields"]]
    if isinstance(value, dict):
        return {name: shared(item, name) for name, item in value.items() if name not in PARTICULAR}
    return [shared(item) for item in value] if isinstance(value, list) else value


def label(item):
    return str(item.get("selector") or item.get("name") or item.get("class")) \
        if isinstance(item, dict) else str(item)


def differences(source, rewritten, path):
    """The rewritten file may leave a thing unknown; it may not say something else."""
    if isinstance(source, dict) and isinstance(rewritten, dict):
        for key in source:
            yield from differences(source[key], rewritten[key], f"{path}.{key}")
    elif isinstance(source, list) and isinstance(rewritten, list):
        if len(source) != len(rewritten):
            yield f"{path}: source {list(map(label, source))}, cpp {list(map(label, rewritten))}"
        else:
            for ours, theirs in zip(source, rewritten):
                yield from differences(ours, theirs, f"{path}[{label(ours)}]")
    elif source != rewritten and rewritten is not None:
        yield f"{path}: source {source!r}, cpp {rewritten!r}"


def compare(path):
    flags = oracle.flags_for(path, TARGET) + ["-fobjc-arc"] * (path.parent == SAMPLES)
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch, path.stem + ".cpp")
        assert oracle.clang("clang-14", *flags, "-rewrite-objc", path, "-o", made) is not None, path
        source, rewritten = shared(scan(path, "--", *flags)), shared(scan(made))
    for model in (source, rewritten):
        for kind in ("classes", "protocols"):
            model[kind].sort(key=label)
    return [line for kind in ENTITIES
            for line in differences(source[kind], rewritten[kind], f"{path.stem}: {kind}")]


def compare_all(paths):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return [line for lines in pool.map(compare, paths) for line in lines]


class ReadersTest(unittest.TestCase):
    def test_every_case_and_sample(self):
        paths = sorted([*CASES.glob("*.m"), *SAMPLES.glob("*.m")])
        self.assertGreater(len(paths), 60)
        found = compare_all(paths)
        self.assertFalse(found, "\n" + "\n".join(found))


if __name__ == "__main__":
    sys.exit("\n".join(compare_all(map(Path, sys.argv[1:]))) or 0)
