from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

import click

from tiebreak.cli.actions import (
    Spot,
    no_conflict_at,
    one_conflict_at,
    read_spot,
    reporting_failure,
    save,
)
from tiebreak.cli.targets import open_workspace, since_option
from tiebreak.cli.terminal import BadUsage, inert, say
from tiebreak.engine.registry import views
from tiebreak.features.decisions.flows import escalate as action
from tiebreak.features.tiebreaker.flows.lookup import target_of
from tiebreak.findings import Location
from tiebreak.outcome import ActionError, Outcome
from tiebreak.workspace.root import shown
from tiebreak.workspace.workspace import Workspace


@click.command()
@click.argument("where", metavar="[FILE:LINE]", required=False)
@click.option(
    "--summary",
    metavar="TEXT",
    help="Say what the conflict is. With this, no rule need have found it.",
)
@since_option
def escalate(where: str | None, summary: str | None, since: str | None) -> None:
    """Hand a conflict to a person, as a CON-NNN record.

    Prints the record's path, and a summary on stderr. Where a line has several conflicts, name
    one as FILE:LINE:COLUMN. With --summary, FILE alone says which plan the record belongs to.
    """
    summary = (summary or "").strip()
    spot = read_spot(where) if where else Spot(Path())
    if spot.line is None and not summary:
        example = f"{inert(where or 'plan.md')}:12"
        raise BadUsage(f"Name the conflict's line, as in {example}, or describe it with --summary.")
    workspace = open_workspace(spot.path, since)
    with reporting_failure():
        run = _action(workspace, spot, where or "", summary)
        outcome = run()
        say(inert(f"{outcome.details}\n{outcome.message}".lstrip()), err=True)
        if outcome.show:
            say(inert(shown(workspace.root, outcome.show.path)))
        if outcome.edits:
            # Another run may have changed the plan since the lock was let go.
            outcome = save(workspace, run)
        if outcome.warnings:
            raise ActionError(" ".join(outcome.warnings))


def _action(workspace: Workspace, spot: Spot, where: str, summary: str) -> Callable[[], Outcome]:
    for view in views(lambda each: each.escalation) if spot.line else ():
        if own := view.escalation(workspace, workspace.relative(spot.path), spot.line, summary):
            return cast(Callable[[], Outcome], own)
    if spot.line is not None and (named := one_conflict_at(workspace, spot, where)):
        target = target_of(named.conflict, named.at.path)
        return partial(action.escalate, workspace, target, summary)
    if not summary:
        raise no_conflict_at(where)
    at = _place(workspace, spot) if where else None
    return partial(action.escalate_in_words, workspace, summary, at)


def _place(workspace: Workspace, spot: Spot) -> Location:
    path = workspace.relative(spot.path)
    layouts = workspace.layouts_under(path)
    if spot.path.is_dir():
        if len(layouts) != 1:
            raise BadUsage(inert(f"{spot.path} holds {len(layouts)} dossiers. Name a file."))
        path = layouts[0].own[0]
    document = workspace.document(path)
    if spot.line is None or document is None:
        return Location(path, 1, 1, 1, 1)
    if not 1 <= spot.line <= len(document.source.lines):
        raise BadUsage(inert(f"{spot.path} has no line {spot.line}."))
    said = " ".join(statement.written for statement in document.statements_at(spot.line))
    end = len(document.source.lines[spot.line - 1]) + 1
    return Location(path, spot.line, end, spot.line, end, said)
