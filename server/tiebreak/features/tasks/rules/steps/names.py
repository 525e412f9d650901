"""The name of a step, and when two names are the same."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from msgspec import Struct

from tiebreak.documents.section import Statement
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import ID, Key, key_of, span_in
from tiebreak.language.tokens import Sort, Token, tokens
from tiebreak.language.words import Words, plain_words, stem, stems
from tiebreak.text.blocks import blanked
from tiebreak.text.patterns import regex

BUILD, RUN, RELEASE = "(build)", "(run)", stem("release")
_MAX_WORDS = 8  # anything longer is a description

# Verbs that only say that a step is carried out, and words that say how far or how soon.
_PLAIN_VERBS = {
    **dict.fromkeys(
        stems("build built implement write written create add develop set setup"), BUILD
    ),
    **dict.fromkeys(stems("run execute apply"), RUN),
}
_RELEASING = stems("release deploy ship launch publish rollout deliver")
_FILLER = stems(
    "start begin finish complete end done ready exist happen occur come go land merge pass place"
    " live available schedule plan work task step always first last finally next fully immediately"
    " right strictly successfully new proceed hold wait made take taken perform conduct"
    " afterward later second"
)
_IRREGULAR = {"sent": "send", "paid": "pay", "chosen": "choose", "held": "hold", "bought": "buy"}
_DETERMINERS = plain_words("the a an all any our its their every each")
_BE = plain_words("is are be been being")
_PARTICLES = plain_words("out off down")  # to sign out is not to sign in
_PREPOSITIONS = plain_words("to for in into on from with of at by via against using")
_ANY_ID = regex(
    rf"{ID.pattern}|#\d+\b|\b[A-Z]{{1,6}}-?\d{{1,4}}(?![.-]?\w)"
    r"|\b(?i:task|step|job|stage|phase|milestone|ticket) #?(?:\d+|[A-Z])\b"
)
_ORNAMENT = regex(r"(?:[^\w#]|_)*")
_CAPTION = regex(r" \([^()]*\)|(?<=\w)\[[^\[\]]*\]")
_SCRAP = regex(r"[^(]*\) +\w|.*\?\s*$")  # the end of a bracket and more, or a question
_CODE = regex(r"[=\[\]{}]|\w\(")
_REMARK = regex(r" \(|;| [—–-] ")
_JOINT = regex(r", *(?:and +)?| +and +| +[&+] +")


class Name(Struct, frozen=True):
    nouns: Words
    words: Words  # those, and its verb unless that is a plain one
    verb: str  # empty if it has none
    head: str  # the last noun before any preposition
    at: Span
    id: Key | None = None

    def is_same(self, other: "Name") -> bool:
        """`the invitations` may be `send the invitations`, but `print the invitations` is not."""
        if self.verb and other.verb:
            return (self.verb, self.nouns) == (other.verb, other.nouns)
        return self.words == other.words or self.nouns == other.nouns

    def is_short_for(self, title: "Name") -> bool:
        """`the migration` for `Run the database migration`."""
        if self.id:
            return self.id == title.id
        own = self.nouns if not title.verb and self.nouns else self.words
        is_other_work = self.verb and title.verb and self.verb != title.verb
        is_enough = {title.head, title.verb} & own and (len(own) > 1 or len(title.nouns) < 3)
        return own <= title.words and bool(is_enough) and not is_other_work


def named_by_id(statement: Statement, start: int) -> Name | None:
    """By the id that stands there, if one does."""
    ornament = _ORNAMENT.match(statement.text, start)
    found = _ANY_ID.match(statement.text, ornament.end() if ornament else start)
    if found is None:
        return None
    key = key_of(*found.group("word", "number")) if found["word"] else Key(found[0].lower(), ())
    nouns = frozenset((str(key),))
    return Name(nouns, nouns, "", "", span_in(statement, *found.span()), key)


def names_in(statement: Statement, start: int, end: int) -> list[Name]:
    """One for each part of `the schema and the importer`."""
    return [*filter(None, (name_in(statement, *part) for part in _parts(statement, start, end)))]


def names_between(
    statement: Statement, start: int, joints: Sequence[re.Match[str]], end: int
) -> list[Name | None]:
    """The steps of a chain, each without its remark."""
    edges = [start, *(edge for joint in joints for edge in joint.span()), end]
    return [
        name_in(statement, begin, remark.start() if remark else stop)
        for begin, stop in zip(edges[::2], edges[1::2], strict=True)
        for remark in [_REMARK.search(statement.text, begin, stop)]
    ]


def comes_back(names: Sequence[Name | None]) -> bool:
    """A chain that names a step twice is a loop, or does that step in parts."""
    steps = [name.words for name in names if name]
    return len(set(steps)) < len(steps)


def _parts(statement: Statement, start: int, end: int) -> Iterator[tuple[int, int]]:
    for joint in _JOINT.finditer(statement.text, start, end):
        yield start, joint.start()
        start = joint.end()
    yield start, end


def name_in(statement: Statement, start: int, end: int) -> Name | None:
    found = _name_in(statement.text[start:end])
    if isinstance(found, tuple):
        nouns, verb, head, first, last = found
        words = nouns if verb in ("", BUILD, RUN) else nouns | {verb}
        return Name(nouns, words, verb, head, span_in(statement, start + first, start + last))
    return None if found is None else named_by_id(statement, start + found)


@lru_cache(maxsize=2048)
def _name_in(text: str) -> tuple[Words, str, str, int, int] | int | None:
    """A name's parts and offsets, or only where its id starts. A keystroke asks for most again."""
    text = blanked(_CAPTION, text)
    said = tokens(text)
    kept = [(place, word) for place in range(len(said)) for word in _words(said, place)]
    meant = [(p, word) for p, word in kept if word not in _FILLER and word not in _PLAIN_VERBS]
    meant = meant or [(p, word) for p, word in kept if word in _PLAIN_VERBS]  # `lint, then build`
    if not 0 < len(meant) <= _MAX_WORDS or _SCRAP.match(text) or _CODE.search(text):
        return None
    verb = next((word for place, word in kept if _is_verb(said, place, word)), "")
    nouns = [(place, word) for place, word in meant if word != verb]
    if not nouns:
        nouns, verb = meant, ""
    for found in islice(_ANY_ID.finditer(text), 1):
        if all(found.start() <= said[place].start < found.end() for place, _ in nouns):
            return found.start()
    if all(said[place].sort is Sort.NUMBER for place, _ in nouns):
        return None
    asides = (p for p, token in enumerate(said) if token.lower in _PREPOSITIONS and p > nouns[0][0])
    aside = next(asides, len(said))
    head = [word for place, word in nouns if place < aside][-1]
    edges = said[meant[0][0]].start, said[meant[-1][0]].end
    return frozenset(word for _, word in nouns), _PLAIN_VERBS.get(verb, verb), head, *edges


def _words(said: Sequence[Token], place: int) -> list[str]:
    token = said[place]
    is_article = not place and len(said) > 1 and said[1].stems
    is_letter = len(token.text) == 1 and token.text.isupper() and not is_article
    if is_letter or token.lower in _PARTICLES or any(map(str.isdecimal, token.text)):
        return [token.lower]
    if len(token.stems) > 1:  # a part of `on-start` or `build_index` is never filler
        return [
            f"{word}-" if word in _FILLER or word in _PLAIN_VERBS else word for word in token.stems
        ]
    words = [stem(_IRREGULAR[token.lower])] if token.lower in _IRREGULAR else token.stems
    return [RELEASE if word in _RELEASING else word for word in words]


def _is_verb(said: tuple[Token, ...], place: int, word: str) -> bool:
    if word in _FILLER:
        return False
    is_passive = place > 0 and said[place - 1].lower in _BE
    after = " ".join(token.text for token in said[place + 1 : place + 3])
    has_object = after.partition(" ")[0] in _DETERMINERS or bool(not place and _ANY_ID.match(after))
    return is_passive or has_object or word in _PLAIN_VERBS or word == RELEASE
