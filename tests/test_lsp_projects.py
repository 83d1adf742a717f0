"""The language server on what decides a program: projects, settings, binaries and namesakes."""
import json
import shutil

import test_api
from binaries import archive, compile_object, make
from lsp.client import (COLLISION, PERSON, PERSON_HEADER, REPLACES, RUN, ServerCase, category,
                        place)
from projects import TARGET
from support import SAMPLES, run
from xcode import Project

# docs/api.md's recipe for a program that keeps running.
RECIPE = """#include <rewrite-scan/analysis.h>
#include <rewrite-scan/scan.h>

int main(int count, char **words) {
    rs_scanner *scanner = rs_scanner_new(NULL);
    const char *const *paths = rs_scanner_add_folder(scanner, words[count - 1]);
    rs_model *parts[32], *part;
    size_t files = 0;
    for (; paths[files]; files++)
        rs_scanner_submit(scanner, paths[files], NULL, 0, &parts[files]);
    for (void *tag; (part = rs_scanner_next(scanner, -1, &tag));)
        *(rs_model **)tag = part;
    rs_model *whole = rs_model_merge((const rs_model *const *)parts, files);
    rs_runtime *runtime = rs_runtime_new(whole);
    rs_findings *findings = rs_check(runtime, NULL);
    RS_EACH (finding, findings->findings)
        printf("%s:%u %s\\n", finding->location.file, finding->location.line, finding->message);
    RS_EACH (category, whole->categories)
        if (category->implemented)
            printf("%s (%s)\\n", category->class_name, category->name);
        else
            printf("%s (%s), declared\\n", category->class_name, category->name);
    rs_findings_free(findings);
    rs_runtime_free(runtime);
    rs_model_free(whole);
    while (files > 0)
        rs_model_free(parts[--files]);
    rs_scanner_free(scanner);
    return 0;
}
"""


class Targets(ServerCase):
    def setUp(self):
        super().setUp()
        self.person = self.write_person()
        self.eat, self.test, self.stub = (self.write(f"{name}.m", category(name, RUN))
                                          for name in ("Eat", "Test", "Stub"))

    def save_project(self, *sources):
        project = Project(self.folder / "App.xcodeproj")
        project.target("App", "app", ["Person.m", *sources])
        project.target("Tool", "tool", ["Person.m", "Stub.m"])
        return project.save() / "project.pbxproj"

    def test_each_file_is_compared_within_its_target_and_a_new_order_is_followed(self):
        self.save_project("Test.m", "Eat.m")
        client = self.serve()
        self.assertEqual(client.lenses(self.eat), [(5, "replaces Person (Test), Person")])
        self.assertEqual(client.lenses(self.stub), [(5, "replaces Person")])
        self.assertEqual(client.lenses(self.person), [(3, "App: replaced by Person (Eat)"),
                                                      (3, "Tool: replaced by Person (Stub)")])
        client.await_diagnostics(self.eat, [COLLISION, REPLACES])
        client.report(self.save_project("Eat.m", "Test.m"))
        self.assertEqual(client.lenses(self.eat), [(5, "replaced by Person (Test)")])
        client.await_diagnostics(self.eat, [])

    def test_a_file_outside_the_chosen_target_takes_no_part_even_while_it_is_open(self):
        self.save_project("Test.m", "Eat.m")
        client = self.serve("--target", "Tool")
        client.open(self.test)
        self.assertEqual(client.lenses(self.test), [])
        self.assertEqual(client.lenses(self.person), [(3, "replaced by Person (Stub)")])
        self.assertEqual(client.await_diagnostics(self.test), [])
        self.assertEqual(client.outline(self.test)[0]["name"], "Person (Test)")

    def test_changed_build_settings_are_followed(self):
        self.write("Eat.m", category("Eat", "- (void)NAME {}"))
        config = self.write("App.xcconfig", "GCC_PREPROCESSOR_DEFINITIONS = NAME=chew\n")
        project = Project(self.folder / "App.xcodeproj")
        project.target("App", "app", ["Person.m", "Eat.m"], config="App.xcconfig")
        project.save()
        client = self.serve("--target", "App")
        self.assertEqual(client.symbols("chew"), [("Person (Eat)", "-chew")])
        client.report(self.write(config.name, "GCC_PREPROCESSOR_DEFINITIONS = NAME=run\n"))
        client.await_diagnostics(self.eat, [REPLACES])

    def test_a_damaged_project_is_named_until_it_is_mended(self):
        project = self.save_project("Eat.m")
        project.write_text(project.read_text().replace("\n\tobjects", "\n<<<<<<< HEAD\n\tobjects"))
        client = self.serve()
        client.open(self.person)
        [problem] = client.await_diagnostics(project, ["bad-project"])
        self.assertEqual(project.read_text().split("\n")[problem["range"]["start"]["line"]],
                         "<<<<<<< HEAD")
        client.await_diagnostics(self.person, ["bad-project"])
        client.report(self.save_project("Eat.m"))
        client.await_diagnostics(project, [])
        client.await_diagnostics(self.person, [])

    def test_a_target_that_does_not_exist_is_named(self):
        self.save_project()
        client = self.serve("--target", "Gone")
        client.open(self.person)
        [problem] = client.await_diagnostics(self.person)
        self.assertIn("Gone", problem["message"])

    def test_a_lens_says_what_an_uncertain_winner_depends_on(self):
        self.save_project("Eat.m")
        client = self.serve()
        [(_, title)] = client.lenses(self.eat)
        self.assertRegex(title, r"^may .*Test\.m, which is in no target")


