"""What a model found in a dossier, as it is kept in `.pic/reviews/`."""

import re
from functools import lru_cache
from typing import Annotated

import msgspec

from tiebreak.text.digest import digest_of

FOLDER = ".pic/reviews"
VERSION = 1
KINDS = ("choice", "stance", "quantity", "count", "name", "scope", "order", "behaviour")


class Quoted(msgspec.Struct, frozen=True, omit_defaults=True):
    """One side. It has no line number, so that it follows its words."""

    path: str
    value: str
    quote: str
    sentence: str  # around the quote; when this changes, the side has changed
    under: tuple[str, ...] | None = None  # its headings, where the file has the sentence twice


class Reported(msgspec.Struct, frozen=True):
    kind: str
    subject: str
    explanation: str
    sides: Annotated[tuple[Quoted, ...], msgspec.Meta(min_length=2, max_length=26)]
    model: str
    date: str


class Receipt(msgspec.Struct, frozen=True):
    """Says that a model has read this very text, so that it is not paid to read it again."""

    text: str  # a digest of the dossier
    sent: str  # a digest of the passages chosen, or `all`
    model: str
    date: str
    not_compared: tuple[str, ...] = ()


class Review(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION
    dossier: str
    findings: tuple[Reported, ...] = ()
    read: tuple[Receipt, ...] = ()


class _Versioned(msgspec.Struct):
    version: int


@lru_cache(maxsize=64)
def path_of(dossier: str) -> str:
    words = "-".join(re.findall(r"[a-z0-9]+", dossier.lower().removesuffix(".md")))[-60:]
    return f"{FOLDER}/{words.lstrip('-') or 'root'}-{digest_of(dossier, 8)}.json"


def read_review(text: str) -> Review:
    """Raises `ValueError`, with the cause."""
    try:
        version = msgspec.json.decode(text, type=_Versioned).version
        if version != VERSION:
            raise ValueError(f"it has version {version}, and this Tiebreak reads {VERSION}")
        return msgspec.json.decode(text, type=Review)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from error


def written(review: Review) -> str:
    return msgspec.json.format(msgspec.json.encode(review), indent=2).decode() + "\n"
