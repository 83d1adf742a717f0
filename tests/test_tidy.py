"""`tidy`, and the short form of the model."""
import json
import subprocess

import compiler_oracle as oracle
from support import CASES, PROGRAM, ROOT_CLASS, SAMPLES, ScratchCase, run

BEHAVIOR = SAMPLES / "Animal+Behavior.cpp"


def tidy(*arguments, **options):
    done = run("tidy", *arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def essentials(path):
    """What reading tidy's output has to give again."""
    model = json.loads(run("--brief", path).stdout)
    return {key: model[key] for key in ("complete", "classes", "categories", "blocks")}


class Tidy(ScratchCase):
    def rewritten(self, body):
        source = self.write("K.m", ROOT_CLASS + "@interface Root (M)\n- (id)with:(double)x;\n@end\n"
                            "void use(id, ...);\n" + body)
        oracle.clang("clang-14", "-target", "arm64-apple-ios15", "-w", "-rewrite-objc", source,
                     "-o", self.folder / "K.cpp")
        return self.folder / "K.cpp"

    def test_it_is_what_an_author_would_publish(self):
        text = tidy(BEHAVIOR)
        self.assertIn(' NSLog(@"%@ eats", objc_msgSend(self, sel_registerName("name")));\n', text)
        self.assertIn('{"eat", "v16@0:8", _I_Animal_Behavior_eat}', text)
        for clutter in ("section", "__declspec", "(void *)", "__NSConstantStringImpl", "_SETUP"):
            self.assertNotIn(clutter, text)
        self.assertLess(text.count("\n"), 60)

    def test_reading_it_gives_the_same_model(self):
        outputs = list(SAMPLES.glob("*.cpp"))
        for source in sorted(CASES.glob("*.m"))[::2]:
            outputs.append(self.folder / f"{source.stem}.cpp")
            oracle.clang("clang-14", *oracle.flags_for(source, "arm64-apple-ios15"),
                         "-rewrite-objc", source, "-o", outputs[-1])
        for output in outputs:
            with self.subTest(output.name):
                self.assertEqual(essentials(self.write("tidy.txt", tidy(output))),
                                 essentials(output))

    def test_a_cast_that_changes_the_value_stays(self):
        text = tidy(self.rewritten("""struct S { int x; };
            int f(Root *r, int a, int b, void *p) {
                [r with:(double)a / b];
                for (int i = 0; i < 2; i++) { if (a) { b++; } else { b--; } }
                return ((struct S *)p)->x + *(int *)p + (char)a;
            }"""))
        for kept in ('objc_msgSend(r, sel_registerName("with:"), (double)a / b);',
                     "    for (int i = 0; i < 2; i++) {\n        if (a) {\n            b++;\n"
                     "        } else {\n",
                     "return ((struct S *)p)->x + *(int *)p + (char)a;", "struct S {"):
            self.assertIn(kept, text)

    def test_strings_are_text_and_never_control_a_terminal(self):
        text = tidy(self.rewritten('void f(void) { use(@"你好", @"a\\"b\\033[2J"); }'))
        self.assertIn('use(@"你好", @"a\\"b\\033[2J");', text)

    def test_one_class(self):
        path = self.rewritten("@interface A : Root @end\n@interface AB : Root @end\n"
                              "@implementation A\n- (void)a { ^{ [self a]; }(); }\n@end\n"
                              "@implementation AB\n- (void)b { ^{}(); }\n@end\n"
                              "@implementation A (C)\n- (void)c {}\n@end\n")
        model = essentials(self.write("tidy.txt", tidy(path, "--class", "A")))
        self.assertEqual(([c["name"] for c in model["classes"]],
                          [c["name"] for c in model["categories"]],
                          [b["name"] for b in model["blocks"]]),
                         (["A"], ["C"], ["__A__a_block_impl_0"]))
        self.assertIn("no class named 'Z'", run("tidy", path, "--class", "Z").stderr)

    def test_a_source_is_rewritten_first(self):
        self.assertIn('{"eat", "v16@0:8", _I_Animal_Behavior_eat}',
                      tidy(BEHAVIOR.with_suffix(".m")))

    def test_standard_input_needs_no_libclang(self):
        self.assertEqual(tidy("-", stdin=BEHAVIOR.read_bytes(),
                              env={"REWRITE_SCAN_LIBCLANG": "/no/libclang.so"}), tidy(BEHAVIOR))

    def test_bad_input_and_outputs_that_would_lose_work(self):
        own = self.write("own.cpp", "int main() {}\n")
        for arguments, cause in (([own], "not-rewriter-output"), (["gone.cpp"], "missing-input"),
                                 ([BEHAVIOR, "-o", own], "left as it is")):
            done = run("tidy", *arguments)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)
        self.assertEqual(own.read_text(), "int main() {}\n")


class Brief(ScratchCase):
    def test_the_first_example_fits_a_screen(self):
        done = run("--brief", BEHAVIOR)
        self.assertLess(done.stdout.count("\n"), 50)
        self.assertEqual(json.loads(done.stdout)["categories"][0]["instance_methods"][0],
                         {"selector": "eat", "encoding": "v16@0:8",
                          "imp": "_I_Animal_Behavior_eat"})
        compact = run("--brief", "--compact", BEHAVIOR).stdout
        self.assertEqual((compact.count("\n"), json.loads(compact)), (1, json.loads(done.stdout)))

    def test_only_a_terminal_gets_the_pointer_to_it(self):
        self.assertNotIn("--brief", run(BEHAVIOR).stderr)
        shown = subprocess.run(["python3", "-c", "import pty, sys; pty.spawn(sys.argv[1:])",
                                PROGRAM, BEHAVIOR], capture_output=True, text=True,
                               stdin=subprocess.DEVNULL).stdout
        self.assertRegex(shown.splitlines()[-1], "--brief.*show")
