"""The language server against LSP 3.17: life cycle, framing, edits, cancellation, bad input."""
import json
import os
import random
import re
import signal
import sys
import unittest
from pathlib import Path

from lsp.client import (PERSON, Client, ServerCase, category, frame, place, position, text_of)
from support import ENDLESS_HEADER, ROOT_CLASS, SAMPLES, run

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602
NOT_INITIALIZED, CANCELLED, CONTENT_MODIFIED = -32002, -32800, -32801
DOG = ROOT_CLASS + "@interface Dog : Root\n@end\n@implementation Dog\n- (void)bark {}\n@end\n"


def error_of(client, number):
    response = client.response(number)
    assert "result" not in response and response["error"]["message"], response
    return response["error"]["code"]


def children(pid):
    return [*map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]


def member(outline, owner, name):
    [parent] = [symbol for symbol in outline if symbol["name"] == owner]
    [child] = [symbol for symbol in parent["children"] if symbol["name"] == name]
    return child


class LifeCycle(ServerCase):
    def test_before_initialize_requests_fail_and_notifications_are_dropped(self):
        client, path = Client(), self.folder / "Dog.m"
        client.open(path, DOG)
        self.assertEqual(error_of(client, client.send("workspace/symbol", {"query": ""})),
                         NOT_INITIALIZED)
        capabilities = client.initialize(None)["capabilities"]
        self.assertEqual(capabilities["positionEncoding"], "utf-16")
        self.assertEqual(capabilities["textDocumentSync"]["change"], 2)
        self.assertEqual(client.symbols(""), [])
        self.assertEqual(error_of(client, client.send("initialize")), INVALID_REQUEST)
        self.shut_down(client)

    def test_after_shutdown_requests_are_invalid(self):
        client = Client()
        client.initialize(self.folder)
        client.ask("shutdown")
        self.assertEqual(error_of(client, client.send("workspace/symbol", {"query": ""})),
                         INVALID_REQUEST)
        client.notify("exit")
        self.assertEqual(client.process.wait(60), 0)
        client.finish()

    def test_exit_or_end_of_input_without_shutdown_is_status_1(self):
        for ending in (frame({"jsonrpc": "2.0", "method": "exit"}), b"", b"Content-Length: 9\r\n"):
            client = Client()
            client.initialize(self.folder)
            client.write(ending)
            self.assertEqual(client.finish(), 1)

    def test_a_whole_session_in_one_write_is_answered(self):
        client, path = Client(), self.folder / "Dog.m"
        with client:
            client.send("initialize", {"rootUri": None, "capabilities": {}})
            client.open(path, DOG)
            outline = client.send("textDocument/documentSymbol", client.document(path))
            client.send("shutdown")
            client.notify("exit")
        # A client that does not take a tree gets a flat list.
        self.assertIn(("Dog", "-bark", ("Dog.m", 7)),
                      [(symbol.get("containerName"), symbol["name"], place(symbol["location"]))
                       for symbol in client.response(outline)["result"]])
        self.assertEqual(client.finish(), 0)

    def test_an_input_on_the_command_line_is_refused(self):
        done = run("lsp", "Dog.m")
        self.assertEqual(done.returncode, 2)
        self.assertIn("takes no input", done.stderr)

    def test_indexing_reports_progress(self):
        self.write_person()
        for number in range(8):
            self.write(f"Person+C{number}.m", category(f"C{number}", f"- (void)m{number} {{}}"))
        client = self.serve()
        token = client.call("window/workDoneProgress/create")["token"]
        reports = [client.call("$/progress")]
        while reports[-1]["value"]["kind"] != "end":
            reports.append(client.call("$/progress"))
        self.assertEqual({report["token"] for report in reports}, {token})
        self.assertEqual(reports[0]["value"]["kind"], "begin")
        self.assertEqual(reports[-1]["value"]["message"], "9/9")
        percentages = [report["value"]["percentage"] for report in reports[:-1]]
        self.assertEqual(percentages, sorted(percentages))

    def test_a_client_without_capabilities_is_asked_nothing(self):
        self.write_person()
        path = self.write("Person+Eat.m", category("Eat", "- (void)run {}"))
        client = self.serve(capabilities={})
        client.open(path)
        client.await_diagnostics(path, ["category-replaces-method"])
        self.assertEqual(client.hover(path, "r|un {"), "@interface Person (Eat)\n- (void)run;")
        self.assertEqual({message["method"] for message in client.received},
                         {"textDocument/publishDiagnostics"})


