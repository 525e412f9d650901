"""Whether an edit turned a statement round: its polarity, its obligation or its order."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tiebreak.features.stale.revision import Hunk, Revision, wording
from tiebreak.language.claim import Claim
from tiebreak.language.data import table
from tiebreak.language.negation import NEGATIONS
from tiebreak.language.words import STRUCTURE, Words, stem, word_list
from tiebreak.text.patterns import regex

REACH = 2  # a negation bears on this many of the words after it
MAX_WITH_MARK = 3  # with more new words than this, `optional` belongs to a remark of its own

_TABLE = table("opposites")
_WORD = regex(r"opt-\w+|read-only|[a-z]+(?:'t)?")
_NEGATION = regex(rf"\b(?:{'|'.join(sorted(NEGATIONS))})\b", re.IGNORECASE)
_LEADS_TO_NEGATION = regex(
    r"\b(?:is|are|be|was|were|do|does|must|shall|should|will|may|can|has|have|with|needs?|requires?)"
    r"\W+$",
    re.IGNORECASE,
)
_STEPS = regex(r"→|->|\b(?:then|before|after|steps|order|first|followed by)\b")
_SCENARIO_STEP = regex(r"\b(?:Then|THEN)\b")


@lru_cache(maxsize=512)
def _every_word(text: str) -> Words:
    """With the small words that `words` drops, and with `optional` kept apart from `options`."""
    found = _WORD.findall(_SCENARIO_STEP.sub("", text).lower())
    return Words("optional" if word.startswith("optional") else stem(word) for word in found)


_NEGATIONS = _every_word(" ".join(NEGATIONS))
_REQUIRED, _OPTIONAL = _every_word("must shall required"), _every_word("optional")


def _both_ways(pairs: Iterable[list[str]]) -> list[tuple[Words, Words]]:
    return [(_every_word(pair[i]), _every_word(pair[1 - i])) for pair in pairs for i in (0, 1)]


_ORDER = _both_ways(_TABLE["order"])
_STANCE = _both_ways(_TABLE["stance"])
_ORDERING = Words().union(*(side for side, _ in _ORDER))
_SEQUENCE = _every_word("first then before after last")

PROGRESS = _every_word(_TABLE["progress"])


class Reversal(NamedTuple):
    """The words that mark the old side and the new. A side that goes without saying has none."""

    old: Words
    new: Words

    def is_marked_old(self, text: str) -> bool:
        return not self.old.isdisjoint(_every_word(text))

    def may_be_old(self, text: str) -> bool:
        return self.old != _NEGATIONS and self.new.isdisjoint(_every_word(text))


def is_double_turn(revision: Revision) -> bool:
    """`Do not allow` and `Forbid` say the same."""
    return bool(_negation(revision) and _opposite(revision, _STANCE))


def _opposite(revision: Revision, pairs: list[tuple[Words, Words]]) -> Reversal | None:
    removed = _every_word(" ".join(hunk.old.written for hunk in revision.hunks))
    if not removed:
        return None
    added = _every_word(" ".join(hunk.new.written for hunk in revision.hunks))
    added -= _every_word(revision.old.text)
    return next((Reversal(*pair) for pair in pairs if removed & pair[0] and added & pair[1]), None)


def reversal_in(revision: Revision) -> Reversal | None:
    if found := _opposite(revision, _STANCE) or _negation(revision):
        return found
    # `A after B` is also `B before A`, so any word of order may state the old one.
    if _opposite(revision, _ORDER) or _is_reordered(revision):
        return Reversal(_ORDERING, Words())
    gained = _every_word(revision.new.text) - _every_word(revision.old.text)
    if _OPTIONAL & gained and len(revision.added) <= MAX_WITH_MARK:
        return Reversal(_REQUIRED, _OPTIONAL)
    return None


def _negation(revision: Revision) -> Reversal | None:
    kept, old, new = revision.kept - STRUCTURE, revision.old.text, revision.new.text
    lost = Words().union(*(_negated(*_extent(hunk.old)) for hunk in revision.hunks))
    grown = (hunk.new for hunk in revision.hunks if not _may_grow(hunk))
    gained = Words().union(*(_negated(*_extent(written)) for written in grown))
    before, after = (len(_NEGATION.findall(text)) for text in (old, new))
    # Not where the same words are still denied in another clause.
    if after < before and kept & lost - _negated(new, 0, len(new)):
        return Reversal(_NEGATIONS, Words())
    if after > before and kept & gained - _negated(old, 0, len(old)):
        return Reversal(Words(), _NEGATIONS)
    return None


def _may_grow(hunk: Hunk) -> bool:
    """A lone `no` or `not` starts many words. It is a negation where a verb leads up to it."""
    is_lone = not hunk.old.written and hunk.new.written.lower() in ("no", "nor", "not")
    return is_lone and not _LEADS_TO_NEGATION.search(hunk.new.statement.text, 0, hunk.new.start)


def _extent(claim: Claim) -> tuple[str, int, int]:
    return claim.statement.text, claim.start, claim.end


def _negated(text: str, start: int, end: int) -> Words:
    """The words on which the negations in this range bear."""
    after = (word_list(text[found.end() :]) for found in _NEGATION.finditer(text, start, end))
    return Words(word for some in after for word in some[:REACH])


def _is_reordered(revision: Revision) -> bool:
    """A word of order came or went with other words, or the steps of a list changed places."""
    was, now = (_every_word(s.text) & _ORDERING for s in (revision.old, revision.new))
    if (now - was) & _SEQUENCE and revision.removed:
        return True
    is_swap = not revision.added and not revision.removed and _STEPS.search(revision.old.text)
    if was == now and not is_swap:
        return False
    old, new = (
        # A word gains or loses its capital as it moves to or from the front.
        dict.fromkeys(word[0].lower() + word[1:] for word in wording(statement) if word_list(word))
        for statement in (revision.old, revision.new)
    )
    return [token for token in old if token in new] != [token for token in new if token in old]
