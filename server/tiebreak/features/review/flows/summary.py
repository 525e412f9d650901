"""What a review says when it has ended. It never says that a dossier is free of conflicts."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tiebreak.documents.grouping import Layout
from tiebreak.engine.pipeline import coverage_of
from tiebreak.features.review.excerpts import size_of
from tiebreak.features.review.flows.reading import Result
from tiebreak.features.review.flows.upkeep import findings_of_others, stored_review
from tiebreak.findings import Finding, State, Verdict
from tiebreak.models.backends import Usage
from tiebreak.text.phrases import counted, listed
from tiebreak.workspace.workspace import Workspace

_MAX_NAMES = 3
_WORDS = {Verdict.UPHELD: "confirmed", Verdict.DOUBTFUL: "doubtful", None: "not confirmed yet"}


def models_findings(workspace: Workspace, layout: Layout) -> list[Finding]:
    others = findings_of_others(workspace, layout)
    here = (each for each in others if any(at.path in layout.own for at in each.locations))
    findings = (*workspace.analyse(layout).findings, *here)
    return [each for each in findings if each.model and each.state is not State.DISMISSED]


def summary(workspace: Workspace, result: Result, judged: int = 0) -> str:
    reading = result.reading
    layout, coverage = reading.layout, coverage_of(workspace.snapshot(reading.layout))
    counts = Counter(each.verdict for each in models_findings(workspace, layout))
    kinds = [f"{counts[verdict]} {words}" for verdict, words in _WORDS.items() if counts[verdict]]
    refuted = {each.sides for each in stored_review(workspace, layout).reports if each.is_refuted}
    if denied := sum(each.sides in refuted for each in result.findings):
        kinds.append(f"{denied} refuted")
    standing = f"Its findings: {listed(kinds)}." if kinds else "It has no findings from a model."
    if result.read:
        lines, changes = size_of(result.read), size_of(result.newly_read)
        what = counted(lines, "line")
        if not reading.is_whole:
            what = f"{counted(changes, 'changed line')} with {lines - changes:,} related ones"
        quoted = counted(len(result.findings), "conflict") if result.findings else "no conflicts"
        return f"{layout.name}: the model read {what}, and quoted {quoted}. {standing}"
    if judged:
        return f"{layout.name}: the model judged {counted(judged, 'finding')}. {standing}"
    if coverage and coverage.model and not coverage.unread_lines:
        since = f"{coverage.model} read it on {coverage.date}"
        return f"{layout.name} is unchanged since {since}. {standing}"
    return f"{layout.name} {coverage.words if coverage else 'was not read'}. {standing}"


def failures_in_words(dossiers: Mapping[str, Sequence[str]]) -> str:
    """`dossiers` are those that each failure befell."""
    names = (
        (listed(own) if len(own) <= _MAX_NAMES else counted(len(own), "dossier"), failure)
        for failure, own in dossiers.items()
    )
    lines = [f"The review of {name} is not complete. {failure}" for name, failure in names]
    return "\n".join([*lines, "What was finished is kept, so the next review does only the rest."])


def cost(usage: Usage) -> str:
    if not usage.calls:
        return ""
    about = "about " * usage.is_estimate
    cached = f" ({usage.cached:,} of them cached)" * bool(usage.cached)
    return (
        f"It took {counted(usage.calls, 'call')}, "
        f"with {about}{usage.input:,} tokens in{cached} and {usage.output:,} out."
    )
