"""What `report` puts in the page. tests/page/ opens it in a browser."""
import json
import os
import pty
import re
import shlex
import shutil
import subprocess

from support import PROGRAM, ROOT, ROOT_CLASS, SAMPLES, ScratchCase, run

BEHAVIOR = SAMPLES / "Animal+Behavior.cpp"


def page_data(*arguments, **options):
    done = run("report", *arguments, **options)
    assert done.returncode == 0, done.stderr
    return json.loads(re.search(r'type="application/json">(.*?)</script>', done.stdout)[1])


def quoted_lines(data):
    """By file name and line number."""
    return {(os.path.basename(file["path"]), excerpt["line"] + at): line
            for file in data["files"] for excerpt in file["excerpts"]
            for at, line in enumerate(excerpt["text"].split("\n"))}


class Quotations(ScratchCase):
    def test_each_line_is_the_files_own(self):
        for suffix in ["cpp", "m"]:
            quoted = quoted_lines(page_data(*sorted(SAMPLES.glob(f"*.{suffix}"))))
            self.assertTrue(any("objc_setAssociatedObject(self" in x for x in quoted.values()))
            for (name, number), line in quoted.items():
                self.assertEqual(line, (SAMPLES / name).read_text().split("\n")[number - 1])

    def test_sdk_text_is_left_out(self):
        source = self.write("a.m", "#import <Foundation/Foundation.h>\n"
                            "@interface NSObject (A)\n- (void)eat;\n@end\n"
                            "@implementation NSObject (A)\n- (void)eat {}\n@end\n")
        for path in [BEHAVIOR, source]:
            text = "\n".join(quoted_lines(page_data(path, "--all")).values())
            self.assertIn("- (void)eat;", text)
            self.assertNotIn("Class isa", text)

    def test_crlf_and_gbk_comments_move_no_line(self):
        saved = BEHAVIOR.read_bytes().replace(b"\n", b"\r\n").replace(
            b"    NSNumber *legs =", "/* 腿 */ NSNumber *legs =".encode("gbk"))
        clean = quoted_lines(page_data(BEHAVIOR))
        quoted = quoted_lines(page_data(self.write(BEHAVIOR.name, saved)))
        self.assertEqual(quoted.keys(), clean.keys())
        [changed] = [line for key, line in quoted.items() if line != clean[key]]
        self.assertIn("*/ NSNumber *legs =", changed)

    def test_a_file_that_a_line_marker_names_is_not_read(self):
        other = self.write("notes.txt", "private\n" * 20)
        source = self.write("a.m", f'{ROOT_CLASS}#line 1 "{other}"\n'
                            "@interface Root (A)\n- (void)a;\n@end\n"
                            "@implementation Root (A)\n- (void)a {}\n@end\n")
        self.assertNotIn("private", quoted_lines(page_data(source)).values())

    def test_standard_input_is_not_a_file_named_dash(self):
        self.write("-", "other\n" * 1000)
        self.assertEqual(quoted_lines(page_data("-", stdin=BEHAVIOR.read_bytes(),
                                                cwd=self.folder)), {})


class Command(ScratchCase):
    def test_class_keeps_its_ancestors_and_nothing_else(self):
        data = page_data(*sorted(SAMPLES.glob("*.cpp")), "--class", "Animal")
        [runtime] = data["runtimes"]
        self.assertEqual([each["name"] for each in runtime["classes"]], ["NSObject", "Animal"])
        self.assertEqual((data["blocks"], runtime["loads"]), ([], []))
        self.assertEqual([each["rule"] for each in runtime["findings"]], ["needs-objc-flag"])
        self.assertNotIn("Person", "".join(quoted_lines(data).values()))

    def test_the_same_input_gives_the_same_bytes(self):
        self.assertEqual(run("report", SAMPLES).stdout, run("report", SAMPLES, "-j1").stdout)

    def test_a_terminal_gets_advice_and_no_html(self):
        ends = pty.openpty()
        for end in ends:
            self.addCleanup(os.close, end)
        done = subprocess.run([PROGRAM, "report", BEHAVIOR], stdout=ends[1],
                              stderr=subprocess.PIPE, timeout=60)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"-o page.html", done.stderr)

    def test_ten_times_the_classes_give_at_most_twelve_times_the_data(self):
        def size(count):
            text = "".join(f"@interface K{n} : Root @end\n@implementation K{n}\n- (void)a {{}}\n"
                           f"@end\n@implementation Root (C{n})\n- (void)a {{}}\n@end\n"
                           for n in range(count))
            return len(json.dumps(page_data(self.write("many.m", ROOT_CLASS + text))))
        self.assertLess(size(500), 12 * size(50))


class Walkthrough(ScratchCase):
    def test_each_command_prints_what_is_shown(self):
        folder = shutil.copytree(SAMPLES, self.folder / "samples")
        text = (ROOT / "docs" / "walkthrough.md").read_text()
        steps = re.findall(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", text, re.M)
        self.assertGreater(len(steps), 5)
        for command, shown in steps:
            words = [PROGRAM if word == "rewrite-scan" else word for word in shlex.split(command)]
            done = subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=300)
            self.assertEqual(done.returncode, int(words[1] == "check"), done.stderr)
            pattern = "(?:.*\n)*".join(map(re.escape, shown.split("...\n")))
            self.assertRegex(re.sub(" +\n", "\n", done.stdout), rf"\A{pattern}\Z", command)
