"""The weights of a scoring table do not make 100%.

Each dimension needs a weight of 0% or more, and together they make 100%. Fractions such as `0.2`
are read too, and equal shares may be rounded, as in three times 33%. Until the weights are right,
the totals are not checked.

```markdown
| Dimension | Weight | Alpha | Beta | Delta |
|---|---|---|---|---|
| Evidence Strength | 60% | 8.0 | 6.0 | +2.0 |
| Originality | 50% | 5.0 | 7.0 | -2.0 |
```

Correct the weight that is wrong.
"""

from collections.abc import Iterator
from decimal import Decimal

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.arithmetic import in_full
from tiebreak.features.mediation.parser.conclusion import Case
from tiebreak.features.mediation.parser.scoring import Table
from tiebreak.features.mediation.rules.case import on_tables
from tiebreak.features.mediation.rules.derived_cells import misstates_whole, recompute
from tiebreak.findings import Finding, Severity


def findings(case: Case, table: Table) -> Iterator[Finding]:
    place = (table.total or table.header).weight.span
    unusable = [row for row in table.rows if not row.weight.number or row.weight.number.value < 0]
    for row in unusable:
        message = f"{row.label.words} needs a weight from 0% to 100%"
        yield RULE.finding(message, case.at(row.weight.span))
    if not unusable and not table.has_whole_weights:
        message = f"The weights add up to {in_full(sum(table.weights or (), Decimal()))}%, not 100%"
        yield RULE.finding(message, case.at(place))
    elif misstates_whole(table):
        message = f"The weights add up to 100%, not {place.words}"
        yield RULE.finding(message, case.at(place), fixes=[recompute(case, table)])


RULE = Rule("mediation/weights", Severity.WARNING, __doc__, on_tables(findings))
