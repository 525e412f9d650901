"""The stronger team is not the one that the scores favour.

The scores are not the only ground for a verdict, so this is a question and not an error. But where
the totals favour one team and the conclusion does not name it, the gate passes only on conditions.

```markdown
| **Weighted Total** | **100%** | **8.1** | **6.2** | **+1.9** | |

- **Stronger Team**: Beta
```

Change the team and revise the recommendation. If something outweighs the scores, say what.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.analysis import questions_in
from tiebreak.features.mediation.parser.arithmetic import PARITY, in_full, leader_of
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.fields import field
from tiebreak.features.mediation.parser.outcome import stronger_team, winner_named
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import on_conclusions
from tiebreak.findings import Finding, Fix, Severity
from tiebreak.text.escaping import escape_markdown


def findings(conclusion: Conclusion) -> Iterator[Finding]:
    table, verdicts = conclusion.table, []
    if table and table.delta is not None and table.is_sound:
        spans = stronger_team(conclusion), conclusion.field(Part.SCORES, "verdict$")
        verdicts += [(span, table.delta, "totals") for span in spans]
    for question in questions_in(conclusion):
        scores = [*question.scores(conclusion.teams)]
        given = [cell.number.value for _, cell in scores if cell.number and cell.is_a_score]
        if len(given) == 2 and (*(team for team, _ in scores),) == conclusion.teams:
            verdicts.append((field(question.evaluation, "stronger"), given[0] - given[1], "scores"))
    for span, delta, numbers in verdicts:
        named = winner_named(conclusion, span.words) if span else None
        favoured = leader_of(delta, conclusion.teams)
        # On one question, a point either way is no reason to doubt the mediator.
        is_close = numbers == "scores" and PARITY in (named, favoured)
        if span and named not in (None, favoured) and not is_close:
            shows = "show parity" if favoured == PARITY else f"favour {favoured}"
            message = f"This says {named}, but the {numbers} {shows} ({in_full(abs(delta))} apart)"
            fix = Fix(
                f"Change it to {favoured}", (conclusion.edit(span, escape_markdown(favoured)),)
            )
            yield RULE.finding(message, conclusion.at(span), fixes=[fix] * (span.words == named))


RULE = Rule("mediation/winner", Severity.INFO, __doc__, on_conclusions(findings))
