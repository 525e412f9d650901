"""A subject is what the text calls a thing, with its owner. Two may name the same thing."""

from collections.abc import Container, Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.section import Statement, tidy
from tiebreak.language.data import table
from tiebreak.language.negation import NEGATIONS, is_a_limit
from tiebreak.language.owners import CASES, owner_words, owners_of
from tiebreak.language.tokens import Sort, Token, stems_of
from tiebreak.language.words import (
    MEASURES,
    STRUCTURE,
    Words,
    contrasted,
    plain_words,
    shared,
    stems,
    words,
)
from tiebreak.text.patterns import regex

_MAX_APART = 3  # words
_TABLE = table("subjects")
LIGHT = stems(_TABLE["light"])
_KIN = [stems(group) for group in _TABLE["kin"]["measures"]]
_ANY_KIN = Words().union(*_KIN)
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


class Phrase(Struct, frozen=True, gc=False):
    """Words with no small word between them. One that narrows says which case is meant."""

    words: Words
    narrows: bool
    text: str


class Subject(Struct, eq=False, gc=False):
    text: str  # as messages and stored keys name it
    phrases: tuple[Phrase, ...]
    name: Words  # the words of its phrases
    owner: Words
    said: Words  # of it, besides its name
    is_label: bool  # a label, key or row names it outright
    implied: Words = frozenset()  # by its value, such as that it is a time or a route
    _known: Words | None = None  # few subjects are ever compared, and it is their largest part

    @property
    def meaning(self) -> Words:
        """Its name, and the kin of those words."""
        return with_kin(self.name)

    @property
    def known(self) -> Words:
        """All that is said of it, and by its owners."""
        if self._known is None:
            self._known = with_kin(self.name | self.said).union(self.owner, self.implied)
        return self._known

    def is_said_to_be(self, some: Words) -> bool:
        """By one of these very words, and not by their kin."""
        return not all(map(some.isdisjoint, (self.name, self.said, self.owner)))

    @property
    def things(self) -> Words:
        return things_among(self.name)

    def implying(self, more: Words) -> "Subject":
        return replace(self, implied=more, _known=None)

    @property
    def is_constant(self) -> bool:
        """A name such as `RETRY_LIMIT` means one thing, whatever it stands under."""
        return self.is_label and "_" in self.text and self.text.isupper() and " " not in self.text


def things_among(name: Words) -> Words:
    return name - _NO_THING


class Likeness(IntEnum):
    NONE = 0
    OVERLAPS = 1  # each says something else of one thing
    FULLER = 2  # one says more than the other, and nothing that narrows it
    SAME = 3


def phrases_in(
    said: Sequence[Token], dropped: Words, values: Iterable[tuple[int, int]] = ()
) -> list[Phrase]:
    """The phrases around the spans of `values`, without the words in `dropped`."""
    spans = sorted(values, reverse=True)
    ends = {end for _, end in spans}
    for one, following in pairwise(said) if dropped else ():
        if one.lower in ("each", "per"):
            dropped -= _PEOPLE.intersection(following.stems)
    found: list[Phrase] = []
    run: list[Token] = []
    last, narrows, reach = None, False, 0  # as far as the values that have begun go
    for place, token in enumerate(said, 1):
        while spans and spans[-1][0] < token.end:
            reach = max(reach, spans.pop()[1])
        is_value = token.start < reach
        if last and not is_value and _is_a_detail(token, last, ends):
            continue
        last = token
        is_named = token.stems and not is_value and not _ID.fullmatch(token.text)
        if run and (not is_named or _is_a_verb(token, said[place : place + 1])):
            found += _phrase(run, dropped, narrows)
            run = []
        if is_named:
            run.append(token)
        elif is_value or token.lower in _ENDS_A_PHRASE:
            narrows = False
        elif token.lower in _NARROWS:
            narrows = True
        elif token.word in NEGATIONS:
            if not is_a_limit([each.lower for each in said[place : place + 2]]):
                found.append(Phrase(Words(["not"]), True, ""))
        elif token.text[0].isdigit() and (found or place > 1):
            found.append(Phrase(Words([token.text]), True, ""))
    return found + _phrase(run, dropped, narrows) if run else found


def _phrase(run: Sequence[Token], dropped: Words, narrows: bool) -> list[Phrase]:
    if not (kept := stems_of(run) - dropped):
        return []
    named = [token.text for token in run if not LIGHT.issuperset(token.stems)]
    return [Phrase(shared(kept), narrows, " ".join(named))]


def _is_a_verb(token: Token, following: Sequence[Token]) -> bool:
    if not (following and following[0].lower in _AFTER_A_VERB):
        return False
    return token.lower.endswith("s") and MEASURES.isdisjoint(token.stems)


def _is_a_detail(token: Token, last: Token, ends_of_values: Container[int]) -> bool:
    """The version of an option, and the file that a task works in, are no part of a name."""
    if last.end in ends_of_values and token.sort is Sort.NUMBER:
        return last.sort is Sort.WORD
    return last.lower == "in" and "/" in token.text and token.text[0] != "/"


@lru_cache(maxsize=512)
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
    name = shared(Words().union(*[phrase.words for phrase in named]))
    owner = shared(Words().union(*[each for _, each in above]))
    return Subject(text, tuple(named), name, owner, shared(stems_of(around)), bool(label))


def without(subject: Subject, dropped: Words) -> Subject:
    phrases = tuple([Phrase(p.words - dropped, p.narrows, p.text) for p in subject.phrases])
    return replace(subject, phrases=phrases)


def with_kin(some: Words) -> Words:
    if _ANY_KIN.isdisjoint(some):
        return some
    return some.union(*[group for group in _KIN if not group.isdisjoint(some)])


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
