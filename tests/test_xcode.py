"""Xcode projects: their targets, settings and libraries, and the programs that these make."""
import json
import os
import plistlib
import random
import re
import subprocess
import unicodedata

import binaries
from support import PROGRAM, ROOT, ROOT_CLASS, ScratchCase, run, scan
from xcode import USUAL, Project, workspace


def category(name, method="run"):
    return ROOT_CLASS + f"@implementation Root ({name})\n- (void){method} {{}}\n@end\n"


def flags(text):
    return {"settings": {"COMPILER_FLAGS": text}}


class XcodeCase(ScratchCase):
    def project(self, name="App.xcodeproj", **options):
        return Project(self.folder / name, **options)

    def sources(self, *paths):
        """Each holds a category that is named after it."""
        for path in paths:
            self.write(path, category(path.rpartition("/")[2].split(".")[0]))
        return list(paths)

    def scan(self, *arguments, status=0):
        return scan(*arguments, cwd=self.folder, status=status)

    def targets(self, *arguments, status=0):
        done = run("targets", "--json", *arguments, cwd=self.folder)
        self.assertEqual(done.returncode, status, done.stderr)
        return {target["name"]: target for target in json.loads(done.stdout)["targets"]}

    def programs(self, *arguments):
        """Each as its images, with a file as "library:name", and ? or - if it is not linked."""
        model = self.scan(*arguments)

        def word(file):
            name = model["files"][file["input"]]["path"].rpartition("/")[2].split(".")[0]
            library = file["library"] + ":" if file["library"] else ""
            return library + name + {"linked": "", "maybe": "?", "dropped": "-"}[file["linkage"]]

        return {program["name"]: [" ".join(map(word, image["files"]))
                                  for image in program["images"]] for program in model["programs"]}

    def names(self, *arguments):
        return [entry["name"] for entry in self.scan(*arguments)["categories"]]

    def said(self, *arguments, status=0):
        return [(item["code"], item["message"].rpartition(": ")[2])
                for item in self.scan(*arguments, status=status)["diagnostics"]
                if item["severity"] != "note"]


