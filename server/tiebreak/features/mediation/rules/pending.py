"""A section of a conclusion still has blanks.

A scaffold, or a section that a fix added, says `[pending]` wherever a judgment is wanted. A score
that is empty counts too. The gate fails until they are filled in.

```markdown
- **Stronger Team**: [pending]
```

Fill them in, or run `tiebreak mediate` again with a back end.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.fields import PENDING
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import on_conclusions
from tiebreak.findings import Finding, Severity
from tiebreak.text.phrases import counted


def findings(conclusion: Conclusion) -> Iterator[Finding]:
    for part in conclusion.parts:
        count = sum(line.text.lower().count(PENDING) for line in conclusion.lines(part))
        if part is Part.SCORES and conclusion.table:
            count = sum(cell.is_blank for row in conclusion.table.rows for cell in row.scores)
        if count and part is not Part.ENVELOPE:
            blanks = counted(count, "blank")
            yield RULE.finding(f"{part} has {blanks} to fill in", conclusion.place_of(part))


RULE = Rule("mediation/pending", Severity.INFO, __doc__, on_conclusions(findings))
