"""The command line: help, mistakes, exit statuses, and where the output goes."""
import json
import os
import pty
import re
import resource
import shutil
import subprocess

import jsonschema

from support import (ENDLESS_HEADER, PROGRAM, ROOT, ROOT_CLASS, SAMPLES,
                     ScratchCase, model_of, run, scan)

ANIMAL = SAMPLES / "Animal+Behavior.cpp"
PERSON = [SAMPLES / name for name in ("Person.cpp", "Person+Eat.cpp", "Person+Test.cpp")]
COMMANDS = ["show", "explain", "check", "report", "rewrite", "doctor", "lsp"]


class Usage(ScratchCase):
    def refused(self, *arguments):
        done = run(*arguments, cwd=self.folder)
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertEqual(len(done.stderr.splitlines()), 1, done.stderr)
        return done.stderr

    def test_help_lists_the_commands_and_each_has_examples(self):
        overview = run("--help")
        self.assertEqual((overview.returncode, overview.stderr), (0, ""))
        for command in COMMANDS:
            self.assertRegex(overview.stdout, rf"(?m)^  {command} +\S")
            text = run(command, "--help").stdout
            self.assertIn(f"rewrite-scan {command}", text.partition("Examples:")[2])
            self.assertEqual(run("help", command).stdout, text)

    def test_every_option_is_in_the_manual(self):
        manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
        for command in [[], *([name] for name in COMMANDS)]:
            options = run(*command, "--help").stdout.partition("Options:")[2]
            for option in re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", options):
                self.assertTrue(option in manual, option)

    def test_version(self):
        self.assertRegex(run("--version").stdout, r"^rewrite-scan \d+\.\d+\.\d+\n$")

    def test_no_input(self):
        self.assertIn("no input", self.refused())
        self.assertIn("rewrite-scan check --help", self.refused("check"))

    def test_bad_options(self):
        self.assertIn("--colour", self.refused("--colour", ANIMAL))
        self.assertIn("--class", self.refused(ANIMAL, "--class"))
        self.assertIn("many", self.refused("-j", "many", ANIMAL))
        self.assertIn("after --", self.refused(ANIMAL, "-Iinclude"))
        self.assertIn("names no file", self.refused(ANIMAL, "-o", ""))
        self.assertIn("negative", self.refused("--jobs=-1", ANIMAL))

    def test_mistyped_command(self):
        for typed, meant in [("chek", "check"), ("cehck", "check"), ("explian", "explain"),
                             ("Show", "show"), ("reports", "report"), ("doctar", "doctor")]:
            self.assertIn(f"did you mean '{meant}'", self.refused(typed, ANIMAL))
        self.assertIn("before the options", self.refused("--all", "check", ANIMAL))

    def test_a_file_may_be_named_nearly_like_a_command(self):
        shutil.copy(ANIMAL, self.folder / "chek")
        self.assertEqual(scan("chek", cwd=self.folder)["files"][0]["path"], "chek")


class Model(ScratchCase):
    def test_schema_is_valid_strict_and_described(self):
        schema = json.loads(run("--schema").stdout)
        jsonschema.Draft202012Validator.check_schema(schema)
        for shape in [schema, *schema["$defs"].values()]:
            self.assertIs(shape["additionalProperties"], False)
            self.assertEqual(shape["required"], [key for key, value in shape["properties"].items()
                                                 if not value["description"].startswith("Only in")])
            self.assertTrue(all(key["description"] for key in shape["properties"].values()))
        model = scan(ANIMAL)
        model["categories"][0]["instance_methods"][0]["selector"] = None
        self.assertRaises(jsonschema.ValidationError, jsonschema.validate, model, schema)

    def test_every_key_is_in_the_manual(self):
        schema = json.loads(run("--schema").stdout)
        manual = (ROOT / "docs" / "model.md").read_text()
        keys = {key for shape in [schema, *schema["$defs"].values()] for key in shape["properties"]}
        self.assertEqual({key for key in keys if f"`{key}`" not in manual}, set())

    def test_fixed_keys(self):
        model = scan(ANIMAL)
        self.assertEqual((model["schema_version"], model["complete"]), (1, True))
        (category,) = model["categories"]
        self.assertEqual((category["class"], category["name"]), ("Animal", "Behavior"))
        fields = {field["name"]: field["value"] for field in category["record"]["fields"]}
        self.assertEqual((fields["name"], fields["cls"]), ("Animal", 0))

    def test_compact_is_the_same_model_on_one_line(self):
        done = run("--compact", *PERSON)
        self.assertEqual(done.stdout.count("\n"), 1)
        self.assertEqual(model_of(done), scan(*PERSON))

    def test_class_keeps_what_belongs_to_it(self):
        source = self.write("a.m", ROOT_CLASS + """
            @protocol Base @end  @protocol Used <Base> @end  @protocol Other @end
            @interface A : Root @end  @interface A () <Used> @end  @interface B : Root <Other> @end
            @interface B () @end
            @implementation A - (void)m { ^{}(); } @end
            @implementation B - (void)m { ^{}(); } @end
            @implementation A (X) @end  @implementation B (Y) @end""")
        model = scan(source, "--class", "A")
        self.assertEqual([c["name"] for c in model["classes"]], ["A"])
        self.assertEqual([c["name"] for c in model["categories"]], ["X"])
        self.assertEqual([e["class"] for e in model["extensions"]], ["A"])
        self.assertEqual([b["class"] for b in model["blocks"]], ["A"])
        self.assertEqual([p["name"] for p in model["protocols"]], ["Base", "Used"])

    def test_unknown_class(self):
        done = run(ANIMAL, "--class", "Plant")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("no class named 'Plant'", done.stderr)

    def test_chinese_arguments_in_any_locale(self):
        source = self.write("学习 笔记/人.m", ROOT_CLASS + "@interface 人 : Root @end\n"
                            "@implementation 人 @end\n")
        for locale in ("C", "POSIX", "C.UTF-8", "zh_CN.GBK"):
            model = scan(source, "--class", "人", env={**os.environ, "LC_ALL": locale})
            self.assertEqual(model["classes"][0]["location"]["file"], str(source))

    def test_a_path_that_is_not_utf8(self):
        path = self.folder / os.fsdecode(b"\xc8\xcb.cpp")
        try:
            shutil.copy(ANIMAL, path)
        except OSError:
            self.skipTest("this file system takes only UTF-8 names")
        self.assertEqual(len(scan(path)["categories"]), 1)
        self.assertEqual(run(path, "-o", path).returncode, 2)
        self.assertEqual(path.read_bytes(), ANIMAL.read_bytes())


