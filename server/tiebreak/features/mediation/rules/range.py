"""A score is not a number from 0 to 10.

Every dimension is scored out of 10. A score such as `75` has usually lost its decimal point.

```markdown
| Evidence Strength | 20% | 75 | 7.0 | +0.5 | Alpha cites the contracts themselves. |
```

The fixes restore the point, or take the nearest end of the scale, and recompute the table.
"""

from collections.abc import Iterator
from decimal import Decimal

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.arithmetic import MAX_SCORE
from tiebreak.features.mediation.parser.scoring import Table
from tiebreak.features.mediation.rules.case import Case, on_tables, quoted
from tiebreak.features.mediation.rules.derived_cells import recompute_with
from tiebreak.findings import Finding, Severity


def findings(case: Case, table: Table) -> Iterator[Finding]:
    for row in table.rows:
        for team, cell in zip(table.teams, row.scores, strict=True):
            if cell.is_blank or (cell.number and 0 <= cell.number.value <= MAX_SCORE):
                continue
            fixes = [
                recompute_with(case, table, f"Score {x} and recompute the table", [(cell, x)])
                for x in (_meant(cell.number.value) if cell.number else [])
            ]
            message = f"{team} scores {quoted(cell.span.words)} on {row.label.words}"
            yield RULE.finding(
                f"{message}, but scores are 0 to 10", case.at(cell.span), fixes=fixes
            )


def _meant(score: Decimal) -> list[Decimal]:
    nearest = Decimal("0.0" if score < 0 else "10.0")
    return [score.scaleb(-1), nearest] if 15 <= score < 100 and not score % 1 else [nearest]


RULE = Rule("mediation/range", Severity.WARNING, __doc__, on_tables(findings))
