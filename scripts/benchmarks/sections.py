"""One function for each table that scripts/bench prints."""
import functools
import os
import shutil
import statistics
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from . import inputs
from .app import App, copy_of, generated_app, generated_sdk, under_umbrella
from .editor import app_costs, edit_to_outline, workspace_costs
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
    project: Path | None
    given_sdk: Path | None

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    @functools.cached_property
    def generated(self) -> inputs.Twins:
        return inputs.sdk_sized(self.folder / "large", self.scaled(3_500_000))

    @functools.cached_property
    def sdk(self) -> Path:
        return self.given_sdk or generated_sdk(self.folder, self.scale)

    @functools.cached_property
    def app(self) -> App:
        if self.project:
            return copy_of(self.project, self.folder / self.project.name, self.sdk)
        return generated_app(self.folder / "app", self.sdk, max(8, self.scaled(600)))

    @property
    def large(self) -> Path:
        return max(self.files, key=size_of) if self.files else self.generated.rewritten


def size_of(path: Path) -> int:
    return path.stat().st_size


def describe(path: Path) -> str:
    return f"{path.name}, {size_of(path) / MEGABYTE:.1f} MB"


def ours(command: str, *arguments: Argument, cached: bool = False) -> Command:
    words = [command] * (command != "model") + ["-o", "-"] * (command in ("report", "rewrite"))
    words += ["--no-cache"] * (command in COMMANDS and not cached)
    return Command([PROGRAM, *words, *arguments], (0, 1) if command == "check" else (0,))


def empty_cache() -> None:
    shutil.rmtree(Path(os.environ["XDG_CACHE_HOME"]) / "rewrite-scan", ignore_errors=True)


def clang_dump(path: Path) -> Command:
    """The rewriter's output is not valid C++, so clang ends with errors."""
    return Command(["clang++-14", "-fsyntax-only", "-Xclang", "-ast-dump=json", "-Xclang",
                    "-ast-dump-filter=OBJC_", path], (0, 1))


def edit_time(run: Run, path: Path,
              server: Sequence[Argument] = (PROGRAM, "lsp", "--no-cache")) -> float:
    return statistics.median(edit_to_outline(list(map(str, server)), path, run.rounds))


def one_file(run: Run) -> None:
    for path in [path for path in run.files if size_of(path) >= 3 * MEGABYTE] or [run.large]:
        scan = ours("model", path)
        scan.run()
        mine, dump, floor = medians(run.rounds, scan.run, clang_dump(path).run, LOAD_ONLY.run)
        race_heading(f"One file ({describe(path)}), whole process")
        row("Only loading libclang", duration(floor), duration(mine),
            f"{mine / floor:.2f} times as long", "1.35", verdict(mine / floor <= 1.35))
        row("clang's filtered JSON dump", duration(dump), duration(mine),
            f"{dump / mine:.1f} times faster", "", "")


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


def check_app(subject: App) -> Command:
    """A real app may have files that cannot be read whole."""
    command = ours("check", subject.folder, "--", "-isysroot", subject.sdk, cached=True)
    return Command(command.arguments, (0, 1, 2))


def cold_time(run: Run, command: Command) -> float:
    def once() -> float:
        empty_cache()
        return seconds(command.run)
    return statistics.median(once() for _ in range(min(run.rounds, 3)))


def append_line(path: Path) -> None:
    with path.open("a") as file:
        file.write("\n")


