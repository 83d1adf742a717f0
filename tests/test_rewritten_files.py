"""Rewriter output as people keep it: trimmed, annotated, re-saved, reformatted and cut off."""
import json
import random
import re
import subprocess

from rewriting import ARC, case, mismatch, placeless, rewrite
from support import ROOT, SAMPLES, ScratchCase, model_of, run, scan

SEEDS = range(3)
NOTE = "分类的方法列表：表示运行时會把它加到前面，許功蓋"  # in Big5, some end in a backslash's byte
# A token of code; comments, literals and directives count as one each.
TOKEN = re.compile(r'#if 0.*?#endif|^[ \t]*#[^\n]*|//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"'
                   r'|@[^;]*;|[\w$.]+|->|[<>=!+\-|&:]+|\S', re.S | re.M)


def originals():
    """Between them they hold each kind of record, restored declaration and block."""
    return [path.read_text() for path in sorted(SAMPLES.glob("*.cpp"))] + [
        rewrite(case("extension-order")), rewrite(case("send-variants")),
        rewrite(case("bitfield-group")), rewrite(case("block-nested")),
        rewrite(case("class-property")), rewrite(case("protocol-property")),
        rewrite(case("block-weak-capture"), *ARC)]


def between_tokens(text, chooser, fillers):
    """The text with one of the fillers after some of its tokens."""
    def fill(token):
        is_code = not token[0].lstrip().startswith(("#", "/"))
        return token[0] + (chooser.choice(fillers) if is_code and chooser.random() < .3 else "")
    return TOKEN.sub(fill, text)


def without_expressions(value):
    """An expression's text keeps the author's spacing, so compare it without any."""
    return json.loads(re.sub(r"\s", "", json.dumps(value)))


class FragmentTest(ScratchCase):
    def test_each_gives_its_expected_result(self):
        expectations = sorted((ROOT / "tests" / "fragments").glob("*.expected.json"))
        self.assertGreater(len(expectations), 5)
        for path in expectations:
            with self.subTest(path.name):
                expected = json.loads(path.read_text())
                fragment, = set(path.parent.glob(path.name.split(".")[0] + ".*")) - {path}
                done = run(fragment)
                self.assertEqual(done.returncode, expected["exit"], done.stderr)
                self.assertIn(expected.get("stderr", ""), done.stderr)
                self.assertIsNone(mismatch(expected.get("model", {}), model_of(done)))

    def test_source_under_another_name_is_named(self):
        source = (SAMPLES / "Person.m").read_bytes()
        for done in (run("-", stdin=source), run(self.write("Person.txt", source))):
            self.assertEqual(done.returncode, 2)
            self.assertIn("whose name ends in .m or .mm", done.stderr)

    def test_a_list_alone_names_its_owner(self):
        table = re.search(r"static struct /\*_method_list_t.*?\n};",
                          (SAMPLES / "Person+Test.cpp").read_text(), re.S)[0]
        model = scan("-", stdin=table.encode())
        self.assertIsNone(mismatch([{"class": "Person", "name": "Test", "class_methods": None}],
                                   model["categories"]))
        self.assertIn("run", [m["selector"] for m in model["categories"][0]["instance_methods"]])

    def test_a_table_that_is_not_understood_is_an_error(self):
        text = (SAMPLES / "Animal+Behavior.cpp").read_text()
        row = re.search(r'\{\(struct objc_selector \*\)"eat".*?\}', text)[0]
        for damage in ('{"eat"}', row.replace('"v16@0:8"', "types()"), row[:-1]):
            with self.subTest(damage):
                model = scan("-", stdin=text.replace(row, damage).encode(), status=2)
                self.assertFalse(model["complete"])
                self.assertIsNone(model["categories"][0]["instance_methods"])


