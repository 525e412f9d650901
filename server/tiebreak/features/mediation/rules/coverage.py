"""Pairs the brief's key questions with those that a conclusion takes up."""

from msgspec import Struct

from tiebreak.features.mediation.parser.analysis import Question, questions_in
from tiebreak.features.mediation.parser.brief import KeyQuestion
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import Case
from tiebreak.language.words import Words, words

MAX_COMPARED = 100
_ASKING = (
    "what which who whom whose when where why how much many does do should would could "
    "happens need one out"
)


class Coverage(Struct, frozen=True):
    left_out: list[KeyQuestion]
    added: list[Question]


def coverage_of(case: Case, conclusion: Conclusion) -> Coverage | None:
    """None where there is no brief to go by."""
    if not case.brief or not case.brief.questions or Part.ANALYSIS not in conclusion.parts:
        return None
    asked, taken = case.brief.questions[:MAX_COMPARED], questions_in(conclusion)[:MAX_COMPARED]
    wanted, titles = [topic_of(q.wording) for q in asked], [topic_of(q.wording) for q in taken]
    bodies = [topic_of(" ".join(line.text for line in question.lines)) for question in taken]
    scored = [
        (
            1 if asked[i].wording == taken[j].wording else _fit(own, titles[j], bodies[j], i == j),
            i,
            j,
        )
        for i, own in enumerate(wanted)
        for j in range(len(taken))
    ]
    pairs: dict[int, int] = {}
    for fit, i, j in sorted(scored, key=lambda each: (-each[0], abs(each[1] - each[2]))):
        if fit and i not in pairs and j not in pairs.values():
            pairs[i] = j
    # A brief that only lies nearby may be another's, and one in another language shares no word.
    if taken and not pairs and not (conclusion.stated_brief and conclusion.is_english):
        return None
    return Coverage(
        [question for i, question in enumerate(asked) if i not in pairs],
        [question for j, question in enumerate(taken) if j not in pairs.values()],
    )


def topic_of(text: str) -> Words:
    return words(text) - words(_ASKING)


def _fit(asked: Words, title: Words, body: Words, is_in_its_place: bool) -> float:
    """From 0 to 1. A reworded question in the same place needs less in common."""
    shared, echoed = len(asked & title), len(asked & (title | body))
    is_reworded = is_in_its_place and (not title or shared or 2 * echoed >= len(asked))
    if shared and 2 * shared >= min(len(asked), len(title)):
        return 2 * shared / (len(asked) + len(title))
    return 0.01 if is_reworded else 0
