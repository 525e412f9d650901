"""The name of a step: its id, or the words that say what it is."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from tiebreak.documents.section import Statement
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import ID, Key, key_of, span_in
from tiebreak.language.tokens import Token, tokens
from tiebreak.language.words import Words, stems
from tiebreak.text.escaping import shortened
from tiebreak.text.patterns import regex

_LONGEST, _MAX_WORDS = 60, 6  # anything longer is a description
_MAX_SHOWN = 40

# Verbs that only say which kind of work is done on a thing.
_WORK = {
    **dict.fromkeys(stems("build built implement write written create add develop set"), "build"),
    **dict.fromkeys(stems("run execute apply"), "run"),
    **dict.fromkeys(stems("release deploy ship launch publish rollout deliver"), "release"),
}
# Words that say how far or how soon.
_FILLER = stems(
    "start begin finish complete end done ready exist happen occur come go land merge pass place"
    " live available schedule plan work task step always first last finally next fully immediately"
    " right strictly successfully new proceed hold wait made take taken perform conduct"
    " afterward later second"
)
_PARTICLES = "out", "off", "down"  # to sign out is not to sign in
ANY_ID = regex(
    rf"{ID.pattern}|#\d+\b|\b[A-Z]{{1,6}}-?\d{{1,4}}(?![.-]?\w)"
    r"|\b(?i:task|step|job|stage|phase|milestone|ticket) #?(?:\d+|[A-Z])\b"
)
_NO_NAME = regex(r"[=\[\]{}()?]|^[^\w#]*[\d.]*\W*$")  # code, a question or a number
_JOINT = regex(r", *(?:and +)?| +and +| +[&+] +")


class Name(Struct, frozen=True):
    words: Words
    work: Words  # `build`, `run` or `release`, if it says so
    at: Span
    id: Key | None = None  # then that is its only word

    @property
    def shown(self) -> str:
        written = shortened(self.at.words, _MAX_SHOWN)
        return written if self.id else f'"{written}"'

    def is_short_for(self, title: "Name") -> bool:
        """The title has all its words, and fewer besides."""
        is_most = self.words <= title.words and len(title.words) < 2 * len(self.words)
        return is_most and are_alike(self.work, title.work)


def are_alike(work: Words, other: Words) -> bool:
    """To build a thing is not to release it."""
    return not (work and other) or not work.isdisjoint(other)


def names_in(statement: Statement, text: str, start: int, end: int) -> Iterator[Name]:
    """One for each part of `the schema and the importer`."""
    for joint in (*_JOINT.finditer(text, start, end), None):
        if name := name_in(statement, text, start, joint.start() if joint else end):
            yield name
        start = joint.end() if joint else end


def name_in(statement: Statement, text: str, start: int, end: int) -> Name | None:
    """`text` stands for the statement's own, with some of it blanked."""
    written = text[start:end].rstrip()
    if len(written) > _LONGEST or not (found := _read(written)):
        return None
    words, work, first, last, key = found
    return Name(words, work, span_in(statement, start + first, start + last), key)


@lru_cache(maxsize=2048)
def _read(text: str) -> tuple[Words, Words, int, int, Key | None] | None:
    """A name's parts and offsets. A keystroke asks for most again."""
    if _NO_NAME.search(text):
        return None
    said = [(token, word) for token in tokens(text) for word in _words(token, text)]
    work = frozenset(_WORK[word] for _, word in said if word in _WORK)
    meant = [(token, word) for token, word in said if word not in _WORK]
    meant = meant or [(token, _WORK[word]) for token, word in said]  # `lint, then build`
    if not 0 < len(meant) <= _MAX_WORDS:
        return None
    start, end = meant[0][0].start, meant[-1][0].end
    found = ANY_ID.search(text)
    if found and found.start() <= start and end <= found.end():
        key = key_of(*found.group("word", "number")) if found["word"] else Key(found[0].lower(), ())
        return frozenset((str(key),)), frozenset(), *found.span(), key
    return frozenset(word for _, word in meant), work, start, end, None


def _words(token: Token, text: str) -> Iterable[str]:
    is_letter = len(token.text) == 1 and token.text.isupper() and text[: token.start].strip()
    if is_letter or token.lower in _PARTICLES or any(map(str.isdecimal, token.text)):
        return [token.lower]
    if len(token.stems) > 1:  # a part of `on-start` or `build_index` is never filler
        return [f"{word}-" if word in _FILLER or word in _WORK else word for word in token.stems]
    return [word for word in token.stems if word not in _FILLER]
