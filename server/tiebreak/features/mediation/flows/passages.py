"""The parts of a report that bear on a question."""

import math
from collections import Counter
from collections.abc import Sequence

from tiebreak.documents.document import Document
from tiebreak.documents.roles import Role
from tiebreak.documents.section import Form, Statement
from tiebreak.features.mediation.rules.coverage import topic_of
from tiebreak.features.review.excerpts import Excerpt, excerpts_in, with_context
from tiebreak.language.words import Words, words
from tiebreak.models.backends import estimate_tokens
from tiebreak.text.escaping import shortened

_CONCLUDING = (Role.RECOMMENDED, Role.DECIDED)
_FEWEST_WORDS = 5  # fewer are a label or a lead-in, and no position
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


def nearest(report: Document, question: str, count: int) -> list[Statement]:
    """The sentences that share most with a question, counting the heading above them."""
    wanted, said = topic_of(question), _sayings(report)
    own = [words(statement.text) for statement in said]
    above = [words(" ".join(statement.section.titles[-1:])) for statement in said]
    scores = [
        (in_text + in_heading / 2) * (1.2 if statement.role in _CONCLUDING else 1)
        for statement, in_text, in_heading in zip(
            said, _relevance(wanted, own), _relevance(wanted, above), strict=True
        )
    ]
    # One word in common is chance, unless a heading has it or the question has no other.
    fitting = (
        index
        for index in range(len(said))
        if wanted & above[index] or len(wanted & own[index]) >= min(len(wanted) or 1, 2)
    )
    return [said[index] for index in sorted(fitting, key=lambda index: -scores[index])[:count]]


def conclusions(report: Document, count: int) -> list[Statement]:
    """What it recommends, else what opens its findings."""
    said = _sayings(report)
    concluding = [statement for statement in said if statement.role in _CONCLUDING]
    found = [s for s in said if words(" ".join(s.section.titles)) & words("findings summary")]
    return (concluding or [each for each in found if each.opens_block] or said)[:count]


def _sayings(report: Document) -> list[Statement]:
    return [
        statement
        for section in report.sections
        for statement in section.statements
        if statement.form not in (Form.HEADING, Form.CODE, Form.FIELD)
        if statement.role not in (Role.REPORT, Role.QUESTION, Role.SUPERSEDED)
        if len(statement.written.split()) >= _FEWEST_WORDS and not statement.text.endswith(":")
    ]


def _relevance(wanted: Words, texts: Sequence[Words]) -> list[float]:
    """A word that few of the texts have says more."""
    having = Counter(word for text in texts for word in text & wanted)
    return [sum(math.log(1 + len(texts) / having[w]) for w in sorted(t & wanted)) for t in texts]
