"""Compares the CPU time of each hook with that of a cold `check`, on 30 files of 10,000 lines."""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from client import PROGRAMS
from plans import write

RUNS = 3
LINE = "\n- **Courier upload timeout**: {} seconds\n"


def timed(home: Path, *arguments: str, event: object = None) -> tuple[float, str]:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    started = used()
    ran = subprocess.run(
        [PROGRAMS["tiebreak"], *arguments],
        input=json.dumps(event),
        cwd=home / "project",
        env={"HOME": str(home)},
        capture_output=True,
        text=True,
    )
    if ran.stderr:
        sys.exit(ran.stderr)
    return used() - started, ran.stdout


def one_turn(home: Path) -> Iterator[tuple[str, float]]:
    folder = home / "project/specs/001-all"
    files = [
        write(folder / f"{'research' if n else 'plan'}{n or ''}.md", 310, n) for n in range(30)
    ]
    for file in files[0], files[-1]:
        file.write_text(f"{file.read_text()}\n## Couriers\n{LINE.format(5)}")

    def hook(name: str, *, speaks: bool = False, **fields: object) -> float:
        seconds, said = timed(home, "hook", event={"hook_event_name": name, **fields})
        if speaks != ("Courier upload timeout" in said):
            sys.exit(f"{name} gave a wrong answer: {said}")
        return seconds

    def edit(file: Path, old: str, new: str, *, speaks: bool = False) -> float:
        file.write_text(file.read_text().replace(old, new))
        given = {"file_path": str(file), "old_string": old, "new_string": new}
        return hook("PostToolUse", speaks=speaks, tool_name="Edit", tool_input=given)

    yield "A cold `check`", timed(home, "check")[0]
    yield "A prompt", hook("UserPromptSubmit")
    yield "An edit to code", hook("PostToolUse", tool_name="Edit", tool_input={"file_path": "a.py"})
    yield "A stop, with no plan changed", hook("Stop")
    yield "A harmless edit", edit(files[0], "## Couriers\n", "## Couriers\n\nThey scan parcels.\n")
    yield "An edit that conflicts", edit(files[0], LINE.format(5), LINE.format(30), speaks=True)
    yield "A stop after those edits", hook("Stop", speaks=True)


def main() -> None:
    turns = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as home:
            turns.append(dict(one_turn(Path(home))))
    medians = {name: statistics.median(turn[name] for turn in turns) for name in turns[0]}
    print("| Event | CPU time, s | Ratio to `check` |\n|---|---|---|")
    for name, seconds in medians.items():
        print(f"| {name} | {seconds:.2f} | {seconds / medians['A cold `check`']:.2f} |")


if __name__ == "__main__":
    main()
