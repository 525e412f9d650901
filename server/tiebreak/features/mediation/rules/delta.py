"""A delta is not the first score minus the second.

That holds in each row, and for the totals, where the difference of the rounded totals will do too.

```markdown
| Risk Coverage | 20% | 6.0 | 8.5 | +2.5 | Only Beta plans for a late supplier. |
```

The fix recomputes the table.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.conclusion import Case
from tiebreak.features.mediation.parser.scoring import Table
from tiebreak.features.mediation.rules.case import on_tables
from tiebreak.features.mediation.rules.derived_cells import recompute, wrong_deltas
from tiebreak.findings import Finding, Severity


def findings(case: Case, table: Table) -> Iterator[Finding]:
    wrongs = [w for w in wrong_deltas(table) if w.row is not table.total or table.is_sound]
    fixes = [recompute(case, table)] if wrongs else []
    for wrong in wrongs:
        message = f"The delta for {wrong.row.label.words} should be {wrong.correction}"
        yield RULE.finding(
            f"{message} ({' minus '.join(table.teams)})", case.at(wrong.cell.span), fixes=fixes
        )


RULE = Rule("mediation/delta", Severity.WARNING, __doc__, on_tables(findings))
