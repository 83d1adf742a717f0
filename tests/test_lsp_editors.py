"""The set-ups and recipes in docs/editors.md, taken from that page and run."""
import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from lsp.client import PERSON, PERSON_HEADER, category
from support import PROGRAM, ROOT, SAMPLES, ScratchCase

NVIM = os.environ.get("NVIM_PROGRAM", "nvim")


def blocks(heading):
    """The code blocks under a heading."""
    page = (ROOT / "docs" / "editors.md").read_text()
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"```\w+\n(.*?)```", section, re.S)


def has_eglot():
    return shutil.which("emacs") and subprocess.run(
        ["emacs", "--batch", "--eval", "(require 'eglot)"], capture_output=True).returncode == 0


class SetUps(ScratchCase):
    def setUp(self):
        super().setUp()
        self.folder /= "我的 App"
        self.write("Person.h", PERSON_HEADER)
        self.write("Person.m", PERSON)
        shutil.copy(SAMPLES / "Animal+Behavior.cpp", self.folder)

    def start(self, *command, cwd=None, **variables):
        home = {name: str(self.folder.parent) for name in (
            "HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME")}
        environment = {**os.environ, **home, **variables, "LC_ALL": "C.UTF-8",
                       "PATH": f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.run(command, cwd=cwd or self.folder, env=environment, text=True,
                              stdin=subprocess.DEVNULL, capture_output=True, timeout=600)

    def seen_in(self, *command):
        done = self.start(*command)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads((self.folder / "seen.json").read_text())

    def test_neovim(self):
        version = re.search(r"v(\d+)\.(\d+)", self.start(NVIM, "--version").stdout).groups()
        heading = "Older Neovim" if tuple(map(int, version)) < (0, 12) else "Neovim 0.12"
        self.write("Person+吃.m", category("Eat", "/* 😀 吃 */ - (void)chew {}"))
        self.write("session.lua", (ROOT / "tests" / "lsp" / "neovim.lua").read_bytes())
        seen = self.seen_in(NVIM, "--headless", "-n", "-i", "NONE", "-c", "luafile session.lua",
                            "-u", self.write("init.lua", blocks(heading)[0]))
        self.assertNotIn("problem", seen, seen.get("problem"))
        for symbol in ("[Interface] Animal (Behavior)", "[Method] -setLegs:"):
            self.assertIn(symbol, "\n".join(seen["outline"]))
        self.assertIn("- (void)setLegs:(int)legs;", seen["hover"])
        self.assertEqual(seen["table"], "_OBJC_$_CATEGORY_INSTANCE_METHODS_Animal_$_Behavior")
        self.assertEqual(seen["definition"], "_I_Animal_Behavior_setLegs_")
        self.assertEqual(seen["diagnostic"], {"code": "category-replaces-method", "text": "run"})
        self.assertCountEqual(seen["implementations"], ["Person+吃.m", "Person.m"])
        self.assertEqual(seen["lens"], "replaces Person")
        self.assertTrue(seen["cleared"])
        if "folds" in seen:  # since 0.11
            self.assertEqual(seen["folds"], {"sdk": 1, "own": 0})

    @unittest.skipUnless(has_eglot(), "needs Emacs with Eglot")
    def test_emacs(self):
        self.write("Person+Eat.m", category("Eat", "- (void)run {}"))
        seen = self.seen_in("emacs", "--batch", "-l", self.write("init.el", blocks("Emacs")[0]),
                            "-l", ROOT / "tests" / "lsp" / "emacs.el")
        self.assertIn("Animal (Behavior)", seen["outline"])
        self.assertIn("- (void)setLegs:(int)legs;", seen["hover"])
        self.assertEqual(seen["definition"], "_I_Animal_Behavior_setLegs_")
        self.assertIn("run", seen["diagnostic"])

    def test_the_jq_recipes_print_what_the_page_shows(self):
        [session] = blocks("jq recipes")
        recipes = re.findall(r"^\$ (rewrite-scan .*)\n((?:[^$].*\n)+)", session, re.M)
        self.assertGreater(len(recipes), 3)
        for command, shown in recipes:
            with self.subTest(command):
                self.assertEqual(self.start("sh", "-c", command, cwd=ROOT).stdout, shown)
