"""Times a keystroke until the diagnostics that reflect it arrive, beside rumdl and marksman.

    python benchmarks/keystroke.py [--edits N] [--against PROGRAM] [--plan FILE ... | --histories]

The servers run over stdio with their default settings. Tiebreak and rumdl take each edit in turn,
so that a busy machine slows both. So does another release of Tiebreak, if its program is given.
marksman answers only an edit that changes its diagnostics, so it gets broken links, and a run of
its own. A plan is copied into an empty folder, unless `--root` names its repository.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from client import PROGRAMS, Client, appended, keystrokes
from plans import STYLES, inventory, plan
from projects import HISTORIES, PLAN

SERVERS = {"tiebreak": "Tiebreak", "other": "The other", "rumdl": "rumdl", "marksman": "marksman"}
WARM_UP = 10
SETTLING = 2  # seconds, in which Tiebreak reads the commits of the branch
BURST = 5
BURSTS = 40


class Typed(NamedTuple):
    """Milliseconds."""

    waits: dict[str, list[float]]  # by server, for each keystroke
    cpu: dict[str, float]  # by server, for the median one. A busy machine changes it less
    answer: float  # Tiebreak's, to a request in a burst


def typing(root: Path, file: Path, edits: int) -> Typed:
    lines = file.read_text("utf-8").split("\n")
    with ExitStack() as stack:
        names = [name for name in ("tiebreak", "rumdl", "other") if name in PROGRAMS]
        clients = {name: stack.enter_context(Client(name, root)) for name in names}
        for client in clients.values():
            client.open(file)
            client.wait_for_diagnostics(file)
        time.sleep(SETTLING if (root / ".git").exists() else 0)
        changes, times = keystrokes(lines), {name: list[float]() for name in names}
        clocks = {name: list[float]() for name in names}
        for change in islice(changes, WARM_UP + edits):
            for name, client in clients.items():
                clocks[name].append(client.cpu)
                client.change(file, lines, change)
                times[name].append(client.wait_for_diagnostics(file))
        answer = statistics.median(in_bursts(clients["tiebreak"], file, lines, changes))
    cpu = {
        name: statistics.median(after - before for before, after in pairwise(read[WARM_UP:]))
        for name, read in clocks.items()
    }
    return Typed({name: taken[WARM_UP:] for name, taken in times.items()}, cpu, answer)


def in_bursts(client: Client, file: Path, lines: list[str], changes: Iterator) -> Iterator[float]:
    """A hover or code actions, asked for straight after edits that have had no answer yet."""
    for burst in range(BURSTS):
        for change in islice(changes, BURST):
            client.change(file, lines, change)
        here = {"textDocument": {"uri": file.as_uri()}}
        if burst % 2:
            client.ask("textDocument/hover", {**here, "position": change["range"]["start"]})
        else:
            here |= {"range": change["range"], "context": {"diagnostics": []}}
            client.ask("textDocument/codeAction", here)
        yield client.elapsed


def marksman(file: Path) -> float:
    lines = file.read_text("utf-8").split("\n")
    (file.parent / ".marksman.toml").touch()
    with Client("marksman", file.parent) as client:
        client.open(file)
        taken = []
        for number in range(15):
            client.change(file, lines, appended(lines, 0, f" [[missing {number}]]"))
            taken.append(client.wait_for_diagnostics(file))
    return statistics.median(taken[5:])


def row(name: str, root: Path, file: Path, edits: int, *, is_ours: bool = True) -> str:
    """marksman needs a file in the folder, so it runs only in one that is ours."""
    times, cpu, answer = typing(root, file, edits)
    medians = {name: statistics.median(taken) for name, taken in times.items()}
    if is_ours and PROGRAMS["marksman"].exists():
        medians["marksman"] = marksman(file)
    ours, slow = medians["tiebreak"], statistics.quantiles(times["tiebreak"], n=20)[-1]
    servers = (f"{medians[each]:.1f}" if each in medians else "–" for each in SERVERS)
    ratios = (f"{ratio:.2f}" for ratio in (ours / medians["rumdl"], slow / ours, answer / ours))
    used = (f"{cpu[each]:.1f}" if each in cpu else "–" for each in [*SERVERS][:-1])
    used = (*used, f"{cpu['tiebreak'] / cpu['rumdl']:.2f}")
    length = len(file.read_bytes().splitlines())
    return f"| {' | '.join((name, f'{length:,}', *servers, *ratios, *used))} |"


def alone(name: str, text: str, edits: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder).resolve() / "plan.md"
        file.write_text(text, encoding="utf-8")
        return row(name, file.parent, file, edits)


def histories(edits: int) -> Iterator[str]:
    for shape in HISTORIES:
        for size in (shape.usual, shape.usual * 10):
            with tempfile.TemporaryDirectory() as folder:
                shape.write(root := Path(folder).resolve(), size)
                yield row(shape.name.format(size), root, root / PLAN, edits)


def generated() -> Iterator[tuple[str, list[str]]]:
    yield from ((style, plan(n, style)[:n]) for n in (5000, 500) for style in STYLES)
    report = inventory()
    yield "inventory", report
    yield "inventory, in one section with its prose", inventory(has_heading=False)
    yield "tasks", plan(len(report))[: len(report)]


def rows(arguments: argparse.Namespace) -> Iterator[str]:
    root, edits = arguments.root, arguments.edits
    for file in arguments.plan:
        if root:
            yield row(file.stem, root.resolve(), file.resolve(), edits, is_ours=False)
        else:
            yield alone(file.stem, file.read_text("utf-8"), edits)
    if arguments.histories:
        yield from histories(edits)
    elif not arguments.plan:
        yield from (alone(name, "\n".join(lines), edits) for name, lines in generated())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--edits", type=int, default=300)
    parser.add_argument("--plan", type=Path, nargs="+", default=[], help="instead of generated")
    parser.add_argument("--root", type=Path, help="the plans' repository, which is not changed")
    parser.add_argument("--histories", action="store_true", help="among ADRs, records and commits")
    parser.add_argument("--against", type=Path, help="the program of another Tiebreak")
    arguments = parser.parse_args()
    if not PROGRAMS["rumdl"].exists():
        parser.error("rumdl is not installed here: pip install -e '.[bench]'")
    if arguments.against:
        PROGRAMS["other"] = arguments.against.absolute()
    print(f"| Plan | Lines | {' | '.join(f'{each}, ms' for each in SERVERS.values())} ", end="")
    print("| × rumdl | 95th percentile, × median | Request in a burst, × median ", end="")
    print("| CPU: Tiebreak, ms | The other, ms | rumdl, ms | × rumdl |\n" + "|---" * 13 + "|")
    for each in rows(arguments):
        print(each, flush=True)


if __name__ == "__main__":
    main()
