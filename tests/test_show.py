"""`show`, as a terminal gets it."""
import os
import pty
import re
import subprocess
import unicodedata

from projects import PERSON, ProjectCase
from support import PROGRAM, ROOT, SAMPLES, run


def width(text):
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


class Show(ProjectCase):
    def show(self, *arguments):
        done = run("show", *arguments, cwd=SAMPLES)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_each_sample_fits_one_screen(self):
        for sample in [*SAMPLES.glob("*.m"), *SAMPLES.glob("*.cpp")]:
            with self.subTest(sample.name):
                lines = self.show(sample.name).splitlines()
                self.assertLess(len(lines), 24)
                self.assertLessEqual(max(map(width, lines)), 80)

    def test_extensions_stand_apart_from_categories(self):
        self.assertRegex(
            self.show(*PERSON),
            r"(?s)@interface Person : NSObject.*- \(void\)run; +// replaced by Person \(Test\)\n"
            r".*@interface Person \(\) +// extension.*int age;\n- \(void\)jump;\n@end"
            r".*@interface Person \(Eat\) +// category.*- \(void\)eat;")

    def test_layout(self):
        for sample in ("Sensor.m", "Sensor.cpp"):
            rows = [" ".join(line.split()) for line in self.show(sample).splitlines()]
            start = rows.index("// inherited from NSObject 0 8")
            self.assertEqual(rows[start + 1:start + 8], [
                "char _channel; // 8 1",
                "unsigned int _enabled : 1; // 9 1 bit",
                "unsigned int _mode : 3; // 9 3 bits, from bit 1",
                "// padding 10 6",
                "double _reading; // 16 8",
                "short _errors; // 24 2",
                "} // 26 bytes; class_getInstanceSize 32; malloc_size about 32"])

    def test_blocks(self):
        text = self.show("Blocks.cpp")
        self.assertRegex(text, r"__block int total; +// by reference")
        self.assertRegex(text, r"weakPerson; +// weak")
        self.assertRegex(text, r"int \(\^__main_block_impl_4\)\(int x\) +// global; the rewriter")

    def test_bodies(self):
        self.assertNotIn("[self", self.show("Animal+Behavior.cpp"))
        text = self.show("Animal+Behavior.cpp", "--bodies")
        self.assertNotIn("objc_msgSend", text)
        self.assertRegex(text, r"setLegs:\(int\)legs;\n +\[NSNumber numberWithInt:legs\]\n"
                               r" +objc_setAssociatedObject\(self, @selector\(legs\), .*NONATOMIC")

    def test_a_size_that_may_grow_is_a_lower_bound(self):
        source, = self.sources("@implementation Derived { int x; } @end")
        text = self.show(source)
        self.assertRegex(text,
                         r"inherited from Base +0 +at least 8\n(.*\n)+\} +// at least 12 bytes\n")
        self.assertNotIn("class_getInstanceSize", text)

    def test_swizzles(self):
        source, = self.sources("""
            typedef struct objc_method *Method;
            Method class_getInstanceMethod(Class, SEL);
            void method_exchangeImplementations(Method, Method);
            void hook(Class unknown) {
                method_exchangeImplementations(class_getInstanceMethod(unknown, @selector(a)),
                                               class_getInstanceMethod(unknown, @selector(b)));
            }
            @implementation Base
            + (void)load {
                method_exchangeImplementations(class_getInstanceMethod(self, @selector(run)),
                                               class_getInstanceMethod(self, @selector(spy)));
            }
            - (void)run {}
            - (void)spy {}
            - (void)walk {}
            @end""")
        text = self.show(source)
        self.assertRegex(text, r"run; +// swizzled\n- \(void\)spy; +// swizzled\n- \(void\)walk;\n")
        self.assertIn("// Swizzles in +[Base load]\nexchanges -[Base run] with -[Base spy]", text)
        self.assertIn("// Swizzles in hook\nexchanges -a of an unresolved class", text)

    def test_class_narrows_it(self):
        text = self.show("Animal.m", "Person+Eat.m", "Blocks.m", "--class", "Person")
        self.assertIn("Person (Eat)", text)
        self.assertNotRegex(text, "Animal|block")

    def test_what_headers_bring_in_is_only_named(self):
        text = self.show("Blocks.m")
        self.assertNotIn("@interface Person", text)
        self.assertRegex(text, r"// Imported: .*Person")
        for option in ("--class=Person", "--all"):
            self.assertIn("@interface Person : NSObject", self.show("Blocks.m", option))

    def test_only_rewritten_input_is_compared_with_the_rewriter(self):
        self.assertRegex(self.show("Person.cpp"), r"int age; +// extension; the rewriter omits it")
        self.assertNotIn("rewriter", self.show("Animal.m"))

    def test_columns_line_up_with_chinese_names(self):
        source, = self.sources("@implementation Base { int 年龄; char c; double 很长的名字; } @end")
        rows = [line for line in self.show(source).splitlines() if "; " in line and "}" not in line]
        self.assertEqual(len(rows), 3)
        self.assertEqual(len({width(row.split("//")[0]) for row in rows}), 1)

    def test_control_characters_are_spelled_out(self):
        text = (SAMPLES / "Person+Eat.cpp").read_text().replace('"eat"', r'"e\033[2J\302\233at"')
        path = self.write("a\x1b]0;x\x07\u202e.cpp", text)
        for command in (["show", "--bodies"], ["explain"], ["check", "--notes"]):
            output = run(*command, path).stdout
            self.assertIn("<U+001B>", output)
            self.assertTrue(output.replace("\n", "").isprintable(), output)

    def test_the_manual_shows_what_is_printed(self):
        for page in ("show", "explain", "check"):
            examples = re.findall(r"```console\n\$ rewrite-scan ([^\n]*)\n(.*?)```",
                                  (ROOT / "docs" / f"{page}.md").read_text(), re.S)
            self.assertTrue(examples)
            for command, printed in examples:
                self.assertEqual(run(*command.split(), cwd=SAMPLES).stdout, printed)

    def on_terminal(self, **variables):
        reader, terminal = pty.openpty()
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        with open(reader, "rb", buffering=0) as screen, open(terminal, "wb") as output:
            subprocess.run([PROGRAM, "show", "Animal.cpp"], stdout=output, env=environment,
                           cwd=SAMPLES, check=True)
            return screen.read(4096)

    def test_colour_only_on_a_terminal(self):
        self.assertIn(b"\x1b[", self.on_terminal())
        self.assertNotIn(b"\x1b", self.on_terminal(NO_COLOR="1"))
        self.assertNotIn("\x1b", self.show("Animal.cpp"))
