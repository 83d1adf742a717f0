"""Installing from a release archive, and what the installed files offer."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import ROOT, SAMPLES, ScratchCase, model_of, run

SOURCE = "#import <Foundation/Foundation.h>\n@interface K : NSObject\n@property NSInteger n;\n" \
         "@end\n@implementation K\n@end\n"


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
    return done


def make_archive(folder):
    """`meson dist` packs a commit, so the working tree is first committed in a copy."""
    checkout = folder / "checkout"
    shutil.copytree(ROOT, checkout, ignore=lambda parent, names: [
        name for name in names if Path(parent) == ROOT and re.match(r"build|\.git$", name)
        or name == "node_modules"])
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Release"]):
        call("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c",
             "commit.gpgsign=false", *arguments, cwd=checkout)
    call("meson", "setup", "build", cwd=checkout)
    call("meson", "dist", "-C", "build", "--no-tests", "--formats", "gztar", cwd=checkout)
    return next(checkout.glob("build/meson-dist/*.tar.gz"))


class InstallTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        cls.prefix = cls.folder / "安装 prefix"
        cls.program = cls.prefix / "bin" / "rewrite-scan"
        work = cls.folder / "work"
        shutil.unpack_archive(make_archive(work), work)
        tree = next(work.glob("rewrite-scan-*"))
        call("meson", "setup", "build", "--prefix", cls.prefix, "--libdir", "lib",
             "-Dbuildtype=plain", "-Dtests=disabled", cwd=tree)
        call("meson", "install", "-C", "build", cwd=tree)
        shutil.copy(tree / "samples" / "Animal+Behavior.cpp", cls.folder)
        shutil.rmtree(work)

    def scan(self, *arguments):
        return model_of(call(self.program, *arguments, cwd=self.folder, env={}))

    def test_the_main_job_runs_with_the_checkout_gone(self):
        [category] = self.scan("Animal+Behavior.cpp")["categories"]
        self.assertEqual([method["selector"] for method in category["instance_methods"]],
                         ["eat", "legs", "setLegs:"])

    def test_the_stand_in_headers_and_the_page_come_with_the_program(self):
        (self.folder / "K.m").write_text(SOURCE)
        self.assertEqual(self.scan("K.m")["classes"][0]["ivars"][0]["encoding"], "q")
        call(self.program, "report", "K.m", "-o", "page.html", cwd=self.folder)
        self.assertIn("</script>", (self.folder / "page.html").read_text())

    def test_the_readmes_examples_run_outside_the_checkout(self):
        shutil.copytree(SAMPLES, self.folder / "samples")
        for page in ("README.md", "README.zh-CN.md", "docs/tidy.md"):
            for example in re.findall(r"```console\n(.*?)```", (ROOT / page).read_text(), re.S):
                lines = example.replace("scripts/run", "rewrite-scan").splitlines()
                done = call("sh", "-c", "\n".join(line[2:] for line in lines if line[:2] == "$ "),
                            cwd=self.folder, env={"PATH": f"{self.program.parent}:/usr/bin:/bin"})
                self.assertEqual([line.rstrip() for line in done.stdout.splitlines()],
                                 [line for line in lines if line[:2] != "$ "])

    def test_completions_are_where_the_shells_look(self):
        for path in ("bash-completion/completions/rewrite-scan",
                     "zsh/site-functions/_rewrite-scan"):
            self.assertIn("--baseline", (self.prefix / "share" / path).read_text())

    def test_the_installed_schema_is_the_printed_one(self):
        [schema] = (self.prefix / "share" / "rewrite-scan").glob("*.json")
        self.assertEqual(json.loads(schema.read_text()), json.loads(run("--schema").stdout))

    def test_the_library_exports_exactly_what_its_headers_declare(self):
        headers = "".join(path.read_text() for path in self.prefix.glob("include/*/*.h"))
        declared = set(re.findall(r"^RS_API [^(]*?(\w+)\(", headers, re.M))
        symbols = call("nm", "-D", "--defined-only", self.prefix / "lib" / "librewrite-scan.so")
        self.assertIn("rs_scan", declared)
        self.assertEqual({line.split()[-1] for line in symbols.stdout.splitlines()}, declared)

    def test_each_header_compiles_alone(self):
        for header in self.prefix.glob("include/rewrite-scan/*.h"):
            for language in ("c", "c++"):
                call("clang-14", "-fsyntax-only", "-Wall", "-Werror", "-I", self.prefix / "include",
                     "-x", language, header)

    def test_pkg_config_knows_the_version(self):
        found = call("pkg-config", "--modversion", "rewrite-scan",
                     env=os.environ | {"PKG_CONFIG_PATH": str(self.prefix / "lib" / "pkgconfig")})
        self.assertIn(found.stdout.strip(), run("--version").stdout.split())

    def test_the_man_page_names_every_command_and_option(self):
        path = self.prefix / "share" / "man" / "man1" / "rewrite-scan.1"
        self.assertEqual(call("man", "--warnings", "-l", path).stderr, "")
        page = path.read_text().replace("\\-", "-")
        for command in ("", "tidy", "show", "explain", "check", "targets", "report", "rewrite",
                        "doctor", "lsp"):
            self.assertIn(f".B rewrite-scan {command}".strip(), page)
            text = run(*command.split(), "--help").stdout
            options = re.findall(r"^  (?:-\w, )?(--[a-z-]+)", text, re.M)
            self.assertTrue(options)
            for option in options:
                self.assertTrue(option in page, f"{command} {option}")


class RunScriptTest(unittest.TestCase):
    def test_standard_output_holds_only_the_model(self):
        done = call(ROOT / "scripts" / "run", "Animal+Behavior.cpp", cwd=SAMPLES)
        self.assertEqual(model_of(done)["categories"][0]["name"], "Behavior")


class FindLibclangTest(ScratchCase):
    """`meson setup`, with mocks of llvm-config and brew."""

    def setUp(self):
        super().setUp()
        self.llvm = self.folder / "keg"
        self.llvm.symlink_to("/usr/lib/llvm-19")

    def configure(self, *options):
        return subprocess.run(["meson", "setup", self.folder / "build", ROOT, *options], text=True,
                              capture_output=True,
                              env=os.environ | {"PATH": f"{self.folder}:{os.environ['PATH']}"})

    def mock(self, name, body):
        self.write(name, f"#!/bin/sh\n{body}\n").chmod(0o755)

    def test_an_llvm_without_libclang_is_passed_over(self):
        self.mock("llvm-config", f"printf '%s\\n' {self.folder}/include {self.folder}/lib")
        self.mock("llvm-config-25", f"printf '%s\\n' {self.llvm}/include {self.llvm}/lib")
        self.assertIn(f"libclang: {self.llvm}/lib", self.configure().stdout)

    def test_homebrew(self):
        self.mock("llvm-config", "exit 1")
        self.mock("brew", f'[ "$*" = "--prefix llvm" ] && echo {self.llvm}')
        for path in Path("/usr/bin").glob("llvm-config-*"):
            self.mock(path.name, "exit 1")
        self.assertIn(f"libclang: {self.llvm}/lib", self.configure().stdout)

    def test_a_wrong_prefix_is_an_error(self):
        done = self.configure(f"-Dllvm_prefix={self.folder}")
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("clang-c headers were not found", done.stdout)
