"""Source as people save it, half typed, or hostile."""
import os

from support import ScratchCase, model_of, run, scan

START = """#import <Foundation/Foundation.h>
@interface K : NSObject
- (void)first;
@end
@implementation K
- (void)first {}
"""
END = """- (void)last { [self first]; }
@end
@implementation K (C)
- (void)added {}
@end
"""


def selectors(model):
    return [method["selector"] for owner in model["classes"] + model["categories"]
            for method in owner["instance_methods"]]


def messages(model):
    return [(item["severity"], item["code"], item["location"]["line"])
            for item in model["diagnostics"]]


class SavedFormsTest(ScratchCase):
    def test_each_reads_like_the_clean_file(self):
        text = START.replace("@end", "@end // 中文注释") + "/* 方法 */\n" + END
        clean = scan(self.write("k.m", text))
        self.assertEqual(selectors(clean), ["first", "last", "added"])
        for name, data in {"BOM": text.encode("utf-8-sig"), "GBK": text.encode("gbk"),
                           "CRLF": text.replace("\n", "\r\n"), "CR": text.replace("\n", "\r"),
                           "no last newline": text.rstrip()}.items():
            with self.subTest(name):
                self.assertEqual(scan(self.write("k.m", data)), clean)

    def test_a_header_in_utf16_is_named_as_the_cause(self):
        self.write("K.h", "typedef int Count;".encode("utf-16"))
        self.assertIn("UTF-16", run(self.write("k.m", '#import "K.h"\n' + START + END)).stderr)


class HalfTypedTest(ScratchCase):
    def test_an_unfinished_method_is_an_error_and_costs_only_itself(self):
        for text, kept in {"- (void)half {\n  if (1) {\n}\n": ["half"],
                           "- (void)half {\n  [self run:^{\n}\n": ["half"],
                           "- (void)half {\n  }\n}\n": ["half"],
                           "- (void)half\n": [], "- (voi\n": [], "-\n": []}.items():
            with self.subTest(text):
                model = scan(self.write("k.m", START + text + END), status=2)
                self.assertEqual(selectors(model), ["first", *kept, "last", "added"])
                self.assertEqual(messages(model)[0], ("error", "unfinished-definition", 7))
                last = model["classes"][0]["instance_methods"][-1]
                self.assertEqual((last["location"]["line"], len(last["body"]["sends"])),
                                 (7 + text.count("\n"), 1))

    def test_an_unfinished_interface(self):
        for ending in ("", "@property (non\n@end\n", "- (void)half:(\n@end\n"):
            with self.subTest(ending):
                model = scan(self.write("k.m", START.replace("@end\n", ending) + END), status=2)
                self.assertEqual(selectors(model), ["first", "last", "added"])

    def test_a_bad_statement_is_a_warning(self):
        for statement in ("[self", "self.;", "[self first]；", 'NSLog(@"open);'):
            with self.subTest(statement):
                model = scan(self.write("k.m", f"{START}- (void)half {{ {statement}\n}}\n{END}"))
                self.assertEqual(selectors(model), ["first", "half", "last", "added"])
                self.assertEqual([item[:2] for item in messages(model)],
                                 [("warning", "clang-error")])

    def test_a_method_that_clang_drops_is_an_error(self):
        conflict = "<<<<<<< ours\n- (void)ours {}\n=======\n- (void)theirs {}\n>>>>>>> theirs\n"
        model = scan(self.write("k.m", START + conflict + END), status=2)
        self.assertIn(("error", "definition-not-understood", 10), messages(model))

    def test_code_that_the_preprocessor_skips_is_not_missed(self):
        model = scan(self.write("k.m", "#import <Absent/Absent.h>\n" + START +
                                "#if 0\n- (void)never {\n#endif\n#define OPEN {\n" + END))
        self.assertEqual(selectors(model), ["first", "last", "added"])

    def test_cut_off_at_any_byte(self):
        text = START + "- (id)m:(int)x { return ^{ return @[@(x), self.description]; }(); }\n" + END
        for size in range(1, len(text), 3):
            self.write(f"p/{size:03}.m", text[:size])
        model = model_of(run(self.folder / "p"))
        self.assertEqual(len(model["files"]), len(range(1, len(text), 3)))
        self.assertNotIn("reader-crashed", [code for _, code, _ in messages(model)])


class HostileTest(ScratchCase):
    def test_pipes_and_devices_are_not_read(self):
        os.mkfifo(self.folder / "pipe.h")
        for line in ('#include "pipe.h"', '#include "/dev/zero"',
                     "#define Z </dev/zero>\n#include Z"):
            with self.subTest(line):
                model = scan("--timeout=10", self.write("k.m", f"{line}\n{START}{END}"))
                self.assertEqual(selectors(model), ["first", "last", "added"])
                self.assertIn("pipe or device", model["diagnostics"][0]["message"])

    def test_a_pragma_cannot_ask_for_a_crash(self):
        pragmas = "".join(f"#pragma clang __debug {word}\n"
                          for word in ("crash", "parser_crash", "overflow_stack"))
        self.assertEqual(selectors(scan(self.write("k.m", pragmas + START + END))),
                         ["first", "last", "added"])

    def test_long_and_nested_expressions(self):
        values = ("x" + " + x" * 3000, "(" * 100 + "[self hash]" + " ?: x)" * 100,
                  "^{ return " * 100 + "x" + "; }()" * 100)
        model = scan("--timeout=30", self.write("k.m", START + "".join(
            f"- (long)m{number}:(int)x {{ return {value}; }}\n"
            for number, value in enumerate(values)) + "- (int)n { return absent; }\n" + END))
        self.assertEqual(len(model["classes"][0]["instance_methods"][2]["body"]["sends"]), 1)
        self.assertEqual([len(block["captures"]) for block in model["blocks"]], [1] * 100)

    def test_an_expression_that_overflows_clangs_stack_costs_one_file(self):
        deep = self.write("a.m", "int f(void) { return " + "(int)" * 100000 + "1; }")
        model = scan("-j1", deep, self.write("k.m", START + END), status=2)
        self.assertEqual(selectors(model), ["first", "last", "added"])
        self.assertEqual([item["location"]["file"] for item in model["diagnostics"]], [str(deep)])
