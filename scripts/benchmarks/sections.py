"""One function for each table that scripts/bench prints."""
import functools
import statistics
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from . import inputs
from .editor import edit_to_outline, workspace_costs
from .measure import (CORES, Argument, Command, duration, heading, medians, race_heading, race_row,
                      row, run_all, seconds, verdict)

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
PROGRAM = BUILD / "rewrite-scan"
HELPERS = BUILD / "scripts" / "benchmarks"
LOAD_ONLY = Command([HELPERS / "load-libclang"])
COMMANDS = ("model", "show", "explain", "check", "report")
MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Run:
    folder: Path
    files: tuple[Path, ...]
    scale: float
    rounds: int

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    @functools.cached_property
    def generated(self) -> inputs.Twins:
        return inputs.sdk_sized(self.folder / "large", self.scaled(3_500_000))

    @property
    def large(self) -> Path:
        return max(self.files, key=size_of) if self.files else self.generated.rewritten


def size_of(path: Path) -> int:
    return path.stat().st_size


def describe(path: Path) -> str:
    return f"{path.name}, {size_of(path) / MEGABYTE:.1f} MB"


def ours(command: str, *arguments: Argument) -> Command:
    words = [command] * (command != "model") + ["-o", "-"] * (command in ("report", "rewrite"))
    return Command([PROGRAM, *words, *arguments],
                   (0, 1) if command == "check" else (0,))


def clang_dump(path: Path) -> Command:
    """The rewriter's output is not valid C++, so clang ends with errors."""
    return Command(["clang++-14", "-fsyntax-only", "-Xclang", "-ast-dump=json", "-Xclang",
                    "-ast-dump-filter=OBJC_", path], (0, 1))


def edit_time(run: Run, path: Path, server: Sequence[Argument] = (PROGRAM, "lsp")) -> float:
    return statistics.median(edit_to_outline(list(map(str, server)), path, run.rounds))


def one_file(run: Run) -> None:
    for path in [path for path in run.files if size_of(path) >= 3 * MEGABYTE] or [run.large]:
        scan = ours("model", path)
        ctags = Command(["ctags-universal", "-f", "-", path])
        scan.run()
        mine, dump, tags, floor = medians(run.rounds, scan.run, clang_dump(path).run, ctags.run,
                                          LOAD_ONLY.run)
        race_heading(f"One file ({describe(path)}), whole process")
        race_row("clang's filtered JSON dump", dump, mine, 15)
        race_row("ctags", tags, mine, 8)
        row("Only loading libclang", duration(floor), duration(mine),
            f"{mine / floor:.2f} times as long", "1.6", verdict(mine / floor <= 1.6))
        print(f"\nOnly loading libclang is {dump / floor:.1f} times faster than the dump, and "
              f"{tags / floor:.1f} times faster than ctags.")


def memory(run: Run) -> None:
    floor = LOAD_ONLY.peak_megabytes()
    heading(f"Peak memory ({describe(run.large)})", "", "Ours", "Only loading libclang", "More",
            "Target", "")
    for name in COMMANDS:
        mine = ours(name, run.large).peak_megabytes()
        row(name, f"{mine:.0f} MB", f"{floor:.0f} MB", f"{mine - floor:.0f} MB", "35 MB",
            verdict(mine - floor <= 35))


def batch(run: Run) -> None:
    def generate(seed: int) -> Path:
        """Of the real files, one in seven imports UIKit and the rest only Foundation."""
        size = 3_500_000 if seed % 7 == 6 else 1_550_000
        return inputs.sdk_sized(run.folder / f"batch{seed}", size, seed).rewritten

    files = [path for path in run.files if size_of(path) > MEGABYTE]
    if not files:
        with ThreadPoolExecutor(CORES) as pool:
            files = list(pool.map(generate, range(run.scaled(45))))
    scan = ours("model", *files)
    scan.run()
    mine, dump = medians(min(run.rounds, 5), scan.run, lambda: run_all(map(clang_dump, files)))
    race_heading(f"{len(files)} files ({sum(map(size_of, files)) / MEGABYTE:.0f} MB) in one call")
    race_row(f"clang's filtered JSON dump, {CORES} at a time", dump, mine, 50)


