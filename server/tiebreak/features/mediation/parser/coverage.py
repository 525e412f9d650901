"""Pairs the brief's key questions with those that a conclusion takes up."""

from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.features.mediation.parser.analysis import Question, questions_in
from tiebreak.features.mediation.parser.brief import KeyQuestion
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.language.pairing import paired, shares
from tiebreak.language.words import Words, words

_ASKING = (
    "what which who whom whose when where why how much many does do should would could "
    "happens need one out"
)


class Coverage(NamedTuple):
    left_out: list[KeyQuestion]
    added: list[Question]


@derived
def coverage_of(conclusion: Conclusion) -> Coverage | None:
    """None where there is no brief to go by."""
    asked, taken = conclusion.brief.questions if conclusion.brief else (), questions_in(conclusion)
    if not asked or Part.ANALYSIS not in conclusion.parts:
        return None
    wanted, titles = ([topic_of(q.wording) for q in own] for own in (asked, taken))
    fits = shares(wanted, titles)
    for at, question in enumerate(taken[: len(asked)]):
        # A question that stands in its own place may be reworded, or not repeated at all.
        said = topic_of(" ".join(text for own in question.positions.values() for text in own))
        if not question.wording or wanted[at] & (titles[at] | said):
            fits[at][at] = max(fits[at].get(at, 0), 0.5)
    pairs = paired(fits)
    # A brief that only lies nearby may be another's, and one in another language shares no word.
    if taken and not pairs and not (conclusion.stated_brief and conclusion.is_english):
        return None
    return Coverage(
        [question for at, question in enumerate(asked) if at not in pairs],
        [question for at, question in enumerate(taken) if at not in pairs.values()],
    )


def topic_of(text: str) -> Words:
    return words(text) - words(_ASKING) or Words([text])
