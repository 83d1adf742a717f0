"""Which inputs are read, in which order and with which flags, and what a bad one costs."""
import hashlib
import json
import os
import subprocess
import unittest

from support import (ENDLESS_HEADER, PROGRAM, ROOT_CLASS, SAMPLES,
                     ScratchCase, model_of, run, scan)

ANIMAL = SAMPLES / "Animal+Behavior.cpp"


def category(name):
    return ROOT_CLASS + f"@implementation Root ({name})\n- (void)run {{}}\n@end\n"


def paths(model):
    return [file["path"] for file in model["files"]]


def categories(model):
    return [entry["name"] for entry in model["categories"]]


def linkages(model):
    (program,) = model["programs"]
    return [file["linkage"] for image in program["images"] for file in image["files"]]


def codes(model):
    return [diagnostic["code"] for diagnostic in model["diagnostics"]]


class Refusals(ScratchCase):
    def assert_refused(self, path, code, advice):
        """Alone, and beside a good file that it must not cost."""
        for others in ([], [ANIMAL]):
            done = run(path, *others)
            model = model_of(done)
            self.assertEqual((done.returncode, model["complete"], codes(model)), (2, False, [code]))
            self.assertEqual(categories(model), ["Behavior"] * len(others))
            (line,) = done.stderr.splitlines()
            self.assertTrue(line.startswith(f"{path}: error: "), line)
            self.assertIn(advice, line)

    def test_missing(self):
        self.assert_refused(self.folder / "no.cpp", "missing-input", "check the path")
        self.assert_refused(self.folder / "no.m", "missing-input", "check the path")

    def test_empty(self):
        for content in (b"", b" \r\n\n", b"\xef\xbb\xbf"):
            self.assert_refused(self.write("a.cpp", content), "empty-input", "-rewrite-objc")
        self.assert_refused(self.write("a.m", b""), "empty-input", "empty")

    def test_binary(self):
        self.assert_refused(self.write("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\r"), "binary-input",
                            "-rewrite-objc")
        self.assert_refused("/dev/zero", "binary-input", "binary")

    def test_utf16(self):
        for encoding in ("utf-16-le", "utf-16-be"):
            for mark in ("", "\ufeff"):
                path = self.write("a.m", (mark + category("A")).encode(encoding))
                self.assert_refused(path, "utf16-input", "UTF-8")

    def test_too_large(self):
        path = self.write("a.cpp", "sparse")
        os.truncate(path, (512 << 20) + 1)
        self.assert_refused(path, "input-too-large", "512 MB")

    def test_link_to_itself(self):
        (self.folder / "a.m").symlink_to("a.m")
        self.assert_refused(self.folder / "a.m", "unreadable-input", "symbolic links")

    @unittest.skipIf(os.geteuid() == 0, "root reads everything")
    def test_no_permission(self):
        self.write("a.cpp", "secret").chmod(0)
        self.assert_refused(self.folder / "a.cpp", "unreadable-input", "permissions")

    def test_folder_without_inputs(self):
        self.write("plain.cpp", "int main() {}\n")
        self.assert_refused(self.folder, "empty-folder", "name the folder")


class Streams(ScratchCase):
    def test_standard_input(self):
        from_file = run(ANIMAL).stdout.replace(str(ANIMAL), "<stdin>")
        self.assertEqual(run("-", stdin=ANIMAL.read_bytes()).stdout, from_file)
        self.assertEqual(run("-", "-", stdin=ANIMAL.read_bytes()).stdout, from_file)
        self.assertEqual(codes(scan("-", status=2)), ["empty-input"])

    def test_streams_in_a_batch(self):
        other = SAMPLES / "Person+Eat.cpp"
        for name in ("-", "/dev/stdin"):
            piped = scan(other, name, stdin=ANIMAL.read_bytes())
            self.assertEqual(categories(piped), ["Eat", "Behavior"])
            with open(ANIMAL) as stdin:
                redirected = subprocess.check_output([PROGRAM, other, name], stdin=stdin)
            self.assertEqual(json.loads(redirected), piped)

    def test_closed_standard_input(self):
        model = scan(ANIMAL, SAMPLES / "Person+Eat.cpp", preexec_fn=lambda: os.close(0))
        self.assertEqual(categories(model), ["Behavior", "Eat"])