class BadMessages(ServerCase):
    def test_each_gets_its_error_and_the_next_is_served(self):
        client = self.serve()
        request = {"jsonrpc": "2.0", "id": "x"}
        uri = {"textDocument": {"uri": (self.folder / "A.m").as_uri()}}
        hover = {**request, "method": "textDocument/hover"}
        for data, number, code in [
            (frame(b"{not json"), None, PARSE_ERROR),
            (frame(b""), None, PARSE_ERROR),
            (frame(b"{} trailing"), None, PARSE_ERROR),
            (frame(b"\xff\x00\xfe"), None, PARSE_ERROR),
            (frame(b"[" * 100000), None, PARSE_ERROR),
            (b"Content-Type: text/plain\r\n\r\n{}", None, PARSE_ERROR),
            (b"Content-Length: -5\r\n\r\n", None, PARSE_ERROR),
            (b"Content-Length: 99999999999999999999999\r\n\r\n", None, PARSE_ERROR),
            (b"Content-Type: application/vscode-jsonrpc; charset=gbk\r\n" + frame({}), None,
             PARSE_ERROR),
            (frame([]), None, INVALID_REQUEST),
            (frame(7), None, INVALID_REQUEST),
            (frame(request), "x", INVALID_REQUEST),
            (frame({**request, "method": 5}), "x", INVALID_REQUEST),
            (frame({"id": "x", "method": "shutdown"}), "x", INVALID_REQUEST),
            (frame({**request, "id": {}, "method": "shutdown"}), None, INVALID_REQUEST),
            (frame({**request, "method": "textDocument/rename"}), "x", METHOD_NOT_FOUND),
            (frame({**request, "method": "$/anything"}), "x", METHOD_NOT_FOUND),
            (frame(hover), "x", INVALID_PARAMS),
            (frame({**hover, "params": uri}), "x", INVALID_PARAMS),
            (frame({**hover, "params": {**uri, "position": {"line": -1, "character": 0}}}), "x",
             INVALID_PARAMS),
            (frame({**request, "method": "workspace/symbol", "params": []}), "x", INVALID_PARAMS),
            (frame({**request, "method": "workspace/executeCommand", "params": {"command": "ls"}}),
             "x", INVALID_PARAMS),
        ]:
            with self.subTest(data=data[:80]):
                client.write(data)
                self.assertEqual(error_of(client, number), code)
                self.assertEqual(client.symbols("Nothing"), [])

    def test_bad_notifications_get_no_reply_and_change_nothing(self):
        client, path = self.serve(), self.folder / "Dog.m"
        client.open(path, DOG)
        before = client.outline(path)
        backwards = {"start": {"line": 3, "character": 0}, "end": {"line": 1, "character": 0}}
        for method in ("$/anything", "$/cancelRequest", "textDocument/didChange", "nonsense",
                       "workspace/didChangeWatchedFiles", "workspace/didChangeWorkspaceFolders"):
            client.notify(method)
        for changes in (5, [5], [{"range": 5, "text": ""}], [{"range": backwards, "text": ""}]):
            client.notify("textDocument/didChange",
                          {**client.document(path), "contentChanges": changes})
            self.assertIn("malformed", client.call("window/logMessage")["message"])
        client.write(frame({"jsonrpc": "2.0", "id": 999, "result": None}))
        self.assertEqual(client.outline(path), before)
        self.assertEqual([message for message in client.received if "error" in message], [])

    def test_a_frame_may_come_in_pieces_and_with_other_headers(self):
        client = self.serve()
        content = json.dumps({"jsonrpc": "2.0", "id": "中", "method": "workspace/symbol",
                              "params": {"query": "中"}}, ensure_ascii=False).encode()
        for byte in (b"content-length: %d\r\nContent-Type: application/vscode-jsonrpc; "
                     b"charset=utf8\r\n\r\n%s" % (len(content), content)):
            client.write(bytes([byte]))
        self.assertEqual(client.response("中")["result"], [])

    def test_places_that_do_not_exist_give_nothing(self):
        client, path = self.serve(), self.folder / "Dog.m"
        client.open(path, DOG)
        far = {"line": 2**31 - 1, "character": 2**31 - 1}
        for uri in (path.as_uri(), (self.folder / "gone.m").as_uri(), "untitled:1", "file:%zz"):
            self.assertIsNone(client.ask("textDocument/hover",
                                         {"textDocument": {"uri": uri}, "position": far}))


