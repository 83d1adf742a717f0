"""Excerpts of rewriter output as they come from articles: respelled, annotated and garbled."""
import html
import re

from rewriting import ARC, mismatch, placeless, rewrite
from support import ROOT_CLASS, ScratchCase, run, scan

SOURCE = ROOT_CLASS + """@interface Lamp : Root { int _watts; }
@property (strong) Root *the_shade;
@end
@implementation Lamp
- (void)glow_now:(int)level { __block int n = 0; ^{ n += level; [self glow_now:n & 1]; }(); }
@end
@interface Lamp (Dim_Slowly)
@property (readonly) int depth;
@end
@implementation Lamp (Dim_Slowly)
- (int)depth { return 1; }
+ (void)fade {}
@end
"""
WHOLE = rewrite(SOURCE, *ARC)
EXCERPT = WHOLE[WHOLE.index("#ifndef _REWRITER_typedef_Root"):]
RECORDS = EXCERPT[EXCERPT.index("struct _prop_t {"):]


def read(text, status=0):
    return scan("-", stdin=text.encode(), status=status)


def codes(model):
    return [each["code"] for each in model["diagnostics"] if each["severity"] != "note"]


def curled(text, opening="\u201c", closing="\u201d"):
    return re.sub(r'"((?:\\.|[^"\\\n])*)"', rf"{opening}\1{closing}", text)


def numbered(text, pattern, skip_blank=False):
    return "".join(line if skip_blank and not line.strip() else pattern.format(number) + line
                   for number, line in enumerate(text.splitlines(keepends=True), 98))


SPELLINGS = {
    "entities": html.escape,
    "entities, but for quotes": lambda text: html.escape(text, quote=False),
    "entities twice": lambda text: html.escape(html.escape(text)),
    "numeric entities": lambda text: re.sub('["&$_*]', lambda c: f"&#{ord(c[0])};", text),
    "curly quotes": curled,
    "closing quotes only": lambda text: curled(text, "\u201d"),
    "a plain quote and a prime": lambda text: curled(text, '"', "\u2033"),
    "wide quotes": lambda text: curled(text, "\uff02", "\uff02"),
    "wide semicolons": lambda text: re.sub(r"(?m);$", "\uff1b", text),
    "escaped underscores": lambda text: re.sub(r"[_$]", r"\\\g<0>", text),
    "everything escaped": lambda text: re.sub(r"[\\_$*#&<>\[\]{}()+.!-]", r"\\\g<0>", text),
    "zero-width spaces": lambda text: re.sub(r"(?m)$|(?<=_)", "\u200b", text),
    "word joiners": lambda text: re.sub(r"(?m)^", "\u2060\ufeff", text),
    "en spaces": lambda text: re.sub(r"\t", "\u2002", text),
    "line numbers": lambda text: numbered(text, "{:4} "),
    "line numbers with dots": lambda text: numbered(text, "{}. "),
    "grep -n": lambda text: numbered(text, "{}:"),
    "line numbers with bars": lambda text: numbered(text, "{:>5} | ", skip_blank=True),
    "numbered, quoted and curled": lambda text: numbered(curled(text), "> {}\t"),
}
PROSE = ["Rewrite src/*.m first.", "A comment opens with /* in C.", "/* opens a comment\n```",
         "See **/*.h and a/*/b.", "```\nstatic void f() {\n```", "1. one\n2. two",
         "Use @interface to declare, and @end to finish."]


