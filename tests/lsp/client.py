"""A language client that keeps its own copy of each document, and all that the server says."""
import itertools
import json
import os
import queue
import re
import subprocess
import threading
from urllib.parse import unquote

from support import PROGRAM, ROOT_CLASS, ScratchCase

PATIENCE = int(os.environ.get("LSP_PATIENCE", 120))
CAPABILITIES = {
    "window": {"workDoneProgress": True, "showDocument": {"support": True}},
    "workspace": {"codeLens": {"refreshSupport": True},
                  "didChangeWatchedFiles": {"dynamicRegistration": True}},
    "textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
                     "hover": {"contentFormat": ["markdown", "plaintext"]},
                     "publishDiagnostics": {"relatedInformation": True}},
}
RUN = "- (void)run {}"
REPLACES, COLLISION = "category-replaces-method", "category-collision"
PERSON_HEADER = ROOT_CLASS + "@interface Person : Root\n- (void)run;\n@end\n"
PERSON = '#import "Person.h"\n@implementation Person\n- (void)run {}\n@end\n'


def category(name, methods, owner="Person"):
    return (f'#import "Person.h"\n@interface {owner} ({name})\n@end\n'
            f"@implementation {owner} ({name})\n{methods}\n@end\n")


def frame(content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(content), content)


