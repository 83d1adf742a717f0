"""The language server across files: findings, winners, lenses, symbols and changes on disk."""
import json
import shutil

from lsp.client import (COLLISION, PERSON_HEADER, REPLACES, RUN, ServerCase, category, line_of,
                        place, position, text_of)
from support import ENDLESS_HEADER, SAMPLES, run
from test_hooks import RUNTIME

ASSUMED = ", if the files link in this order"


class Rivals(ServerCase):
    def setUp(self):
        super().setUp()
        self.person = self.write_person()
        load = "\n+ (void)load {}"
        self.eat = self.write("Person+Eat.m", category("Eat", RUN + load))
        self.test = self.write("Person+Test.m", category("Test", RUN + load))
        self.student = self.write("Student.m", """#import "Person.h"
@interface Student : Person
@end
@implementation Student
- (void)run { [super run]; }
- (void)study:(Person *)friend { [self run]; [friend run]; }
@end
""")
        self.winner_first = [("Person+Test.m", 5), ("Person+Eat.m", 5), ("Person.m", 3)]

    def test_the_diagnostics_are_the_findings_of_check(self):
        findings = json.loads(run("check", self.folder, "--format", "json").stdout)["findings"]
        self.assertEqual({finding["rule"] for finding in findings}, {COLLISION, REPLACES})
        client = self.serve()
        for finding in findings:
            path = self.folder / finding["location"]["file"]
            [shown] = [diagnostic for diagnostic in client.await_diagnostics(path)
                       if diagnostic["code"] == finding["rule"]]
            self.assertEqual((shown["message"], shown["severity"], shown["source"]),
                             (finding["message"], 2, "rewrite-scan"))
            self.assertEqual(text_of(path.read_text(), shown["range"]), "run")
            rival = ("Person.m", 3) if finding["rule"] == REPLACES else ("Person+Eat.m", 5)
            self.assertIn(rival, [place(note["location"]) for note in shown["relatedInformation"]])

    def test_an_unsaved_edit_clears_a_finding_in_another_file(self):
        client = self.serve()
        client.open(self.eat)
        client.await_diagnostics(self.test, [COLLISION, REPLACES])
        client.replace(self.eat, "run", "chew")
        client.await_diagnostics(self.test, [REPLACES])
        client.notify("textDocument/didClose", client.document(self.eat))
        client.await_diagnostics(self.test, [COLLISION, REPLACES])

    def test_implementation_lists_the_winner_first_and_overrides_last(self):
        client = self.serve()
        for path in (self.person, self.eat, self.folder / "Person.h"):
            client.open(path)
            self.assertEqual(client.places("implementation", path, ")r|un"),
                             self.winner_first + [("Student.m", 5)])
        self.assertEqual(client.places("implementation", self.person, "@implementation Pe|rson"),
                         [("Person+Test.m", 4), ("Person+Eat.m", 4), ("Person.m", 2)])

    def test_a_send_leads_to_what_its_receiver_can_run(self):
        client = self.serve()
        client.open(self.student)
        self.assertEqual(client.places("definition", self.student, "[super r|un]"),
                         self.winner_first)
        self.assertEqual(client.places("definition", self.student, "[self r|un]"),
                         [("Student.m", 5)] + self.winner_first)
        self.assertEqual(client.places("implementation", self.student, "[friend r|un]"),
                         self.winner_first + [("Student.m", 5)])
        self.assertEqual(client.places("definition", self.student, "[fri|end run]"), [])
        self.assertEqual(client.places("definition", self.student, "(Per|son *)"),
                         [("Person.m", 2)])

    def test_a_send_to_a_typed_receiver_leaves_other_classes_out(self):
        self.write("Tap.m", '#import "Person.h"\n@interface Tap : Root\n@end\n'
                            f"@implementation Tap\n{RUN}\n@end\n")
        client, path = self.serve(), self.folder / "main.m"
        client.open(path, '#import "Person.h"\nvoid f(Person *p, id any) { [p run]; [any run]; }')
        self.assertEqual(client.places("definition", path, "[p r|un]"), self.winner_first)
        self.assertCountEqual(client.places("definition", path, "[any r|un]"),
                              self.winner_first + [("Student.m", 5), ("Tap.m", 5)])

    def test_a_send_reaches_a_category_on_an_ancestor_that_is_not_shown(self):
        self.write("View.m", "#import <Absent/Absent.h>\n"
                             "@implementation ABView (Cache)\n- (void)fetch {}\n@end\n")
        client, path = self.serve(), self.folder / "Button.m"
        client.open(path, "#import <Absent/Absent.h>\n@implementation ABButton (Cache)\n"
                          "- (void)show { [self fetch]; [self run]; }\n@end\n")
        self.assertEqual(client.places("definition", path, "fe|tch"), [("View.m", 3)])
        self.assertEqual(client.places("definition", path, "r|un"), [])

    def test_a_block_in_source_is_named_by_its_place(self):
        client = self.serve()
        client.open(self.person)
        client.replace(self.person, "{}", "{ int n = 1; void (^b)(void) = ^{ (void)(n + 1); }; }")
        block = client.outline(self.person)[-1]
        self.assertEqual((block["name"], block["children"][0]["name"]),
                         ("block in -[Person run]", "n"))
        self.assertIn("int n; // captured by value", client.hover(self.person, "(|n + 1"))
        self.assertEqual(client.symbols("block"), [])

    def test_workspace_symbols_put_the_closest_match_first(self):
        self.write("Gaits.m", category("Gaits", "".join(
            f"- (void){name} {{}}\n" for name in ("warlock", "sleepwalk", "walkOn", "walk"))))
        self.assertEqual([name for _, name in self.serve().symbols("Walk")],
                         ["-walk", "-walkOn", "-sleepwalk", "-warlock"])

    def test_lenses_name_the_winner_and_lead_to_it(self):
        client = self.serve()
        self.assertEqual(client.lenses(self.person), [(3, "replaced by Person (Test)" + ASSUMED)])
        self.assertEqual(client.lenses(self.eat), [(5, "replaced by Person (Test)" + ASSUMED)])
        self.assertEqual(client.lenses(self.test), [(5, "replaces Person (Eat), Person" + ASSUMED)])
        self.assertEqual(client.lenses(self.student), [])
        [lens] = client.ask("textDocument/codeLens", client.document(self.person))
        client.ask("workspace/executeCommand", lens["command"])
        shown = client.call("window/showDocument")
        self.assertEqual(place({"uri": shown["uri"], "range": shown["selection"]}),
                         ("Person+Test.m", 5))
        client.call("workspace/codeLens/refresh")

    def test_the_link_order_picks_the_winner(self):
        def order(*paths):
            return self.write("App.LinkFileList", "".join(f"{path}\n" for path in paths))

        client = self.serve("--link-order", order(self.person, self.test, self.eat, self.student))
        self.assertEqual(client.lenses(self.person), [(3, "replaced by Person (Eat)")])
        client.notify("textDocument/didSave",
                      client.document(order(self.eat, self.test, self.person, self.student)))
        self.assertEqual(client.lenses(self.person), [(3, "replaced by Person (Test)")])

    def test_rules_and_a_baseline_apply_as_in_check(self):
        self.serve("--disable", REPLACES).await_diagnostics(self.test, [COLLISION])
        baseline = self.folder / "baseline.json"
        baseline.write_text(run("check", self.folder, "--format", "baseline").stdout)
        client = self.serve("--baseline", baseline)
        client.open(self.test)
        self.assertEqual(client.await_diagnostics(self.test), [])

    def test_workspace_symbols_match_loosely(self):
        client = self.serve()
        self.assertEqual(client.symbols("prsntst"), [(None, "Person (Test)")])
        self.assertCountEqual(client.symbols("-RUN"), [
            (owner, "-run") for owner in ("Person", "Person (Eat)", "Person (Test)", "Student")])

    def test_namesakes_in_other_folders_keep_their_own_winners(self):
        self.write("other/Person.h", PERSON_HEADER)
        other = self.write("other/Person.m", '#import "Person.h"\n@implementation Person\n'
                                             f"{RUN}\n- (void)other {{}}\n@end\n")
        client = self.serve()
        self.assertEqual(client.lenses(other), [])
        self.assertEqual(client.lenses(self.person), [(3, "replaced by Person (Test)" + ASSUMED)])