class Edits(ServerCase):
    def test_positions_count_utf16_units(self):
        client, path = self.serve(), self.folder / "Dog.m"
        client.open(path, DOG.replace("- (void)bark", "/* 😀中é */ - (void)叫"))
        selection = member(client.outline(path), "Dog", "-叫")["selectionRange"]
        self.assertEqual(selection, {"start": {"line": 6, "character": 19},
                                     "end": {"line": 6, "character": 20}})
        client.replace(path, "叫", "howl")
        self.assertIn("- (void)howl", client.hover(path, "ho|wl"))

    def test_random_edits_keep_the_text_in_step(self):
        chance = random.Random(1)
        pieces = ["a", "中", "😀", "é", "\n", "\r\n", "\t", "\0", "\ud800 ", "\\u0000 ", ""]
        client, path = self.serve(), self.folder / "Dog.m"
        client.open(path, DOG.replace("- (void)bark", "/*<>*/ - (void)bark"))
        for _ in range(60):
            text, edits = client.texts[path], []
            for _ in range(chance.randint(1, 4)):
                stops = [index for index in range(text.index("<") + 1, text.index(">") + 1)
                         if text[index - 1:index + 1] != "\r\n"]
                first = chance.randrange(len(stops))
                start, end = stops[first], chance.choice(stops[first:first + 5])
                edits.append((start, end, "".join(chance.choices(pieces, k=3))))
                text = text[:start] + edits[-1][2] + text[end:]
            client.edit(path, *edits)
            bark = member(client.outline(path), "Dog", "-bark")
            self.assertEqual(bark["selectionRange"]["start"], position(text, text.index("bark")))

    def test_crlf_and_a_bom_give_the_same_outline(self):
        client = self.serve()
        for sample in ("Person.cpp", "Dog.m"):
            text = DOG if sample == "Dog.m" else (SAMPLES / sample).read_text()
            outlines = []
            for number, variant in enumerate((text, text.replace("\n", "\r\n"))):
                client.open(self.folder / f"{number}{sample}", variant)
                outlines.append(client.outline(self.folder / f"{number}{sample}"))
            saved = self.write(f"saved-{sample}", "\ufeff" + text.replace("\n", "\r\n"))
            self.assertTrue(outlines[0])
            self.assertEqual(outlines[1:] + [client.outline(saved)], outlines[:1] * 2)

    def test_lone_carriage_returns_are_named_as_the_cause(self):
        client, path = self.serve(), self.folder / "Person.cpp"
        client.open(path, (SAMPLES / path.name).read_text().replace("\n", "\r"))
        client.await_diagnostics(path, ["line-endings"])

    def test_a_change_without_a_range_replaces_the_text(self):
        client, path = self.serve(), self.write("Dog.m", DOG)
        client.open(path)
        client.notify("textDocument/didChange", {
            **client.document(path), "contentChanges": [{"text": DOG.replace("bark", "howl")}]})
        self.assertEqual(client.symbols("howl"), [("Dog", "-howl")])
        self.assertEqual(path.read_text(), DOG)
        client.notify("textDocument/didClose", client.document(path))
        self.assertEqual(client.symbols("howl") + client.symbols("bark"), [("Dog", "-bark")])

    def test_uris_are_percent_encoded_both_ways(self):
        self.folder /= "我的 项目#1%"
        self.write_person()
        eat = self.write("Person+吃.m", category("Eat", "- (void)run {}"))
        client = self.serve()
        [finding] = client.await_diagnostics(eat, ["category-replaces-method"])
        self.assertEqual(finding["relatedInformation"][0]["location"]["uri"],
                         (self.folder / "Person.m").as_uri())
        # The same file under another spelling is the same document.
        spelled = re.sub("%..", lambda code: code[0].lower(), eat.as_uri()).replace("%2b", "+")
        client.notify("textDocument/didOpen", {"textDocument": {
            "uri": spelled, "languageId": "objective-c", "version": 1,
            "text": category("Eat", "- (void)chew {}")}})
        client.versions[eat] = 1
        client.await_diagnostics(eat, [])
        [symbol] = client.ask("workspace/symbol", {"query": "chew"})
        self.assertEqual(symbol["location"]["uri"], spelled)

    def test_a_file_opened_through_a_link_counts_once(self):
        self.write_person()
        self.write("Person+Eat.m", category("Eat", "- (void)eat {}"))
        (self.folder / ".link").symlink_to(self.folder)
        client = self.serve()
        client.open(self.folder / ".link" / "Person+Eat.m", category("Eat", "- (void)chew {}"))
        self.assertEqual(client.symbols("-eat") + client.symbols("-chew"),
                         [("Person (Eat)", "-chew")])

    def test_closed_files_with_a_bom_crlf_or_gbk_give_the_editors_positions(self):
        self.write_person()
        one_line = '@interface Person\n@end\n@implementation Person (A)\n@end\n'
        first = "@implementation Lone - (void)walk {} @end\n" + one_line
        self.write("Lone.m", "\ufeff" + first.replace("\n", "\r\n"))
        gbk = "// 中文注释\n" + category("Eat", "- (void)chew {} // 吃")
        self.write("Person+Eat.m", gbk.encode("gbk"))
        client = self.serve()
        for text, name in ((first, "walk"), (gbk, "chew")):
            [symbol] = client.ask("workspace/symbol", {"query": name})
            self.assertEqual(text_of(text, symbol["location"]["range"]), name)


