"""Generated projects that grow in one way each. Every one has a plan at `PLAN`."""

import os
import random
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from plans import AREAS, PARTS, THINGS, plan, write

PLAN = "specs/000-own/plan.md"
LINES = 500

_RECORD = """\
# CON-{number:03}: {subject}

<!-- tiebreak: conflict "{subject}" "30 seconds" "5 seconds" in="{dossier}" -->

**Status**: Resolved

## Conflicting Positions

### Position A: 30 seconds

**Advocate**: [{dossier}/plan.md](../../{dossier}/plan.md)

**Position**: {subject}: 30 seconds

### Position B: 5 seconds

**Advocate**: [{dossier}/plan.md](../../{dossier}/plan.md)

**Position**: {subject}: 5 seconds

## Resolution

**Decision**: Accept Position A (30 seconds)
**Rationale**: Phones are slow
**Decided By**: the owner
"""


def _put(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")


def one_plan(folder: Path, lines: int) -> None:
    write(folder / PLAN, lines, 0)


def one_dossier(folder: Path, files: int) -> None:
    for number in range(files):
        write((folder / PLAN).with_stem(f"research{number}" if number else "plan"), LINES, number)


def dossiers(folder: Path, count: int) -> None:
    for number in range(count):
        write(folder / f"specs/{number:03}-own/plan.md", LINES, number)


def adrs(folder: Path, count: int) -> None:
    one_plan(folder, LINES)
    for number in range(1, count + 1):
        body = "\n".join(plan(50, "spec", number)[4:]).replace("FR-", "Rule ")
        title = f"# Decision {number}\n\nStatus: Accepted\n\n## Decision\n\n"
        _put(folder / f"docs/adr/{number:04}-decision.md", title + body)


def records(folder: Path, count: int) -> None:
    """Each is decided, and followed. One in five is the plan's, and the rest are others'."""
    one_plan(folder, LINES)
    for number in range(1, count + 1):
        dossier = f"specs/{number % 5:03}-own"
        area, part = divmod(number, len(PARTS))
        subject = f"{AREAS[area % len(AREAS)].capitalize()} {PARTS[part]} grace period"
        text = _RECORD.format(number=number, subject=subject, dossier=dossier)
        _put(folder / (path := f".pic/conflicts/CON-{number:03}.md"), text)
        link = f"([CON-{number:03}](../../{path}))"
        (folder / dossier).mkdir(exist_ok=True)
        with (folder / dossier / "plan.md").open("a", encoding="utf-8") as file:
            file.write(f"\n### {subject}\n\n- **{subject}**: 30 seconds {link}\n")


def commits(folder: Path, count: int) -> None:
    """A branch on which each commit rewords one line of the plan."""
    lines, chance, stream = plan(LINES), random.Random(0), []
    sentences = [index for index, line in enumerate(lines) if line.endswith(".")]
    for number in range(count + 1):
        lines[chance.choice(sentences)] += f" Keep the {chance.choice(THINGS)}."
        text = "\n".join(lines)
        stream += [
            f"commit refs/heads/{'work' if number else 'main'}",
            f"committer A <a@example.com> {number} +0000\ndata 0",
            *(["from refs/heads/main"] if number == 1 else []),
            f"M 644 inline {PLAN}\ndata {len(text.encode())}\n{text}",
        ]
    for command in (["init", "--initial-branch=work"], ["fast-import"], ["reset", "--hard"]):
        subprocess.run(
            ["git", *command, "--quiet"],
            cwd=folder,
            env={"HOME": str(folder), "PATH": os.defpath},
            input="\n".join([*stream, ""]).encode(),
            check=True,
        )


def table(folder: Path, size: int) -> None:
    """Every row has a name of its own, two amounts and a path."""
    chance = random.Random(0)
    rows = ["# Plan\n\n## Limits\n\n| Name | Timeout | Notes | File |\n|---|---|---|---|\n"]
    while (size := size - len(rows[-1])) > 0:
        area, part, number = chance.choice(AREAS), chance.choice(PARTS), len(rows)
        amounts = f"{chance.randint(1, 900)} ms | Retries {chance.randint(2, 9)} times, then fails"
        rows.append(f"| {area} {part} {number} | {amounts} | `src/{part}_{number}.py` |\n")
    _put(folder / PLAN, "".join(rows))


class Shape(NamedTuple):
    name: str
    write: Callable[[Path, int], None]
    usual: int
    options: tuple[str, ...] = ()  # of `check`


HISTORIES = (
    Shape("A plan and {} ADRs", adrs, 20),
    Shape("Five plans and {} records", records, 20),
    Shape("A plan, {} commits into a branch", commits, 30, ("--since", "main")),
)
SHAPES = (
    Shape("One plan of {:,} lines", one_plan, 100),
    Shape("One plan of {:,} lines", one_plan, 5000),
    Shape("One dossier of {} files", one_dossier, 10),
    Shape("{} dossiers", dossiers, 20),
    *HISTORIES,
)
