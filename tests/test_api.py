"""The headers, and programs that are built against the installed library."""
import json
import re
import shlex
import subprocess

import installed
from support import ROOT, SAMPLES, ScratchCase


class PrivateHeaders(ScratchCase):
    def test_a_name_has_one_meaning_so_all_can_be_included_together(self):
        source = ROOT / "src"
        includes = self.write("all.c", "".join(
            f'#include "{path}"\n' for path in source.glob("**/*.h") if "sdk" not in path.parts))
        commands = json.loads((installed.BUILD / "compile_commands.json").read_text())
        flags = [word for word in shlex.split(commands[0]["command"])
                 if word.startswith(("-I", "-isystem", "-D"))]
        subprocess.run(["cc", "-fsyntax-only", *flags, includes], cwd=installed.BUILD, check=True)


class InstalledLibrary(ScratchCase):
    def build(self, source, compiler=("cc", "-std=c11")):
        environment = installed.pkg_config_environment()
        flags = subprocess.run(["pkg-config", "--cflags", "--libs", "rewrite-scan"], check=True,
                               env=environment, capture_output=True, text=True).stdout
        program = self.folder / source.stem
        subprocess.run([*compiler, "-Wall", "-Wextra", "-Werror", source, "-o", program,
                        *shlex.split(environment["CFLAGS"] + " " + flags)], check=True)
        return lambda *inputs: subprocess.run([program, *inputs], capture_output=True, text=True,
                                              cwd=SAMPLES)

    def test_the_example_lists_categories(self):
        categories = self.build(SAMPLES / "api" / "categories.c")
        for suffix in ("cpp", "m"):
            done = categories(f"Animal+Behavior.{suffix}")
            self.assertEqual((done.returncode, done.stderr, done.stdout),
                             (0, "", "Animal (Behavior)\n  -eat\n  -legs\n  -setLegs:\n"))
        self.assertEqual(categories("Person+Eat.cpp", "Person+Test.m").stdout,
                         "Person (Eat)\n  +load\n  -run, replaced by Person (Test)\n  -eat\n"
                         "Person (Test)\n  +load\n  -run\n  -test\n")
        done = categories("absent.cpp")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("absent.cpp", done.stderr)

    def test_threads_scan_at_the_same_time(self):
        done = self.build(ROOT / "tests" / "api" / "threads.c", ("cc", "-pthread"))(
            "Person+Eat.cpp", "Person+Test.cpp", "Animal+Behavior.m")
        self.assertEqual((done.returncode, done.stdout), (0, "Eat 6\nTest 6\nBehavior 6\n"))

    def test_the_guides_program_runs_as_c_and_as_cxx(self):
        text = re.search(r"```c\n(.*?)```", (ROOT / "docs" / "api.md").read_text(), re.S)[1]
        for name, compiler in (("guide.c", ["cc"]), ("guide.cc", ["c++"])):
            done = self.build(self.write(name, text), compiler)()
            self.assertEqual((done.returncode, done.stdout.splitlines()[0]),
                             (0, "Animal (Behavior): - (void)eat"))
