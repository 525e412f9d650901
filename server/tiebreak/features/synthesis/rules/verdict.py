"""A verdict does not follow from the severities.

Any P0 makes a review `risky`, else any P1 makes it `needs-changes`, else it is `safe`. This holds
for the synthesis and for `findings.json`. The `.verdict` file or a single report is only flagged
if it passes in spite of a P0 or P1.

    **Verdict:** needs-changes
    - P0-1: Download links never expire

Correct the verdict, or the severity that it overlooks.
"""

from collections.abc import Iterator, Sequence

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.rule import Rule
from tiebreak.features.synthesis.parser.companions import Tally
from tiebreak.features.synthesis.parser.grades import (
    BLOCKING,
    Verdict,
    verdict_for,
    verdict_of,
    verdicts_in,
)
from tiebreak.features.synthesis.parser.report import Report
from tiebreak.features.synthesis.parser.rounds import Round, rounds_of
from tiebreak.features.synthesis.parser.tally import block_in, tallies_of
from tiebreak.findings import Edit, Finding, Fix, Location, Severity
from tiebreak.text.phrases import counted


def check(dossier: Dossier) -> Iterator[Finding]:
    rounds = rounds_of(dossier)
    for each in rounds:
        yield from _in_round(each)
    for report in dict.fromkeys(report for each in rounds for report in each.reports):
        yield from _in_report(report)


def _in_round(each: Round) -> Iterator[Finding]:
    tallies = tallies_of(each)
    if each.findings and each.findings.verdict:
        yield from _judged(each.findings.verdict, [each.findings])
    for block in (each.sidecar, each.synthesis and block_in(each.synthesis)):
        if block and block.verdict and verdict_of(block.verdict.quote) is Verdict.SAFE:
            yield from _judged(block.verdict, tallies, cure="warn")
    if each.synthesis and each.is_review:
        reviewers = {report.agent.lower() for report in each.reports}
        for word in each.synthesis.collect(verdicts_in):
            if reviewers.isdisjoint(map(str.lower, word.section.titles)):
                yield from _judged(word.at(each.synthesis), tallies)
                break


def _in_report(report: Report) -> Iterator[Finding]:
    blocking = [issue for issue in report.issues if issue.severity in BLOCKING]
    if report.verdict is Verdict.SAFE and blocking and (at := report.verdict_at):
        issue = min(blocking, key=lambda issue: issue.severity)
        message = f"The verdict is {at.quote}, but this report has a {issue.severity} finding"
        severity = Severity.INFO if issue.is_translated else Severity.WARNING
        fix = _fix(at, verdict_for([issue.severity]))
        yield RULE.finding(message, at, fixes=[fix], severity=severity)


def _judged(at: Location, tallies: Sequence[Tally], cure: str = "") -> Iterator[Finding]:
    present = {
        severity: tally
        for tally in reversed(tallies)
        for severity, number in tally.counts.items()
        if number.value
    }
    stated, expected = verdict_of(at.quote), verdict_for(present)
    if not any(tally.counts for tally in tallies) or stated in (None, Verdict.ERROR, expected):
        return
    # `fail` and `warn` belong to other scales, which agree with this one only on what passes.
    if stated not in (Verdict.SAFE, at.quote.lower().replace("_", "-").replace(" ", "-")):
        return
    reason = "there is no P0 or P1 finding"
    if worst := min(present.keys() & BLOCKING, default=""):
        tally = present[worst]
        holder = "this file" if tally.at.path == at.path else tally.name
        reason = f"{holder} has {counted(tally.counts[worst].value, f'{worst} finding')}"
        reason += " and no P0" if worst != "P0" and stated is not Verdict.SAFE else ""
    what = "status" if cure else "verdict"
    message = f"The {what} should be {cure or expected}, not {at.quote}, because {reason}"
    yield RULE.finding(message, at, fixes=[_fix(at, cure or expected)])


def _fix(at: Location, verdict: str) -> Fix:
    return Fix(f"Change it to {verdict}", (Edit(at, str(verdict)),))


RULE = Rule("synthesis/verdict", Severity.WARNING, __doc__, check)
