"""`tiebreak dismiss`."""

from tiebreak.features.decisions.flows import dismissal as action
from tiebreak.features.decisions.flows.lookup import analyses_of, target_of, target_of_finding
from tiebreak.features.decisions.states.dismissals import INSTEAD
from tiebreak.findings import Finding, Location, State, by_place
from tiebreak.outcome import ActionError
from tiebreak.session.places import Place, read_place, refuse_shared_words
from tiebreak.session.terminal import SINCE, Argument, Misuse, Option, Takes, Terminal
from tiebreak.workspace.workspace import Workspace

PARAMETERS = (
    Argument("where", "FILE:LINE", Takes.TEXT),
    Option("why", "--why", "Why the text is right as it is.", placeholder="TEXT", is_required=True),
    SINCE,
)


def run(terminal: Terminal, where: str, why: str, since: str | None) -> None:
    """Say that a finding is no fault.

    This leaves a marker beside the line, which does not render. It covers a conflict on all its
    sides, until one of the disputed values changes. On a line that an edit left behind, it covers
    that line alone. Name the edited line to cover them all.
    """
    place = read_place(where)
    if place.line is None:
        raise Misuse(f"Name the finding's line too, as in {where}:12.")
    if not why.strip():
        raise Misuse("--why must give a reason.")
    workspace = terminal.open(place.path, since)
    finding, at = _one_finding_at(workspace, place, where)
    conflict = finding.conflict if finding.state is not State.DECIDED else None
    target = target_of(conflict, at.path) if conflict else target_of_finding(finding, at)
    outcome = terminal.save(workspace, lambda: action.dismiss(workspace, target, why, at.line))
    terminal.print(outcome.message)


def _one_finding_at(workspace: Workspace, place: Place, where: str) -> tuple[Finding, Location]:
    """What is still shown comes first, and of that an open conflict."""
    path = workspace.relative(place.path)
    if isinstance(problem := workspace.files.content(path), Finding):
        raise ActionError(f"{place.path}: {problem.message}.")
    found = {
        by_place(finding): (finding, at)
        for analysis in analyses_of(workspace, path)
        for finding in analysis.findings
        for at in reversed(finding.locations)
        if at.path == path and place.holds(at)
    }
    if not found:
        raise ActionError(
            f"No finding was found at {where}. `tiebreak check` lists them. "
            "One that it shows only with --since needs that here too."
        )
    least = min(_rank(finding) for finding, _ in found.values())
    first = [(finding, at) for finding, at in found.values() if _rank(finding) == least]
    refuse_shared_words(workspace, [(x.conflict, at) for x, at in first if x.conflict])
    if place.column is None and len({at.column for _, at in first}) > 1:
        choices = (
            f"{where}:{at.column} ({each.conflict.subject if each.conflict else each.rule})"
            for each, at in first
        )
        raise Misuse(f"That line has several findings. Name {' or '.join(choices)}.")
    return next((each for each in first if each[1].column == place.column), first[0])


def _rank(finding: Finding) -> tuple[bool, bool, bool]:
    is_open_conflict = bool(finding.conflict) and finding.state is not State.DECIDED
    return finding.state is State.DISMISSED, finding.rule in INSTEAD, not is_open_conflict
