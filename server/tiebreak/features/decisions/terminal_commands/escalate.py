"""`tiebreak escalate`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

from tiebreak.engine.registry import views
from tiebreak.features.decisions.flows import escalation as action
from tiebreak.features.decisions.flows.lookup import target_of
from tiebreak.findings import Location
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.places import Place, no_conflict_at, one_conflict_at, read_place
from tiebreak.session.terminal import SINCE, Argument, Misuse, Option, Takes, Terminal
from tiebreak.workspace.root import shown
from tiebreak.workspace.workspace import Workspace

PARAMETERS = (
    Argument("where", "[FILE:LINE]", Takes.TEXT, is_required=False),
    Option(
        "summary",
        "--summary",
        "Say what the conflict is. With this, no rule need have found it.",
        placeholder="TEXT",
    ),
    SINCE,
)


def run(terminal: Terminal, where: str | None, summary: str | None, since: str | None) -> None:
    """Hand a conflict to a person, as a CON-NNN record.

    Prints the record's path, and a summary on stderr. Where a line has several conflicts, name
    one as FILE:LINE:COLUMN. With --summary, FILE alone says which plan the record belongs to.
    """
    summary = (summary or "").strip()
    place = read_place(where) if where else Place(Path())
    if place.line is None and not summary:
        example = f"{where or 'plan.md'}:12"
        raise Misuse(f"Name the conflict's line, as in {example}, or describe it with --summary.")
    workspace = terminal.open(place.path, since)
    attempt = _action(workspace, place, where or "", summary)
    outcome = attempt()
    terminal.print(f"{outcome.details}\n{outcome.message}".lstrip(), is_aside=True)
    if outcome.show:
        terminal.print(shown(workspace.root, outcome.show.path))
    if outcome.edits:
        # Another run may have changed the plan since the lock was let go.
        outcome = terminal.save(workspace, attempt)
    if outcome.warnings:
        raise ActionError(" ".join(outcome.warnings))


def _action(workspace: Workspace, place: Place, where: str, summary: str) -> Callable[[], Outcome]:
    for view in views(lambda each: each.escalation) if place.line else ():
        if own := view.escalation(workspace, workspace.relative(place.path), place.line, summary):
            return cast(Callable[[], Outcome], own)
    if place.line is not None and (named := one_conflict_at(workspace, place, where)):
        target = target_of(named.conflict, named.at.path)
        return partial(action.escalate, workspace, target, summary)
    if not summary:
        raise no_conflict_at(where)
    at = _location(workspace, place) if where else None
    return partial(action.escalate_in_words, workspace, summary, at)


def _location(workspace: Workspace, place: Place) -> Location:
    path = workspace.relative(place.path)
    layouts = workspace.layouts_about(path)
    if place.path.is_dir():
        if len(layouts) != 1:
            raise Misuse(f"{place.path} holds {len(layouts)} dossiers. Name a file.")
        path = layouts[0].own[0]
    document = workspace.document(path)
    if place.line is None or document is None:
        return Location(path, 1, 1, 1, 1)
    if not 1 <= place.line <= len(document.source.lines):
        raise Misuse(f"{place.path} has no line {place.line}.")
    said = " ".join(statement.written for statement in document.statements_at(place.line))
    end = len(document.source.lines[place.line - 1]) + 1
    return Location(path, place.line, end, place.line, end, said)
