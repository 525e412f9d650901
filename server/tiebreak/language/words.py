"""Text as the stems of the words that carry its subject."""

import threading
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

import snowballstemmer

from tiebreak.language.data import table
from tiebreak.text.patterns import regex

Words = frozenset[str]

_TABLE = table("words")
# PyStemmer's compiled one where that is installed, and else the same algorithm in Python.
_STEMMER = snowballstemmer.stemmer("english")
_STEMMER.maxCacheSize = 0
_STEMMER_LOCK = threading.Lock()  # a stemmer keeps state between calls
_TOKEN = regex(r"[^\W_]+")
_HUMP = regex(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_NUMBERED = regex(r"\d+[a-z]{0,3}|[a-z]{1,2}\d{3,}|us\d+")
_STOP = frozenset(_TABLE["stop"].split())


def _bare_stem(word: str) -> str:
    with _STEMMER_LOCK:
        return str(_STEMMER.stemWord(word))


_SYNONYMS = {
    _bare_stem(word): _bare_stem(group.split()[0])
    for group in _TABLE["synonyms"]
    for word in group.split()
}


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    bare = _bare_stem(word.lower())
    return _SYNONYMS.get(bare, bare)


def plain_words(text: str) -> Words:
    """A list of words that are compared as they are written."""
    return frozenset(text.split())


def stems(text: str) -> Words:
    """Every word of a list, including those that `words` would drop."""
    return frozenset(map(stem, text.split()))


@lru_cache(maxsize=4096)
def _parts(token: str) -> tuple[str, ...]:
    singular = token[:-1] if token[-1] == "s" and token[:-1].isupper() else token  # JWTs
    parts = (part.lower() for part in _HUMP.split(singular))
    return tuple(
        stem(p) for p in parts if len(p) > 1 and p not in _STOP and not _NUMBERED.fullmatch(p)
    )


def word_list(text: str) -> list[str]:
    """In order. `maxRetries` and `MAX_RETRIES` give what `maximum retries` gives."""
    return list(chain.from_iterable(map(_parts, _TOKEN.findall(text))))


@lru_cache(maxsize=1024)
def words(text: str) -> Words:
    return shared(frozenset(word_list(text)))


@lru_cache(maxsize=512)
def shared(some: Words) -> Words:
    """An equal set that is held already, if any. Even an empty one takes 200 bytes."""
    return some


@lru_cache(maxsize=2048)
def topic(text: str) -> Words:
    """The words of a heading or label that say what it is about."""
    return words(text) - STRUCTURE


def spelled(text: str, wanted: Iterable[str]) -> list[str]:
    """The words of `text` that have these stems, as written, each once."""
    left, found = set(wanted), []
    for token in _TOKEN.findall(text):
        for part in _HUMP.split(token):
            if left.intersection(_parts(part)):
                left.difference_update(_parts(part))
                found.append(part)
    return found


STRUCTURE = stems(_TABLE["structure"])
COMMON = stems(_TABLE["common"])
MEASURES = stems(_TABLE["measures"])
_CONTRASTS = tuple(stems(group) for group in _TABLE["contrasts"])
_CONTRASTING = frozenset().union(*_CONTRASTS)


def contrasted(one: Words, other: Words) -> bool:
    """True when the two name different cases, such as development and production."""
    only_one, only_other = (one & _CONTRASTING) - other, (other & _CONTRASTING) - one
    return bool(only_one and only_other) and any(
        group & only_one and group & only_other for group in _CONTRASTS
    )
