"""One statement before and after an edit, and the words that differ."""

from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from rapidfuzz.distance import OSA, Indel

from tiebreak.documents.section import Statement
from tiebreak.language.claim import Claim
from tiebreak.language.setting import all_words
from tiebreak.language.tokens import Sort, Token, tokens
from tiebreak.language.words import Words
from tiebreak.text.patterns import regex

_SHORTEST_SLIP = 4  # letters: in a shorter word, one letter makes another word
_NUMBERING = regex(r"(?:(?:[A-Z]{1,5}-?)?\d+[a-z]?(?:\.\d+)*[.:)]? +)?")


class Hunk(NamedTuple):
    """A run of words that gave way to another. One of the two may be empty."""

    old: Claim
    new: Claim

    @property
    def is_exchange(self) -> bool:
        """False for words that are only added, deleted, half typed, split, joined or mistyped."""
        was, now = ("".join(side.written.lower().split()) for side in self)
        is_part = was.startswith(now) or was.endswith(now) or now.startswith(was)
        is_slip = min(len(was), len(now)) >= _SHORTEST_SLIP and OSA.distance(was, now) <= 1
        return not is_part and not is_slip


def said_in(statement: Statement) -> Sequence[Token]:
    """Its words, in code too, after its number in a list."""
    return _said(statement.text, statement.listing is not None)


def wording(statement: Statement) -> tuple[str, ...]:
    """What stays the same when a statement is moved, wrapped, renumbered or punctuated."""
    return tuple([token.text for token in said_in(statement)])


@lru_cache(maxsize=512)
def _said(text: str, is_listed: bool) -> Sequence[Token]:
    numbering = _NUMBERING.match(text) if is_listed else None
    start = numbering.end() if numbering else 0
    every = tokens(text.replace("`", " "))
    return [token for token in every if token.sort is not Sort.MARK and token.start >= start]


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
        old, new = said_in(self.old), said_in(self.new)
        steps = Indel.opcodes(*([_key(t) for t in side] for side in (old, new)))
        runs = (list(run) for same, run in groupby(steps, lambda s: s.tag == "equal") if not same)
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
    def changed(self) -> Claim:
        """From the first new word to the last. After a mere deletion, the whole statement."""
        written = [hunk.new for hunk in self.hunks if hunk.new.written]
        if not written:
            return Claim(self.new, 0, len(self.new.text.rstrip()))
        return Claim(self.new, written[0].start, written[-1].end)

    @property
    def is_unfinished(self) -> bool:
        """True while the author is still inside a pair of brackets or backticks."""
        was, now = (
            text.count("`") % 2 + (text.count("(") > text.count(")"))
            for text in (self.old.text, self.new.text)
        )
        return now > was


def _key(token: Token) -> str:
    """A word gains or loses its capital as it moves to or from the front."""
    return token.text if token.sort is Sort.NAME else token.lower


def _covering(statement: Statement, found: Sequence[Token], first: int, last: int) -> Claim:
    if first < last:
        return Claim(statement, found[first].start, found[last - 1].end)
    gap = found[first].start if first < len(found) else len(statement.text)
    return Claim(statement, gap, gap)