def check(run: Run) -> None:
    conflicts = run.scaled(200)
    folder = run.folder / "project"
    sources = inputs.gnustep_project(folder, 5 * conflicts)
    flags = inputs.gnustep_flags(run.folder)
    objects = [path.with_suffix(".o") for path in sources]

    def expect(command: Command, mark: str) -> None:
        if (found := command.output().count(mark)) != conflicts:
            sys.exit(f"bench: {command.arguments[0]} found {found} of {conflicts} conflicts")

    def compile_and_link() -> None:
        run_all(Command([inputs.CLANG, *flags, "-c", source, "-o", target])
                for source, target in zip(sources, objects))
        expect(Command(["ld64.lld-19", "-dylib", "-arch", "x86_64", "-platform_version", "macos",
                        "11", "11", "-undefined", "dynamic_lookup", "--check-category-conflicts",
                        "-o", run.folder / "project.dylib", *objects]), "conflicting definitions")

    [mine] = medians(min(run.rounds, 3),
                     lambda: expect(ours("check", folder, "--", *flags), "[category-collision]"))
    race_heading(f"`check` on {len(sources)} sources that import GNUstep's Foundation")
    race_row("Compiling, then `ld64.lld --check-category-conflicts`", seconds(compile_and_link),
             mine, 5)


def commands(run: Run) -> None:
    samples = ROOT / "samples"
    given = {"Small .cpp": samples / "Person.cpp", "Small .m": samples / "Person.m",
             "Large .cpp": run.large, "Large .m": run.generated.source}

    def library_call(path: Path) -> float:
        output = Command([HELPERS / "library-call", str(run.rounds), path]).output()
        return statistics.median(map(float, output.split()))

    heading(f"Every command (large: {describe(run.large)})", "", *given)
    for name in COMMANDS:
        times = medians(run.rounds, *(ours(name, path).run for path in given.values()))
        row(name, *map(duration, times))
    row("`rs_scan()` in a running process", *map(duration, map(library_call, given.values())))
    row("lsp, from an edit to the outline",
        *(duration(edit_time(run, path)) for path in given.values()))

    sources = (samples / "Person.m", run.generated.source)
    for name, rivals in (("rewrite", [ours("rewrite", path) for path in sources]),
                         ("`clang -rewrite-objc`", [inputs.rewrite_command(path, "-")
                                                    for path in sources])):
        small, large = medians(min(run.rounds, 3), *(rival.run for rival in rivals))
        row(name, "", duration(small), "", duration(large))
    print(f"\n`doctor` takes {duration(medians(min(run.rounds, 3), ours('doctor').run)[0])}.")


def scaling(run: Run) -> None:
    def by_size(path: Path, tenths: int) -> inputs.Twins:
        return inputs.sdk_sized(path, tenths * 100_000, classes=tenths)

    axes: dict[str, tuple[Callable[[Path, int], inputs.Twins], int]] = {
        "File size, in 100 KB": (by_size, 30), "Files": (inputs.many_files, 100),
        "Categories on a class": (inputs.many_categories, 300),
        "Methods in a table": (inputs.many_methods, 1000)}

    def growth(command: str, small: Path, large: Path) -> tuple[float, ...]:
        """Of the time and of the memory, as far as they apply."""
        if command == "lsp":
            return (edit_time(run, large) / edit_time(run, small),) if small.is_file() else ()
        if command == "rewrite" and small.suffix != ".m":
            return ()
        first, second = ours(command, small), ours(command, large)
        before, after = medians(min(run.rounds, 3), first.run, second.run)
        return after / before, second.peak_megabytes() / first.peak_megabytes()

    columns = (*COMMANDS, "lsp", "rewrite")
    heading("Ten times the input: times the time / times the memory (target: 12)", "", "Input",
            *columns, "")
    for number, (axis, (make, base)) in enumerate(axes.items()):
        count = run.scaled(base)
        small, large = (make(run.folder / f"axis{number}x{n}", n) for n in (count, 10 * count))
        for form, pair in ((".cpp", (small.rewritten, large.rewritten)),
                           (".m", (small.source, large.source))):
            cells = [growth(command, *pair) for command in columns]
            row(f"{axis}: {count} to {10 * count}", form,
                *(" / ".join(f"{ratio:.1f}" for ratio in cell) for cell in cells),
                verdict(all(ratio <= 12 for cell in cells for ratio in cell)))


def server(run: Run) -> None:
    race_heading(f"From an edit to a fresh outline ({describe(run.large)})")
    race_row("clangd", edit_time(run, run.large, ["clangd"]), edit_time(run, run.large), 25)

    count = run.scaled(100)
    small, large = (workspace_costs([str(PROGRAM), "lsp"],
                                    inputs.many_files(run.folder / f"workspace{n}", n).source,
                                    run.rounds) for n in (count, 10 * count))
    heading("The server on a folder of sources", "", f"{count} files", f"{10 * count} files",
            "Times", "Target", "")
    for name in small:
        ratio = large[name] / small[name]
        row(name, duration(small[name]), duration(large[name]), f"{ratio:.1f}", "12",
            verdict(ratio <= 12))


SECTIONS = {"file": one_file, "memory": memory, "batch": batch, "check": check,
            "commands": commands, "scaling": scaling, "server": server}