def position(text, index):
    """The protocol's position of a Python index."""
    lines = re.split("\r\n|\r|\n", text[:index])
    return {"line": len(lines) - 1,
            "character": len(lines[-1].encode("utf-16-le", "surrogatepass")) // 2}


def text_of(text, span):
    """What a range on one line covers."""
    line = re.split("\r\n|\r|\n", text)[span["start"]["line"]].encode("utf-16-le", "surrogatepass")
    return line[2 * span["start"]["character"]:2 * span["end"]["character"]].decode("utf-16-le")


def place(location):
    """The file name and the line, from 1."""
    return unquote(location["uri"].rsplit("/", 1)[1]), location["range"]["start"]["line"] + 1


def line_of(text, needle):
    return position(text, text.index(needle))["line"] + 1


class Client:
    def __init__(self, *arguments, **options):
        self.process = subprocess.Popen([PROGRAM, "lsp", *map(str, arguments)], **options,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.ids = itertools.count(1)
        self.incoming, self.received, self.batch = queue.Queue(), [], None
        self.texts, self.versions, self.diagnostics = {}, {}, {}
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self):
        try:
            while header := self.process.stdout.readline():
                length = int(re.fullmatch(rb"Content-Length: (\d+)\r\n", header)[1])
                assert self.process.stdout.readline() == b"\r\n"
                self.incoming.put(json.loads(self.process.stdout.read(length).decode()))
        finally:
            self.incoming.put(None)

    def write(self, data):
        if self.batch is not None:
            self.batch += data
            return
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def __enter__(self):
        """What is sent inside the `with` reaches the server in one write."""
        self.batch = b""

    def __exit__(self, *_):
        data, self.batch = self.batch, None
        self.write(data)

    def notify(self, method, params=None):
        self.write(frame({"jsonrpc": "2.0", "method": method, "params": params or {}}))

    def send(self, method, params=None):
        number = next(self.ids)
        self.write(frame({"jsonrpc": "2.0", "id": number, "method": method,
                          "params": params or {}}))
        return number

    def respond(self, request):
        self.write(frame({"jsonrpc": "2.0", "id": request["id"], "result": None}))

    def receive(self):
        message = self.incoming.get(timeout=PATIENCE)
        assert message is not None, "the server has ended"
        assert message["jsonrpc"] == "2.0"
        self.received.append(message)
        if "method" in message and "id" in message:
            self.respond(message)
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[unquote(message["params"]["uri"])] = message["params"]
        return message

    def take(self, wanted):
        """The first message that is wanted and was not taken before."""
        found = next(filter(wanted, self.received), None)
        while found is None:
            found = message if wanted(message := self.receive()) else None
        self.received.remove(found)
        return found

    def response(self, number):
        return self.take(lambda message: "method" not in message and message["id"] == number)

    def call(self, method):
        return self.take(lambda message: message.get("method") == method).get("params")

    def ask(self, method, params=None):
        response = self.response(self.send(method, params))
        assert "error" not in response, response
        return response["result"]

    def initialize(self, root, capabilities=CAPABILITIES):
        result = self.ask("initialize", {"processId": None, "capabilities": capabilities,
                                         "rootUri": root and root.as_uri()})
        self.notify("initialized")
        return result

    def open(self, path, text=None):
        self.texts[path] = path.read_bytes().decode() if text is None else text
        self.versions[path] = 1
        self.notify("textDocument/didOpen", {"textDocument": {
            "uri": path.as_uri(), "languageId": "objective-c", "version": 1,
            "text": self.texts[path]}})

    def edit(self, path, *edits):
        """Each edit is a start, an end and the new text, on what the one before has left."""
        changes = []
        for start, end, new in edits:
            text = self.texts[path]
            changes.append({"range": {"start": position(text, start), "end": position(text, end)},
                            "text": new})
            self.texts[path] = text[:start] + new + text[end:]
        self.versions[path] += 1
        self.notify("textDocument/didChange", {
            "textDocument": {"uri": path.as_uri(), "version": self.versions[path]},
            "contentChanges": changes})

    def replace(self, path, old, new):
        start = self.texts[path].index(old)
        self.edit(path, (start, start + len(old), new))

    def report(self, path, kind=2):
        """A change on disk: 1 created, 2 changed, 3 deleted."""
        self.notify("workspace/didChangeWatchedFiles",
                    {"changes": [{"uri": path.as_uri(), "type": kind}]})

    def document(self, path):
        return {"textDocument": {"uri": path.as_uri()}}

    def cursor(self, path, marked):
        """Parameters for the first place with this text. `|` in it marks the cursor."""
        text = self.texts[path]
        index = text.index(marked.replace("|", "")) + max(marked.find("|"), 0)
        return {**self.document(path), "position": position(text, index)}

    def outline(self, path):
        return self.ask("textDocument/documentSymbol", self.document(path))

    def hover(self, path, marked):
        hover = self.ask("textDocument/hover", self.cursor(path, marked))
        return hover and hover["contents"]["value"]

    def places(self, request, path, marked):
        return [*map(place, self.ask(f"textDocument/{request}", self.cursor(path, marked)) or [])]

    def lenses(self, path):
        return [(lens["range"]["start"]["line"] + 1, lens["command"]["title"])
                for lens in self.ask("textDocument/codeLens", self.document(path))]

    def symbols(self, query):
        return [(symbol.get("containerName"), symbol["name"])
                for symbol in self.ask("workspace/symbol", {"query": query})]

    def await_diagnostics(self, path, codes=None):
        """The file's diagnostics, once they are of its latest version and have these codes."""
        while True:
            last = self.diagnostics.get(unquote(path.as_uri()))
            if last and last.get("version") in (None, self.versions.get(path)) and codes in (
                    None, [diagnostic["code"] for diagnostic in last["diagnostics"]]):
                return last["diagnostics"]
            self.receive()

    def finish(self):
        """Ends the input, and gives the exit status."""
        self.process.stdin.close()
        status = self.process.wait(PATIENCE)
        self.reader.join()
        self.process.stdout.close()
        return status


class ServerCase(ScratchCase):
    """Each test also checks that its server is still alive at the end, and shuts down cleanly."""

    def serve(self, *arguments, capabilities=CAPABILITIES, **options):
        client = Client(*arguments, **options)
        self.addCleanup(client.process.kill)
        self.addCleanup(self.shut_down, client)
        client.initialize(self.folder, capabilities)
        return client

    def shut_down(self, client):
        self.assertIsNone(client.ask("shutdown"))
        client.notify("exit")
        self.assertEqual(client.finish(), 0)

    def write_person(self):
        self.write("Person.h", PERSON_HEADER)
        return self.write("Person.m", PERSON)