class Settings(XcodeCase):
    def setUp(self):
        super().setUp()
        # The category is named after the macros A, B and C, joined.
        self.write("K.m", "#define J(a, b, c) a##b##c\n#define NAME(...) J(__VA_ARGS__)\n"
                   + category("NAME(A, B, C)"))

    def test_layers_and_inheritance(self):
        macros = "GCC_PREPROCESSOR_DEFINITIONS"
        self.write("Config/Base.xcconfig", f"{macros} = A=a $(inherited) // A=comment\n")
        self.write("Config/Project.xcconfig", '\ufeff#include "base.xcconfig"\r\n'
                   '#include? "Local.xcconfig"\r\nWHO = project;\r\n')
        self.write("Target.xcconfig", f"{macros} = ${{{macros}}} \\\n C=$(WHO_$(CONFIGURATION))\n")
        project = self.project(config="Config/Project.xcconfig",
                               settings={**USUAL, macros: ["$(inherited)", "B=$(WHO:upper)"]})
        project.target("App", "app", ["K.m"], config="Target.xcconfig",
                       settings={"WHO": "t", "WHO_Debug": "d", "WHO_Release": "r"})
        project.target("Alone", "app", ["K.m"], settings={macros: "C=c"})
        project.save()
        self.assertEqual(self.names(".", "--target", "App"), ["aTd"])
        self.assertEqual(self.names(".", "--target=App", "--configuration=Release"), ["aTr"])
        self.assertEqual(self.names(".", "--target", "Alone"), ["ABc"])
        self.assertEqual(self.said("."), [])

    def test_conditions(self):
        self.write("A.xcconfig", "X = plain\nX[sdk=iphoneos*] = ios\nX[sdk=macosx*] = mac\n"
                   "X[sdk=iphonesimulator*] = simulator\nY = y\nY[sdk=*][config=Release] = r\n"
                   "Y[arch=x86_64,sdk=macosx*] = $(inherited)86\n")
        project = self.project(config="A.xcconfig", settings={
            "OTHER_CFLAGS[sdk=macosx*]": "$(inherited) -DC=m", "OTHER_CFLAGS": "-DA=$(X) -DB=$(Y)"})
        project.target("Phone", "app", ["K.m"], settings={"SDKROOT": "iphoneos"})
        project.target("Mac", "app", ["K.m"], settings={"SDKROOT": "macosx"})
        project.save()
        model = self.scan(".")
        self.assertEqual([file["platform"] for file in model["files"]], ["ios", "macos"])
        self.assertEqual([entry["name"] for entry in model["categories"]], ["iosyC", "macym"])
        self.assertEqual(self.names(".", "--target=Phone", "--configuration=Release"), ["iosrC"])
        self.assertEqual(self.names(".", "--target=Mac", "--arch=x86_64"), ["macy86m"])

    def test_a_files_own_flags_and_then_the_users(self):
        project = self.project()
        project.target("App", "app", [("K.m", flags("-fno-objc-arc -DA=own -DB=own")),
                                      *self.sources("Plain.m")])
        model = self.scan(project.save(), "--", "-UB", "-DB=user")
        self.assertEqual(model["categories"][0]["name"], "ownuserC")
        self.assertEqual([file["arc"] for file in model["files"]], [False, True])

    def test_search_paths_and_prefix_header_below_an_awkward_folder(self):
        top = "it's a $folder/"
        self.write(top + "K.m", '#import <A.h>\n#import "B.h"\n'
                   + (self.folder / "K.m").read_text())
        self.write(top + "vendor/deep/er/A.h", "#define A a\n")
        self.write(top + "my headers/B.h", "#define B b\n")
        self.write(top + "My App/Prefix.pch", "#define C c\n")
        project = self.project(top + "App.xcodeproj")
        project.target("My App", "app", ["K.m"], settings={
            "HEADER_SEARCH_PATHS": ["$(SRCROOT)/Vendor/**", "$(UNKNOWN)/**"],
            "USER_HEADER_SEARCH_PATHS": '"my headers"',
            "GCC_PREFIX_HEADER": "$(TARGET_NAME)/Prefix.pch"})
        self.assertEqual(self.names(project.save()), ["abc"])

    def test_a_target_finds_its_own_projects_header(self):
        self.write("App/K.m", '#import "Name.h"\n' + category("NAME"))
        self.write("App/Old/Name.h", "#define NAME Stale\n")
        self.write("Shared/Name.h", "#define NAME Listed\n")
        project = self.project(headers=["Shared/Name.h"])
        project.target("App", "app", ["App/K.m"])
        for given in (project.save(), "."):
            self.assertEqual(self.names(given, "--target=App"), ["Listed"])

    def test_a_prefix_header_of_the_sdk_is_not_missing(self):
        project = self.project()
        project.target("App", "app", ["K.m"], settings={"GCC_PREFIX_HEADER": (
            "$(SYSTEM_LIBRARY_DIR)/Frameworks/Foundation.framework/Headers/Foundation.h")})
        self.write("K.m", "@implementation NSString (A) @end\n")
        self.assertEqual(self.scan(project.save())["diagnostics"], [])

    def test_a_deployment_target_from_before_weak_references(self):
        project = self.project()
        project.target("Pod", "static", [("K.m", flags("-fno-objc-arc"))], settings={
            "IPHONEOS_DEPLOYMENT_TARGET": "4.3", "CLANG_ENABLE_OBJC_WEAK": "YES"})
        self.assertEqual(self.scan(project.save())["diagnostics"], [])

    def test_nothing_is_written_or_loaded(self):
        project = self.project()
        own = flags("-MJ a.json -fplugin=none.so -DA=a")
        project.target("App", "app", [("K.m", own)], settings={
            "OTHER_CFLAGS": "-MD -MF a.d -save-temps -Xclang -load -Xclang none.so -DB=b"})
        project.save()
        before = set(self.folder.glob("**/*"))
        self.assertEqual((self.names("."), self.said(".")), (["abC"], []))
        self.assertEqual(set(self.folder.glob("**/*")), before)

    def test_a_library_for_several_platforms_follows_its_app(self):
        project = self.project(settings={})
        kit = project.target("Kit", "static", self.sources("Kit.m"), settings={
            "SDKROOT": "auto", "SUPPORTED_PLATFORMS": "iphoneos macosx"})
        project.target("Mac", "app", self.sources("A.m"), [kit], settings={"SDKROOT": "macosx"})
        self.assertEqual({file["platform"] for file in self.scan(project.save())["files"]},
                         {"macos"})


