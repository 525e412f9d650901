"""`tiebreak decide`."""

import shlex
from pathlib import Path

from tiebreak.features.decisions.flows import decision as action
from tiebreak.features.decisions.flows.alignment import unfollowed_in
from tiebreak.features.decisions.flows.lookup import find_record
from tiebreak.features.decisions.flows.plan_lines import dossier_of, plan_edits
from tiebreak.features.decisions.parser.record import Record, number_of, record_id
from tiebreak.features.decisions.store import folder_of, record_at
from tiebreak.findings import Finding
from tiebreak.outcome import ActionError
from tiebreak.session.terminal import Argument, Misuse, Option, Takes, Terminal
from tiebreak.text.phrases import counted, listed
from tiebreak.workspace import writer
from tiebreak.workspace.root import absolute, shown
from tiebreak.workspace.workspace import Workspace

PARAMETERS = (
    Argument("name", "CON-NNN", Takes.TEXT),
    Option(
        "choice",
        "--for",
        "What wins: a position, or a new value.",
        placeholder="a|b|…|synthesis|other|VALUE",
        default="",
    ),
    Option("why", "--why", "The reason, and any new direction.", placeholder="TEXT", default=""),
    Option(
        "by", "--by", "Who decides.  [default: git's user.name]", placeholder="NAME", default=""
    ),
    Option(
        "into",
        "--into",
        "A file of the dossier that is to get the decision, for a record that names none.",
        Takes.READABLE_FILE,
    ),
)


def run(terminal: Terminal, name: str, choice: str, why: str, by: str, into: Path | None) -> None:
    """Decide a record, and write the decision into its plan.

    What is already ticked or filled in in the record need not be given again. The record can also
    be named by its path, as it must where several projects in this folder have that number.
    """
    file = Path(name)
    roots = [terminal.open(file)] if file.is_file() else [w for w, _ in terminal.projects(Path())]
    workspace, record = _named(roots, name)
    choices = action.choices_for(record)
    if (choice.lower() or record.choice) not in choices and not action.is_a_value(choice, record):
        value = ", or a new value" * action.is_of_values(record)
        raise Misuse(f"--for must be one of {', '.join(choices)}{value}.")
    if not (why.strip() or record.filled("rationale") or record.is_decided):
        raise Misuse("Give the reason with --why.")
    ruling = action.Ruling(choice, why, by, _inside(workspace, into) if into else "")
    outcome, _ = action.decide(workspace, record.path, ruling)
    if outcome.edits:
        # Another run may have changed the plan since the lock was let go.
        with writer.locked(workspace.root):
            edits = plan_edits(workspace, find_record(workspace, record.path), ruling.into)
            writer.save_edits(workspace.root, edits)
    terminal.print(outcome.message)
    for warning in outcome.warnings:
        terminal.print(warning, is_aside=True)
    now = terminal.open(workspace.root)
    for finding in unfollowed_in(dossier_of(now, record), record.id):
        at, count = finding.locations[0], counted(len(finding.locations), "passage")
        place = shlex.quote(f"{shown(now.root, at.path)}:{at.line}")
        terminal.tell(f"The decision is not yet in {count}. Run: tiebreak align {place}")


def _named(roots: list[Workspace], name: str) -> tuple[Workspace, Record]:
    first, file = roots[0], Path(name)
    if file.is_file() and (record := record_at(first, first.relative(file))):
        return first, record
    number = number_of(name)
    if number is None:
        raise Misuse(f"{name} is not a record's id, such as CON-001, or its path.")
    # One that cannot be read counts too, since it may be the one that is meant.
    found = [
        (workspace, path)
        for workspace in roots
        for path in folder_of(workspace).paths
        if number_of(Path(path).name) == number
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
        raise Misuse(f"--into must be a plan inside {workspace.root}.")
    return path