class Folders(ScratchCase):
    def test_sorted_recursive_and_only_inputs(self):
        for name in ("b.m", "a/z.mm", "a/deep/er/x.m", "C.m", ".git/hidden.m"):
            self.write(name, category(name.split("/")[-1].split(".")[0]))
        self.write("c.cpp", ANIMAL.read_bytes())
        self.write("c.txt", ANIMAL.read_bytes())
        self.write("plain.cpp", "int main() {}\n")
        self.write("empty.cpp", "")
        self.write("._b.m", b"\0\5\x16\7")
        os.mkfifo(self.folder / "pipe.m")
        model = scan(".", cwd=self.folder)
        self.assertEqual(paths(model), ["./C.m", "./a/deep/er/x.m", "./a/z.mm", "./b.m", "./c.cpp"])
        self.assertEqual(categories(model), ["C", "x", "z", "b", "Behavior"])
        self.assertEqual([entry["input"] for entry in model["categories"]], [0, 1, 2, 3, 4])

    def test_links_are_followed_once(self):
        self.write("in/a.m", category("A"))
        self.write("outside/b.m", category("B"))
        for name, target in [("again.m", "a.m"), ("loop", "."), ("pod", "../outside")]:
            (self.folder / "in" / name).symlink_to(target)
        model = scan("in", "in/", "in/../in/a.m", cwd=self.folder)
        self.assertEqual(paths(model), ["in/a.m", "in/pod/b.m"])

    def test_what_is_skipped_is_named(self):
        self.write("a.m", category("A"))
        (self.folder / "Vendor").symlink_to("../gone")
        os.mkfifo(self.folder / "pipe.m")
        (warning,) = scan(".", cwd=self.folder)["diagnostics"]
        self.assertEqual(warning["code"], "skipped-input")
        self.assertRegex(warning["message"], ": ./Vendor, ./pipe.m$")
        (self.folder / "b.m").symlink_to("gone.m")
        self.assertIn("missing-input", codes(scan(self.folder, status=2)))

    def test_excluded_folders_still_give_their_headers(self):
        self.write("Pods/Kit/Name.h", "#define NAME Found\n")
        self.write("Pods/Kit/Kit.m", category("Kit"))
        self.write("App/ATests.m", category("Test"))
        self.write("App/A.m", '#import "Name.h"\n' + category("NAME"))
        model = scan(".", "--exclude=Pods", "--exclude=*Tests.m", cwd=self.folder)
        self.assertEqual(categories(model), ["Found"])

    def test_headers_are_found_anywhere_in_the_folder(self):
        self.write("Base/Root.h", ROOT_CLASS + "typedef double Metres;\n")
        self.write("Pods/Kit/Kit.h", "typedef short Count;\n")
        self.write("App/K.m", '#import "Root.h"\n#import <Kit/Kit.h>\n'
                   "@interface K : Root { Metres m; Count c; } @end\n@implementation K @end\n")
        model = scan(self.folder, "--class", "K")
        self.assertEqual([ivar["encoding"] for ivar in model["classes"][0]["ivars"]], ["d", "s"])
        self.assertEqual(model["diagnostics"], [])


class Workers(ScratchCase):
    def test_same_bytes_for_any_number(self):
        outputs = {run(SAMPLES, *jobs).stdout for jobs in ([], ["-j1"], ["-j", "3"], ["-j99"])}
        self.assertEqual(len(outputs), 1)

    def test_a_worker_gives_what_the_program_itself_reads(self):
        for path in SAMPLES.glob("*.cpp"):
            alone, through_worker = scan(path), scan(path, "missing.cpp", status=2)
            del alone["programs"], through_worker["programs"]
            through_worker["files"].pop()
            through_worker["diagnostics"].pop()
            self.assertEqual({**through_worker, "complete": True}, alone)

    def batch_around(self, bad, *options):
        files = [self.write("a.m", category("A")), bad, self.write("b.m", category("B"))]
        model = scan(*files, "-j1", *options, status=2)
        self.assertEqual((categories(model), paths(model)), (["A", "B"], list(map(str, files))))
        (error,) = model["diagnostics"]
        self.assertEqual(error["location"]["file"], str(bad))
        return error["code"]

    def test_stack_overflow_costs_one_file(self):
        deep = self.write("deep.m", "int f(void) { return " + "(int)" * 100000 + "0; }\n")
        self.assertEqual(self.batch_around(deep), "reader-crashed")
        self.assertFalse(scan(deep, status=2)["complete"])

    def test_hang_costs_one_file(self):
        self.write("never.h", ENDLESS_HEADER)
        stuck = self.write("stuck.m", '#include "never.h"\n')
        self.assertEqual(self.batch_around(stuck, "--timeout=5"), "reader-timeout")