class Members(XcodeCase):
    def test_order_filters_and_spelling(self):
        self.sources("Z.m", "a/Y.mm", "Mac.m", "Both.m", "Debug+X.m", "Debug+Kept.m", "Unlisted.m")
        accented = unicodedata.normalize("NFD", "Caf\u00e9/Low.m")
        self.write(accented, category("Low"))
        project = self.project()
        project.target("App", "app", [
            "Z.m", "a/Y.mm", "plain.c", ("Mac.m", {"platformFilter": "maccatalyst"}), "Z.m",
            ("Both.m", {"platformFilters": ["ios", "macos"]}), "Debug+X.m", "Debug+Kept.m",
            "CAF\u00c9/low.m"], release={"EXCLUDED_SOURCE_FILE_NAMES": "Debug+*.m a/*",
                                         "INCLUDED_SOURCE_FILE_NAMES": "*Kept*"})
        project.save()
        self.assertEqual(self.targets()["App"]["sources"], [
            "./Z.m", "./a/Y.mm", "./Both.m", "./Debug+X.m", "./Debug+Kept.m", "./" + accented])
        self.assertEqual(self.targets("App.xcodeproj", "--configuration=Release")["App"]["sources"],
                         ["Z.m", "Both.m", "Debug+Kept.m", accented])

    def test_synchronized_folders(self):
        self.sources("App/A.m", "App/sub/Shared.m", "App/Out.m", "App/Mac.m", "Widget/W.m")
        project = self.project()
        app, widget = project.target("App", "app"), project.target("Widget", "extension")
        exceptions = [project.add("PBXFileSystemSynchronizedBuildFileExceptionSet", **members)
                      for members in (
            dict(target=app.id, membershipExceptions=["Out.m"],
                 additionalCompilerFlagsByRelativePath={"A.m": "-DA=Flagged"},
                 platformFiltersByRelativePath={"Mac.m": ["macos"]}),
            dict(target=widget.id, membershipExceptions=["sub/Shared.m"]))]
        for target, listed in ((app, exceptions), (widget, [])):
            target.object["fileSystemSynchronizedGroups"] = [
                project.child("PBXFileSystemSynchronizedRootGroup", target.name, exceptions=listed)]
        path = project.save()
        self.assertEqual(self.programs(path), {"App": ["A Shared"], "Widget": ["Shared W"]})
        self.assertEqual(self.names(path, "--target=App"), ["Flagged", "Shared"])
        self.assertEqual(self.certainty(path, "--target=App"), [False])

    def certainty(self, *arguments):
        report = json.loads(run("check", "--format=json", *arguments, cwd=self.folder).stdout)
        return [finding["winner_certain"] for finding in report["findings"]]

    def test_forms_of_the_file(self):
        project = self.project()
        project.target("App \u4e2d\U0001f600", "app", self.sources("A.m"))
        file = project.save() / "project.pbxproj"
        text, expected = file.read_text(), self.targets()
        for content in (("\ufeff" + text.replace("\n", "\r\n")).encode(),
                        text.replace("\u4e2d\U0001f600", r"\U4e2d\Ud83d\Ude00").encode(),
                        text.replace(" = ", " /* a; b */ = ").encode(),
                        plistlib.dumps(project.contents())):
            file.write_bytes(content)
            self.assertEqual(self.targets(), expected)
        self.assertEqual(list(expected), ["App \u4e2d\U0001f600"])


