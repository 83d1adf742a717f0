#!/usr/bin/env python3
"""Writes the table that standin.h declares: embed_sdk.py OUTPUT SDK_FOLDER HEADER..."""
import os
import sys
from pathlib import Path

# Headers that only import another.
ALIASES = {
    "libc.h": """assert.h Block.h ctype.h errno.h malloc/malloc.h math.h pthread.h stdio.h stdlib.h
                 string.h sys/cdefs.h sys/types.h time.h unistd.h""",
    "Availability.h": "AvailabilityMacros.h",
    "objc/runtime.h": "objc/message.h objc/objc-runtime.h",
    "AppKit/AppKit.h": "Cocoa/Cocoa.h",
}


def literal(text: bytes) -> str:
    plain = "".join(chr(c) if 32 <= c < 127 and c not in b'"?\\' else f"\\{c:03o}" for c in text)
    return f'"{plain}"'


def main(output: str, folder: str, *headers: str) -> None:
    texts = {os.path.relpath(os.path.realpath(header), os.path.realpath(folder)):
             Path(header).read_bytes() for header in headers}
    for target, names in ALIASES.items():
        texts.update((name, f"#import <{target}>\n".encode()) for name in names.split())
    rows = "".join(f'    {{"{path}", {literal(text)}, {len(text)}}},\n'
                   for path, text in texts.items())
    Path(output).write_text(
        '#include "read/source/standin.h"\n'
        f"const rs_standin_header rs_standin_headers[] = {{\n{rows}}};\n"
        f"const size_t rs_standin_header_count = {len(texts)};\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
