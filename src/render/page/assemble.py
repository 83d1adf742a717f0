#!/usr/bin/env python3
"""Puts the style sheets and scripts inside page.html, and writes the result as C arrays.

usage: assemble.py PAGE.html TEMPLATE.c DEPFILE

Each file takes the place of the first import that names it. The scripts thus share one scope: no
two may declare the same top-level name, and an import cannot rename. JSDoc is left out.
"""
import base64
import hashlib
import re
import sys
from pathlib import Path

IMPORT = re.compile(r'^(?:import \{[^}]*\} from|@import) "([^"]+)";\n', re.MULTILINE)
JSDOC = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n|/\*\*.*?\*/ ?", re.MULTILINE | re.DOTALL)
PLACEHOLDER = re.compile(r"\{\{([\w-]+)\}\}")


def inlined(path: Path, seen: list[Path]) -> str:
    path = path.resolve()
    if path in seen:
        return ""
    seen.append(path)
    return IMPORT.sub(lambda match: inlined(path.parent / match[1], seen),
                      path.read_text(encoding="utf-8"))


def policy_hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def c_array(name: str, text: str) -> str:
    lines = (",".join(map(str, line)) for line in text.encode().splitlines(keepends=True))
    head = f"const unsigned char {name}[]"
    return f"extern {head};\n{head} = {{\n" + ",\n".join(lines) + ",0};\n"


def main(page: Path, output: Path, depfile: Path) -> None:
    seen: list[Path] = []
    style = inlined(page.parent / "styles" / "page.css", seen)
    script = JSDOC.sub("", inlined(page.parent / "main.js", seen))
    parts = {"style": style, "style-hash": policy_hash(style),
             "script": script, "script-hash": policy_hash(script)}
    before, after = (PLACEHOLDER.sub(lambda match: parts[match[1]], half)
                     for half in page.read_text(encoding="utf-8").split("{{data}}"))
    output.write_text(c_array("rs_page_before_data", before)
                      + c_array("rs_page_after_data", after), encoding="utf-8")
    names = (str(path).replace(" ", "\\ ") for path in [output, *seen])
    depfile.write_text(f"{next(names)}: {' '.join(names)}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
