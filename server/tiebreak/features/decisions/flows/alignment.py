"""Brings a conflict's losing passages into line: values exactly, and the rest through a model."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Form
from tiebreak.engine.holders import holders_against, losing, statement_at
from tiebreak.engine.snapshot import Snapshot
from tiebreak.engine.updates import fix_of, update_of
from tiebreak.features.decisions.flows.lookup import find_finding
from tiebreak.features.decisions.states.amendments import NOTED, changes_only, is_tally, lies_in
from tiebreak.findings import Edit, Finding, Fix, Location, Passage, Severity, State
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.outside_links import with_outside_links
from tiebreak.text.escaping import shortened
from tiebreak.text.phrases import counted
from tiebreak.workspace.workspace import Analysis, Workspace

_MAX_NAMED = 5


class Request(Struct, frozen=True):
    target: Mapping[str, object]  # from `target_of_finding`
    line: int
    winner: str  # a position's value, or the one that was decided for


class Plan(Struct, frozen=True):
    dossier: Snapshot
    finding: Finding
    winner: str
    fix: Fix  # all that can be done exactly
    left: tuple[Location, ...]
    unworded: tuple[Passage, ...]  # those of them that lost, and that a model could rewrite


def plan_for(workspace: Workspace, request: Request) -> Plan:
    dossier, finding, _ = find_finding(workspace, request.target, request.line)
    conflict, winner = finding.conflict, request.winner
    if conflict is None or winner not in (*conflict.values, finding.winner):
        raise ActionError(f"This conflict has changed, and {winner} is no longer a side of it.")
    if finding.state is State.DISMISSED:
        raise ActionError(f"The conflict over “{conflict.subject}” is dismissed.")
    if finding.state is State.DECIDED and not is_unfollowed(finding):
        raise ActionError(
            f"The conflict over “{conflict.subject}” is {finding.note}. That names no one value, "
            "so write it into the text yourself."
        )
    if finding.winner not in ("", winner):
        raise ActionError(
            f"The conflict over “{conflict.subject}” is decided for {finding.winner}."
        )
    lost = losing(winner, finding)
    fix, others = _exact(dossier, finding, winner, [passage.at for _, passage in lost])
    unchanged = [(v, p) for v, p in lost if not any(lies_in(edit, p.at) for edit in fix.edits)]
    left = sorted({*others, *(passage.at for _, passage in unchanged)})
    is_doubtful = finding.severity is Severity.INFO
    unworded = (
        passage
        for value, passage in unchanged
        if (statement := statement_at(passage.at, dossier)) and statement.form is not Form.FIELD
        # A line that an edit may have left behind has not lost to anything yet.
        if not is_tally(value, passage.at) and not (passage.changed_to and is_doubtful)
    )
    by_line = {(at.path, at.line): at for at in reversed(left)}
    fix = with_outside_links(fix, dossier, workspace)
    return Plan(dossier, finding, winner, fix, (*sorted(by_line.values()),), (*unworded,))


def _exact(
    dossier: Dossier, finding: Finding, winner: str, lost: Sequence[Location]
) -> tuple[Fix, list[Location]]:
    """With the further places that it finds, and leaves."""
    assert finding.conflict
    passages = [each for position in finding.conflict.positions for each in position.passages]
    behind = [each.at for each in passages if each.changed_to == winner]
    update = next((fix for fix in finding.fixes if fix.follows_an_edit and not fix.wins), Fix(""))
    if behind or any(lies_in(edit, at) for edit in update.edits for at in lost):
        unchanged = (at for at in behind if not any(lies_in(edit, at) for edit in update.edits))
        return update, [*unchanged, *(edit.at for edit in update.doubtful)]
    found = update_of(dossier, holders_against(winner, finding, dossier))
    if not (found.sure or found.doubtful):  # a count has a fix of its own
        own = (fix for fix in finding.fixes if all(NOTED not in each.text for each in fix.edits))
        return next((fix for fix in own if changes_only(fix, lost)), Fix("")), found.left
    return fix_of(dossier, "", found), found.left


def summary_of(plan: Plan, edits: Sequence[Edit]) -> str:
    lines = {(edit.at.path, edit.at.line) for edit in edits}
    return f"Changed {counted(len(lines), 'line')} to agree with {shortened(plan.winner, 80)}."


def outcome_of(plan: Plan, rewrites: Sequence[Edit], *, is_previewed: bool) -> Outcome:
    """`rewrites` are a model's. With no preview in which to tick them, the user has seen them."""
    seen, proposed = ((), rewrites) if is_previewed else (rewrites, ())
    edits = (*plan.fix.edits, *seen)
    said = summary_of(plan, edits)
    if proposed:
        said = f"Made the changes that you ticked, for {shortened(plan.winner, 80)}."
    if left := [at.brief for at in left_by(plan, rewrites)]:
        more = f" and {len(left) - _MAX_NAMED} more" if left[_MAX_NAMED:] else ""
        said += f" Left for you: {', '.join(left[:_MAX_NAMED])}{more}."
    apart = (e for e in plan.fix.doubtful if not any(lies_in(e, each.at) for each in rewrites))
    return Outcome(said, edits, doubtful=(*apart, *proposed))


def left_by(plan: Plan, rewrites: Sequence[Edit]) -> list[Location]:
    def is_rewritten(at: Location) -> bool:
        statement = statement_at(at, plan.dossier)
        whole = plan.dossier.locate(statement) if statement else at
        return any(
            e.at.path == at.path and whole.line <= e.at.line <= whole.end_line for e in rewrites
        )

    return [at for at in plan.left if not is_rewritten(at)]


def is_unfollowed(finding: Finding) -> bool:
    """Decided for one value, which some live text goes against."""
    is_decided = finding.state is State.DECIDED and bool(finding.conflict and finding.locations)
    return is_decided and finding.severity is not Severity.HINT


def unfollowed_in(analysis: Analysis | None, record: str) -> Iterator[Finding]:
    findings = analysis.findings if analysis else ()
    return (each for each in findings if is_unfollowed(each) and each.record == record)
