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
from tiebreak.features.mediation.parser.lines import is_filled, is_pending
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import Case, on_conclusions
from tiebreak.findings import Finding, Severity

_NOTHING = (
    "none found",
    "none identified",
    "none noted",
    "nothing",
    "no weaknesses",
    "no strengths",
)


def findings(case: Case, conclusion: Conclusion) -> Iterator[Finding]:
    lines = conclusion.lines(Part.STRENGTHS)
    if not lines or not conclusion.is_english:
        return
    listed = appraisal_in(conclusion)
    for team, name in enumerate(conclusion.teams):
        lacks = [
            kind
            for kind, is_strength in (("strengths", True), ("weaknesses", False))
            if not any(map(_says_something, listed.get((team, is_strength), ())))
        ]
        if lacks:
            own = (x.span for x in lines if x.stands_out and conclusion.teams_in(x.text) == [team])
            at = case.at(next(own, conclusion.heading(Part.STRENGTHS)))
            yield RULE.finding(f"{name} is given no {' and no '.join(lacks)}", at)


def _says_something(words: str) -> bool:
    return is_pending(words) or (is_filled(words) and words.lower().strip(". ") not in _NOTHING)


RULE = Rule("mediation/unbalanced", Severity.INFO, __doc__, on_conclusions(findings))