class Programs(XcodeCase):
    def pods(self, kind, linker_flags):
        """As CocoaPods lays them out."""
        self.write("Pods/Support/Pods-App.xcconfig", f"OTHER_LDFLAGS = $(inherited) {linker_flags}")
        pods = self.project("Pods/Pods.xcodeproj")
        for name in ("One", "Two"):
            self.sources(f"Pods/{name}/{name}.m")
            pods.target(name, kind, [f"{name}/{name}.m"])
        pods.target("Pods-App", "static")
        pods.save()
        project = self.project()
        project.target("App", "app", self.sources("A.m"), ["$libPods-App.a"],
                       config="Pods/Support/Pods-App.xcconfig")
        project.save()
        workspace(self.folder / "App.xcworkspace", "App.xcodeproj", "Pods/Pods.xcodeproj")

    def test_static_pods_follow_the_app(self):
        self.pods("static", '-ObjC -l"Two" -l"One" -l"z" -framework "UIKit"')
        for given in (".", "App.xcworkspace", "App.xcodeproj/", "App.xcodeproj/project.pbxproj"):
            self.assertEqual(self.programs(given), {"App": ["A Two:Two One:One"]})
            self.assertEqual(self.said(given), [])

    def test_dynamic_pods_load_first(self):
        self.pods("framework", '-framework "One" -weak_framework "Two"')
        images = self.scan("App.xcworkspace")["programs"][0]["images"]
        self.assertEqual([(image["name"], image["load_rank"], image["needs"]) for image in images],
                         [("Two", 2, []), ("One", 1, []), ("App", 3, ["One", "Two"])])

    def test_without_objc_categories_are_dropped(self):
        self.write("Class.m", ROOT_CLASS + "@implementation Root @end\n")
        self.write("Symbol.m", category("Symbol") + "void link_me(void) {}\n")
        project = self.project()
        kit = project.target("Kit", "static", [*self.sources("Only.m"), "Class.m", "Symbol.m"])
        for name, words in (("None", ""), ("All", "-all_load"),
                            ("Forced", "-Wl,-force_load,$(BUILT_PRODUCTS_DIR)/libKit.a")):
            project.target(name, "app", [], [kit], settings={"OTHER_LDFLAGS": words})
        one = project.target("One", "static", ["Only.m"],
                             settings={"GENERATE_MASTER_OBJECT_FILE": "YES"})
        project.target("Prelinked", "app", [], [one])
        whole = ["Kit:Only Kit:Class Kit:Symbol"]
        self.assertEqual(self.programs(project.save()), {
            "None": ["Kit:Only- Kit:Class? Kit:Symbol?"], "All": whole, "Forced": whole,
            "Prelinked": ["One:Only?"]})

    def test_nested_project_with_one_product_for_each_platform(self):
        kit = self.project("Kit/Kit.xcodeproj")
        self.sources("Kit/Mac.m", "Kit/Phone.m")
        kit.target("Mac", "framework", ["Mac.m"],
                   settings={"PRODUCT_NAME": "Kit", "SDKROOT": "macosx"})
        phone = kit.target("Phone", "framework", ["Phone.m"], settings={"PRODUCT_NAME": "Kit"})
        kit.save()
        project = self.project()
        project.target("App", "app", self.sources("A.m"), [phone])
        project.target("ByName", "app", ["A.m"], settings={"OTHER_LDFLAGS": "-framework Kit"})
        self.assertEqual(self.programs(project.save()),
                         {"App": ["Phone", "A"], "ByName": ["Phone", "A"]})

    def test_projects_from_one_template_share_identifiers(self):
        kits = []
        for name in ("One", "Two"):
            kit = self.project(f"{name}/Kit.xcodeproj")
            self.sources(f"{name}/{name}.m")
            kits.append(kit.target(name, "framework", [f"{name}.m"]))
            kit.save()
        self.assertEqual(kits[0].reference, kits[1].reference)
        project = self.project()
        project.target("App", "app", [], kits)
        self.assertEqual(self.targets(project.save())["App"]["links"], ["One", "Two"])

    def test_a_framework_that_only_an_import_would_link(self):
        project = self.project()
        kit = project.target("Kit", "framework", self.sources("Kit.m"))
        app = project.target("App", "app", self.sources("A.m"),
                             settings={"CLANG_ENABLE_MODULES": "YES"})
        app.object["dependencies"] = [project.add("PBXTargetDependency", target=kit.id)]
        self.assertEqual(self.programs(project.save()), {"App": ["Kit?", "A"]})

    def test_binaries(self):
        self.sources("made/Cat.m", "made/Dyn.m")
        binaries.archive(self.folder / "Vendor/libCat.a",
                         binaries.compile_object(self.folder / "made/Cat.m"))
        binaries.link(self.folder / "Vendor/Dyn.framework/Dyn",
                      binaries.compile_object(self.folder / "made/Dyn.m"), dylib=True)
        project = self.project()
        project.target("App", "app", self.sources("A.m"), ["Vendor/Dyn.framework"], settings={
            "OTHER_LDFLAGS": "-lCat", "LIBRARY_SEARCH_PATHS": "$(PROJECT_DIR)/Vendor"})
        project.save()
        for arguments in (["App.xcodeproj"], [".", "--exclude=made"]):
            self.assertEqual(self.programs(*arguments), {"App": ["Dyn", "A libCat.a:libCat-"]})

    def app_with_others(self):
        project = self.project()
        project.target("App", "app", self.sources("B.m", "A.m"))
        project.target("Tests", "tests", self.sources("Stub.m"),
                       settings={"TEST_HOST": "$(BUILT_PRODUCTS_DIR)/App.app/App"})
        project.target("Widget", "extension", self.sources("W.m"))
        project.target("Unused", "static", self.sources("U.m"))
        self.sources("Stray.m")
        return project.save()

    def test_which_files_meet(self):
        path = self.app_with_others()
        self.assertEqual(self.programs(path), {
            "App": ["B A"], "Widget": ["W"], "Tests": ["B A", "Stub"], "Unused": ["U"]})
        self.assertEqual(self.programs("."), {
            "App": ["B A U? Stray?"], "Widget": ["W U? Stray?"],
            "Tests": ["B A", "Stub U? Stray?"], "Unused": ["U Stray?"]})
        self.assertEqual(self.programs(".", "--target", "App"), {"App": ["B A"]})
        self.assertEqual([self.scan(given)["link_order_given"] for given in (path, ".")],
                         [True, False])

    def test_xcodes_link_list_picks_its_target(self):
        path = self.app_with_others()
        self.write("build/App.LinkFileList", "/build/A.o\n/build/B.o\n")
        self.assertEqual(self.programs(".", "--link-order", "build/App.LinkFileList"),
                         {"App": ["A B"]})
        self.write("list", "A.o\n")
        self.assertEqual(self.programs(path, "--link-order=list", "--target=App"),
                         {"App": ["A B?"]})
        self.assertEqual(self.said(path, "--link-order=list", status=2)[0][0], "bad-link-order")

    def test_unknown_names(self):
        path = self.app_with_others()
        self.assertEqual([code for code, _ in self.said(path, "--target=Ap", status=2)],
                         ["no-such-target"])
        self.assertEqual(self.said(path, "--configuration=debug", status=2),
                         [("no-such-configuration", "Debug, Release")])
        self.assertEqual(run("targets", self.folder / "A.m").returncode, 2)


