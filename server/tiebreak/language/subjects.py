"""A subject is what the text calls a thing, with its owner. Two may name the same thing."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.section import Statement, tidy
from tiebreak.language.data import table
from tiebreak.language.negation import is_a_limit, is_negation
from tiebreak.language.owners import CASES, owner_words, owners_of
from tiebreak.language.tokens import Sort, Token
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

_MAX_APART = 3  # words
_TABLE = table("subjects")
LIGHT = stems(_TABLE["light"])
_KIN = [stems(group) for group in _TABLE["kin"]["measures"]]
# These say what is measured. Alone, they name nothing.
_NO_THING = (MEASURES | STRUCTURE).union(*_KIN, *map(stems, _TABLE["implied"].values()))
_NO_THING -= stems("page cache lock story task requirement request")
_NARROWS = plain_words("for on when whenever if unless during per each until before after once (")
_ENDS_A_PHRASE = plain_words(", ) is are must shall should will can may has have")
_TELLS_LABELS_APART = regex(
    r"\d+|\b(?:before|after|with|without|no|not|on|off|in|out|up|down)\b|(?<![^\W_]|')[b-z](?![^\W_])"
)
_PEOPLE = stems("user people")
_ONE_CASE = CASES | _PEOPLE
_AFTER_A_VERB = plain_words("a an the on at its their all every each")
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
    known: Words  # all that is said of it, and by its owners
    is_label: bool  # a label, key or row names it outright

    @property
    def things(self) -> Words:
        return self.name - _NO_THING

    def knowing(self, more: Words) -> "Subject":
        """With what its value says of it, such as that it is a time or a route."""
        return replace(self, known=self.known | more)

    @property
    def is_constant(self) -> bool:
        """A name such as `RETRY_LIMIT` means one thing, whatever it stands under."""
        return self.is_label and "_" in self.text and self.text.isupper() and " " not in self.text


class Likeness(IntEnum):
    NONE = 0
    OVERLAPS = 1  # each says something else of one thing
    FULLER = 2  # one says more than the other, and nothing that narrows it
    SAME = 3


def phrases_in(
    said: Sequence[Token], dropped: Words, values: Iterable[tuple[int, int]] = ()
) -> list[Phrase]:
    """The phrases around the spans of `values`, without the words in `dropped`."""
    spans, found, run, narrows = list(values), list[Phrase](), list[Token](), False
    kept_too = Words(s for a, b in pairwise(said) if a.lower in ("each", "per") for s in b.stems)
    dropped -= kept_too & _PEOPLE
    verbs = [a for a, b in pairwise(said) if b.lower in _AFTER_A_VERB and _may_be_a_verb(a)]
    last = None
    for token in (*said, None):
        is_value = token and any(start < token.end and token.start < end for start, end in spans)
        if token and last and not is_value and _is_a_detail(token, last, spans):
            continue
        last = token
        if token and not is_value and token.stems and not _ID.fullmatch(token.text):
            if not (run and token in verbs):
                run.append(token)
                continue
            found += _phrase(run, dropped, narrows)
            run = [token]
            continue
        found += _phrase(run, dropped, narrows)
        run = []
        if token is None or is_value or token.lower in _ENDS_A_PHRASE:
            narrows = False
        elif token.lower in _NARROWS:
            narrows = True
        elif is_negation(token) and not _states_a_limit(token, said):
            found.append(Phrase(Words(["not"]), True, ""))
        elif token.text[0].isdigit() and (found or token is not said[0]):
            found.append(Phrase(Words([token.text]), True, ""))
    return found


def _phrase(run: Sequence[Token], dropped: Words, narrows: bool) -> list[Phrase]:
    kept = Words(stem for token in run for stem in token.stems) - dropped
    named = (token.text for token in run if not LIGHT.issuperset(token.stems))
    return [Phrase(kept, narrows, " ".join(named))] if kept else []


def _may_be_a_verb(token: Token) -> bool:
    return token.lower.endswith("s") and MEASURES.isdisjoint(token.stems)


def _is_a_detail(token: Token, last: Token, values: Iterable[tuple[int, int]]) -> bool:
    """The version of an option, and the file that a task works in, are no part of a name."""
    if token.sort is Sort.NUMBER:
        return last.sort is Sort.WORD and any(end == last.end for _, end in values)
    return last.lower == "in" and "/" in token.text and token.text[0] != "/"


def _states_a_limit(negation: Token, said: Sequence[Token]) -> bool:
    return is_a_limit([token.lower for token in said if token.start > negation.start])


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
    around: Iterable[Token] = (),
) -> Subject:
    """A name such as `Timeout` borrows the words of its nearest owner.

    `around` is the rest of what is said of this value alone.
    """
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
    said = Words(stem for token in around for stem in token.stems)
    meaning = with_kin(name)
    known = meaning | owner | with_kin(said)
    return Subject(text, tuple(named), name, meaning, owner, known, bool(label))


def without(subject: Subject, dropped: Words) -> Subject:
    phrases = tuple(each._replace(words=each.words - dropped) for each in subject.phrases)
    return replace(subject, phrases=phrases)


@lru_cache(maxsize=1024)
def with_kin(some: Words) -> Words:
    return some.union(*(group for group in _KIN if not group.isdisjoint(some)))


def likeness(one: Subject, other: Subject, ambient: Words) -> Likeness:
    """`ambient` is what goes without saying: the words of the dossier's name and titles."""
    if contrasted(one.name | one.owner, other.name | other.owner):
        return Likeness.NONE
    if one.is_label and other.is_label and _each_has_a_word_more(one, other):
        return Likeness.NONE
    spare = [(_unknown(a, b.known, ambient), b.known) for a, b in ((one, other), (other, one))]
    if any(p.narrows or (p.words - known) & _ONE_CASE for phrases, known in spare for p in phrases):
        return Likeness.NONE
    # `Upload retry` is no fuller name of `upload`.
    is_altered = any(phrase.words & known for phrases, known in spare for phrase in phrases)
    if is_altered or all(phrases for phrases, _ in spare):
        words_apart = sum(len(each.words - known) for phrases, known in spare for each in phrases)
        return Likeness.OVERLAPS if words_apart <= _MAX_APART else Likeness.NONE
    return Likeness.FULLER if any(phrases for phrases, _ in spare) else Likeness.SAME


def _each_has_a_word_more(one: Subject, other: Subject) -> bool:
    """`Total tasks` and `Remaining tasks`: between two labels, even a light word counts."""
    mine, theirs = (
        words(each.text) - _NO_THING | words(each.text) & LIGHT for each in (one, other)
    )
    is_a_part = "total" in mine ^ theirs
    return is_a_part or bool(mine - theirs - other.owner and theirs - mine - one.owner)


def _unknown(subject: Subject, known: Words, ambient: Words) -> list[Phrase]:
    return [phrase for phrase in subject.phrases if not phrase.words - known <= ambient]
