"""The table claims parity or an advantage that its totals do not show.

Totals less than 0.5 apart are parity. More than 1.5 apart, they are a significant advantage.

```markdown
| **Weighted Total** | **100%** | **8.1** | **6.2** | **+1.9** | **Parity** |
```

The fix recomputes the table. A claim that is part of a sentence is left for you to reword.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.arithmetic import Standing, in_full, standing_of
from tiebreak.features.mediation.parser.conclusion import Case
from tiebreak.features.mediation.parser.scoring import Table
from tiebreak.features.mediation.rules.case import on_tables, quoted
from tiebreak.features.mediation.rules.derived_cells import recompute, wrong_claims
from tiebreak.findings import Finding, Severity

_BOUNDS = {
    Standing.PARITY: "under 0.5",
    Standing.ADVANTAGE: "from 0.5 to 1.5",
    Standing.SIGNIFICANT: "over 1.5",
}


def findings(case: Case, table: Table) -> Iterator[Finding]:
    if table.delta is None or not table.is_sound:
        return
    actual = standing_of(table.delta)
    whose = "" if actual is Standing.PARITY else f" for {table.teams[table.delta < 0]}"
    for claim in wrong_claims(table):
        message = (
            f"The totals are {in_full(abs(table.delta))} apart, which is {actual.value}{whose} "
            f"({_BOUNDS[actual]}), not {quoted(claim.span.words)}"
        )
        fixes = [recompute(case, table)] if claim.is_all else []
        yield RULE.finding(message, case.at(claim.span), fixes=fixes)


RULE = Rule("mediation/standing", Severity.WARNING, __doc__, on_tables(findings))
