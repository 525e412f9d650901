"""A line's words and numbers as short codes, which a receipt can hold in place of its text."""

from base64 import urlsafe_b64encode
from functools import lru_cache
from zlib import crc32

from tiebreak.language.numbers import NUMBER_WORDS
from tiebreak.language.words import words
from tiebreak.text.patterns import regex

_TERM, _LINE = 3, 6  # the characters of a code
_SPELLED = regex(r"[a-z]+")
_NUMBER = regex(r"(?<![\w.-])\d+(?:[.,]\d+)*")

Terms = frozenset[str]


@lru_cache(maxsize=1 << 14)
def terms_of(text: str) -> Terms:
    """`30s`, `30 seconds` and `thirty` share a term. `one` is too seldom an amount."""
    spelled = (NUMBER_WORDS.get(word, 0) for word in _SPELLED.findall(text.lower()))
    numbers = (number.replace(",", "") for number in _NUMBER.findall(text))
    plain = words(text).union(numbers, (str(value) for value in spelled if value > 1))
    return frozenset(_code(term)[:_TERM] for term in plain)


def fingerprint(wording: str) -> str:
    """Tells whether a line has changed, and afterwards which words it has lost."""
    return identity(wording) + "".join(sorted(terms_of(wording)))


def identity(wording: str) -> str:
    return _code(wording)[:_LINE]


def identity_in(fingerprint: str) -> str:
    return fingerprint[:_LINE]


def terms_in(fingerprint: str) -> Terms:
    return frozenset(fingerprint[at : at + _TERM] for at in range(_LINE, len(fingerprint), _TERM))


def _code(text: str) -> str:
    return urlsafe_b64encode(crc32(text.encode(errors="replace")).to_bytes(4)).decode()
