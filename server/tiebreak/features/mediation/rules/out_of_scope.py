"""A conclusion takes up a question that the brief does not ask.

The evaluation should stay within the brief. Questions are paired by their words, so this is only a
sign: the question may be one of the brief's, put very differently.

```markdown
#### Key Question 4: Should we also change the logo?
```

Remove the question, add it to the brief, or word it as the brief does.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.coverage import coverage_of
from tiebreak.features.mediation.rules.case import on_conclusions, quoted
from tiebreak.findings import Finding, Severity


def findings(conclusion: Conclusion) -> Iterator[Finding]:
    coverage = coverage_of(conclusion)
    for question in coverage.added if coverage else ():
        if not conclusion.brief or question.wording != conclusion.brief.main_question:
            message = f"{quoted(question.wording)} is not one of the brief's key questions"
            yield RULE.finding(message, conclusion.at(question.heading.span))


RULE = Rule("mediation/out-of-scope", Severity.INFO, __doc__, on_conclusions(findings))
