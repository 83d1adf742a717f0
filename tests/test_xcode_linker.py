"""Seeded Xcode projects against what Apple's linker makes of them.

Each is built with the command lines that Xcode writes: the target's objects, OTHER_LDFLAGS, and
then the libraries of its phase. SEEDS sets how many are tried.
"""
import json
import os
import random
import re
import subprocess

import binaries
from support import ScratchCase, run, scan
from xcode import Project

HEADER = """
__attribute__((objc_root_class)) @interface Foreign { Class isa; } @end
@interface Own : Foreign @end
"""


class Seeded:
    """An app, two static libraries and two frameworks, with rival categories on a class of the
    platform's and on one of their own."""

    def __init__(self, folder, seed):
        self.folder, self.chance = folder, random.Random(seed)
        self.count = 0
        (folder / "classes.h").write_text(HEADER)
        self.project = Project(folder / "App.xcodeproj", settings={"SDKROOT": "iphoneos"})
        self.owner = self.chance.choice(["App", "App", "Base"])
        inner = self.static("Inner")
        base = self.image("Base", "framework", [inner])
        top = self.image("Top", "framework", [base] * self.chance.randint(0, 1))
        self.image("App", "app", [self.static("One"), self.static("Two"), base, top])
        self.project.save()

    def methods(self):
        load = "+ (void)load {}\n" * (self.chance.random() < 0.3)
        return load + "".join(f"- (int)m{number} {{ return {self.count}; }}\n"
                              for number in self.chance.sample(range(8), 2))

    def sources(self, target):
        texts = []
        for _ in range(self.chance.randint(2, 3)):
            self.count += 1
            on = self.chance.choice(["Foreign", "Own"])
            texts.append(f"@implementation {on} (C{self.count})\n{self.methods()}@end\n")
        if target == self.owner:
            texts.append(f"@implementation Own\n{self.methods()}@end\n")
        if target == "App":
            texts.append("int main(void) { return 0; }\n")
        names = [f"{target}{number}.m" for number in range(len(texts))]
        for name, text in zip(names, texts):
            (self.folder / name).write_text('#import "classes.h"\n' + text)
        self.chance.shuffle(names)
        subprocess.run(["clang-19", "-target", binaries.IOS, "-w", "-c", *names], cwd=self.folder,
                       check=True)
        return names, [(self.folder / name).with_suffix(".o") for name in names]

    def static(self, name):
        sources, objects = self.sources(name)
        target = self.project.target(name, "static", sources)
        target.built = binaries.archive(self.folder / target.product, *objects)
        return target

    def image(self, name, kind, libraries):
        sources, objects = self.sources(name)
        self.chance.shuffle(libraries)
        split = self.chance.randint(0, len(libraries))
        written = ["-ObjC"] * (self.chance.random() < 0.7)
        arguments = list(written)
        for library in libraries[:split]:
            forced = library.kind == "static" and self.chance.random() < 0.3
            arguments += ["-force_load"] * forced + [library.built]
            written.append(f"-force_load $(BUILT_PRODUCTS_DIR)/{library.product}" if forced else
                           f"-l{library.name}" if library.kind == "static" else
                           f"-framework {library.name}")
        target = self.project.target(name, kind, sources, libraries[split:],
                                     settings={"OTHER_LDFLAGS": written})
        place = "App" if kind == "app" else f"Frameworks/{name}.framework/{name}"
        target.built = binaries.link(
            self.folder / "App.app" / place, *objects, *arguments,
            *(library.built for library in libraries[split:]), "-map", self.folder / f"{name}.map",
            "-rpath", "@executable_path/Frameworks", linker="ld64", dylib=kind != "app")
        return target

    def objects_in(self, image):
        """By the linker's map, in the order of their code."""
        text = (self.folder / f"{image}.map").read_text(errors="replace")
        files = dict(re.findall(r"^\[ *(\d+)\] .*?(\w+)\.o\)?$", text, re.M))
        owners = re.findall(r"^0x\w+\t0x\w+\t\[ *(\d+)\] (?:[-+]\[|_main)", text, re.M)
        return list(dict.fromkeys(files[owner] for owner in owners))

    def code_that_runs(self):
        """For each class and selector, its category, by the name of the function in the app."""
        report = json.loads(run("explain", "--json", self.folder / "App.app").stdout)
        return {(entry["name"], method["selector"]): method["category"]
                for entry in report["classes"] for method in entry["instance_methods"]
                if method["wins"]}


@binaries.needs_ld64
class Linker(ScratchCase):
    def test_certain_winners_are_those_of_the_binary(self):
        certain = 0
        for seed in range(int(os.environ.get("SEEDS", 6))):
            with self.subTest(seed=seed):
                (self.folder / str(seed)).mkdir()
                certain += self.compare(Seeded(self.folder / str(seed), seed))
        self.assertGreater(certain, 10)

    def compare(self, seeded):
        model = scan(seeded.project.path)
        (program,) = model["programs"]
        for image in program["images"]:
            linked = [model["files"][file["input"]]["path"].rpartition("/")[2][:-2]
                      for file in image["files"] if file["linkage"] != "dropped"]
            self.assertEqual(linked, seeded.objects_in(image["name"]))
        runs = seeded.code_that_runs()
        report = json.loads(run("check", "--format=json", seeded.project.path).stdout)
        certain = [finding for finding in report["findings"] if finding["winner_certain"]]
        for finding in certain:
            self.assertEqual(finding["winner"]["category"],
                             runs[finding["class"], finding["selector"]], finding["message"])
        return len(certain)
