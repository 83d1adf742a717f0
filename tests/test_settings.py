"""The .rewrite-scan file, and the completion scripts."""
import json
import subprocess

from support import ROOT_CLASS, ScratchCase, run


class Settings(ScratchCase):
    def setUp(self):
        super().setUp()
        for path in ("App/A.m", "App/B.m", "Vendor/V.m", "Tests/T.m"):
            self.write(path, ROOT_CLASS + f"@implementation Root ({path[-3]})\n"
                       f"- (int)m {{ return {ord(path[-3])}; }}\n@end\n")

    def settings(self, lines):
        self.write(".rewrite-scan", "[rewrite-scan]\n" + lines)

    def categories(self, *arguments, cwd="."):
        model = json.loads(run(*arguments, cwd=self.folder / cwd).stdout)
        return [category["name"] for category in model["categories"]]

    def status(self, *arguments):
        return run("check", ".", *arguments, cwd=self.folder).returncode

    def test_paths_start_at_the_file_and_lists_add_up(self):
        self.settings("exclude = Vendor/*; Tests\n")
        self.assertEqual(self.categories("..", cwd="App"), ["A", "B"])
        self.assertEqual(self.categories(".", "--exclude", "*B.m"), ["A"])

    def test_as_an_editor_on_windows_saves_it(self):
        self.write(".rewrite-scan", "\ufeff# 设置\r\n[rewrite-scan]\r\nexclude=App\r\n")
        self.assertEqual(self.categories("."), ["T", "V"])

    def test_each_command_takes_its_keys_and_the_command_line_wins(self):
        self.settings("disable = category-collision\nquiet = true\n")
        self.assertEqual((self.status(), self.status("--enable", "category-collision")), (0, 1))
        self.assertEqual(len(self.categories(".")), 4)

    def test_a_baseline_can_be_set_and_replaced(self):
        self.assertEqual(self.status("--format", "baseline", "-o", "accepted.json"), 0)
        self.status("--format", "baseline", "--exclude", "App", "-o", "fewer.json")
        self.settings("baseline = accepted.json\n")
        self.assertEqual((self.status(), self.status("--baseline", "fewer.json")), (0, 1))

    def test_mistakes_name_the_file_and_nothing_is_written_or_run(self):
        for lines, cause in (("exclued = x\n", "'exclued'"), ("quiet = maybe\n", "quiet"),
                             ("just words\n", "just words"), ("jobs = many\n", "many"),
                             ("output = written\n", "'output'"), ("clang = ./evil\n", "'clang'")):
            with self.subTest(lines):
                self.settings(lines)
                done = run("check", ".", cwd=self.folder)
                self.assertEqual(done.returncode, 2)
                self.assertIn(".rewrite-scan", done.stderr)
                self.assertIn(cause, done.stderr)
        self.assertFalse((self.folder / "written").exists())


class Completions(ScratchCase):
    def offered_by_bash(self, *words):
        script = self.write("completion", run("--completions", "bash").stdout)
        return subprocess.run(
            ["bash", "-c", '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _rewrite_scan; '
             'echo "${COMPREPLY[@]}"', script, "rewrite-scan", *words],
            capture_output=True, text=True, check=True).stdout.split()

    def test_bash(self):
        self.assertEqual(self.offered_by_bash("t"), ["targets", "tidy"])
        self.assertEqual(self.offered_by_bash("check", "--ba"), ["--baseline"])
        self.assertEqual(self.offered_by_bash("show", "--ba"), [])
        self.assertEqual(self.offered_by_bash("x.cpp", "--br"), ["--brief"])

    def test_zsh(self):
        self.write("_rewrite-scan", run("--completions", "zsh").stdout)
        typing = r"""zmodload zsh/zpty; zpty z zsh -fi
            zpty -w z 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; print ready$?'
            zpty -r z seen '*ready0*'
            zpty -w z 'rewrite-scan() { print "<$*>"; exit }'
            zpty -w z $'rewrite-scan che\t--basel\tx'
            zpty -r z"""
        seen = subprocess.run(["zsh", "-fc", typing], cwd=self.folder, capture_output=True,
                              text=True, timeout=60).stdout
        self.assertIn("<check --baseline=x>", seen)
