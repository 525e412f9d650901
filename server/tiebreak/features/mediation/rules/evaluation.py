"""A team's position, an evaluation or the grounds of the recommendation are missing.

Each key question needs both teams' positions and the mediator's reasoned evaluation. The final
recommendation needs the stronger team, an answer and a justification. Without them the gate fails.

```markdown
#### Key Question 1: What will the move cost?
##### Position: Alpha
About a month's revenue.
```

Add what is missing. If a report does not address the question, say that as its position.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.analysis import Question, questions_in
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.fields import is_given
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import on_conclusions
from tiebreak.findings import Finding, Severity
from tiebreak.text.phrases import listed

_RECOMMENDED = {
    "stronger team": "stronger|winner",
    "answer to the main question": "answer",
    "justification": "justification|reason|rationale",
}


def findings(conclusion: Conclusion) -> Iterator[Finding]:
    if not conclusion.is_english:
        return
    for question in questions_in(conclusion):
        if lacks := [*_lacking(conclusion, question)]:
            yield RULE.finding(
                f"This question lacks {listed(lacks)}", conclusion.at(question.heading.span)
            )
    if conclusion.lines(Part.RECOMMENDATION):
        given = {
            n: conclusion.field(Part.RECOMMENDATION, label) for n, label in _RECOMMENDED.items()
        }
        if lacks := [name for name, span in given.items() if not (span and is_given(span.words))]:
            at = conclusion.place_of(Part.RECOMMENDATION)
            yield RULE.finding(f"The recommendation gives no {' and no '.join(lacks)}", at)
    answer = conclusion.lines(Part.ANSWER)
    if answer and not any(is_given(line.text) for line in answer):
        yield RULE.finding("No answer is given", conclusion.place_of(Part.ANSWER))


def _lacking(conclusion: Conclusion, question: Question) -> Iterator[str]:
    for team, name in enumerate(conclusion.teams):
        if not any(map(is_given, question.positions.get(team, ()))):
            yield f"the position of {name}"
    if not question.evaluation:
        yield "the mediator's evaluation"
    elif not is_given(question.justification):
        yield "a justification of its evaluation"


RULE = Rule("mediation/evaluation", Severity.WARNING, __doc__, on_conclusions(findings))