class Lenses(ServerCase):
    def test_a_swizzle_shows_on_both_methods_and_not_on_one_that_never_runs(self):
        person = self.write_person()
        eat = self.write("Eat.m", category("Eat", RUN))
        spy = self.write("Spy.m", category("Spy", """- (void)spy_run {}
+ (void)load { EXCHANGE(self, @selector(run), @selector(spy_run)); }""").replace(
            "@interface", '#import "Runtime.h"\n@interface'))
        self.write("Runtime.h", RUNTIME)
        client = self.serve()
        self.assertEqual(client.lenses(person), [(3, "replaced by Person (Eat)")])
        self.assertEqual(client.lenses(eat), [(5, "replaces Person"),
                                              (5, "exchanged with spy_run by Person (Spy)")])
        self.assertEqual(client.lenses(spy), [(6, "exchanged with run by Person (Spy)")])
        [lens] = client.ask("textDocument/codeLens", client.document(spy))
        self.assertEqual(place(lens["command"]["arguments"][0]), ("Spy.m", 7))

    def test_a_winner_that_depends_on_the_linker(self):
        """ld64 merges A and C into one category, at A's place, and leaves B with its +load."""
        self.write_person()
        paths = [self.write(f"{name}.m", category(name, methods))
                 for name, methods in (("A", ""), ("B", "- (void)hop {}\n+ (void)load {}"),
                                       ("C", "- (void)hop {}"))]
        order = self.write("App.LinkFileList", "".join(f"{path}\n" for path in paths))
        (self.folder / "Person.m").unlink()
        client = self.serve("--link-order", order)
        for path, start in ((paths[1], "may be replaced by Person (C) (that wins unless"),
                            (paths[2], "may replace Person (B) (it wins unless")):
            [(_, title)] = client.lenses(path)
            self.assertEqual(title[:len(start)], start)
            self.assertIn("then Person (B) wins", title)