class Waiting(ServerCase):
    @unittest.skipUnless(sys.platform == "linux", "reads /proc")
    def test_a_slow_file_holds_up_neither_cancellation_nor_other_documents(self):
        client, slow, other = self.serve("-j", 2), self.folder / "Slow.m", self.folder / "Cat.m"
        client.open(slow, DOG)
        client.await_diagnostics(slow)
        [worker] = children(*children(client.process.pid))
        os.kill(worker, signal.SIGSTOP)
        client.edit(slow, (0, 0, "\n"))
        cancelled = client.send("textDocument/documentSymbol", client.document(slow))
        kept = client.send("textDocument/documentSymbol", client.document(slow))
        symbols = client.send("workspace/symbol", {"query": "Dog"})
        client.notify("$/cancelRequest", {"id": cancelled})
        self.assertEqual(error_of(client, cancelled), CANCELLED)
        client.open(other, DOG.replace("Dog", "Cat"))
        self.assertTrue(member(client.outline(other), "Cat", "-bark"))
        self.assertIn("- (void)bark", client.hover(other, "ba|rk"))
        os.kill(worker, signal.SIGCONT)
        self.assertTrue(member(client.response(kept)["result"], "Dog", "-bark"))
        self.assertEqual([symbol["name"] for symbol in client.response(symbols)["result"]], ["Dog"])

    def test_an_edit_outdates_a_waiting_position_but_not_an_outline(self):
        client, path = self.serve(), self.folder / "Dog.m"
        with client:
            client.open(path, DOG)
            hover = client.send("textDocument/hover", client.cursor(path, "bark"))
            outline = client.send("textDocument/documentSymbol", client.document(path))
            client.replace(path, "- (void)bark", "\n\n- (void)howl")
        self.assertEqual(error_of(client, hover), CONTENT_MODIFIED)
        self.assertTrue(member(client.response(outline)["result"], "Dog", "-howl"))

    def test_a_newer_edit_stops_the_reading_of_the_older_text(self):
        self.write("never.h", ENDLESS_HEADER)
        client, path = self.serve("-j", 1, "--timeout", 100000), self.folder / "Dog.m"
        client.open(path, '#include "never.h"\n' + DOG)
        client.ask("workspace/executeCommand", {"command": "rewrite-scan.show"})  # it has begun
        client.replace(path, '#include "never.h"', "")
        self.assertTrue(member(client.outline(path), "Dog", "-bark"))

    def test_an_edit_reads_no_other_file(self):
        self.write("Person.h", ROOT_CLASS + "@interface Person : Root\n@end\n")
        self.write("Person.m", '#include "slow.inc"\n' + PERSON)
        self.write("slow.inc", "")
        client, path = self.serve(), self.write("Dog.m", DOG)
        client.open(path)
        self.assertEqual(client.symbols("run"), [("Person", "-run")])
        self.write("slow.inc", "#define run sprint\n")
        client.replace(path, "bark", "howl")
        self.assertEqual(client.symbols("howl") + client.symbols("-run"),
                         [("Dog", "-howl"), ("Person", "-run")])


