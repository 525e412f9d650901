"""A conclusion has no action items.

A recommendation with no next step leaves its reader with nothing to do, and fails the gate. Items
may be a list or a table. A full conclusion should have three to seven; another number is info.

```markdown
### 7. Action Items

We recommend improving the onboarding.
```

List the steps, each with an owner and a date. Where the section is missing, the fix adds it.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.analysis import count_of_actions
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.fields import is_pending
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import on_conclusions
from tiebreak.findings import Finding, Fix, Severity

FEWEST, MOST = 3, 7


def findings(conclusion: Conclusion) -> Iterator[Finding]:
    at, lines = conclusion.place_of(Part.ACTIONS), conclusion.lines(Part.ACTIONS)
    count = count_of_actions(conclusion)
    if any(is_pending(line.text) for line in lines):
        return
    if count:
        if not conclusion.is_express and not FEWEST <= count <= MOST:
            message = f"A conclusion should have {FEWEST} to {MOST} action items, but this one has"
            yield RULE.finding(f"{message} {count}", at, severity=Severity.INFO)
    elif Part.ACTIONS in conclusion.parts:
        yield RULE.finding("No action item is listed here", at)
    elif not conclusion.is_begun or Part.RECOMMENDATION in conclusion.parts:
        fix = Fix(f"Add {Part.ACTIONS}", (conclusion.inserted(Part.ACTIONS),))
        yield RULE.finding("This conclusion has no action items", at, fixes=[fix])


RULE = Rule("mediation/missing-actions", Severity.WARNING, __doc__, on_conclusions(findings))
