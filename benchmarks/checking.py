"""Times a cold `tiebreak check` as a whole process, beside `rumdl check`. Linux only.

    python benchmarks/checking.py [--runs N] [--table] [FOLDER ...]

With no argument it checks generated projects, at a usual size and at ten times that. The two
programs run in turn, so that a busy machine slows both, and neither has a cache.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import projects
from client import PROGRAMS

CHECK = (PROGRAMS["tiebreak"], "check", "--fail-on", "error")
RUMDL = (PROGRAMS["rumdl"], "check", "--no-cache", "--no-config", ".")


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float  # the most that any one of its processes held


def cost(command: Sequence[object], folder: Path) -> Cost:
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as errors:
        variables, started = {"HOME": home, "PATH": os.defpath}, time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=variables, stdout=subprocess.DEVNULL, stderr=errors
        )
        _, status, used = os.wait4(process.pid, 0)
        seconds, process.returncode = (
            time.perf_counter() - started,
            os.waitstatus_to_exitcode(status),
        )
        if process.returncode not in (0, 1):
            errors.seek(0)
            sys.exit(f"{command[0]} failed in {folder}: {errors.read().decode()}")
    return Cost(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6)


def row(name: str, folder: Path, runs: int, options: Sequence[str] = ()) -> str:
    turns = [(cost((*CHECK, *options), folder), cost(RUMDL, folder)) for _ in range(runs)]
    ours, peer = (
        Cost(*map(statistics.median, zip(*costs, strict=True)))
        for costs in zip(*turns, strict=True)
    )
    lines = sum(file.read_bytes().count(b"\n") for file in folder.rglob("*.md"))
    times = f"{ours.seconds:.2f} | {peer.seconds:.3f} | {ours.seconds / peer.seconds:.1f}"
    cpu = f"{ours.cpu:.2f} | {ours.cpu / peer.cpu:.1f}"
    memory = f"{ours.megabytes:,.0f} | {peer.megabytes:,.0f}"
    return f"| {name} | {lines:,} | {times} | {cpu} | {memory} |"


def generated(runs: int) -> Iterator[str]:
    for shape in projects.SHAPES:
        for size in (shape.usual, shape.usual * 10):
            with tempfile.TemporaryDirectory() as folder:
                shape.write(Path(folder), size)
                yield row(shape.name.format(size), Path(folder), runs, shape.options)


def table(runs: int) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        projects.table(Path(folder), 4_700_000)
        yield row("A table of 4.7 MB", Path(folder), runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", type=Path, nargs="*", help="repositories, instead of generated")
    parser.add_argument("--table", action="store_true", help="one huge table, instead")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    if not PROGRAMS["rumdl"].exists():
        parser.error("rumdl is not installed here: pip install -e '.[bench]'")
    rows = (row(each.resolve().name, each, arguments.runs) for each in arguments.folders)
    if not arguments.folders:
        rows = (table if arguments.table else generated)(arguments.runs)
    print("| Project | Lines | Tiebreak, s | rumdl, s | × rumdl | CPU, s | × rumdl ", end="")
    print("| Tiebreak, MB | rumdl, MB |\n" + "|---" * 9 + "|")
    for each in rows:
        print(each, flush=True)


if __name__ == "__main__":
    main()