class StandardError(ScratchCase):
    def test_control_characters_are_spelled_out(self):
        name = "a\x1b[2J\n\u009b\u202e.cpp"
        done = run(name)
        self.assertRegex(done.stderr, r"^a<U\+001B>\[2J<U\+000A><U\+009B><U\+202E>\.cpp: error: "
                                      r"[ -~]+ \[missing-input\]\n$")
        self.assertEqual(model_of(done)["files"][0]["path"], name)

    def test_the_manual_lists_exactly_the_codes_in_the_source(self):
        # What stands between a call's name and its message, or a severity and the next string.
        calls = re.compile(r'rs_(?:report|refuse)\(((?:[^;"]|"[a-z0-9-]+")*)'
                           r'|RS_(?:NOTE|WARNING|ERROR),\s+("[^"]*")')
        text = "".join(path.read_text() for path in (ROOT / "src").glob("**/*.c")
                       if path.parent.name != "analysis")
        codes = {code for call in calls.findall(text)
                 for code in re.findall(r'"([a-z][a-z0-9-]+)"', "".join(call))}
        manual = (ROOT / "docs" / "diagnostics.md").read_text()
        listed = set(re.findall(r"`([\w-]+)`", " ".join(re.findall(r"(?m)^\| (`[^|]*)", manual))))
        self.assertEqual(codes - listed, set())
        self.assertEqual({code for code in listed if f'"{code}"' not in text}, set())

    def test_only_the_first_notes_of_a_kind_are_printed(self):
        for number in range(5):
            self.write(f"{number}.m", f"#import <Foundation/Foundation.h>\n@interface K{number} : "
                       "NSObject\n@property Absent *a;\n@end\n#import <Absent/Absent.h>\n")
        done = run(self.folder, *(f"missing{number}" for number in range(4)))
        self.assertEqual(len(model_of(done)["diagnostics"]), 9)
        self.assertEqual([done.stderr.count(text) for text in
                          ("[unknown-names]", "and 2 more", "[missing-input]")], [3, 1, 4])

    def test_progress_shows_on_a_terminal_and_is_cleared(self):
        self.write("never.h", ENDLESS_HEADER)
        slow = [self.write(f"{name}.m", '#include "never.h"\n') for name in "ab"]
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        subprocess.run([PROGRAM, "-j1", "--timeout=1", *slow], stdout=subprocess.DEVNULL,
                       stderr=theirs, env={**os.environ, "TERM": "xterm"}, timeout=300)
        os.write(theirs, b"end")
        shown = b""
        while not shown.endswith(b"end"):
            shown += os.read(ours, 4096)
        os.close(theirs)
        self.assertRegex(shown, rb"^\rReading \[#{15} {15}\] 1/2\x1b\[K\r\x1b\[K/")


