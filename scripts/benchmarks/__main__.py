"""Times rewrite-scan beside its peers on the same two cores, and prints Markdown tables."""
import argparse
import os
import tempfile
from pathlib import Path

from .measure import CORES
from .sections import SECTIONS, Run, ours


def processor() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    return next((line.split(": ")[1] for line in lines if line.startswith("model name")), "?")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE",
                        help="rewriter output to use in place of the generated files: those of "
                             "3 MB or more one by one, those over 1 MB as the batch, and "
                             "elsewhere the largest")
    parser.add_argument("--only", action="append", choices=SECTIONS, help="may be repeated")
    parser.add_argument("--project", type=Path, metavar="DIR",
                        help="an app to use, by way of a copy, in place of the generated one")
    parser.add_argument("--sdk", type=Path, metavar="DIR",
                        help="an iOS SDK to use in place of the generated one")
    parser.add_argument("--scale", type=float, default=1,
                        help="multiplies the generated sizes and counts; the targets assume 1")
    parser.add_argument("--rounds", type=int, default=11, help="runs for each median (default: 11)")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the generated inputs here")
    given = parser.parse_args()
    if given.scale <= 0 or given.rounds < 1:
        parser.error("--scale and --rounds must be positive")
    for path in given.files:
        if not path.is_file():
            parser.error(f"{path} is not a file")
    for path in (given.project, given.sdk):
        if path and not path.is_dir():
            parser.error(f"{path} is not a folder")
    if given.project and not given.sdk:
        parser.error("--project needs --sdk")

    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    libclang = ours("doctor").output().splitlines()[0]
    print(f"{len(os.sched_getaffinity(0))} cores of {processor()}; {libclang}")
    with tempfile.TemporaryDirectory() as scratch:
        run = Run(Path(given.keep or scratch).resolve(),
                  tuple(path.resolve() for path in given.files), given.scale, given.rounds,
                  given.project and given.project.resolve(), given.sdk and given.sdk.resolve())
        os.environ["XDG_CACHE_HOME"] = str(Path(scratch) / "cache")
        for name in given.only or SECTIONS:
            SECTIONS[name](run)


main()
