#!/usr/bin/env python3
"""Prints libclang_calls.h, which library.h includes: list_calls.py CLANG_C_FOLDER"""
import re
import sys
from pathlib import Path

text = "".join(header.read_text(errors="replace") for header in Path(sys.argv[1]).glob("*.h"))
for name in sorted(set(re.findall(r"\b(clang_\w+)\(", text))):
    print(f"#define {name} RS_LIBCLANG_CALL({name})")
