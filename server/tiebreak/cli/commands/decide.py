import posixpath
from pathlib import Path

import click

from tiebreak.actions import decide as action
from tiebreak.actions.outcome import ActionError
from tiebreak.actions.stating import stating_edits
from tiebreak.cli.acting import reporting_failure
from tiebreak.cli.targets import open_workspace
from tiebreak.cli.terminal import BadUsage, inert, say
from tiebreak.findings import Finding
from tiebreak.formats.record import Record, number_of, record_id
from tiebreak.workspace import writing
from tiebreak.workspace.records import record_at, record_names, record_path, records_of
from tiebreak.workspace.root import absolute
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
    be named by its path.
    """
    file = Path(name)
    workspace = open_workspace(file if file.is_file() else Path())
    with reporting_failure():
        record = _named(workspace, name)
        choices = action.choices_for(record)
        if (choice.lower() or record.choice) not in choices:
            raise BadUsage(f"--for must be one of {', '.join(choices)}.")
        if not (why.strip() or record.filled("rationale") or record.is_decided):
            raise BadUsage("Give the reason with --why.")
        ruling = action.Ruling(choice, why, by, _inside(workspace, into) if into else "")
        outcome, _ = action.decide(workspace, record.path, ruling)
        if outcome.edits:
            # Another run may have changed the plan since the lock was let go.
            with writing.locked(workspace.root):
                edits = stating_edits(workspace, _named(workspace, name), ruling.into)
                writing.save_edits(workspace.root, edits)
        say(inert(outcome.message))
        for warning in outcome.warnings:
            say(inert(warning), err=True)


def _named(workspace: Workspace, name: str) -> Record:
    if Path(name).is_file() and (record := record_at(workspace, workspace.relative(Path(name)))):
        return record
    number = number_of(name)
    if number is None:
        raise BadUsage(inert(f"{name} is not a record's id, such as CON-001, or its path."))
    found = [record for record in records_of(workspace) if record.number == number]
    if not found:
        unread = (each for each in record_names(workspace) if number_of(each) == number)
        for path in (record_path(workspace, each) for each in unread):
            if isinstance(content := workspace.files.content(path), Finding):
                raise ActionError(f"{path}: {content.message}.")
        raise ActionError(f"There is no {record_id(number)} in {workspace.settings.records}.")
    if len(found) > 1:
        names = " and ".join(posixpath.basename(record.path) for record in found)
        raise ActionError(f"{names} have the same number. Name one by its path.")
    return found[0]


def _inside(workspace: Workspace, file: Path) -> str:
    path = workspace.relative(file) if absolute(file).is_relative_to(workspace.root) else ""
    if not (path and workspace.layouts_of(path)):
        raise BadUsage(inert(f"--into must be a plan inside {workspace.root}."))
    return path
