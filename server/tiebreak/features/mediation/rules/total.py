"""A weighted total is not the sum of each score times its weight.

A total may be rounded to the decimals that it shows. Hover on it to see the sum.

```markdown
| Evidence Strength | 50% | 8.0 | 6.0 | +2.0 | Alpha measured it. |
| Originality | 50% | 5.0 | 7.0 | -2.0 | Beta found a new supplier. |
| **Weighted Total** | **100%** | **7.5** | **6.5** | **0.0** | |
```

The fix recomputes the table, and adds the row of totals where there is none.
"""

from collections.abc import Iterator
from decimal import Decimal

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.arithmetic import WHOLE, as_text, in_full, places_for
from tiebreak.features.mediation.parser.conclusion import Case
from tiebreak.features.mediation.parser.scoring import Table
from tiebreak.features.mediation.rules.case import on_tables
from tiebreak.features.mediation.rules.derived_cells import recompute, wrong_totals
from tiebreak.findings import Edit, Finding, Fix, Severity


def findings(case: Case, table: Table) -> Iterator[Finding]:
    if not table.is_sound:
        return
    for team, wrong in wrong_totals(table):
        message = f"The weighted total of {table.teams[team]} should be {wrong.correction}"
        yield RULE.finding(message, case.at(wrong.cell.span), fixes=[recompute(case, table)])
    if case.conclusion and table.total is None and table.delta is not None:
        fix = Fix("Add the weighted totals", (_new_row(case, table, table.delta),), safe=True)
        yield RULE.finding("This table has no totals", case.at(table.header.label), fixes=[fix])


def _new_row(case: Case, table: Table, delta: Decimal) -> Edit:
    last, places, comma = table.rows[-1], places_for(delta), table.has_commas
    cells = [
        "Weighted Total",
        in_full(WHOLE / table.scale) + "%" * (table.scale == 1),
        *(as_text(table.total_of(team) or Decimal(), places, comma=comma) for team in (0, 1)),
        *([as_text(delta, places, signed=True, comma=comma)] if last.delta else []),
    ]
    before = [""] * last.cells.index(last.label)
    row = " | ".join([*before, *(f"**{cell}**" for cell in cells), *[""] * len(last.notes)])
    return Edit(case.at(last.end), f"\n| {row} |")


RULE = Rule("mediation/total", Severity.WARNING, __doc__, on_tables(findings))