class SpellingTest(ScratchCase):
    def test_each_gives_the_clean_texts_model(self):
        for text in (EXCERPT, WHOLE):
            clean = placeless(read(text))
            for name, respell in SPELLINGS.items():
                with self.subTest(name, whole=text is WHOLE):
                    self.assertIsNone(mismatch(clean, placeless(read(respell(text)))))

    def test_places_are_those_of_the_text_as_given(self):
        for name, respell in SPELLINGS.items():
            with self.subTest(name):
                text = respell(EXCERPT)
                place = read(text)["categories"][0]["record"]["fields"][2]["location"]
                line = text.split("\n")[place["line"] - 1].encode()
                found = line[place["column"] - 1:place["end_column"] - 1].decode()
                self.assertEqual(re.sub(r"&#\d+;|[^A-Za-z]", "", found),
                                 "OBJCCATEGORYINSTANCEMETHODSLampDimSlowly")

    def test_a_clean_excerpt_keeps_its_strings(self):
        said = 'a &amp; \\\\_ \u201cb\u201d, c'
        text = ("void f() { ((void (*)(id, SEL, char *))(void *)objc_msgSend)"
                f'((id)x, sel_registerName("m:"), "{said}"); }}')
        self.assertEqual(read(text)["functions"][0]["body"]["sends"][0]["expression"],
                         f'[x m:"{said}"]')

    def test_prose_hides_nothing(self):
        clean = placeless(read(EXCERPT))
        for prose in PROSE:
            with self.subTest(prose):
                self.assertIsNone(mismatch(clean, placeless(read(f"{prose}\n{EXCERPT}"))))

    def test_notes_without_a_comment_marker(self):
        clean = placeless(read(EXCERPT))
        for note in ("<-- look", "\u2190 \u7c7b\u540d", "\u7c7b\u540d", "the first one", "(\u540d)",
                     "--> it's 3, or more", "\n  \u8fd9\u91cc\u662f\u91cd\u70b9"):
            with self.subTest(note):
                text = re.sub(r"(?m)^(\t(?!return|OBJC)[^/\n]*[;,] ?|  [\w *]+;)$", rf"\1 {note}",
                              EXCERPT)
                self.assertGreater(text.count(note), 20)
                self.assertIsNone(mismatch(clean, placeless(read(text))))


class EllipsisTest(ScratchCase):
    DOTS = ("...", "......", "\u2026", "\u2026\u2026", "\u3002\u3002\u3002", "...,")

    def test_in_place_of_attributes(self):
        clean = placeless(read(RECORDS))
        for dots in ("...", "\u2026", "__attribute__ ((...))", "__attribute__ ..."):
            with self.subTest(dots):
                text = re.sub(r"__attribute__ \(\(used.*\)\)", dots, RECORDS)
                self.assertIsNone(mismatch(clean, placeless(read(text))))

    def test_among_rows(self):
        for dots in self.DOTS:
            with self.subTest(dots):
                model = read(re.sub(r'\{\(struct objc_selector \*\)"the_shade".*', dots, RECORDS))
                methods = model["classes"][0]["instance_methods"]
                self.assertEqual([each["selector"] for each in methods],
                                 ["glow_now:", "setThe_shade:"])
                self.assertEqual(codes(model), ["left-out"])

    def test_among_a_records_cells(self):
        model = read(re.sub(r"\t0, // &OBJC_CLASS_\$_Lamp,", "...", RECORDS))
        self.assertIsNone(mismatch([{"class": "Lamp", "name": "Dim_Slowly", "record": None,
                                     "instance_methods": [{"selector": "depth"}],
                                     "protocols": None}], model["categories"]))
        self.assertIn("left-out", codes(model))

    def test_among_ivars_it_hides_the_later_offsets(self):
        model = read("struct A_IMPL {\n Class isa;\n int a;\n ...\n int z;\n};")
        self.assertIsNone(mismatch([{"instance_size": None, "ivars": [
            {"offset": 0}, {"offset": 8}, {"name": "z", "offset": None}]}], model["classes"]))
        self.assertEqual(codes(model), ["left-out"])