class Faults(XcodeCase):
    def test_what_cannot_be_read_is_named_once(self):
        self.write("Podfile", "pod 'Masonry', '~> 1'\n# pod 'Old'\n  pod \"YYKit/Core\"\n")
        project = self.project()
        package = project.add("XCSwiftPackageProductDependency", productName="Alamofire")
        for name in ("App", "Lite"):
            target = project.target(
                name, "app", [*self.sources("A.m"), "Gone.m", "View.swift"],
                [f"$libPods-{name}.a", "Vendor/libGone.a"], config=f"Pods/Support/{name}.xcconfig",
                settings={"OTHER_LDFLAGS": "-framework Lost -framework UIKit -lc++"})
            target.object["packageProductDependencies"] = [package]
        project.save()
        workspace(self.folder / "App.xcworkspace", "App.xcodeproj", "Pods/Pods.xcodeproj")
        self.assertEqual(self.said("App.xcworkspace"), [
            ("unresolved-pods", "Masonry, YYKit"),
            ("unresolved-library", "Lost.framework, Vendor/libGone.a"),
            ("unresolved-package", "Alamofire"), ("unresolved-file", "Gone.m"),
            ("unresolved-swift", "View.swift")])
        self.assertNotIn("unresolved-swift", dict(self.said(".", "--exclude=*.swift")))

    def test_a_pod_that_several_projects_lack_is_named_once(self):
        for name in "ABC":
            self.write(f"{name}/Podfile", "pod 'Kit'\n")
            self.sources(f"{name}/{name}.m")
            project = self.project(f"{name}/App.xcodeproj")
            project.target("App", "app", [f"{name}.m"], ["$libPods.a"])
            project.save()
        (warning,) = self.scan(".")["diagnostics"]
        self.assertRegex(warning["message"], "and in 2 more projects: Kit$")

    def error(self):
        done = run("check", "App.xcworkspace", cwd=self.folder)
        self.assertEqual(done.returncode, 2)
        return done.stderr.splitlines()[0]

    def test_damage_is_given_with_its_line(self):
        config = self.write("App.xcconfig", "A = 1\nB = 2\nC = 3\nD = 4\n")
        project = self.project(config="App.xcconfig")
        project.target("App", "app", self.sources("A.m"))
        pbxproj = project.save() / "project.pbxproj"
        contents = workspace(self.folder / "App.xcworkspace", "App.xcodeproj")
        for file in (pbxproj, config, contents / "contents.xcworkspacedata"):
            whole = file.read_text()
            lines = whole.splitlines(True)
            file.write_text("".join([*lines[:3], "<<<<<<< HEAD\n", lines[3], "=======\n",
                                     ">>>>>>> other\n", *lines[4:]]))
            self.assertRegex(self.error(), rf"^{file.relative_to(self.folder)}:4:.*merge conflict")
            file.write_text(whole)
        whole = pbxproj.read_text()
        for content, expected in ((whole.replace("77;", "77"), ":4:.*';' is missing"),
                                  (whole[:300], "ends too early|not closed"), ("", "too early"),
                                  ("{}", "rootObject"), ("(" * 100000, "too deeply"),
                                  (whole.encode("utf-16"), "UTF-16")):
            self.write(pbxproj, content)
            self.assertRegex(self.error(), expected)

    def test_circles_end(self):
        self.write("A.xcconfig", '#include "A.xcconfig"\nX = $(Y)\nY = $(X) -DA=a\n')
        project = self.project(config="A.xcconfig", settings={**USUAL, "OTHER_CFLAGS": "$(X)"})
        project.objects[project.groups[""]]["children"].append(project.groups[""])
        project.file("App.xcodeproj")
        for name, other in ("AB", "BA"):
            project.target(name, "framework", self.sources(name + ".m"), [f"${other}.framework"])
        self.assertEqual(self.names(project.save()), ["B", "a"])
        self.write("A.xcconfig", "X = $(V0)\n" + "".join(
            f"V{step} = $(V{step + 1}) $(V{step + 1})\n" for step in range(60)))
        self.assertEqual({code for code, _ in self.said(project.path, status=2)}, {"bad-project"})

    def test_objects_of_the_wrong_shape(self):
        project = self.project()
        kit = project.target("Kit", "static", self.sources("K.m"))
        project.target("App", "app", self.sources("A.m"), [kit], config="None.xcconfig")
        chance = random.Random(1)
        whole = json.dumps(project.objects)
        for _ in range(40):
            project.objects = json.loads(whole)
            for item in chance.choices(list(project.objects.values()), k=4):
                item[chance.choice(list(item))] = chance.choice(
                    ["", [], {}, [[]], {"a": []}, chance.choice(list(project.objects))])
            done = run("targets", project.save())
            self.assertIn(done.returncode, (0, 2), done.stderr)


