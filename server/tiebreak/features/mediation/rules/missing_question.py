"""A key question of the brief is left out of the comparative analysis.

This fails the gate. The brief is the file that a `Brief:` line names, else the folder's one file
that is called a brief. A question may be reworded. With no brief, the number of questions is
compared with `Key Questions from Brief`.

```markdown
- Key Questions from Brief: 3

#### Key Question 1: What will the move cost?
#### Key Question 2: How long will it take?
```

The fix adds the question, with blanks for each team's position and for the evaluation.
"""

from collections.abc import Iterator

from tiebreak.documents.links import path_in
from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.analysis import questions_in
from tiebreak.features.mediation.parser.arithmetic import number_in
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.coverage import coverage_of
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import on_conclusions, quoted
from tiebreak.findings import Finding, Fix, Severity


def findings(conclusion: Conclusion) -> Iterator[Finding]:
    if Part.ANALYSIS not in conclusion.parts:
        return
    count, coverage = len(questions_in(conclusion)), coverage_of(conclusion)
    for question in coverage.left_out if coverage else ():
        text = conclusion.frame.question(count + 1, question.wording)
        fix = Fix(f"Add {quoted(question.wording)}", (conclusion.appended(Part.ANALYSIS, text),))
        message = f"The key question {quoted(question.wording)} ({question.at.brief}) is left out"
        yield RULE.finding(message, conclusion.place_of(Part.ANALYSIS), fixes=[fix])
    stated = conclusion.field(Part.PARAMETERS, "key questions")
    number = number_in(stated.words) if stated else None
    if stated and number and coverage is None and number.value > count:
        message = f"The brief has {number.value} key questions, but the analysis takes up {count}"
        yield RULE.finding(message, conclusion.at(stated))
    named = conclusion.stated_brief
    if (
        named
        and conclusion.brief is None
        and path_in(named.section.text[named.start :].split("\n")[0])
    ):
        message = "This brief is not in the project, so its key questions cannot be checked"
        yield RULE.finding(message, conclusion.at(named), severity=Severity.INFO)


RULE = Rule("mediation/missing-question", Severity.WARNING, __doc__, on_conclusions(findings))