def check(run: Run) -> None:
    command, sources = check_app(run.app), run.app.sources
    compiler = run.app.compiler_commands(run.folder / "compiler")
    # Of the generated app, a few sources import every module.
    run_all(compiler if run.project else compiler[:40])
    theirs = seconds(lambda: run_all(compiler))
    cold = cold_time(run, command)
    [warm] = medians(run.rounds, command.run)

    def after_edit() -> float:
        append_line(sources[len(sources) // 2])
        return seconds(command.run)

    edited = statistics.median(after_edit() for _ in range(min(run.rounds, 5)))
    race_heading(f"`check` on an app of {len(sources)} sources, with an SDK")
    race_row(f"First run, against `clang -fsyntax-only -fmodules`, warm, {CORES} at a time",
             theirs, cold, 3)
    race_row("Again with nothing changed, against the first run", cold, warm, 30)
    row("Again with one source edited, against the first run", duration(cold), duration(edited),
        f"{cold / edited:.1f} times faster", "", "")


def umbrella(run: Run) -> None:
    count = run.scaled(100)
    small, large = (check_app(under_umbrella(run.folder / f"umbrella{n}", run.sdk, n))
                    for n in (count, 10 * count))
    heading("`check` on sources under one umbrella header", "", f"{count} files",
            f"{10 * count} files", "Times", "Target", "")
    times = [(cold_time(run, command), *medians(min(run.rounds, 3), command.run))
             for command in (small, large)]
    for name, before, after in zip(("First run", "Again"), *times):
        row(name, duration(before), duration(after), f"{after / before:.1f}", "15",
            verdict(after / before <= 15))


def binary(run: Run) -> None:
    classes = run.scaled(20_000)
    image = inputs.large_image(run.folder / "image", classes)
    listing = Command(["llvm-objdump-19", "--macho", "--objc-meta-data", image])
    mine, theirs = medians(min(run.rounds, 5), ours("check", image).run, listing.run)
    race_heading(f"`check` on an image with {classes} classes ({describe(image)})")
    race_row("`llvm-objdump --macho --objc-meta-data`", theirs, mine, 2)
    with (blob := run.folder / "blob").open("wb") as file:
        file.truncate(run.scaled(200) * MEGABYTE)
    padded = inputs.large_image(run.folder / "padded", classes, "-sectcreate", "__DATA", "__blob",
                                blob)
    print(f"\nPeak memory is {ours('check', image).peak_megabytes():.0f} MB, and "
          f"{ours('check', padded).peak_megabytes():.0f} MB with {run.scaled(200)} MB of other "
          "data in the image.")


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
        "File size, in 100 KB": (by_size, 10), "Files": (inputs.many_files, 100),
        "Categories on a class": (inputs.many_categories, 300),
        "Methods in a table": (inputs.many_methods, 1000)}

    def growth(command: str, small: Path, large: Path) -> tuple[float, ...]:
        """Of the time and of the memory, as far as they apply."""
        if command == "lsp":
            return (edit_time(run, large) / edit_time(run, small),) if small.is_file() else ()
        first, second = ours(command, small), ours(command, large)
        before, after = medians(min(run.rounds, 3), first.run, second.run)
        return after / before, second.peak_megabytes() / first.peak_megabytes()

    columns = ("model", "check", "report", "lsp")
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
    small, large = (workspace_costs([str(PROGRAM), "lsp", "--no-cache"],
                                    inputs.many_files(run.folder / f"workspace{n}", n).source,
                                    run.rounds) for n in (count, 10 * count))
    heading("The server on a folder of sources", "", f"{count} files", f"{10 * count} files",
            "Times", "Target", "")
    for name in small:
        ratio = large[name] / small[name]
        row(name, duration(small[name]), duration(large[name]), f"{ratio:.1f}", "12",
            verdict(ratio <= 12))


def app_server(run: Run) -> None:
    command = [str(PROGRAM), "lsp", "--", "-isysroot", str(run.sdk)]
    source = [path for path in run.app.sources if path.with_suffix(".h").is_file()
              and "Pods" not in path.parts][-1]
    empty_cache()
    cold = app_costs(command, run.app.folder, source)
    warm = app_costs(command, run.app.folder, source)
    heading(f"The server on an app of {len(run.app.sources)} sources", "", "Cold",
            "From the cache", "Target", "")
    row("To the open file's first diagnostics", duration(cold.first), duration(warm.first),
        "2 s from the cache", verdict(warm.first < 2))
    row("Until every file is read", duration(cold.whole), duration(warm.whole), "", "")
    row("From saving a header to lenses", duration(cold.lenses), duration(warm.lenses), "", "")
    row("Peak memory of all its processes", f"{cold.megabytes:.0f} MB", f"{warm.megabytes:.0f} MB",
        "200 MB", verdict(max(cold.megabytes, warm.megabytes) <= 200))


SECTIONS = {"check": check, "umbrella": umbrella, "app-server": app_server, "binary": binary,
            "file": one_file, "memory": memory, "batch": batch, "commands": commands,
            "scaling": scaling, "server": server}
