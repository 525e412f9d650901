"""Review mode: the merged findings, and the verdict that follows from them."""

from collections import Counter
from itertools import groupby

from tiebreak.features.synthesis.flows.advice import Advice
from tiebreak.features.synthesis.flows.composition import Draft, sources_of
from tiebreak.features.synthesis.flows.inputs import Gathered
from tiebreak.features.synthesis.flows.merged_findings import merge
from tiebreak.features.synthesis.parser.details import FENCE
from tiebreak.features.synthesis.parser.grades import IMPROVEMENT, SEVERITIES, Verdict, verdict_for
from tiebreak.features.synthesis.parser.merged import Merged, as_item
from tiebreak.features.synthesis.parser.report import Issue, Report
from tiebreak.text.phrases import counted
from tiebreak.workspace.templates import Markdown


def draft_of(gathered: Gathered, advice: Advice) -> Draft:
    merged = merge(gathered.issues, [group.members for group in advice.groups])
    findings = [each for each in merged if each.severity != IMPROVEMENT]
    counts = Counter(each.severity for each in findings)
    reviewers = len(gathered.reports) - len(gathered.failed)
    verdict = verdict_for(counts) if reviewers or merged else Verdict.ERROR
    doubts = _doubts(gathered) if verdict is Verdict.SAFE else []
    values = {
        "verdict": verdict,
        "doubts": doubts,
        "total": len(findings),
        "counts": counts,
        "by_severity": [(key, [*run]) for key, run in groupby(merged, lambda each: each.severity)],
        "raised": {report.path: _raised(report) for report in gathered.reports},
        "item": lambda each: Markdown(as_item(each, reviewers)),
    }
    data = {
        "findings": [_as_data(each) for each in findings],
        "improvements": [_as_data(each) for each in merged[len(findings) :]],
        "verdict": verdict,
    }
    headline = f"{verdict} ({', '.join(doubts)})" if doubts else verdict
    passes = verdict is Verdict.SAFE and not doubts
    return Draft("synthesis/review.md", values, data, counts, headline, passes)


def _doubts(gathered: Gathered) -> list[str]:
    """Why `safe` may only mean that something could not be read."""
    unrated = sum(not issue.severity for issue in gathered.issues)
    excused = {issue.agent for issue in gathered.set_aside}
    against = Verdict.NEEDS_CHANGES, Verdict.RISKY
    wary = [r for r in gathered.reports if r.verdict in against and r.agent not in excused]
    doubts = [
        "incomplete" if gathered.failed else "",
        f"{counted(unrated, 'finding')} unrated" if unrated else "",
        f"{counted(len(wary), 'reviewer')} would not pass it" if wary else "",
    ]
    return list(filter(None, doubts))


def _raised(report: Report) -> str:
    counts = Counter(issue.severity for issue in report.issues)
    parts = (f"{counts[each]} {each or 'unrated'}" for each in (*SEVERITIES, "") if counts[each])
    return ", ".join(parts) or "none"


def _described(issue: Issue) -> str:
    return "\n".join(
        f"{mark}\n{text}\n{FENCE}" if mark.startswith(FENCE) else mark + text
        for text, mark in issue.fix
    )


def _as_data(merged: Merged) -> dict[str, object]:
    return {
        "id": merged.id,
        "severity": merged.severity,
        "agent": merged.members[0].agent,
        "agents": sorted(member.agent for member in merged.members),
        "section": merged.place,
        "title": merged.title,
        "convergence": len(merged.members),
        "severity_conflict": merged.severity_conflict or None,
        "co_located": bool(merged.co_located_with),
        "co_located_with": merged.co_located_with,
        "cross_references": merged.cross_references,
        "descriptions": {each.agent: _described(each) for each in merged.members if each.fix},
        "sources": sources_of(merged.members),
    }
