"""A report's P0 or P1 is not in the synthesis.

A finding counts as kept when some passage has half the words of its title, or of its fix. With
hardly any of them it is a warning. It is info where the synthesis may have reworded it: more words
match, or a passage that stands for no other finding has its subject. It is info too when the
reviewer rated it in words such as Critical.

    - P0 | SEC-1 | "Links" | Download links never expire      only in security.md

Add the finding, or say in the synthesis why it was set aside.
"""

from collections.abc import Iterator

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.spans import locate
from tiebreak.engine.dispute import shortened
from tiebreak.engine.rule import Rule
from tiebreak.features.synthesis.parser.grades import BLOCKING
from tiebreak.features.synthesis.parser.rounds import rounds_of
from tiebreak.features.synthesis.rules.coverage import (
    ABSENT,
    COVERED,
    coverages_of,
    heading_for_findings,
)
from tiebreak.features.synthesis.rules.missing_report import is_missed
from tiebreak.findings import Finding, Severity


def check(dossier: Dossier) -> Iterator[Finding]:
    for each in rounds_of(dossier):
        coverages = coverages_of(dossier, each)
        for report, coverage in coverages.items():
            if each.synthesis is None or is_missed(coverage, coverages):
                continue
            for issue, share in coverage.shares.items():
                if issue.severity not in BLOCKING or share >= COVERED:
                    continue
                entry = report.entries[issue]
                at = locate(dossier, entry.span)
                is_firm = (
                    share < ABSENT and not entry.is_translated and issue not in coverage.echoed
                )
                leaves = "leaves" if is_firm else "may leave"
                yield RULE.finding(
                    f"The synthesis {leaves} out the {issue.severity} "
                    f"in {at.brief}: {shortened(issue.title)}",
                    heading_for_findings(each.synthesis),
                    at,
                    severity=Severity.WARNING if is_firm else Severity.INFO,
                )


RULE = Rule("synthesis/dropped", Severity.WARNING, __doc__, check)
