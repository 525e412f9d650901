"""A place that a command line names, and the conflicts there."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from tiebreak.findings import Conflict, Finding, Location, State, once_each
from tiebreak.outcome import ActionError
from tiebreak.session.terminal import Misuse
from tiebreak.text.patterns import regex
from tiebreak.workspace.root import shown
from tiebreak.workspace.workspace import Workspace

_WITH_LINE = regex(r"(.+?):(\d{1,9})(?::(\d{1,9}))?", re.DOTALL)


class Place(Struct, frozen=True):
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


def read_place(text: str) -> Place:
    """`PATH`, `PATH:LINE` or `PATH:LINE:COLUMN`, as `check` prints it."""
    found = None if os.path.lexists(text) else _WITH_LINE.fullmatch(text)
    place = Place(Path(text))
    if found:
        place = Place(Path(found[1]), int(found[2]), int(found[3]) if found[3] else None)
    if not os.path.lexists(place.path):
        raise Misuse(f"There is no {place.path}.")
    if place.line is not None and place.path.is_dir():
        raise Misuse(f"{place.path} is a folder, so it has no line {place.line}.")
    return place


def conflicts_at(workspace: Workspace, place: Place) -> list[Named]:
    path = workspace.relative(place.path)
    if not place.path.is_dir() and isinstance(problem := workspace.files.content(path), Finding):
        raise ActionError(f"{place.path}: {problem.message}.")
    named: dict[object, Named] = {}
    for layout in workspace.layouts_about(path):
        analysis = workspace.analyse(layout)
        for finding in once_each((*analysis.findings, *analysis.settled)):
            if conflict := finding.conflict:
                for at in conflict.locations:
                    if (not path or f"{at.path}/".startswith(f"{path}/")) and place.holds(at):
                        named.setdefault(conflict.locations, Named(finding, conflict, at))
    return list(named.values())


def one_conflict_at(workspace: Workspace, place: Place, where: str) -> Named | None:
    named = conflicts_at(workspace, place)
    # A line may also go against a decision, which is not a conflict to act on.
    named = [each for each in named if each.finding.state is not State.DECIDED] or named
    refuse_shared_words(workspace, [(each.conflict, each.at) for each in named])
    # An edit's doubtful lines stay apart from a rule's finding on the same words and subject.
    alike: dict[object, Named] = {}
    for each in named:
        known = alike.setdefault(key := (each.at, each.conflict.subject), each)
        alike[key] = known if known.finding.severity.reaches(each.finding.severity) else each
    named = [*alike.values()]
    if len(named) > 1 and place.column is None:
        choices = (f"{where}:{each.at.column} ({each.conflict.subject})" for each in named)
        raise Misuse(f"That line has several conflicts. Name {' or '.join(choices)}.")
    return next(iter(named), None)


def refuse_shared_words(workspace: Workspace, named: Sequence[tuple[Conflict, Location]]) -> None:
    """A standing document's words may be a side in several dossiers."""
    if len({conflict.dossier for conflict, _ in named}) > len({at for _, at in named}):
        others = (next(x for x in conflict.locations if x != at) for conflict, at in named)
        places = (f"{shown(workspace.root, at.path)}:{at.line}" for at in others)
        raise Misuse(f"Those words are in several conflicts. Name {' or '.join(places)}.")


def no_conflict_at(where: str) -> ActionError:
    return ActionError(
        f"No conflict was found at {where}. `tiebreak check` lists them. "
        "One that it shows only with --since needs that here too. "
        "A pair of papers is no conflict: its scholar confirms or disputes it."
    )