class Settings(ServerCase):
    def setUp(self):
        super().setUp()
        self.write_person()
        self.eat, self.test = (self.write(f"{name}.m", category(name, RUN))
                               for name in ("Eat", "Test"))

    def test_they_are_found_from_the_workspace_wherever_the_server_starts(self):
        self.write(".rewrite-scan", "[rewrite-scan]\nexclude=Test.m\n")
        elsewhere = self.write(".elsewhere/.rewrite-scan", "[rewrite-scan]\n").parent
        for start in ("/", self.folder, elsewhere):
            with self.subTest(start):
                client = self.serve(cwd=start)
                self.assertEqual(client.lenses(self.eat), [(5, "replaces Person")])
                client.open(self.test)
                self.assertEqual(client.await_diagnostics(self.test), [])

    def test_rules_apply(self):
        self.write(".rewrite-scan", f"[rewrite-scan]\ndisable={REPLACES}\n")
        self.serve(cwd="/").await_diagnostics(self.test, [COLLISION])

    def test_a_mistake_is_shown_and_the_server_goes_on(self):
        self.write(".rewrite-scan", "[rewrite-scan]\nexculde=Test.m\n")
        for start in ("/", self.folder):
            with self.subTest(start):
                client = self.serve(cwd=start)
                self.assertRegex(client.call("window/showMessage")["message"],
                                 r"\.rewrite-scan: 'exculde'")
                client.await_diagnostics(self.test, [COLLISION, REPLACES])


class Binaries(ServerCase):
    def test_a_finding_shows_at_the_party_that_has_lines(self):
        self.write_person()
        own = self.write("Eat.m", category("Eat", RUN))
        hidden = self.write(".build/Vendor.m", category("Vendor", RUN))
        archive(self.folder / "libVendor.a", compile_object(hidden, "-I", self.folder))
        project = Project(self.folder / "App.xcodeproj")
        project.target("App", "app", ["Person.m", "Eat.m"], ["libVendor.a"],
                       settings={"OTHER_LDFLAGS": "-ObjC"})
        project.save()
        client = self.serve()
        self.assertEqual(client.lenses(own), [(5, "replaced by Person (Vendor)")])
        collision, _ = client.await_diagnostics(own, [COLLISION, REPLACES])
        self.assertEqual(collision["range"]["start"], {"line": 4, "character": 8})
        self.assertRegex(collision["message"], r"Person \(Vendor\).* wins")
        self.assertEqual([place(note["location"]) for note in collision["relatedInformation"]],
                         [("libVendor.a", 1)])


class OneAnswer(ServerCase):
    def write_namesakes(self):
        for folder in ("App", "Lib"):
            self.write(f"{folder}/Person.h", PERSON_HEADER)
            self.write(f"{folder}/Person.m", PERSON.replace("@end", f"- (void){folder} {{}} @end"))
        self.write("Links/Person.h", PERSON_HEADER)
        return self.write("Links/Use.m", category("Use", RUN))

    def test_of_two_classes_of_one_name_the_server_takes_the_one_that_check_takes(self):
        use = self.write_namesakes()
        findings = json.loads(run("check", self.folder, "--format=json").stdout)["findings"]
        [replaced] = [finding for finding in findings if finding["rule"] == REPLACES]
        self.assertIn(f"{self.folder}/App/Person.m", json.dumps(replaced))
        client = self.serve()
        client.open(use)
        for marked in (")r|un", "@implementation Pe|rson"):
            found = client.ask("textDocument/implementation", client.cursor(use, marked))
            self.assertEqual([location["uri"] for location in found],
                             [use.as_uri(), (self.folder / "App" / "Person.m").as_uri()])

    def test_the_scanner_the_batch_and_the_server(self):
        self.write_namesakes()
        for name in ("Animal+Behavior.cpp", "Animal.m", "Animal.h", "Base.h"):
            shutil.copy(SAMPLES / name, self.folder)
        foo = "__attribute__((objc_root_class)) @interface UIFoo @end\n"
        for name, text in (("A", "@implementation UIFoo\n- (void)run {}\n@end\n"),
                           ("B", "@interface UIFoo (Bar)\n- (void)bar;\n@end\n"
                                 "@implementation UIFoo (Baz)\n- (void)run {}\n@end\n")):
            self.rewritten(name, foo + text)

        findings = json.loads(run("check", self.folder, "--format=json").stdout)["findings"]
        found = ["{file}:{line} ".format(**finding["location"]) + finding["message"]
                 for finding in findings]
        categories = {f"{item['class']} ({item['name']})": item["implemented"]
                      for item in json.loads(run(self.folder).stdout)["categories"]}
        self.assertEqual(categories, {"UIFoo (Bar)": False, "UIFoo (Baz)": True,
                                      "Animal (Behavior)": True, "Person (Use)": True})
        self.assertIn("UIFoo (Baz) replaces", "\n".join(found))

        recipe = test_api.InstalledLibrary.build(self, self.write(".api/recipe.c", RECIPE))
        self.assertEqual(recipe(self.folder).stdout.splitlines(), found + [
            name + ("" if implemented else ", declared")
            for name, implemented in categories.items()])

        client = self.serve()
        self.assertCountEqual([name for owner, name in client.symbols("(") if not owner],
                              categories)
        paths = {self.folder / finding["location"]["file"] for finding in findings}
        self.assertCountEqual([f"{path}:{shown['range']['start']['line'] + 1} {shown['message']}"
                               for path in paths for shown in client.await_diagnostics(path)],
                              found)

    def rewritten(self, name, text):
        output = self.folder / f"{name}.cpp"
        make(output, "clang-19", *TARGET, "-rewrite-objc", self.write(f".sources/{name}.m", text),
             "-o", output)