class Manual(XcodeCase):
    """What docs/projects.md shows."""

    def setUp(self):
        super().setUp()
        self.write("K.m", category("K", "other"))
        project = self.project()
        kit = project.target("Kit", "static", ["K.m"])
        project.target("App", "app", self.sources("A.m"), [kit],
                       settings={"OTHER_LDFLAGS": "-ObjC"})
        project.target("Tests", "tests", self.sources("Stub.m"),
                       settings={"TEST_HOST": "$(BUILT_PRODUCTS_DIR)/App.app/App"})
        self.path = project.save()
        workspace(self.folder / "App.xcworkspace", "App.xcodeproj")

    def blocks(self, heading):
        section = (ROOT / "docs" / "projects.md").read_text().split(f"\n## {heading}\n")[1]
        return re.findall(r"```\w+\n(.*?)```", section.split("\n## ")[0], re.S)

    def shell(self, script, **variables):
        path = f"{os.path.dirname(PROGRAM)}:{os.environ['PATH']}"
        return subprocess.run(["sh", "-c", script], cwd=self.folder, text=True, capture_output=True,
                              env={**os.environ, "PATH": path, **variables})

    def test_targets(self):
        command, shown = self.blocks("Targets")[0].split("\n", 1)
        self.assertEqual(self.shell(command[2:]).stdout, shown)

    def test_the_build_phase_sees_the_library_and_not_the_stub(self):
        def phase():
            return self.shell(self.blocks("Xcode build phase")[0], PROJECT_FILE_PATH=str(self.path),
                              TARGET_NAME="App", CONFIGURATION="Release")

        self.assertEqual(phase().returncode, 0)
        self.sources("K.m")
        done = phase()
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertRegex(done.stdout, re.escape(f"{self.folder}/K.m") + r":\d+:\d+: warning: ")

    def test_the_ci_step_fails_only_on_new_findings(self):
        baseline, workflow = self.blocks("CI")
        step = re.search(r"- run: (.*)", workflow)[1]
        self.assertEqual([self.shell(script).returncode for script in (baseline, step)], [0, 0])
        self.sources("K.m")
        self.assertEqual(self.shell(step).returncode, 1)
        (report,) = json.loads((self.folder / "findings.sarif").read_text())["runs"]
        self.assertIn("category-collision", [result["ruleId"] for result in report["results"]])
