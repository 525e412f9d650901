"""One statement before and after an edit, and the words that differ."""

import re
from collections.abc import Hashable
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec import Struct
from rapidfuzz.distance import OSA, Indel, Opcode

from tiebreak.documents.section import Statement
from tiebreak.language.claim import Claim
from tiebreak.language.setting import all_words
from tiebreak.language.words import Words, stem, word_list
from tiebreak.text.patterns import regex

NEIGHBOURS = 2
SHORTEST_SLIP = 4  # letters: in a shorter word, one letter makes another word

_TOKEN = regex(r"\w+(?:[./:'-]+\w+)*")
_WORD = regex(r"[^\W_]+")
_ONLY = regex(r"(?<!-)\b(?:only|alone|solely|exclusively)\b", re.IGNORECASE)
_ARTICLES = frozenset(("a", "an", "the"))
_NUMBERING = regex(r"(?:(?:[A-Z]{1,5}-?)?\d+[a-z]?(?:\.\d+)*[.:)]? +)?")


class Hunk(NamedTuple):
    """A run of words that gave way to another. One of the two may be empty."""

    old: Claim
    new: Claim

    @property
    def is_exchange(self) -> bool:
        """False for words that are only half deleted, half typed, split, joined or mistyped."""
        was, now = ("".join(side.written.lower().split()) for side in self)
        is_part = was.startswith(now) or was.endswith(now) or now.startswith(was)
        is_slip = min(len(was), len(now)) >= SHORTEST_SLIP and OSA.distance(was, now) <= 1
        return not is_part and not is_slip


def tokens(statement: Statement) -> list[re.Match[str]]:
    """Its words, after its number in a list."""
    return _tokens(statement.text, statement.listing is not None)


def wording(statement: Statement) -> tuple[str, ...]:
    """What stays the same when a statement is moved, wrapped, renumbered or punctuated."""
    return _wording(statement.text, statement.listing is not None)


@lru_cache(maxsize=64)
def _tokens(text: str, is_listed: bool) -> list[re.Match[str]]:
    numbering = _NUMBERING.match(text) if is_listed else None
    return list(_TOKEN.finditer(text, numbering.end() if numbering else 0))


@lru_cache(maxsize=512)
def _wording(text: str, is_listed: bool) -> tuple[str, ...]:
    return tuple(token[0] for token in _tokens(text, is_listed))


@lru_cache(maxsize=512)
def word_pairs(text: str) -> frozenset[tuple[str, str]]:
    """Neighbouring words. One may be small: `by app` and `only query` say more than their nouns."""
    found = [word for word in _WORD.findall(text) if word.lower() not in _ARTICLES]
    stems = [(stem(word), bool(word_list(word))) for word in found]
    return frozenset((a, b) for (a, counts), (b, too) in pairwise(stems) if counts or too)


class Revision(Struct, eq=False, dict=True):
    old: Statement
    new: Statement
    beside: Words  # of the statements that were written next to the new one
    reworked: int  # how many statements near it were changed or deleted

    @property
    def outcome(self) -> Hashable:
        """The same for as long as only the text around the statement changes."""
        new = self.new
        return new.text, new.role, new.form, new.label, self.beside, self.reworked

    @cached_property
    def exchange(self) -> tuple[tuple[str, str], ...]:
        """The same for each line of a search and replace."""
        return tuple((old.written, new.written) for old, new in self.hunks)

    @cached_property
    def hunks(self) -> list[Hunk]:
        old, new = tokens(self.old), tokens(self.new)
        steps = Indel.opcodes([t[0].lower() for t in old], [t[0].lower() for t in new])

        def is_anchor(step: Opcode) -> bool:
            """A small word that two phrases share by chance does not divide an edit in two."""
            same = old[step.src_start : step.src_end]
            is_inside = step.src_start + step.dest_start > 0 and step != steps[-1]
            is_small = len(same) == 1 and same[0][0].isalpha() and not word_list(same[0][0])
            return step.tag == "equal" and not (is_inside and is_small)

        runs = (list(run) for is_same, run in groupby(steps, is_anchor) if not is_same)
        return [
            Hunk(
                _covering(self.old, old, run[0].src_start, run[-1].src_end),
                _covering(self.new, new, run[0].dest_start, run[-1].dest_end),
            )
            for run in runs
        ]

    @cached_property
    def kept(self) -> Words:
        return all_words(self.old) & all_words(self.new)

    @cached_property
    def removed(self) -> Words:
        return all_words(self.old) - self.kept

    @cached_property
    def added(self) -> Words:
        return all_words(self.new) - self.kept

    @cached_property
    def lost_pairs(self) -> frozenset[tuple[str, str]]:
        """Not those that an insertion merely parted."""
        taken = {stem(word) for old, _ in self.hunks for word in _WORD.findall(old.written)}
        lost = word_pairs(self.old.text) - word_pairs(self.new.text)
        return frozenset(pair for pair in lost if not taken.isdisjoint(pair))

    @cached_property
    def new_pairs(self) -> frozenset[tuple[str, str]]:
        return word_pairs(self.new.text) - word_pairs(self.old.text)

    def has_lost_pair(self, other: Statement) -> bool:
        return not self.lost_pairs.isdisjoint(word_pairs(other.text))

    @property
    def gains_only(self) -> bool:
        """With `only`, what was deleted is ruled out and not merely left unsaid."""
        return bool(_ONLY.search(self.new.text)) and not _ONLY.search(self.old.text)

    @cached_property
    def focus(self) -> Words:
        """The old words that were edited, and their neighbours."""
        text, found = self.old.text, set[str]()
        for old, _ in self.hunks:
            before, after = word_list(text[: old.start]), word_list(text[old.end :])
            found.update(before[-NEIGHBOURS:], word_list(old.written), after[:NEIGHBOURS])
        return Words(found)

    @cached_property
    def changed(self) -> Claim:
        """From the first new word to the last. After a mere deletion, the whole statement."""
        written = [hunk.new for hunk in self.hunks if hunk.new.written]
        if not written:
            return Claim(self.new, 0, len(self.new.text.rstrip()))
        return Claim(self.new, written[0].start, written[-1].end)

    def leaves_open(self, opening: str, closing: str) -> bool:
        """True while the author is still inside a pair of brackets or backticks."""
        was, now = (
            text.count(opening) % 2
            if opening == closing
            else text.count(opening) > text.count(closing)
            for text in (self.old.text, self.new.text)
        )
        return now > was

    def touches(self, old: Claim) -> bool:
        return any(overlap(hunk.old, old) for hunk in self.hunks)


def occurrences(text: str, statement: Statement) -> list[Claim]:
    """Where a name or value stands whole. A path may follow its folders, and a folder lead on."""
    before = r"(?<![\w-])(?<!\d[.,])" if text[:1] != "/" else r"(?<![\w/-])"
    after = "" if text.endswith("/") else r"(?![\w]|-\w|[.,]\d)"
    found = re.finditer(before + re.escape(text) + after, statement.text)
    return [Claim(statement, *each.span()) for each in found]


def overlap(one: Claim, other: Claim) -> bool:
    return one.start < other.end and other.start < one.end


def _covering(statement: Statement, found: list[re.Match[str]], first: int, last: int) -> Claim:
    if first < last:
        return Claim(statement, found[first].start(), found[last - 1].end())
    gap = found[first].start() if first < len(found) else len(statement.text)
    return Claim(statement, gap, gap)
