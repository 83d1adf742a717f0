#!/usr/bin/python3
"""The reader of source and the reader of rewriter output give one answer.

As a program, it compares the given sources: tests/test_readers.py FILE.m...
"""
import os
import re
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

# The only places where a rewritten file may have null, and why.
NOT_SHOWN = re.compile("|".join([
    r"\.receiver_class$",  # receivers are cast to id
    r"ivars\[[^]]*\]\.origin$",  # the erased @interface may have declared a property's ivar
    r"classes\[\S+ declared\]\.protocols$",  # and it named the protocols
    r"^interface-header-erased: classes\[Leaf declared\]\.(superclass|layout_rests_on)$",
    r" declared\]\.\w+_methods\[[^]]*\]\.encoding$",  # only a table has encodings
    r"^category-declared-only: protocols\[Unused\].*\.encoding$",
    r"^cxx-ivar: .*\[\.cxx_\w+\]\.encoding$",  # no other encoding shows the pointer size
    r"^protocol-forward-only: protocols\[P\]\.\w+$",
]))


def plain(text):
    """The rewriter drops protocol qualifiers, type parameters and words such as `oneway`."""
    text = re.sub(r"<[\w, ]*>|\b(oneway|in|out|inout|bycopy|byref) |(?<=\*)const$", "", text)
    return re.sub(r"\bT\b", "id", text).replace(")()", ")(void)")


def shared(value, key=None):
    """The part of a model that both readers can know."""
    if key == "autorelease_pools":
        return len(value)
    if key == "byref" and value:
        return value["has_helpers"], [field["name"] for field in value["fields"]]
    if key in ("type", "return_type", "declaration") and value:
        return plain(value)
    if isinstance(value, dict):
        return {name: shared(item, name) for name, item in value.items() if name not in PARTICULAR}
    return [shared(item) for item in value] if isinstance(value, list) else value


def label(item):
    if not isinstance(item, dict):
        return str(item)
    name = str(item.get("selector") or item.get("name") or item.get("class"))
    return name + " declared" * (item.get("implemented") is False)


def differences(source, rewritten, path):
    if isinstance(source, dict) and isinstance(rewritten, dict):
        for key in source:
            yield from differences(source[key], rewritten[key], f"{path}.{key}")
    elif isinstance(source, list) and isinstance(rewritten, list):
        if len(source) != len(rewritten):
            yield f"{path}: source {list(map(label, source))}, cpp {list(map(label, rewritten))}"
        else:
            for ours, theirs in zip(source, rewritten):
                yield from differences(ours, theirs, f"{path}[{label(ours)}]")
    elif source != rewritten and not (rewritten is None and NOT_SHOWN.search(path)):
        yield f"{path}: source {source!r}, cpp {rewritten!r}"


def compare(path):
    """The rewriter takes every source for Objective-C++."""
    flags = ["-x", "objective-c++", *oracle.flags_for(path, TARGET)]
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch, path.stem + ".cpp")
        if path.parent.resolve() == SAMPLES:
            made, flags = path.with_suffix(".cpp"), [*flags, "-fobjc-arc"]
        else:
            assert oracle.clang("clang-14", *flags, "-rewrite-objc", path, "-o", made) is not None
        source, rewritten = shared(scan(path, "--", *flags)), shared(scan(made))
    for model in (source, rewritten):
        # In a rewritten file, only its prefix says that a declaration is the SDK's.
        for kind in ("classes", "protocols"):
            model[kind] = sorted((item for item in model[kind] if item.get("implemented") or
                                  not item["name"].startswith("NS")), key=label)
    return [line for kind in ENTITIES
            for line in differences(source[kind], rewritten[kind], f"{path.stem}: {kind}")]


def compare_all(paths):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return [line for lines in pool.map(compare, paths) for line in lines]


class ReadersTest(unittest.TestCase):
    def test_every_case_and_sample(self):
        paths = sorted([*CASES.glob("*.m"), *SAMPLES.glob("*.m")])
        # The rewriter leaves the sends in a C++ scope as they are, and they are not read.
        paths.remove(CASES / "send-in-cxx-scope.m")
        self.assertGreater(len(paths), 60)
        found = compare_all(paths)
        self.assertFalse(found, "\n" + "\n".join(found))


if __name__ == "__main__":
    sys.exit("\n".join(compare_all(map(Path, sys.argv[1:]))) or 0)