class LinkOrder(ScratchCase):
    def setUp(self):
        super().setUp()
        for name in ("src/A.m", "src/B b.m", "src/C.m"):
            self.write(name, category(name[4]))

    def ordered(self, lines, *inputs, status=0):
        return scan("--link-order", self.write("list", lines), *inputs, cwd=self.folder,
                    status=status)

    def test_assumed_without_a_list(self):
        model = scan("src/C.m", "src/A.m", cwd=self.folder)
        self.assertEqual((categories(model), model["link_order_given"]), (["C", "A"], False))

    def test_forms_of_list(self):
        for lines in ("/Build/arm64/C.o\n/Build/arm64/A.o\n/Build/arm64/B b.o\n",
                      "\ufeffsrc/C.m\r\n\r\n# a note\r\n./src/A.m\r\n\"src/B b.m\"",
                      "app.dir/src/C.m.o\napp.dir/src/A.m.o\napp.dir/src/B b.m.o\n",
                      "SRC/c.m\n/Build/a.o\n/Build/b B.o\n",
                      f"C-{'5e' * 16}.o\nA.o\nB b.o\nC.o\n"):
            with self.subTest(lines):
                model = self.ordered(lines, "src")
                self.assertEqual(categories(model), ["C", "A", "B"])
                self.assertEqual((model["link_order_given"], model["diagnostics"]), (True, []))

    def test_the_list_alone_names_the_inputs(self):
        self.assertEqual(categories(self.ordered("src/C.m\nsrc/A.m\n")), ["C", "A"])
        self.assertIn("no-input", codes(self.ordered("C.o\n", status=2)))

    def test_says_what_did_not_match(self):
        model = self.ordered("C.o\nView.o\nB b.o\n", "src")
        self.assertEqual((categories(model), model["link_order_given"]), (["C", "B", "A"], False))
        unmatched, unlisted = (diagnostic["message"] for diagnostic in model["diagnostics"])
        self.assertRegex(unmatched, "no input: View.o$")
        self.assertRegex(unlisted, "last: src/A.m$")
        self.assertEqual(linkages(model), ["linked", "linked", "maybe"])

    def test_explain_says_that_a_short_list_leaves_an_assumption(self):
        self.write("list", "C.o\nA.o\n")
        text = run("explain", "--link-order", "list", "src", cwd=self.folder).stdout
        self.assertIn("partly assumed", text)
        self.assertNotIn("--link-order", text)

    def test_one_name_in_two_folders(self):
        self.write("pod/A.m", category("P"))
        model = self.ordered("o/pod/A.m.o\no/src/A.m.o\n", "src/A.m", "pod")
        self.assertEqual((categories(model), model["link_order_given"]), (["P", "A"], True))
        model = self.ordered("o/A.o\n", "src/A.m", "pod")
        self.assertEqual((codes(model), model["link_order_given"]),
                         (["link-order-mismatch"], False))

    def test_xcodes_hash_tells_two_sources_of_one_name_apart(self):
        files = [self.write("src/A.m", category("A")), self.write("z/A.m", category("Z"))]
        model = self.ordered("".join(f"/o/A-{hashlib.md5(bytes(file)).hexdigest()}.o\n"
                                     for file in reversed(files)), *files)
        self.assertEqual((categories(model), model["link_order_given"]), (["Z", "A"], True))

    def test_unusable_list(self):
        for content, cause in (("\n", "no path"), ("src/A.m\n".encode("utf-16"), "UTF-16")):
            (error,) = self.ordered(content, "src", status=2)["diagnostics"]
            self.assertEqual(error["code"], "bad-link-order")
            self.assertIn(cause, error["message"])
        model = scan("--link-order", "none", "src", cwd=self.folder, status=2)
        self.assertEqual((codes(model), len(model["categories"])), (["bad-link-order"], 3))


