"""What the commands that act on a conflict share: naming one, and saving the outcome."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from msgspec import Struct

from tiebreak.cli.terminal import BadUsage, inert, say
from tiebreak.findings import Conflict, Finding, Location, State
from tiebreak.outcome import ActionError, BadSettings, Outcome
from tiebreak.text.escaping import one_line
from tiebreak.text.patterns import regex
from tiebreak.workspace import writer
from tiebreak.workspace.workspace import Workspace

_WITH_LINE = regex(r"(.+?):(\d{1,9})(?::(\d{1,9}))?", re.DOTALL)


class Spot(Struct, frozen=True):
    path: Path
    line: int | None = None
    column: int | None = None

    def holds(self, at: Location) -> bool:
        if self.line is None or self.column is None:
            return self.line is None or at.line <= self.line <= at.end_line
        return at.contains(self.line, self.column)


class Named(Struct, frozen=True):
    finding: Finding
    conflict: Conflict
    at: Location  # the side that was named


def read_spot(text: str) -> Spot:
    """`PATH`, `PATH:LINE` or `PATH:LINE:COLUMN`, as `check` prints it."""
    found = None if os.path.lexists(text) else _WITH_LINE.fullmatch(text)
    spot = Spot(Path(text))
    if found:
        spot = Spot(Path(found[1]), int(found[2]), int(found[3]) if found[3] else None)
    if not os.path.lexists(spot.path):
        raise BadUsage(f"There is no {inert(str(spot.path))}.")
    if spot.line is not None and spot.path.is_dir():
        raise BadUsage(f"{inert(str(spot.path))} is a folder, so it has no line {spot.line}.")
    return spot


def conflicts_at(workspace: Workspace, spot: Spot) -> list[Named]:
    path = workspace.relative(spot.path)
    if not spot.path.is_dir() and isinstance(problem := workspace.files.content(path), Finding):
        raise ActionError(f"{spot.path}: {problem.message}.")
    named: dict[object, Named] = {}
    for layout in workspace.layouts_under(path):
        analysis = workspace.analyse(layout)
        for finding in (*analysis.findings, *analysis.settled):
            if conflict := finding.conflict:
                for at in conflict.locations:
                    if (not path or f"{at.path}/".startswith(f"{path}/")) and spot.holds(at):
                        named.setdefault(conflict.locations, Named(finding, conflict, at))
    return list(named.values())


def one_conflict_at(workspace: Workspace, spot: Spot, where: str) -> Named | None:
    named = conflicts_at(workspace, spot)
    # A line may also go against a decision, which is not a conflict to act on.
    named = [each for each in named if each.finding.state is not State.DECIDED] or named
    if len(named) > 1 and spot.column is None:
        choices = (f"{where}:{each.at.column} ({each.conflict.subject})" for each in named)
        raise BadUsage(inert(f"That line has several conflicts. Name {' or '.join(choices)}."))
    return next(iter(named), None)


def no_conflict_at(where: str) -> ActionError:
    return ActionError(
        f"No conflict was found at {where}. `tiebreak check` lists them. "
        "One that it shows only with --since needs that here too. "
        "A pair of papers is no conflict: its scholar confirms or disputes it."
    )


def save(workspace: Workspace, action: Callable[[], Outcome]) -> Outcome:
    """Computes the edits and saves them under one lock, so that no other run's edit is lost."""
    with writer.locked(workspace.root):
        outcome = action()
        writer.save_edits(workspace.root, outcome.edits)
    return outcome


def tell(*lines: str) -> None:
    """Progress and remarks, which stay out of what a script reads."""
    for line in lines:
        say(one_line(line), err=True)


@contextmanager
def reporting_failure() -> Iterator[None]:
    try:
        yield
    except BadSettings as error:
        raise BadUsage(inert(str(error))) from error
    except (ActionError, writer.WriteError) as error:
        if isinstance(error, ActionError) and error.details:
            say(inert(error.details), err=True)
        raise click.ClickException(inert(str(error))) from error
