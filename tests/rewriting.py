"""Real rewriter output for the tests, and ways to compare models."""
import functools
import json
import subprocess

from support import CASES

ARC = ("-fobjc-arc", "-fobjc-runtime=ios-15.0")
WEAK = ("-fobjc-weak", "-fobjc-runtime=ios-15.0")
PLACES = {"location", "declared_at", "table_row", "target", "literal", "autorelease_pools",
          "files", "input"}


@functools.cache
def rewrite(source, *flags, action="-rewrite-objc", target="arm64-apple-ios15"):
    """What clang 19 makes of a source text."""
    done = subprocess.run(["clang-19", "-w", "-target", target, *flags, action, "-x",
                           "objective-c", "-", "-o", "-"], input=source, capture_output=True,
                          text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def case(name):
    return (CASES / f"{name}.m").read_text()


def placeless(value):
    """A model without what an edit of the file's layout may change."""
    if isinstance(value, dict):
        return {key: placeless(item) for key, item in value.items() if key not in PLACES}
    return [placeless(item) for item in value] if isinstance(value, list) else value


def mismatch(expected, actual, path="model"):
    """Where `actual` lacks something of `expected`, or None. Its objects may have more keys."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        parts = [(item, actual.get(key, "(absent)"), f"{path}.{key}")
                 for key, item in expected.items()]
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        parts = [(*pair, f"{path}[{i}]") for i, pair in enumerate(zip(expected, actual))]
    elif expected == actual:
        return None
    else:
        return f"{path} is {json.dumps(placeless(actual))[:600]}, not {json.dumps(expected)[:600]}"
    return next(filter(None, (mismatch(*part) for part in parts)), None)