class Survival(ServerCase):
    def ask_everything(self, client, path):
        cursor = {**client.document(path),
                  "position": position(client.texts[path], len(client.texts[path]) * 9 // 10)}
        for request in ("hover", "definition", "implementation"):
            client.ask(f"textDocument/{request}", cursor)
        for request in ("codeLens", "foldingRange", "documentSymbol"):
            result = client.ask(f"textDocument/{request}", client.document(path))
            self.assertIsInstance(result, list)

    def test_half_typed_code(self):
        for header in SAMPLES.glob("*.h"):
            self.write(header.name, header.read_bytes())
        client = self.serve()
        for name in ("Animal+Behavior.m", "Animal+Behavior.cpp", "Blocks.m", "Blocks.cpp"):
            path, text = self.folder / name, (SAMPLES / name).read_text()
            client.open(path, text)
            whole = client.outline(path)
            client.edit(path, (0, len(text), ""))
            step = len(text) // 30 + 1
            for start in range(0, len(text), step):
                client.edit(path, (start, start, text[start:start + step]))
                self.ask_everything(client, path)
            self.assertEqual(client.outline(path), whole)

    def test_classes_that_inherit_from_each_other(self):
        self.write("B.m", "@interface A @end @interface B : A @end @implementation B @end")
        client, path = self.serve(), self.folder / "A.m"
        client.open(path, "@interface B @end @interface A : B @end\n"
                          "@implementation A - (void)a { [self absent]; } @end")
        self.assertEqual(client.places("implementation", path, "abs|ent"), [])

    def test_a_crash_in_libclang_is_a_diagnostic(self):
        crash = "int deep(void) { return " + "(int)" * 100000 + "0; }\n"
        self.write_person()
        client, path = self.serve(), self.folder / "Dog.m"
        client.open(path, crash + DOG)
        [problem] = client.await_diagnostics(path)
        self.assertEqual(problem["severity"], 1)
        self.assertIn("crash", problem["code"])
        self.assertEqual(client.symbols("run"), [("Person", "-run")])
        client.replace(path, crash, "")
        client.await_diagnostics(path, [])
        self.assertTrue(member(client.outline(path), "Dog", "-bark"))

    @unittest.skipUnless(sys.platform == "linux", "reads /proc")
    def test_memory_stays_flat_over_1000_edits(self):
        def resident_kb(pid):
            own = re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
            return (int(own[1]) if own else 0) + sum(map(resident_kb, children(pid)))

        self.write_person()
        source = self.write("Person+Eat.m", category("Eat", "- (void)run {}\n- (void)m0 {}"))
        rewritten = self.write("Animal.cpp", (SAMPLES / "Animal+Behavior.cpp").read_bytes())
        # AddressSanitizer would otherwise hold on to what is freed.
        options = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
        client = self.serve("-j", 1, env={**os.environ, "ASAN_OPTIONS": options})
        client.open(source)
        client.open(rewritten)
        sizes = []
        for number in range(1100):
            if number % 2:
                client.edit(rewritten, (0, 0, "\n"))
                self.assertIn("- (void)eat", client.hover(rewritten, "_I_Animal_Behavior_eat"))
            else:
                client.replace(source, f"m{number} ", f"m{number + 2} ")
                self.assertEqual(client.lenses(source), [(5, "replaces Person")])
            if number % 100 == 99:
                client.notify("textDocument/didSave", client.document(source))
                client.await_diagnostics(source, ["category-replaces-method"])
                client.received.clear()
                sizes.append(resident_kb(client.process.pid))
        # Keeping each text of the rewritten file would alone add 5 MB.
        self.assertLess(sizes[-1] - sizes[0], 2048, sizes)