class QuickFix(ServerCase):
    def actions(self, client, path, diagnostic):
        return client.ask("textDocument/codeAction", {
            **client.document(path), "range": diagnostic["range"],
            "context": {"diagnostics": [diagnostic]}})

    def apply(self, client, path, diagnostic):
        [action] = self.actions(client, path, diagnostic)
        self.assertEqual((action["kind"], action["title"]),
                         ("quickfix", f"Ignore {diagnostic['code']} here"))
        [edit] = action["edit"]["changes"][path.as_uri()]
        text = client.texts[path]
        [at] = [index for index in range(len(text))
                if position(text, index) == edit["range"]["start"] == edit["range"]["end"]
                and text[index - 1:index + 1] != "\r\n"][:1]
        client.edit(path, (at, at, edit["newText"]))

    def test_the_comment_silences_one_rule_after_the_other(self):
        self.write_person()
        self.write("Eat.m", category("Eat", RUN))
        client, path = self.serve(), self.folder / "Test.m"
        for method, newline in (("\t- (void)run {}", "\n"), ("\t- (void)\nrun {}", "\r\n")):
            client.open(path, category("Test", method).replace("\n", newline))
            client.edit(path)  # a version that has had no diagnostics
            self.apply(client, path, client.await_diagnostics(path, [COLLISION, REPLACES])[0])
            self.apply(client, path, client.await_diagnostics(path, [REPLACES])[0])
            client.await_diagnostics(path, [])
            comment = f"\t// rewrite-scan: ignore {COLLISION}, {REPLACES}\n"
            self.assertEqual(client.texts[path],
                             category("Test", comment + method).replace("\n", newline))
            client.notify("textDocument/didClose", client.document(path))

    def test_a_property_in_a_header_is_silenced_once_that_is_saved(self):
        self.write_person()
        header = self.write("Eat.h", '#import "Person.h"\n@interface Person (Eat)\n'
                                     "@property (readonly) int meals;\n@end\n")
        self.write("Eat.m", '#import "Eat.h"\n@implementation Person (Eat)\n@end\n')
        client = self.serve()
        client.open(header)
        self.apply(client, header, client.await_diagnostics(header, ["missing-accessor"])[0])
        header.write_text(client.texts[header])
        client.notify("textDocument/didSave", client.document(header))
        client.await_diagnostics(header, [])

    def test_there_is_none_for_a_reading_problem_another_server_or_rewriter_output(self):
        for path in SAMPLES.glob("Person*.cpp"):
            shutil.copy(path, self.folder)
        client, source = self.serve(), self.write_person()
        client.open(rewritten := self.folder / "Person+Test.cpp")
        finding = client.await_diagnostics(rewritten, [COLLISION, REPLACES])[0]
        self.assertEqual(self.actions(client, rewritten, finding), [])
        for other in ({"source": "clang"}, {"code": "missing-header"}):
            self.assertEqual(self.actions(client, source, {**finding, **other}), [])