class GarbledTest(ScratchCase):
    def assert_named(self, text, cause):
        done = run("-", stdin=text.encode())
        self.assertRegex(done.stderr, cause)
        return done.returncode

    def test_markdown_has_eaten_part_of_a_name(self):
        record = re.search(r"static struct _category_t _OBJC_\$_.*?;", RECORDS, re.S)[0]
        for eaten in (record.replace("$", ""), record.replace("_$", ""), record.replace("_$_", "$"),
                      record.replace("_", ""), record.replace("_OBJC_$", "OBJC$"),
                      record.replace("_OBJC_$", "*OBJC*$")):
            with self.subTest(eaten):
                self.assertEqual(self.assert_named(eaten, "underscores or dollar signs"), 2)
        for name in ("main_block_impl_0", "**main_block_impl_0", "__mainblockimpl_0"):
            with self.subTest(name):
                self.assert_named(f"struct {name} {{\n struct block_impl impl;\n"
                                  " struct main_block_desc_0* Desc;\n int a;\n};", "underscores")

    def test_joined_lines(self):
        for text in (RECORDS, EXCERPT, WHOLE):
            self.assertEqual(self.assert_named(text.replace("\n", " "), "line breaks were lost"), 2)

    def test_html(self):
        for text in ("<!doctype HTML><pre>" + html.escape(RECORDS), RECORDS.replace("\n", "<br>\n"),
                     RECORDS.replace("\n", "<br>"),
                     re.sub(r"\w[\w$]*", r'<span class="n">\g<0></span>', RECORDS)):
            self.assertEqual(self.assert_named(text, "HTML"), 2)

    def test_parts_without_their_owner(self):
        self.assert_named('{{(struct objc_selector *)"glow", "v16@0:8", (void *)_I_Lamp_glow}}',
                          "is not read")
        self.assert_named("static void _I_Lamp_glow(Lamp * self, SEL _cmd) {}", "_I_Lamp_glow")


class SourceTest(ScratchCase):
    def test_a_source_and_its_rewriting_are_one(self):
        clean, both = read(EXCERPT), read(f"```objc\n{SOURCE}```\nbecomes\n```\n{EXCERPT}```\n")
        self.assertEqual([each["name"] for each in both["classes"]], ["Root", "Lamp"])
        clean["classes"][0] = {"root": True, "protocols": []}  # only the source shows these
        self.assertIsNone(mismatch(placeless(clean), placeless(both)))

    def test_the_source_fills_what_an_excerpt_lacks(self):
        table = re.search(r"_OBJC_\$_CATEGORY_CLASS_METHODS.*?;", RECORDS, re.S)[0]
        text = numbered(curled(f"{SOURCE}\n{table}"), "{} ")
        category, = read(text)["categories"]
        self.assertEqual(category["class_methods"][0]["imp"], "_C_Lamp_Dim_Slowly_fade")
        place = category["instance_methods"][0]["location"]
        self.assertTrue(text.split("\n")[place["line"] - 1][place["column"] - 1:]
                        .startswith("- (int)depth {"))

    def test_a_function_is_read_unless_its_rewriting_is_there(self):
        function = "int main(void) {\n    int a = 1;\n    ^{ (void)a; }();\n}\n"
        output = rewrite(function)
        output = output[output.index("struct __main_block_impl_0"):]
        model = read(function + output + function.replace("main", "other"))
        self.assertEqual([(each["function"], each["invoke"]) for each in model["blocks"]],
                         [("main", "__main_block_func_0"), ("other", None)])
        self.assertEqual(codes(model), [])

    def test_what_the_legacy_rewriter_left_as_written(self):
        text = rewrite(ROOT_CLASS + "@interface K : Root\n@end\n#ifdef NEVER\n@implementation K\n"
                       "@end\n#endif\n", action="-rewrite-legacy-objc",
                       target="x86_64-apple-macosx11")
        self.assertEqual(codes(read(text)), ["source-not-read"])

    def test_structs_alone_give_the_compilers_layout(self):
        model = read("struct NSObject_IMPL { Class isa; };\n"
                     "struct A_IMPL { struct NSObject_IMPL NSObject_IVARS; char a; };\n"
                     "struct B_IMPL { struct A_IMPL A_IVARS; char b; };\n"
                     "struct C_IMPL { struct Absent_IMPL Absent_IVARS; char c; };\n")
        self.assertEqual([(each["name"], each["ivars"][0]["offset"], each["instance_size"])
                          for each in model["classes"]],
                         [("NSObject", 0, 8), ("A", 8, 9), ("B", 9, 10), ("C", None, None)])
