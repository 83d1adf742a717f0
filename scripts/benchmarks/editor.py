"""The time from an edit to an outline that shows it, for any language server."""
import itertools
import json
import re
import subprocess
import time
from pathlib import Path
from typing import Any

CAPABILITIES = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}


class Server:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self.to_server, self.from_server = process.stdin, process.stdout
        self.ids = itertools.count(1)

    def send(self, **message: Any) -> None:
        content = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.to_server.write(b"Content-Length: %d\r\n\r\n%s" % (len(content), content))
        self.to_server.flush()

    def receive(self) -> bytes:
        length = None
        while line := self.from_server.readline().strip():
            if line.lower().startswith(b"content-length:"):
                length = int(line.split(b":")[1])
        if length is None:
            raise RuntimeError("the language server has ended")
        return self.from_server.read(length)

    def ask(self, method: str, params: Any) -> tuple[Any, float]:
        """The result, and when its last byte came: decoding a long outline is the client's time."""
        number = next(self.ids)
        self.send(id=number, method=method, params=params)
        while True:
            content, arrived = self.receive(), time.perf_counter()
            message = json.loads(content)
            if "method" not in message and message["id"] == number:
                return message["result"], arrived


def last_line(outline: list[dict[str, Any]]) -> int:
    return max(int(symbol["range"]["start"]["line"]) for symbol in outline)


def edit_to_outline(command: list[str], path: Path, rounds: int) -> list[float]:
    """Seconds for each of `rounds` edits to a rewritten file, which is opened and read first.

    Each edit adds a line above the first @implementation or block, so that a server may keep what
    it has built from the headers. The outline is fresh if its last symbol has moved down.
    """
    text = path.read_text(encoding="utf-8", errors="replace")
    start = re.search(r"^(// @implementation|struct __\w+_block_impl_\d)", text, re.M)
    if not start:
        raise ValueError(f"{path} has no @implementation and no block")
    at = {"line": text.count("\n", 0, start.start()), "character": 0}
    document = {"uri": path.resolve().as_uri()}
    seconds = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL) as process:
        server = Server(process)
        server.ask("initialize", {"processId": None, "rootUri": None, "capabilities": CAPABILITIES})
        server.send(method="initialized", params={})
        server.send(method="textDocument/didOpen", params={
            "textDocument": {**document, "languageId": "cpp", "version": 0, "text": text}})
        line = last_line(server.ask("textDocument/documentSymbol", {"textDocument": document})[0])
        for version in range(1, rounds + 1):
            began = time.perf_counter()
            server.send(method="textDocument/didChange", params={
                "textDocument": {**document, "version": version},
                "contentChanges": [{"range": {"start": at, "end": at}, "text": "\n"}]})
            outline, ended = server.ask("textDocument/documentSymbol", {"textDocument": document})
            if last_line(outline) != line + version:
                raise RuntimeError(f"{command[0]} gave an outline that does not show the edit")
            seconds.append(ended - began)
        server.ask("shutdown", None)
        server.send(method="exit")
    return seconds
