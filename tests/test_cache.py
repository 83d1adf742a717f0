"""The cache never changes a result."""
import os
import random
import shutil
import subprocess
import time

from support import PROGRAM, ROOT_CLASS, ScratchCase, run

NO_LIBCLANG = "libclang cannot be loaded"


class Cache(ScratchCase):
    def setUp(self):
        super().setUp()
        self.cache = self.folder / "cache" / "rewrite-scan"
        self.environment = os.environ | {"XDG_CACHE_HOME": str(self.cache.parent)}
        self.write("app/lib/Root.h", "#pragma once\n" + ROOT_CLASS)
        self.write("app/lib/Name.h", "#define NAME first\n")
        for number in range(4):
            self.write(f"app/src/S{number}.m", self.source(number, 0))

    @staticmethod
    def source(number, revision):
        return ('#import "Root.h"\n#import "Name.h"\n#if __has_include("Extra.h")\n'
                f'#import "Extra.h"\n#endif\n@implementation Root (C{number})\n'
                f"- (int)NAME {{ return 0; }}\n- (void)r{revision} {{}}\n@end\n")

    def model(self, *options, **environment):
        done = run("app", *options, cwd=self.folder, env=self.environment | environment)
        return done.returncode, done.stdout, done.stderr

    def settle(self):
        """What changed just before a run may change again unseen, so it is not stored."""
        time.sleep(0.03)

    def entries(self):
        return sorted(self.cache.glob("*.unit"))

    def loads_libclang(self, *options):
        return "libclang" in self.model(*options, LD_DEBUG="files")[2]

    def test_seeded_changes_to_headers_give_what_no_cache_gives(self):
        places = ["app/lib", "app/src", "app/other", "app/lib/deep"]
        for seed in range(2):
            chance = random.Random(seed)
            for step in range(14):
                name = chance.choice(["Name.h", "Name.h", "Extra.h", "name.h", "Prefix.pch"])
                path = self.folder / chance.choice(places) / name
                action = chance.choice(["write", "write", "delete", "source"])
                if action == "source":
                    number = chance.randrange(4)
                    self.write(f"app/src/S{number}.m", self.source(number, step))
                elif action == "delete":
                    chance.choice([path, *sorted(self.folder.glob("app/**/[NEnP]*"))]).unlink(True)
                else:  # as long as before, and with the same time
                    self.write(path, f"#undef NAME\n#define NAME n{seed}{step:03}\n")
                    os.utime(path, (1e9, 1e9))
                self.settle()
                with self.subTest(seed=seed, step=step, action=action, path=path):
                    self.assertEqual(self.model(), self.model("--no-cache"))

    def test_a_second_run_loads_no_libclang(self):
        self.settle()
        self.assertEqual([self.loads_libclang(), self.loads_libclang(),
                          self.loads_libclang("--no-cache")], [True, False, True])

    def test_an_edit_costs_one_file(self):
        self.settle()
        self.model()
        before = {path: path.stat().st_mtime_ns for path in self.entries()}
        self.write("app/src/S1.m", self.source(1, 7))
        self.write("app/lib/Unrelated.h", "int unrelated;\n")
        self.settle()
        self.assertIn('"r7"', self.model()[1])
        self.assertEqual(sum(before.get(path) != path.stat().st_mtime_ns
                             for path in self.entries()), 1)

    def test_flags_and_libclang_are_part_of_the_key(self):
        self.settle()
        self.model()
        self.assertIn('"renamed"', self.model("--", "-Dr0=renamed")[1])
        self.assertIn(NO_LIBCLANG, self.model(REWRITE_SCAN_LIBCLANG="/no/libclang.so")[2])

    def test_it_is_private_and_no_cache_leaves_none(self):
        self.settle()
        self.model("--no-cache")
        self.assertFalse(self.cache.exists())
        self.model()
        self.assertEqual(len(self.entries()), 4)
        self.assertEqual({path.stat().st_mode & 0o077
                          for path in [self.cache, *self.cache.iterdir()]}, {0})

    def test_damage_only_makes_it_slower(self):
        self.settle()
        right = self.model()
        for damage in (lambda data: data[:len(data) // 2], lambda data: b"",
                       lambda data: data.replace(b"first", b"wrong").replace(b"Root", b"Toor")):
            for path in self.cache.iterdir():
                path.write_bytes(damage(path.read_bytes()))
            self.assertEqual(self.model(), right)
        for pack in self.cache.glob("*.pack"):
            pack.unlink()
        self.assertEqual(self.model(), right)
        self.assertFalse(self.loads_libclang())
        shutil.rmtree(self.cache)
        self.cache.write_text("a file in its place")
        self.assertEqual(self.model(), right)

    def test_the_oldest_files_go_when_it_is_full(self):
        old = self.write(self.cache / "old.pack", b"")
        os.truncate(old, 600 << 20)
        os.utime(old, (1e9, 1e9))
        self.settle()
        self.model()
        self.assertEqual((old.exists(), len(self.entries())), (False, 4))

    def test_runs_at_the_same_time(self):
        self.settle()
        runs = [subprocess.Popen([PROGRAM, "app"], cwd=self.folder, env=self.environment, text=True,
                                 stdout=subprocess.PIPE) for _ in range(4)]
        outputs = {process.communicate()[0] for process in runs} | {self.model()[1]}
        self.assertEqual(outputs, {self.model("--no-cache")[1]})