class EditTest(ScratchCase):
    def assert_harmless(self, edit, view=lambda model: model):
        for number, text in enumerate(originals()):
            edited = edit(text)
            edited = edited.encode() if isinstance(edited, str) else edited
            self.assertNotEqual(edited, text.encode())
            clean, model = (view(placeless(scan("-", stdin=each)))
                            for each in (text.encode(), edited))
            self.assertIsNone(mismatch(clean, model), f"original {number}")

    def test_line_endings_and_byte_order_mark(self):
        self.assert_harmless(lambda text: "\ufeff" + text.replace("\n", "\r\n"))
        self.assert_harmless(str.rstrip)

    def test_lone_carriage_returns_and_utf16_are_named(self):
        text = originals()[0]
        for saved, cause in ((text.replace("\n", "\r").encode(), "carriage return"),
                             (text.encode("utf-16"), "UTF-16"),
                             (text.encode("utf-16-be"), "UTF-16")):
            done = run("-", stdin=saved)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)

    def test_notes_in_any_encoding(self):
        for encoding in ("utf-8", "gbk", "big5", "shift_jis"):
            with self.subTest(encoding):
                self.assert_harmless(lambda text: re.sub(
                    r"^(?!#)(.*[;,{])$", rf"\1 // {NOTE}", text,
                    flags=re.M).encode(encoding, "ignore"))

    def test_markdown_with_prose(self):
        self.assert_harmless(lambda text: f"# Let's {{see}}\n\n{NOTE} (1\n```cpp\n{text}```\n"
                                          "That's \"all; it isn't hard :)\n")

    def test_indented_or_quoted(self):
        for indent in ("    ", "\t", "\u00a0\u00a0", "\u3000", "> ", "> > "):
            with self.subTest(ascii(indent)):
                self.assert_harmless(lambda text: re.sub("(?m)^", indent, text))

    def test_no_break_spaces_from_a_web_page(self):
        self.assert_harmless(lambda text: re.sub(
            r'("(?:\\.|[^"\\\n])*")| ', lambda found: found[1] or "\u00a0", text))

    def test_deleted_preamble(self):
        self.assert_harmless(lambda text: text[text.index("#define __OFFSETOFIVAR__"):]
                             .partition("\n")[2])

    def test_what_the_rewriter_leaves_of_a_methods_header(self):
        for leftover in ("ent", "t *)event"):
            self.assert_harmless(lambda text: "\n" + re.sub(
                r"(?m)^(static \w+ _I_.*_cmd[^(){]*\)) \{", rf"\1 {leftover} {{", text))

    def test_reordered_records(self):
        def reverse(text):
            head, mark, tail = text.partition("struct _prop_t {")
            parts = re.split(r"(?<=\n};\n)", mark + tail)
            return head + "".join(reversed(parts)) + "\n"
        self.assert_harmless(reverse)

    def test_commented_out_code_is_not_code(self):
        other = rewrite(case("name-collision") + case("block-global"))
        other = other[other.index("#define __OFFSETOFIVAR__"):].partition("\n")[2]
        self.assert_harmless(lambda text: text + re.sub("(?m)^", "//", other))
        self.assert_harmless(lambda text: f"{text}#if 0\n{other}#endif\n")
        self.assert_harmless(lambda text: f"{text}/*\n{other.replace('*/', '')}*/\n")

    def test_comments_between_any_tokens(self):
        fillers = ["/**/", "/* } \" */", f" // it's {{ {NOTE}\n", "/*\n_OBJC_X = {\n*/"]
        for seed in SEEDS:
            with self.subTest(seed):
                self.assert_harmless(
                    lambda text: between_tokens(text, random.Random(seed), fillers),
                    without_expressions)

    def test_white_space_between_any_tokens(self):
        for seed in SEEDS:
            with self.subTest(seed):
                self.assert_harmless(
                    lambda text: between_tokens(text, random.Random(seed), [" ", "\t", "\n\n "]),
                    without_expressions)

    def test_reformatted_by_clang_format(self):
        self.assert_harmless(lambda text: subprocess.run(
            ["clang-format-14", "--assume-filename=x.cpp", "--style=LLVM"], input=text,
            capture_output=True, text=True, check=True).stdout, without_expressions)


class CutTest(ScratchCase):
    def test_a_file_cut_at_any_line_says_so_and_invents_nothing(self):
        for name, first in (("Person.cpp", 2), ("Animal+Behavior.cpp", 100), ("Blocks.cpp", 100)):
            lines = (SAMPLES / name).read_text().splitlines(keepends=True)
            whole = self.selectors(scan(SAMPLES / name))
            for count in range(first, len(lines)):
                with self.subTest(f"{name}:{count}"):
                    self.check_cut("".join(lines[:count]), whole)

    def test_a_file_cut_at_any_byte(self):
        text = (SAMPLES / "Person.cpp").read_text()
        whole = self.selectors(scan(SAMPLES / "Person.cpp"))
        for length in random.Random(1).sample(range(3000, text.rindex("}")), 80):
            with self.subTest(length):
                self.check_cut(text[:length], whole)

    @staticmethod
    def selectors(model):
        return {method["selector"] for owner in model["classes"] + model["categories"]
                if owner["implemented"] for side in ("instance_methods", "class_methods")
                for method in owner[side] or []}

    def check_cut(self, text, whole):
        done = run("-", stdin=text.encode())
        model = json.loads(done.stdout)
        self.assertRegex(done.stderr, "warning|error")
        self.assertEqual(done.returncode, 0 if model["complete"] else 2)
        self.assertLessEqual(self.selectors(model), whole)
        if re.search(r"OBJC_\S+ (\[\d*\] )?__attribute__[^;]*= ?\{[^;]*\Z", text) \
                and not text.endswith("}"):
            self.assertFalse(model["complete"])