class Samples(ServerCase):
    def test_a_source_and_its_rewritten_twin_both_show_a_finding_once(self):
        for path in [*SAMPLES.glob("Person*"), SAMPLES / "Base.h"]:
            shutil.copy(path, self.folder)
        client = self.serve()
        for name, word in (("Person+Test.m", "run"), ("Person+Test.cpp", "_I_Person_Test_run")):
            client.open(path := self.folder / name)
            for diagnostic in client.await_diagnostics(path, [COLLISION, REPLACES]):
                self.assertEqual(text_of(client.texts[path], diagnostic["range"]), word)
        client.open(path := self.folder / "Person.cpp")
        self.assertEqual(client.lenses(path), [(line_of(client.texts[path], "_I_Person_run"),
                                                "replaced by Person (Test)" + ASSUMED)])
        self.assertEqual(len(client.places("implementation", path, "_I_Person_run")), 3)


class Disk(ServerCase):
    def test_files_come_change_and_go(self):
        self.write_person()
        client = self.serve()
        self.assertIn("**/*.{m,", json.dumps(client.call("client/registerCapability")))
        client.report(path := self.write("new/Eat.m", category("Eat", RUN)), 1)
        client.await_diagnostics(path, [REPLACES])
        client.report(self.write("new/Eat.m", category("Eat", "- (int)run { return 0; }")))
        client.await_diagnostics(path, [REPLACES, "signature-mismatch"])
        path.unlink()
        client.report(path, 3)
        client.await_diagnostics(path, [])
        self.assertEqual(client.symbols("Eat"), [])

    def test_a_save_finds_changes_that_the_editor_did_not_report(self):
        person = self.write_person()
        self.write("Eat.m", category("Eat", "- (void)eat {}"))
        client = self.serve()
        client.open(person)
        self.assertEqual(client.lenses(person), [])
        self.write("Eat.m", category("Eat", RUN + "\n"))
        self.write("Test.m", category("Test", "- (void)test {}"))
        client.notify("textDocument/didSave", client.document(person))
        self.assertEqual(client.lenses(person), [(3, "replaced by Person (Eat)")])
        self.assertEqual(client.symbols("-test"), [("Person (Test)", "-test")])

    def test_saving_a_header_refreshes_its_importers(self):
        self.write_person()
        header = self.write("Eat.h", '#import "Person.h"\n@interface Person (Eat)\n@end\n')
        self.write("Eat.m", '#import "Eat.h"\n@implementation Person (Eat)\n@end\n')
        client = self.serve()
        client.open(header)
        self.assertEqual([symbol["name"] for symbol in client.outline(header)], ["Person (Eat)"])
        client.replace(header, "@end", "@property (readonly) int meals;\n@end")
        self.assertIn("@property (readonly) int meals", client.hover(header, "me|als"))
        header.write_text(client.texts[header])
        client.notify("textDocument/didSave", client.document(header))
        [finding] = client.await_diagnostics(header, ["missing-accessor"])
        self.assertEqual(text_of(client.texts[header], finding["range"]), "meals")

    def test_a_header_that_no_source_imports_has_an_outline_and_is_not_linked(self):
        self.write_person()
        header = self.write("Eat.h", '#import "Person.h"\n@interface Person (Eat)\n'
                                     "- (void)run;\n@end\n")
        client = self.serve()
        [symbol] = client.outline(header)
        self.assertEqual((symbol["name"], symbol["children"][0]["name"]), ("Person (Eat)", "-run"))
        client.open(header)
        self.assertEqual(client.places("definition", header, "r|un"), [("Person.m", 3)])
        self.assertEqual(client.symbols("Eat"), [])

    def test_a_worker_that_has_read_a_header_often_sees_it_change_and_a_new_one_come(self):
        self.write_person()
        self.write("Macros.h", "#define NAME eat\n")
        path = self.write("Eat.m", '#import <Foundation/Foundation.h>\n#import "Macros.h"\n'
                          + category("Eat", "- (void)NAME {}"))
        client = self.serve("-j", 1)
        client.open(path)

        def methods_after_edits():
            for _ in range(12):
                client.replace(path, "{}", "{} ")
                client.outline(path)
            return [name for owner, name in client.symbols("-") if owner == "Person (Eat)"]

        self.assertEqual(methods_after_edits(), ["-eat"])
        client.report(self.write("Macros.h", "#define NAME nap\n"))
        self.assertEqual(client.symbols("-nap"), [("Person (Eat)", "-nap")])
        client.replace(path, "Macros.h", "Later.h")
        self.assertEqual(methods_after_edits(), ["-NAME"])
        client.report(self.write("Later.h", "#define NAME sit\n"), 1)
        self.assertEqual(client.symbols("-sit"), [("Person (Eat)", "-sit")])
        client.replace(path, "Later.h", "Last.h")
        self.write("include/First.h", "")
        client.report(self.folder / "include" / "First.h", 1)
        client.symbols("")
        self.assertEqual(methods_after_edits(), ["-NAME"])
        client.report(self.write("include/Last.h", "#define NAME beg\n"), 1)
        self.assertEqual(client.symbols("-beg"), [("Person (Eat)", "-beg")])

    def test_a_header_of_macros_that_changes_unreported_is_found_at_the_next_save(self):
        person = self.write_person()
        self.write("Macros.h", "#define NAME eat\n")
        self.write("Eat.m", '#import "Macros.h"\n' + category("Eat", "- (void)NAME {}"))
        client = self.serve()
        client.open(person)
        self.assertEqual(client.lenses(person), [])
        self.write("Macros.h", "#define NAME run\n")
        client.notify("textDocument/didSave", client.document(person))
        client.await_diagnostics(self.folder / "Eat.m", [REPLACES])
        self.assertEqual(client.lenses(person), [(3, "replaced by Person (Eat)")])

    def test_a_saved_header_has_only_its_importers_read_again(self):
        self.write_person()
        header = self.write("Macros.h", "#define NAME eat\n")
        for number in range(7):
            self.write(f"C{number}.m", '#import "Macros.h"\n' * (number < 3)
                       + category(f"C{number}", f"- (void)NAME{number} {{}}\n- (void)NAME {{}}"))
        client = self.serve("--no-cache")
        client.symbols("")
        client.ask("workspace/symbol", {"query": ""})  # the progress bar has had its answer
        client.received.clear()
        client.report(self.write(header.name, "#define NAME nap\n"))
        self.assertEqual(len(client.symbols("-nap")), 3)
        self.assertRegex(client.call("$/progress")["value"]["message"], r"^\d/3$")

    def test_lenses_do_not_wait_for_a_headers_importer(self):
        person, header = self.write_person(), self.write("never.h", "")
        self.write("Eat.m", category("Eat", RUN) + '#include "never.h"\n')
        client = self.serve("--timeout", 100000)
        self.assertEqual(client.lenses(person), [(3, "replaced by Person (Eat)")])
        client.report(self.write(header.name, ENDLESS_HEADER))
        self.assertEqual(client.lenses(person), [(3, "replaced by Person (Eat)")])

    def test_nothing_waits_while_a_headers_many_importers_are_read_again(self):
        self.write_person()
        header = self.write("never.h", "")
        importers = [self.write(f"C{number}.m", category(f"C{number}", "" if number else RUN)
                                + '#include "never.h"\n') for number in range(12)]
        client = self.serve("--timeout", 100000)
        client.open(importers[0])
        self.assertEqual(client.lenses(importers[0]), [(5, "replaces Person")])
        client.report(self.write(header.name, ENDLESS_HEADER))
        self.assertEqual(client.lenses(importers[0]), [(5, "replaces Person")])
        self.assertEqual(client.outline(importers[0])[0]["name"], "Person (C0)")

    def test_a_header_of_macros_that_changes_outside_the_editor(self):
        self.write_person()
        macros = self.write("Macros.h", "#define NAME eat\n")
        eat = self.write("Eat.m", '#import "Macros.h"\n' + category("Eat", "- (void)NAME {}"))
        client = self.serve()
        self.assertEqual(client.symbols("-eat"), [("Person (Eat)", "-eat")])
        self.write("Macros.h", "#define NAME run\n")
        client.report(macros)
        client.await_diagnostics(eat, [REPLACES])

    def test_compile_commands_are_found_and_followed(self):
        def commands(name):
            return self.write("build/compile_commands.json", json.dumps([{
                "directory": str(self.folder), "file": "Eat.m",
                "arguments": ["clang", f"-DNAME={name}", "-c", "Eat.m"]}]))

        self.write_person()
        self.write("Eat.m", category("Eat", "- (void)NAME {}"))
        commands("chew")
        client = self.serve()
        self.assertEqual(client.symbols("chew"), [("Person (Eat)", "-chew")])
        client.report(commands("gulp"))
        self.assertEqual(client.symbols("gulp"), [("Person (Eat)", "-gulp")])

    def test_workspace_folders_come_and_go(self):
        self.write_person()
        eat = self.write("Eat.m", category("Eat", RUN))
        client = self.serve()
        folder = [{"uri": self.folder.as_uri(), "name": "app"}]
        for added, removed, codes in (([], folder, []), (folder, [], [REPLACES])):
            client.await_diagnostics(eat, [] if codes else [REPLACES])
            client.notify("workspace/didChangeWorkspaceFolders",
                          {"event": {"added": added, "removed": removed}})
            client.await_diagnostics(eat, codes)