class CompileCommands(ScratchCase):
    def setUp(self):
        super().setUp()
        self.write("my headers/Root.h", ROOT_CLASS)
        self.source = self.write("src/a.m", '#import <Root.h>\n@implementation Root (NAME) @end\n')

    def build(self, **command):
        entry = {"directory": str(self.folder), "file": "src/a.m", **command}
        return self.write("build/compile_commands.json", json.dumps([entry])).parent

    def test_forms_of_command(self):
        self.write("common.resp", "'-Imy headers' -DNAME=Built")
        self.write("prefix.h", "#define NAME Built\n")
        for command in (
                {"command": 'ccache cc -c src/a.m -o a.o -I "my headers" -DNAME=Built'},
                {"arguments": ["cc", "-Imy headers", "-D", "NAME=Built", "-c", "src/a.m"]},
                {"command": "cc @common.resp src/a.m"},
                {"command": "cc '-Imy headers' -isysroot /No/Such.sdk -Xclang -include-pch -Xclang "
                            "prefix.pch -Xclang -include -Xclang prefix.h src/a.m"},
                {"directory": "../src", "file": "a.m",
                 "command": "cc -I../my\\ headers -DNAME=Built a.m"}):
            with self.subTest(command):
                model = scan(self.source, "-p", self.build(**command))
                self.assertEqual((categories(model), model["diagnostics"]), (["Built"], []))

    def test_flags_after_the_dashes_have_the_last_word(self):
        build = self.build(command="cc '-Imy headers' -DNAME=Built src/a.m")
        self.assertEqual(categories(scan("-p", build)), ["Built"])
        self.assertEqual(categories(scan("-p", build, "--", "-UNAME", "-DNAME=Mine")), ["Mine"])

    def test_arc_is_on_only_if_the_command_says_so(self):
        self.write("src/a.m", ROOT_CLASS + "@interface K : Root\n@property id held;\n@end\n"
                   "@implementation K @end\n")
        for flag, attributes in (("", "T@,V_held"), ("-fobjc-arc", "T@,&,V_held")):
            model = scan("-p", self.build(command=f"cc {flag} src/a.m"), "--class", "K")
            self.assertEqual(model["classes"][0]["properties"][0]["attributes"], attributes)

    def test_nothing_is_written_or_loaded(self):
        build = self.build(command="cc '-Imy headers' -MD -MF a.d -MJ a.json -Wp,-MD,b.d -o a.o "
                           "--serialize-diagnostics a.dia -save-temps -ftime-trace -fmodules "
                           "-fmodules-cache-path=cache -index-store-path store -fplugin=none.so "
                           "-Xclang -load -Xclang none.so -Xlinker -DNAME=Wrong src/a.m")
        before = set(self.folder.glob("**/*"))
        model = scan("-p", build, cwd=self.folder)
        self.assertEqual((categories(model), model["diagnostics"]), (["NAME"], []))
        self.assertEqual(set(self.folder.glob("**/*")), before)

    def test_joined_fragments(self):
        entry = json.dumps({"directory": str(self.folder), "file": "src/a.m",
                            "arguments": ["cc", "-Imy headers", "-DNAME=Built"]})
        for form in ("{0},\n", "{0},\n{0},\n", "[\n{0},\n]\n"):
            self.write("compile_commands.json", form.format(entry))
            self.assertEqual(categories(scan("-p", self.folder)), ["Built"])

    def test_a_file_is_not_its_own_rival(self):
        self.write("a.m", category("NAME"))
        self.write("compile_commands.json", json.dumps([
            {"directory": ".", "file": "a.m", "command": f"cc -DNAME={name}"} for name in "ABC"]))
        model = scan("-p", self.folder)
        self.assertEqual((categories(model), len(model["programs"])), (["A", "B", "C"], 3))
        self.assertEqual(run("check", "-p", self.folder).returncode, 0)

    def test_unlisted_source(self):
        model = scan(self.write("b.m", category("B")), "-p", self.build(command="cc src/a.m"))
        self.assertEqual((categories(model), codes(model)), (["B"], ["no-compile-command"]))

    def test_unusable_database(self):
        other = self.write("b.m", category("B"))
        for content in (None, "", "[]", "{}", "[1]", "[] junk", '[{"file": "a.m"}]',
                        '[{"file": "a.m", "command": "cc \'open"}]'):
            if content is not None:
                self.write("compile_commands.json", content)
            model = scan(other, "-p", self.folder, status=2)
            self.assertEqual((categories(model), codes(model)), (["B"], ["bad-compile-commands"]))