class Output(ScratchCase):
    def test_file_holds_what_would_be_printed(self):
        output = self.folder / "out.json"
        done = run(ANIMAL, "-o", output)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))
        self.assertEqual(output.read_text(), run(ANIMAL).stdout)

    def test_the_schema_goes_to_a_file_too(self):
        output = self.folder / "schema.json"
        self.assertEqual(run("--schema", "-o", output).stdout, "")
        self.assertEqual(output.read_text(), run("--schema").stdout)

    def test_replacing_keeps_the_mode_and_the_link(self):
        output = self.write("out.json", "old")
        output.chmod(0o660)
        (self.folder / "link").symlink_to(output)
        self.assertEqual(run(ANIMAL, "-o", self.folder / "link", umask=0o022).returncode, 0)
        self.assertTrue((self.folder / "link").is_symlink())
        self.assertEqual(output.stat().st_mode & 0o777, 0o660)
        self.assertTrue(json.loads(output.read_text())["complete"])

    def test_never_over_an_input(self):
        rewritten = self.write("in/a.cpp", ANIMAL.read_bytes())
        header = self.write("in/deep/K.h", ROOT_CLASS + "@interface K : Root @end\n")
        source = self.write("in/deep/K.m", '#import "K.h"\n@implementation K @end\n')
        order = self.write("order.txt", f"{rewritten}\n")
        build = self.write("compile_commands.json", json.dumps(
            [{"directory": str(source.parent), "file": "K.m", "command": "cc K.m"}]))
        (self.folder / "soft").symlink_to(rewritten)
        os.link(rewritten, self.folder / "hard")
        for *arguments, output in [
                (rewritten, rewritten), (rewritten, "soft"), (rewritten, "hard"),
                ("soft", rewritten), ("in", rewritten), ("in", "hard"), ("in", source),
                (source, header), ("--link-order", order, order),
                ("--link-order", order, rewritten), ("-p", ".", build), ("-p", ".", source)]:
            with self.subTest(arguments=arguments, output=output):
                before = (self.folder / output).read_bytes()
                done = run(*arguments, "-o", output, cwd=self.folder)
                self.assertEqual(done.returncode, 2)
                self.assertIn("is an input", done.stderr)
                self.assertEqual((self.folder / output).read_bytes(), before)

    def test_never_over_other_code(self):
        (self.folder / "link").symlink_to("A.m")
        for name in ("A.m", "A.mm", "macros.h", "Prefix.pch", "main.cpp", "link"):
            output = self.write(name, "#define ONE 1\n")
            done = run("-o", output, ANIMAL)
            self.assertEqual((done.returncode, output.read_text()), (2, "#define ONE 1\n"))
            self.assertIn("is code", done.stderr)
        self.assertEqual(run("show", ANIMAL, "-o", self.folder / "New.h").returncode, 0)

    def test_never_over_standard_input(self):
        rewritten = self.write("a.cpp", ANIMAL.read_bytes())
        with open(rewritten) as stdin:
            done = subprocess.run([PROGRAM, "-", "-o", rewritten], stdin=stdin, capture_output=True)
        self.assertEqual((done.returncode, rewritten.read_bytes()), (2, ANIMAL.read_bytes()))

    def test_may_lie_in_an_input_folder(self):
        self.write("a.cpp", ANIMAL.read_bytes())
        for _ in range(2):
            self.assertEqual(run(self.folder, "-o", self.folder / "out.json").returncode, 0)

    def test_a_run_that_reads_nothing_keeps_the_old_result(self):
        output = self.write("out.json", "old")
        self.assertEqual(run("missing.cpp", "-o", output).returncode, 2)
        self.assertEqual(run(ANIMAL, "--class", "Plant", "-o", output).returncode, 2)
        self.assertEqual(output.read_text(), "old")

    def test_a_failed_write_leaves_the_old_file_and_no_other(self):
        output = self.write("out.json", "old")
        done = run(ANIMAL, "-o", output,
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.assertEqual(done.returncode, 2)
        self.assertIn("cannot write", done.stderr)
        self.assertEqual((output.read_text(), list(self.folder.iterdir())), ("old", [output]))

    def test_unwritable_places(self):
        for output, reason in [(self.folder / "no" / "out.json", "No such file"),
                               (self.folder, "Is a directory")]:
            done = run(ANIMAL, "-o", output)
            self.assertEqual(done.returncode, 2)
            self.assertIn(f"cannot write {output}: {reason}", done.stderr)

    def test_devices(self):
        self.assertEqual(run(ANIMAL, "-o", os.devnull).returncode, 0)
        for name in ("-", "/dev/stdout"):
            self.assertEqual(run(ANIMAL, "-o", name).stdout, run(ANIMAL).stdout)
        log = self.write("log", "first\n")
        with open(log, "a") as stdout:
            subprocess.run([PROGRAM, ANIMAL, "-o", "/dev/stdout"], stdout=stdout, check=True)
        self.assertEqual(log.read_text(), "first\n" + run(ANIMAL).stdout)

    def test_full_disk(self):
        if not os.path.exists("/dev/full"):
            self.skipTest("no /dev/full")
        for arguments in ([ANIMAL], ["--version"], [ANIMAL, "-o", "/dev/full"]):
            with open("/dev/full", "w") as full:
                done = subprocess.run([PROGRAM, *arguments], stdout=full, stderr=subprocess.PIPE)
            self.assertEqual(done.returncode, 2)
            self.assertRegex(done.stderr, rb"^[^\n]*cannot write[^\n]*No space left on device\n$")

    def test_closed_pipe_is_quiet(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run([PROGRAM, *PERSON], stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
