"""Compares the plain words of a stored key with those of today's text."""

from functools import lru_cache

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import OwnRivals
from tiebreak.language.negation import is_negative as is_negative
from tiebreak.language.numbers import NUMBER_WORDS
from tiebreak.language.quantities import Quantity, quantities_in, same_amount
from tiebreak.language.vocabulary import vocabulary_with
from tiebreak.language.words import word_list
from tiebreak.text.patterns import regex

_TOKEN = regex(r"\d+(?:\.\d+)*|[^\W\d_]+[+#]*")


@lru_cache(maxsize=4096)
def stems(text: str) -> tuple[str, ...]:
    """In order. Numbers count, since tier 1 is not tier 2."""
    found = (
        stem
        for token in _TOKEN.findall(text)
        for stem in ([token] if token[0].isdigit() else word_list(token))
    )
    return tuple(found) or _tokens(text)


@lru_cache(maxsize=4096)
def same_value(one: str, other: str, extra: OwnRivals = ()) -> bool:
    """`60 s` is `1 minute`, and `Postgres` is `PostgreSQL`, but `not Redis` is not `Redis`."""
    first, second = amounts(one), amounts(other)
    if len(first) == len(second) == 1:
        return is_negative(one) == is_negative(other) and same_quantity(first[0], second[0])
    if not _tokens(one):
        return one == other
    spellings = (one, other), (_unaliased(one, extra), _unaliased(other, extra))
    return any("".join(_tokens(a)) == "".join(_tokens(b)) for a, b in spellings)


def mentions(text: str, value: str, extra: OwnRivals = ()) -> bool:
    """True when a sentence holds a value, and is as affirmative or as negative."""
    if len(wanted := amounts(value)) == 1:
        return any(same_quantity(wanted[0], amount) for amount in amounts(text))
    return is_negative(text) == is_negative(value) and names(text, value, extra)


def names(text: str, value: str, extra: OwnRivals = ()) -> bool:
    """True when a sentence has a value's words, be it for the value or against it."""
    spellings = (text, value), (_unaliased(text, extra), _unaliased(value, extra))
    return bool(stems(value)) and any(
        set(stems(affirmed(wanted))) <= set(stems(whole)) for whole, wanted in spellings
    )


def spells(text: str, value: str, extra: OwnRivals = ()) -> bool:
    """Stricter than `names`: a task on memory does not thereby name `in-memory`."""
    wanted = affirmed(value)
    if (len(stems(wanted)) > 1 or len(_tokens(wanted)) == 1) and names(text, value, extra):
        return True
    spellings = (text, wanted), (_unaliased(text, extra), _unaliased(wanted, extra))
    return bool(_tokens(wanted)) and any(
        f" {' '.join(_tokens(part))} " in f" {' '.join(_tokens(whole))} "
        for whole, part in spellings
    )


def is_number(value: str) -> bool:
    return all(token[0].isdigit() or token in NUMBER_WORDS for token in _tokens(value))


def affirmed(value: str) -> str:
    return value.removeprefix("not ")


@lru_cache(maxsize=4096)
def _unaliased(text: str, extra: OwnRivals) -> str:
    for start, end, option in reversed(list(vocabulary_with(extra).find(text))):
        text = text[:start] + option.name + text[end:]
    return text


def _tokens(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(text.casefold()))


def same_quantity(one: Quantity, other: Quantity) -> bool:
    return one.dimension == other.dimension and same_amount(one, other)


@lru_cache(maxsize=1024)
def amounts(text: str) -> tuple[Quantity, ...]:
    sections = Document("value.md", f"Value: {text}").sections
    return tuple(each for s in sections for line in s.statements for each in quantities_in(line))
