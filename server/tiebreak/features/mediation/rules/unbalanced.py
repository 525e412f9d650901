"""A team is given no strengths, or no weaknesses.

Few reports are all good or all bad, so this is a sign that one was not read with an open mind.

```markdown
#### Team Beta
- Strengths: none
- Weaknesses: Its costs are guesses.
```

Name at least one of each for both teams.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.analysis import appraisal_in
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.fields import is_given
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import on_conclusions
from tiebreak.findings import Finding, Severity
from tiebreak.text.patterns import regex

_NOTHING = regex(r"(?i)(?:none(?: \w+)?|nothing|no (?:weaknesses|strengths))\W*")


def findings(conclusion: Conclusion) -> Iterator[Finding]:
    lines = conclusion.lines(Part.STRENGTHS)
    if not lines or not conclusion.is_english:
        return
    listed = appraisal_in(conclusion)
    for team, name in enumerate(conclusion.teams):
        lacks = [
            plural
            for side, plural in (("strength", "strengths"), ("weakness", "weaknesses"))
            if not any(is_given(x) and not _NOTHING.fullmatch(x) for x in listed[team, side])
        ]
        if lacks:
            own = (x.span for x in lines if x.stands_out and conclusion.teams_in(x.text) == [team])
            at = conclusion.at(next(own, conclusion.heading(Part.STRENGTHS).span))
            yield RULE.finding(f"{name} is given no {' and no '.join(lacks)}", at)


RULE = Rule("mediation/unbalanced", Severity.INFO, __doc__, on_conclusions(findings))
