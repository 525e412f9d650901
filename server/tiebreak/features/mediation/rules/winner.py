"""The stronger team is not the one that the totals favour.

The total is not the only ground for a verdict, so this is a question and not an error.

```markdown
| **Weighted Total** | **100%** | **8.1** | **6.2** | **+1.9** | |

- **Stronger Team**: Beta
```

Make sure that the justification says what outweighs the scores, or change the team.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.arithmetic import PARITY, in_full
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.outcome import stronger_team, winner_named
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import Case, on_conclusions
from tiebreak.features.mediation.rules.derived_cells import is_sound
from tiebreak.findings import Finding, Fix, Severity
from tiebreak.text.escaping import escape_markdown


def findings(case: Case, conclusion: Conclusion) -> Iterator[Finding]:
    table = conclusion.table
    if table is None or table.delta is None or not is_sound(table):
        return
    favoured = table.favoured or PARITY
    shows = "show parity" if favoured == PARITY else f"favour {favoured}"
    for span in (stronger_team(conclusion), conclusion.field(Part.SCORES, "verdict$")):
        named = winner_named(conclusion, span.words) if span else None
        if span and named not in (None, favoured):
            message = f"{named} here, but the totals {shows} ({in_full(abs(table.delta))} apart)"
            fix = Fix(f"Say {favoured}", (case.edit(span, escape_markdown(favoured)),))
            fixes = [fix] if span.words == named else []
            yield RULE.finding(f"{message}. Is that meant?", case.at(span), fixes=fixes)


RULE = Rule("mediation/winner", Severity.INFO, __doc__, on_conclusions(findings))
