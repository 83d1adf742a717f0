"""Timing whole processes, and printing the results as Markdown tables."""
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CORES = 2
Argument = str | Path


@dataclass(frozen=True)
class Command:
    arguments: Sequence[Argument]
    statuses: Sequence[int] = (0,)

    def run(self) -> None:
        """A run that failed may have been quick, so it must not count."""
        status = subprocess.call(self.arguments, stdout=subprocess.DEVNULL,
                                 stderr=subprocess.DEVNULL)
        if status not in self.statuses:
            self.output()
            self.fail(status)

    def output(self) -> str:
        """Standard output, then standard error."""
        done = subprocess.run(self.arguments, capture_output=True, text=True, errors="replace")
        if done.returncode not in self.statuses:
            sys.stderr.write(done.stderr[:2000])
            self.fail(done.returncode)
        return done.stdout + done.stderr

    def fail(self, status: int) -> None:
        sys.exit(f"bench: exit status {status} from {' '.join(map(str, self.arguments[:6]))}")

    def peak_megabytes(self) -> float:
        """Of the largest process. GNU time starts it: a child of ours would inherit our peak."""
        with tempfile.NamedTemporaryFile("r") as report:
            Command(["time", "-f", "%M", "-o", report.name, *self.arguments], self.statuses).run()
            return int(report.read().split()[-1]) / 1024


def run_all(commands: Iterable[Command]) -> None:
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(Command.run, commands))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(rounds: int, *rivals: Callable[[], object]) -> list[float]:
    """The rivals take turns, so that a change in the machine's load falls on all of them."""
    times = [[seconds(work) for work in rivals] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times)]


def duration(value: float) -> str:
    return f"{value * 1000:.1f} ms" if value < 1 else f"{value:.2f} s"


def verdict(met: bool) -> str:
    return "met" if met else "missed"


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def race_heading(title: str) -> None:
    heading(title, "Peer", "Its time", "Ours", "Ratio", "Target", "")


def race_row(peer: str, theirs: float, ours: float, target: float) -> None:
    row(peer, duration(theirs), duration(ours), f"{theirs / ours:.1f} times faster",
        f"{target:g}", verdict(theirs / ours >= target))
