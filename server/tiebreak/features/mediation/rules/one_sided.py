"""One team scores lower on every dimension.

That can be right. It is also what happens when the report that was read first sets the standard.

```markdown
| Evidence Strength | 40% | 8.0 | 6.0 | +2.0 | Alpha measured it. |
| Risk Coverage | 30% | 7.0 | 6.5 | +0.5 | Alpha has a fallback. |
| Originality | 30% | 7.5 | 5.0 | +2.5 | Alpha's idea is new. |
```

Read the reports again in the other order, and see whether the scores hold.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.conclusion import Case
from tiebreak.features.mediation.parser.scoring import Table
from tiebreak.features.mediation.rules.case import on_tables
from tiebreak.findings import Finding, Severity

_FEWEST = 3  # with two dimensions, it happens half the time by chance


def findings(case: Case, table: Table) -> Iterator[Finding]:
    differences = [row.difference or 0 for row in table.rows]
    for team, sign in enumerate((-1, 1)):
        if len(differences) >= _FEWEST and all(sign * each > 0 for each in differences):
            message = f"{table.teams[team]} scores lower on all {len(differences)} dimensions"
            at = case.at(table.header.scores[team].span)
            yield RULE.finding(f"{message}, which can be a sign of bias", at)


RULE = Rule("mediation/one-sided", Severity.INFO, __doc__, on_tables(findings))
