"""A score is not a number from 0 to 10.

Every dimension and every key question is scored out of 10. A score such as `75` has usually lost
its decimal point.

```markdown
| Evidence Strength | 20% | 75 | 7.0 | +0.5 | Alpha cites the contracts themselves. |
- Scoring: Alpha 16 / Beta 6.0
```

Correct the score. Where it has two digits, a fix puts the point between them.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.analysis import questions_in
from tiebreak.features.mediation.parser.conclusion import Case, Conclusion
from tiebreak.features.mediation.rules.case import on_cases, quoted
from tiebreak.features.mediation.rules.derived_cells import number_edit
from tiebreak.findings import Finding, Fix, Severity


def findings(case: Case) -> Iterator[Finding]:
    scores = [
        (team, row.label.words, cell)
        for table in case.tables
        for row in table.rows
        for team, cell in zip(table.teams, row.scores, strict=True)
    ]
    if isinstance(case, Conclusion):
        for number, question in enumerate(questions_in(case), 1):
            scores += [(t, f"key question {number}", c) for t, c in question.scores(case.teams)]
    for team, subject, cell in scores:
        if not (cell.is_blank or cell.is_a_score):
            written, meant = cell.span.words, ".".join(cell.span.words)
            fix = Fix(f"Change it to {meant}", (number_edit(case, cell, meant),))
            fixes = [fix] if len(written) == 2 and written.isdecimal() else []
            message = f"{team} scores {quoted(written)} on {subject}, but scores are 0 to 10"
            yield RULE.finding(message, case.at(cell.span), fixes=fixes)


RULE = Rule("mediation/range", Severity.WARNING, __doc__, on_cases(findings))
