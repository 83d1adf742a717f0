"""Times a language server from the editor's side."""
import contextlib
import itertools
import json
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CAPABILITIES = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}


class Server:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self.pid = process.pid
        self.to_server, self.from_server = process.stdin, process.stdout
        self.ids = itertools.count(1)
        self.diagnosed: int | None = None  # the version of the open document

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
            self.diagnosed = (message.get("params") or {}).get("version", self.diagnosed)
            if "method" not in message and message["id"] == number:
                return message.get("result"), arrived

    def await_diagnostics(self, version: int) -> None:
        while self.diagnosed != version:
            params = json.loads(self.receive()).get("params") or {}
            self.diagnosed = params.get("version", self.diagnosed)


@contextlib.contextmanager
def serving(command: list[str], root: Path | None) -> Iterator[Server]:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL) as process:
        server = Server(process)
        server.ask("initialize", {"processId": None, "rootUri": root and root.resolve().as_uri(),
                                  "capabilities": CAPABILITIES})
        server.send(method="initialized", params={})
        yield server
        server.ask("shutdown", None)
        server.send(method="exit")


class Document:
    """An open file. Each edit adds a line above the first @implementation or block, so that a
    server may keep what it has built from the headers."""

    def __init__(self, server: Server, path: Path) -> None:
        text = path.read_text(encoding="utf-8", errors="replace")
        start = re.search(r"^((// )?@implementation|struct __\w+_block_impl_\d)", text, re.M)
        if not start:
            raise ValueError(f"{path} has no @implementation and no block")
        self.server, self.name, self.version = server, {"uri": path.resolve().as_uri()}, 0
        self.at = {"line": text.count("\n", 0, start.start()), "character": 0}
        server.send(method="textDocument/didOpen", params={"textDocument": {
            **self.name, "languageId": "cpp" if path.suffix == ".cpp" else "objective-c",
            "version": 0, "text": text}})

    def edit(self) -> None:
        self.version += 1
        self.server.send(method="textDocument/didChange", params={
            "textDocument": {**self.name, "version": self.version},
            "contentChanges": [{"range": {"start": self.at, "end": self.at}, "text": "\n"}]})

    def ask(self, request: str) -> tuple[Any, float]:
        return self.server.ask(f"textDocument/{request}", {"textDocument": self.name})


def last_line(outline: list[dict[str, Any]]) -> int:
    return max(int(symbol["range"]["start"]["line"]) for symbol in outline)


def edit_to_outline(command: list[str], path: Path, rounds: int) -> list[float]:
    """Seconds for each of `rounds` edits to a rewritten file, which is opened and read first.
    The outline is fresh if its last symbol has moved down."""
    seconds = []
    with serving(command, None) as server:
        document = Document(server, path)
        line = last_line(document.ask("documentSymbol")[0])
        for _ in range(rounds):
            began = time.perf_counter()
            document.edit()
            outline, ended = document.ask("documentSymbol")
            if last_line(outline) != line + document.version:
                raise RuntimeError(f"{command[0]} gave an outline that does not show the edit")
            seconds.append(ended - began)
    return seconds


def workspace_costs(command: list[str], folder: Path, rounds: int) -> dict[str, float]:
    """Seconds to read a folder, and the medians for what follows an edit to its first file."""
    def after_edit(request: str) -> float:
        began = time.perf_counter()
        document.edit()
        answered = document.ask(request)[1] if request else None
        server.await_diagnostics(document.version)
        return (answered or time.perf_counter()) - began

    def search() -> float:
        began = time.perf_counter()
        return server.ask("workspace/symbol", {"query": "run"})[1] - began

    started = time.perf_counter()
    with serving(command, folder) as server:
        document = Document(server, min([*folder.glob("*.m"), *folder.glob("*.cpp")]))
        search()  # it waits for every file
        server.await_diagnostics(0)
        costs = {"Indexing": time.perf_counter() - started}
        steps: dict[str, Callable[[], float]] = {
            "Edit to outline": lambda: after_edit("documentSymbol"),
            "Edit to lenses": lambda: after_edit("codeLens"),
            "Edit to diagnostics": lambda: after_edit(""), "Symbol search": search}
        return costs | {name: statistics.median(step() for _ in range(rounds))
                        for name, step in steps.items()}


def family_of(pid: int) -> list[Path]:
    """The folders in /proc of a process and of those that it has started."""
    parents = {folder.name: text_of(folder / "stat").rpartition(")")[2].split()[1:2]
               for folder in Path("/proc").glob("[0-9]*")}
    family = [str(pid)]
    for member in family:
        family += [child for child, parent in parents.items() if parent == [member]]
    return [Path("/proc", member) for member in family]


def text_of(path: Path) -> str:
    """Empty once the process has ended."""
    try:
        return path.read_text()
    except OSError:
        return ""


@dataclass
class AppCosts:
    first: float = 0
    whole: float = 0
    lenses: float = 0
    megabytes: float = 0


def await_rest(server: Server, costs: AppCosts) -> float:
    """Gives when its workers were last busy, and notes the memory: a shared page counts once."""
    busy_at, ticks = time.perf_counter(), None
    while time.perf_counter() - busy_at < 0.5:
        family = family_of(server.pid)
        kilobytes = sum(int(size) for member in family for size in
                        re.findall(r"^Pss: +(\d+)", text_of(member / "smaps_rollup"), re.M))
        costs.megabytes = max(costs.megabytes, kilobytes / 1024)
        before, ticks = ticks, [text_of(member / "stat").rpartition(")")[2].split()[11:13]
                                for member in family[1:]]
        if before is not None and ticks != before:
            busy_at = time.perf_counter()
        # The server must not be left waiting to write its diagnostics.
        server.ask("refusedAtOnce", {})
        time.sleep(0.1)
    return busy_at


def app_costs(command: list[str], folder: Path, source: Path) -> AppCosts:
    """`source` is opened at once. When all is read, its header is changed on disk."""
    costs, started = AppCosts(), time.perf_counter()
    with serving(command, folder) as server:
        document = Document(server, source)
        server.await_diagnostics(0)
        costs.first = time.perf_counter() - started
        costs.whole = await_rest(server, costs) - started
        header = source.with_suffix(".h")
        with header.open("a") as file:
            file.write("\n")
        saved = time.perf_counter()
        server.send(method="workspace/didChangeWatchedFiles",
                    params={"changes": [{"uri": header.resolve().as_uri(), "type": 2}]})
        costs.lenses = document.ask("codeLens")[1] - saved
        await_rest(server, costs)
    return costs
