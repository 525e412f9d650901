"""A subject is what the text calls a thing, with its owner. Two may name the same thing."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from tiebreak.formats.section import Statement, tidy
from tiebreak.language.data import table
from tiebreak.language.negation import is_negation
from tiebreak.language.owners import CASES, owner_words, owners_of
from tiebreak.language.tokens import Sort, Token, tokens
from tiebreak.language.words import (
    MEASURES,
    STRUCTURE,
    Words,
    contrasted,
    plain_words,
    stems,
    words,
)
from tiebreak.text.patterns import regex

_TABLE = table("subjects")
LIGHT = stems(_TABLE["light"])
_KIN = [stems(group) for group in _TABLE["kin"]["measures"]]
# These say what is measured. Alone, they name nothing.
_NO_THING = (MEASURES | STRUCTURE).union(*_KIN) - stems("page cache lock story task requirement")
_NARROWS = plain_words("for on when whenever if unless during per until before after once (")
_ENDS_A_PHRASE = plain_words(", ) is are must shall should will can may has have")
_TELLS_LABELS_APART = regex(
    r"\d+|\b(?:before|after|with|without|no|not|on|off|in|out|up|down)\b|(?<![^\W_]|')[b-z](?![^\W_])"
)
_ID = regex(r"[A-Z]{1,6}-?\d{2,}[a-z]?|US\d+|P")


class Phrase(NamedTuple):
    """Words with no small word between them. One that narrows says which case is meant."""

    words: Words
    narrows: bool
    text: str


class Subject(Struct, frozen=True, eq=False):
    text: str  # as messages and stored keys name it
    phrases: tuple[Phrase, ...]
    name: Words  # the words of its phrases
    meaning: Words  # those, and their kin
    owner: Words
    known: Words  # all that its statement and owners say
    is_label: bool  # a label, key or row names it outright

    @property
    def things(self) -> Words:
        return self.name - _NO_THING


class Likeness(IntEnum):
    NONE = 0
    FULLER = 1  # one says more than the other, and nothing that narrows it
    SAME = 2


def phrases_in(
    said: Sequence[Token], dropped: Words, values: Iterable[tuple[int, int]] = ()
) -> list[Phrase]:
    """The phrases around the spans of `values`, without the words in `dropped`."""
    spans, found, run, narrows = list(values), [], list[Token](), False
    for token in (*said, None):
        is_value = token and any(start < token.end and token.start < end for start, end in spans)
        if token and not is_value and token.stems and not _ID.fullmatch(token.text):
            run.append(token)
            continue
        if run and (kept := Words(s for each in run for s in each.stems) - dropped):
            named = [each.text for each in run if not LIGHT.issuperset(each.stems)]
            found.append(Phrase(kept, narrows or not CASES.isdisjoint(kept), " ".join(named)))
        run = []
        if token is None or is_value or token.lower in _ENDS_A_PHRASE:
            narrows = False
        elif token.lower in _NARROWS:
            narrows = True
        elif is_negation(token):
            found.append(Phrase(Words(["not"]), True, ""))
        elif token.sort is Sort.NUMBER and (found or token is not said[0]):
            found.append(Phrase(Words([token.text]), True, ""))
    return found


def label_phrase(label: str, dropped: Words) -> Phrase:
    """Every word of a label counts, even the letter in `T_max`."""
    marks = _TELLS_LABELS_APART.findall(label.lower())
    return Phrase((words(label) - dropped).union(marks), True, tidy(label.replace("`", "")))


def subject_of(
    statement: Statement,
    phrases: Iterable[Phrase],
    *,
    label: str = "",
    owners: Iterable[tuple[str, Words]] | None = None,
    borrows: bool = True,
) -> Subject:
    """A name such as `Timeout` borrows the words of its nearest owner."""
    named = [phrase for phrase in phrases if phrase.words]
    above = list(owners_of(statement) if owners is None else owners)
    if not label and (own := owner_words(statement.label)):
        above.insert(0, (statement.label, own))
    text = label or " ".join(phrase.text for phrase in named if phrase.text)
    if borrows and above and all(phrase.words <= _NO_THING for phrase in named):
        named.append(Phrase(above[0][1], True, ""))
        text = text or above[0][0]
    name = Words().union(*(phrase.words for phrase in named))
    owner = Words().union(*(each for _, each in above))
    said = Words(stem for token in tokens(statement.text) for stem in token.stems)
    meaning = with_kin(name)
    known = meaning | owner | with_kin(said)
    return Subject(text, tuple(named), name, meaning, owner, known, bool(label))


@lru_cache(maxsize=1024)
def with_kin(some: Words) -> Words:
    return some.union(*(group for group in _KIN if not group.isdisjoint(some)))


def likeness(one: Subject, other: Subject, ambient: Words) -> Likeness:
    """`ambient` is what goes without saying: the words of the dossier's name and titles."""
    spare = 0
    for subject, known in ((one, other.known), (other, one.known)):
        unknown = list(_unknown(subject, known, ambient))
        if any(phrase.narrows or not phrase.words.isdisjoint(known) for phrase in unknown):
            return Likeness.NONE
        spare += bool(unknown)
    if spare == 2 or contrasted(one.name | one.owner, other.name | other.owner):
        return Likeness.NONE
    return Likeness.FULLER if spare else Likeness.SAME


def _unknown(subject: Subject, known: Words, ambient: Words) -> Iterator[Phrase]:
    return (phrase for phrase in subject.phrases if not phrase.words - known <= ambient)
