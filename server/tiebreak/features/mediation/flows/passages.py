"""The parts of a report that bear on a question."""

import math
from collections import Counter
from collections.abc import Sequence

from tiebreak.documents.document import Document
from tiebreak.documents.roles import Role
from tiebreak.features.mediation.parser.coverage import topic_of
from tiebreak.features.review.excerpts import Excerpt, excerpts_in, with_context
from tiebreak.language.words import Words, words
from tiebreak.models.backends import estimate_tokens
from tiebreak.text.escaping import shortened

_CONCLUDING = (Role.RECOMMENDED, Role.DECIDED)
_MAX_EXCERPT = 1500


def fitted(report: Document, focus: str, tokens: int) -> tuple[str, bool]:
    """As much as fits, nearest to `focus` first but in the report's order, and if that is all."""
    excerpts = list(excerpts_in(report))
    whole = "\n".join(excerpt.text for excerpt in excerpts)
    if estimate_tokens(whole) <= tokens:
        return whole, True
    scores = _relevance(topic_of(focus), [words(excerpt.text) for excerpt in excerpts])
    bonus = {**dict.fromkeys(_CONCLUDING, 1.0), Role.REPORT: -1.0}
    worth = {e: s + bonus.get(e.section.role, 0) for e, s in zip(excerpts, scores, strict=True)}
    taken: dict[Excerpt, str] = {}
    limit = min(_MAX_EXCERPT, max(tokens, 20))
    for excerpt in sorted(excerpts, key=lambda each: -worth[each]):
        new = {e: shortened(e.text, limit) for e in with_context([excerpt]) if e not in taken}
        cost = sum(estimate_tokens(text) + 1 for text in new.values())
        if cost <= tokens:
            taken, tokens = taken | new, tokens - cost
    return "\n".join(taken[excerpt] for excerpt in excerpts if excerpt in taken), False


def _relevance(wanted: Words, texts: Sequence[Words]) -> list[float]:
    """A word that few of the texts have says more."""
    having = Counter(word for text in texts for word in text & wanted)
    return [sum(math.log(1 + len(texts) / having[w]) for w in sorted(t & wanted)) for t in texts]
