"""Loading libclang, and the limits and lifetime of workers."""
import os
import subprocess
import sys
import time
import unittest
from pathlib import Path

from support import ENDLESS_HEADER, PROGRAM, ROOT_CLASS, SAMPLES, ScratchCase, model_of, run


def descendants(pid):
    found = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [*found, *(inner for child in found for inner in descendants(child))]


def eventually(condition):
    for _ in range(3000):
        if condition():
            return True
        time.sleep(0.01)
    return False


class Libclang(ScratchCase):
    def problem(self, library, *inputs):
        done = run(*inputs, env=os.environ | {"REWRITE_SCAN_LIBCLANG": str(library)})
        (error,) = model_of(done)["diagnostics"]
        self.assertEqual((done.returncode, error["code"]), (2, "no-libclang"))
        self.assertRegex(error["message"], "install Xcode.*libclang-dev")
        return error["message"]

    def library(self, name, code):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", path], input=code, text=True,
                       check=True)
        return path

    def old_library(self, name):
        return self.library(name, "typedef struct { const void *text; unsigned flags; } S;\n"
                            'S clang_getClangVersion(void) { return (S){"clang version 9.0"}; }\n'
                            "const char *clang_getCString(S s) { return s.text; }\n")

    def test_a_missing_one_is_said_once(self):
        for inputs in ([SAMPLES / "Person.cpp"], [SAMPLES / "Person.m"], [SAMPLES]):
            self.assertIn("/no/libclang.so", self.problem("/no/libclang.so", *inputs))

    def test_an_old_one_and_another_library(self):
        self.assertIn("too old (clang version 9.0)",
                      self.problem(self.old_library("old.so"), SAMPLES))
        self.assertIn("not a libclang", self.problem(self.library("other.so", "int x;"), SAMPLES))

    def test_xcodes_comes_before_the_one_of_the_build(self):
        self.old_library("Xcode/Toolchains/XcodeDefault.xctoolchain/usr/lib/libclang.dylib")
        done = run(SAMPLES, env=os.environ | {"DEVELOPER_DIR": str(self.folder / "Xcode"),
                                              "REWRITE_SCAN_LIBCLANG": ""})
        self.assertIn("libclang.dylib is too old", done.stderr)

    def test_it_is_loaded_once_for_a_batch_and_not_for_help(self):
        def loads(*arguments):
            trace = run(*arguments, env=os.environ | {"LD_DEBUG": "files"}).stderr
            return sum("libclang" in line and "generating link map" in line
                       for line in trace.splitlines())

        self.assertEqual((loads(SAMPLES, "-j4", "--no-cache"), loads("--help")), (1, 0))


@unittest.skipUnless(sys.platform == "linux", "reads /proc")
class Lifetime(ScratchCase):
    def test_memory_is_limited(self):
        doubling = "".join(f"#define M{i + 1}(x) M{i}(x) M{i}(x)\n" for i in range(40))
        greedy = self.write("greedy.m", "#define M0(x) x, x, x, x,\n#define ID(x) x\n" + doubling
                            + "int a[] = { ID(M40(1)) };\n")
        model = model_of(run(greedy, SAMPLES / "Person.m"))
        errors = [found for found in model["diagnostics"] if found["severity"] == "error"]
        self.assertEqual([found["code"] for found in errors], ["reader-out-of-memory"])
        self.assertIn("Person", [found["name"] for found in model["classes"]])

    def test_workers_hold_no_descriptor_and_end_with_their_parent(self):
        self.write("never.h", ENDLESS_HEADER)
        stuck, temporary = self.write("stuck.m", '#include "never.h"\n'), self.folder / "tmp"
        temporary.mkdir()
        reading, writing = os.pipe()
        self.addCleanup(os.close, reading)
        with subprocess.Popen([PROGRAM, stuck], pass_fds=[writing],
                              env=os.environ | {"TMPDIR": str(temporary)}) as process:
            os.close(writing)
            self.assertTrue(eventually(lambda: len(descendants(process.pid)) == 2))
            others = descendants(process.pid)
            for pid in others:
                self.assertFalse(os.path.exists(f"/proc/{pid}/fd/{writing}")
                                 and "pipe" in os.readlink(f"/proc/{pid}/fd/{writing}"))
            process.kill()
        self.assertTrue(eventually(lambda: not os.path.exists(f"/proc/{others[1]}")))
        self.assertTrue(eventually(lambda: not os.listdir(temporary)))

    def test_a_file_that_is_saved_meanwhile_kills_nothing(self):
        text = (SAMPLES / "Person.cpp").read_text().replace("\n", "\n" + " " * 9000, 300)
        path = self.write("Person.cpp", text)
        for _ in range(10):
            with subprocess.Popen([PROGRAM, path], stdout=subprocess.DEVNULL,
                                  stderr=subprocess.DEVNULL) as process:
                while process.poll() is None:
                    path.write_text(text)
            self.assertIn(process.returncode, (0, 2))

    def test_a_descriptor_of_the_caller_is_an_input(self):
        source = self.write("a.cpp", (SAMPLES / "Person.cpp").read_bytes())
        with source.open() as file:
            done = run(f"/dev/fd/{file.fileno()}", self.write("b.m", ROOT_CLASS),
                       pass_fds=[file.fileno()])
        self.assertEqual(done.returncode, 0, done.stderr)
