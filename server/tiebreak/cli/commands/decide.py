from pathlib import Path

import click

from tiebreak.cli.actions import reporting_failure
from tiebreak.cli.targets import by_workspace, open_workspace
from tiebreak.cli.terminal import BadUsage, inert, say
from tiebreak.documents.kinds import is_markdown
from tiebreak.features.decisions.flows import decide as action
from tiebreak.features.decisions.flows.stating import stating_edits
from tiebreak.features.decisions.parser.record import Record, number_of, record_id
from tiebreak.features.decisions.store import record_at, record_names, record_path
from tiebreak.features.tiebreaker.flows.lookup import find_record
from tiebreak.findings import Finding
from tiebreak.outcome import ActionError
from tiebreak.text.phrases import listed
from tiebreak.workspace import writer
from tiebreak.workspace.root import absolute, shown
from tiebreak.workspace.workspace import Workspace


@click.command()
@click.argument("name", metavar="CON-NNN")
@click.option("--for", "choice", metavar="a|b|…|synthesis|other", default="", help="What wins.")
@click.option("--why", metavar="TEXT", default="", help="The reason, and any new direction.")
@click.option("--by", metavar="NAME", default="", help="Who decides.  [default: git's user.name]")
@click.option(
    "--into",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file of the dossier that is to get the decision, for a record that names none.",
)
def decide(name: str, choice: str, why: str, by: str, into: Path | None) -> None:
    """Decide a record, and write the decision into its plan.

    What is already ticked or filled in in the record need not be given again. The record can also
    be named by its path, as it must where several projects in this folder have that number.
    """
    file = Path(name)
    roots = [open_workspace(file)] if file.is_file() else [w for w, _ in by_workspace([Path()])]
    with reporting_failure():
        workspace, record = _named(roots, name)
        choices = action.choices_for(record)
        if (choice.lower() or record.choice) not in choices:
            raise BadUsage(f"--for must be one of {', '.join(choices)}.")
        if not (why.strip() or record.filled("rationale") or record.is_decided):
            raise BadUsage("Give the reason with --why.")
        ruling = action.Ruling(choice, why, by, _inside(workspace, into) if into else "")
        outcome, _ = action.decide(workspace, record.path, ruling)
        if outcome.edits:
            # Another run may have changed the plan since the lock was let go.
            with writer.locked(workspace.root):
                edits = stating_edits(workspace, _named([workspace], name)[1], ruling.into)
                writer.save_edits(workspace.root, edits)
        say(inert(outcome.message))
        for warning in outcome.warnings:
            say(inert(warning), err=True)


def _named(roots: list[Workspace], name: str) -> tuple[Workspace, Record]:
    first, file = roots[0], Path(name)
    if file.is_file() and (record := record_at(first, first.relative(file))):
        return first, record
    number = number_of(name)
    if number is None:
        raise BadUsage(inert(f"{name} is not a record's id, such as CON-001, or its path."))
    # One that cannot be read counts too, since it may be the one that is meant.
    found = [
        (workspace, record_path(workspace, each))
        for workspace in roots
        for each in record_names(workspace)
        if number_of(each) == number and is_markdown(each)
    ]
    if len(found) > 1:
        paths = listed(shown(workspace.root, path) for workspace, path in found)
        raise ActionError(f"{paths} have the same number. Name one by its path.")
    for workspace, path in found:
        if isinstance(content := workspace.files.content(path), Finding):
            raise ActionError(f"{shown(workspace.root, path)}: {content.message}.")
        return workspace, find_record(workspace, path)
    below = ", or in any project below this folder" if roots[1:] else ""
    raise ActionError(f"There is no {record_id(number)} in {first.settings.records}{below}.")


def _inside(workspace: Workspace, file: Path) -> str:
    path = workspace.relative(file) if absolute(file).is_relative_to(workspace.root) else ""
    if not (path and workspace.layouts_of(path)):
        raise BadUsage(inert(f"--into must be a plan inside {workspace.root}."))
    return path
