"""Input made to hurt the reader of rewriter output, under caps on memory and processor time."""
import os
import re
import resource
import subprocess

from rewriting import rewrite
from support import PROGRAM, ROOT_CLASS, SAMPLES, ScratchCase, run

MANY = 100_000
SANITIZED = b"__asan_init" in open(PROGRAM, "rb").read()
CATEGORY = (SAMPLES / "Animal+Behavior.cpp").read_text()
ROW = '"eat", "v16@0:8", (void *)_I_Animal_Behavior_eat'


def cap():
    """Far above what linear work needs, and far below what quadratic work would."""
    resource.setrlimit(resource.RLIMIT_CPU, (120, 120) if SANITIZED else (15, 15))
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


def with_extension(members, before=""):
    return CATEGORY + f"{before}\n// @interface Animal ()\n{members}\n/* @end */\n"


def with_function(statements):
    return CATEGORY + "static void _I_Animal_f(Animal *self, SEL _cmd) {" + statements + "}\n"


def numbered(pattern, count=MANY // 5):
    return "".join(pattern.replace("%+", str(i + 1)).replace("%", str(i)) for i in range(count))


SEND = '((id (*)(id, SEL))(void *)objc_msgSend)((id)self, sel_registerName("m"))'
REFUSED = {
    "braces": with_function("{" * 300 + "}" * 300),
    "parentheses": with_function(SEND + ";" + "(" * 300 + ")" * 300),
    "brackets in a record": CATEGORY.replace(ROW, "(" * MANY + ")" * MANY + ROW),
    "casts": CATEGORY.replace(ROW, "(char *)" * 5000 + ROW),
    "operators": CATEGORY.replace(ROW, "-" * MANY + ROW),
    "stars": with_extension(f"// @property int {'*' * MANY}p;"),
    "generics": with_extension(f"// @property {'A<' * MANY}id{'> *' * MANY}p;"),
    "a sum": with_extension(f"// - (void)m:(char[{'1+' * MANY}1])a;"),
}
ENDURED = {
    "an encoding": CATEGORY.replace(ROW, ROW.replace("v16", "^" * MANY + "v16")),
    "doubling structs": with_extension(
        "// @property struct S200 p;",
        "struct S0 { int a; };\n" + numbered("struct S%+ { struct S% a, b; };\n", 200)),
    "chained typedefs": with_extension(
        "// @property T20000 p;", "typedef int T0;\n" + numbered("typedef T% *T%+;\n")),
    "a huge array": with_extension("// @property struct S p;",
                                   "struct S { char a[0x7fffffffffffffff][9]; };"),
    "a template": with_extension("// @property F<9> p;",
                                 "template <int N> struct F : F<N + 1> {};"),
    "a cycle of classes": CATEGORY + "".join(
        f"#ifndef _REWRITER_typedef_{a}\n#endif\nstruct {a}_IMPL {{ struct {b}_IMPL {b}_IVARS; }};"
        "\n/* @end */\n" for a, b in ("AB", "BA")),
    "a long line of ancestors": CATEGORY + numbered(
        "#ifndef _REWRITER_typedef_K%+\n#endif\nstruct K%+_IMPL { struct K%_IMPL K%_IVARS; };\n"
        "/* @end */\n", 5000),
    "a long line of protocols": CATEGORY + numbered("// @protocol P%+ <P%>\n/* @end */\n", 5000),
    "sends": with_function(f"{SEND};" * MANY),
    "unclosed sends": with_function(f"{SEND[:-1]};" * MANY),
    "assignments": with_function("int " + "a = " * MANY + SEND + ";"),
    "one line of members": with_extension(numbered("// - (void)m%; ")),
    "extensions": CATEGORY + numbered("// @interface Animal ()\n// @property int p%;\n/* @end */\n",
                                      3000),
    **{f"repeated {text!r}": CATEGORY + text * MANY for text in (
        "#if 0\n", "/* ", "/** interface A () {", "// @interface A (B)\n", "// @implementation A\n",
        "// @protocol P <", "typedef ", ")", "){", "} x = {", "'", '"', "//", "#define a \\\n",
        "struct A_IMPL {", "_OBJC_CLASS_A = {", '# 1 "a"\n', "__attribute__((", "\u00a0",
        "struct __f_block_impl_0 { int a; };", "static void _I_A_b(id self, SEL _cmd) {}")},
    **{f"pasted {text!r}": "Prose\n" + CATEGORY + text * (MANY // 5) for text in (
        "a /* ", "/*\n", "```\n/*\n", "&amp;", "\\", "\u201c", '"\\\\', "1 a\n2 a\n",
        "@interface A :\n", "@end ", "x = {", "void f() { ^{}; }\n",
        "@interface A : B @end\n", "// by ref ")},
    "notes in a record": CATEGORY.replace('"Animal",', '"Animal",' + " a" * MANY + "\na b" * MANY),
    "notes in a struct": CATEGORY + "struct __f_block_impl_0 {" + "a b\n" * MANY + "};",
}


class LimitTest(ScratchCase):
    def read(self, text, *command):
        done = run(*command, self.write("input.cpp", text), preexec_fn=cap)
        self.assertIn(done.returncode, (0, 2), done.stderr[:500])
        self.assertNotRegex(done.stderr, r"\[(reader-[a-z-]+|crashed|no-worker)\]")
        return done

    def test_past_a_limit_is_refused_by_name(self):
        for name, text in REFUSED.items():
            with self.subTest(name):
                done = self.read(text)
                self.assertEqual(done.returncode, 2)
                self.assertRegex(done.stderr, r"(256 deep|400 tokens).* the limit")

    def test_the_rest_of_the_file_is_still_read(self):
        for name, text in ENDURED.items():
            with self.subTest(name):
                done = self.read(text, "--compact")
                if "too-deep" not in done.stderr:
                    self.assertIn('"imp":"_I_Animal_Behavior_eat"', done.stdout)

    def test_just_within_the_depth(self):
        nested = "[" * 60 + "self" + " m]" * 60
        text = rewrite(ROOT_CLASS + f"@implementation Root\n- (id)m {{ return {nested}; }}\n@end")
        self.assertIn(nested, self.read(text).stdout)

    def test_input_neither_opens_a_file_nor_obeys_a_pragma(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)  # whoever opens it waits for ever
        orders = [f'\n#include "{pipe}"\n', f'\n%:include "{pipe}"\n', f'\n??=include "{pipe}"\n',
                  f' __has_include("{pipe}") ', f' _Pragma("GCC dependency \\"{pipe}\\"") ',
                  "\n#pragma clang __debug crash\n", "\n#pragma clang __debug overflow_stack\n",
                  f' \\\n#import "{pipe}"\n', f'\r#include "{pipe}"\r',
                  f' "\r#include <{pipe}>\r" ',
                  ' "\\"\n"_Pragma(" clang __debug crash ")" ']
        for order in orders:
            with self.subTest(order):
                text = with_extension(f"// @property struct S {order} p;\n// - (T {order})m;",
                                      f"struct S {{ int a; {order} }}; typedef {order} int T;")
                self.read(order + text.replace(ROW, order + ROW))

    def test_a_pragma_changes_no_layout(self):
        text = rewrite(ROOT_CLASS +
                       "@interface K : Root { char a; struct { char b; long c; } d; } @end")
        packed = re.sub(r"(struct \w+_IMPL \{)", r'_Pragma("pack(1)") \1', text)
        offsets = [re.findall(r'"offset":\s*(\d+)', run("-", stdin=each.encode()).stdout)
                   for each in (text, "#pragma pack(1)\n" + text, packed)]
        self.assertTrue(offsets[0])
        self.assertEqual(offsets[1:], offsets[:1] * 2)

    def test_bytes_that_are_no_utf8_never_reach_the_output(self):
        text = CATEGORY.encode().replace(b"eat", b"e\xff\xc0t")
        text = text.replace(b"legs", b"l\\355\\240\\200s")
        done = subprocess.run([PROGRAM, "-"], input=text, capture_output=True)
        self.assertIn("e\ufffd\ufffdt", done.stdout.decode())
