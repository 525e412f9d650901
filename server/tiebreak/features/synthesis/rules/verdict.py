"""A verdict does not follow from the severities.

Any P0 makes a review `risky`, else any P1 makes it `needs-changes`, else it is `safe`. This holds
for the synthesis and for `findings.json`. The `.verdict` file or a single report is only flagged
if it passes in spite of a P0 or P1.

    **Verdict:** needs-changes
    - P0-1: Download links never expire

Correct the verdict, or the severity that it overlooks.
"""

from collections.abc import Iterator, Mapping

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.spans import locate
from tiebreak.engine.rule import Rule
from tiebreak.features.synthesis.parser.grades import (
    BLOCKING,
    ERROR,
    SAFE,
    VERDICTS,
    verdict_for,
    verdict_of,
    verdicts_in,
)
from tiebreak.features.synthesis.parser.report import Report
from tiebreak.features.synthesis.parser.rounds import Round, rounds_of
from tiebreak.features.synthesis.rules.tallies import Tally, block_in, of_companion, tallies_of
from tiebreak.findings import Edit, Finding, Fix, Location, Severity
from tiebreak.text.phrases import counted


def check(dossier: Dossier) -> Iterator[Finding]:
    rounds = rounds_of(dossier)
    for each in rounds:
        yield from _in_round(dossier, each)
    for report in dict.fromkeys(report for each in rounds for report in each.reports):
        yield from _in_report(dossier, report)


def _in_round(dossier: Dossier, each: Round) -> Iterator[Finding]:
    tallies = tallies_of(dossier, each)
    if each.findings and each.findings.verdict:
        yield from _judged(each.findings.verdict, [of_companion(each.findings)], is_exact=True)
    for block in (each.sidecar, each.synthesis and block_in(each.synthesis)):
        if block and block.verdict:
            yield from _judged(block.verdict, tallies, is_exact=False, cure="warn")
    if each.synthesis and each.is_review:
        names = [report.agent.lower() for report in each.reports]
        overall = (
            stated
            for stated in each.synthesis.collect(verdicts_in)
            if not any(
                name == title.lower() for title in stated.span.section.titles for name in names
            )
        )
        if stated := next(overall, None):
            yield from _judged(locate(dossier, stated.span), tallies, is_exact=True)


def _in_report(dossier: Dossier, report: Report) -> Iterator[Finding]:
    blocking = [(i, e) for i, e in report.entries.items() if i.severity in BLOCKING]
    stated = dossier.by_path[report.path].collect(verdicts_in)[:1]
    if report.verdict == SAFE and stated and blocking:
        issue, entry = min(blocking, key=lambda pair: pair[0].severity)
        at = locate(dossier, stated[0].span)
        message = f"The verdict is {at.quote}, but this report has a {issue.severity} finding"
        severity = Severity.INFO if entry.is_translated else Severity.WARNING
        fix = _fix(at, verdict_for([issue.severity]))
        yield RULE.finding(message, at, fixes=[fix], severity=severity)


def _judged(
    at: Location, tallies: list[Tally], *, is_exact: bool, cure: str = ""
) -> Iterator[Finding]:
    stated = verdict_of(at.quote)
    present: Mapping[str, Tally] = {
        severity: tally
        for tally in reversed(tallies)
        for severity, number in tally.counts.items()
        if number.value
    }
    expected = verdict_for(present)
    if not any(tally.counts for tally in tallies) or stated in ("", ERROR, expected):
        return
    # `fail` and `warn` belong to other scales, which agree with this one only on what passes.
    is_our_word = at.quote.lower().replace("_", "-").replace(" ", "-") in VERDICTS
    if stated != SAFE and not (is_exact and is_our_word):
        return
    worst = next((severity for severity in BLOCKING if severity in present), "")
    if worst:
        tally = present[worst]
        holder = "this file" if tally.path == at.path else tally.name
        no_higher = " and no P0" if worst != "P0" and stated != SAFE else ""
        count = counted(tally.counts[worst].value, f"{worst} finding")
        reason = f"{holder} has {count}{no_higher}"
    else:
        reason = "there is no P0 or P1 finding"
    what = "status" if cure else "verdict"
    message = f"The {what} should be {cure or expected}, not {at.quote}, because {reason}"
    yield RULE.finding(message, at, fixes=[_fix(at, cure or expected)])


def _fix(at: Location, verdict: str) -> Fix:
    return Fix(f"Change it to {verdict}", (Edit(at, verdict),))


RULE = Rule("synthesis/verdict", Severity.WARNING, __doc__, check)
