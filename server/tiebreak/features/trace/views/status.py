"""Each dossier's readiness: what is still open in it. One whose check failed has none."""

from collections import defaultdict

from tiebreak.engine.pipeline import coverage_of
from tiebreak.engine.registry import owner_of
from tiebreak.features.decisions.store import own_records
from tiebreak.features.tasks.finished import has_ended
from tiebreak.features.trace.rules import uncovered
from tiebreak.findings import Finding, Severity, State, once_each
from tiebreak.session.status import Part, Survey
from tiebreak.text.phrases import counted, listed
from tiebreak.workspace.root import shown
from tiebreak.workspace.workspace import Analysis

RANK = 90
_UNDECIDED = (State.OPEN, State.ADVISED, State.ESCALATED)


def part(survey: Survey) -> Part:
    by_path: dict[str, set[Finding]] = defaultdict(set)
    for finding in (
        x for each in (*survey.analyses, *survey.visitors) for x in once_each(each.findings)
    ):
        is_a_remark = finding.state is State.OPEN and finding.severity is Severity.HINT
        is_open = finding.conflict and finding.state in _UNDECIDED and not is_a_remark
        for at in finding.locations if is_open else ():
            by_path[at.path].add(finding)
    rows = [
        _readiness(survey, each, {x for path in each.layout.own for x in by_path[path]})
        for each in survey.analyses
        if not (owner_of(each.layout.dialect) or each.layout.name in survey.incomplete)
    ]
    return Part({"readiness": [entry for entry, _ in rows]}, {"Readiness": [x for _, x in rows]})


def _readiness(
    survey: Survey, analysis: Analysis, conflicts: set[Finding]
) -> tuple[dict[str, object], str]:
    dossier = analysis.dossier
    name, coverage = shown(survey.workspace.root, dossier.name), coverage_of(dossier)
    records = [each.id for each in own_records.of(dossier) if not each.is_decided]
    unserved = [
        each.locations[0]
        for each in analysis.findings
        if each.rule == uncovered.RULE.name and each.state is State.OPEN
    ]
    is_finished = has_ended(dossier)
    entry = {
        "dossier": name,
        "finished": is_finished,
        "open_conflicts": len(conflicts),
        "open_records": records,
        "requirements_without_task": [{"id": x.quote, **survey.as_json(x)} for x in unserved],
        "unread_lines": coverage.unread_lines if coverage else 0,
    }
    unrecorded = [each for each in conflicts if each.record not in records]
    unfollowed = [
        x
        for x in analysis.findings
        if x.state is State.DECIDED and x.severity.reaches(Severity.WARNING)
    ]
    counts = (
        (unfollowed, f"{counted(len(unfollowed), 'decision')} not followed"),
        (unrecorded, counted(len(unrecorded), "open conflict")),
        (records, counted(len(records), "open record")),
        (unserved, f"{counted(len(unserved), 'requirement')} with no task"),
    )
    left = [words for any_left, words in counts if any_left]
    verdict = "not ready, with " * bool((conflicts or records or unfollowed) and not is_finished)
    line = f"{name}{' (finished)' * is_finished}: {verdict}{listed(left or ['nothing open'])}"
    return entry, f"{line}. It {coverage.words}" if coverage else line
