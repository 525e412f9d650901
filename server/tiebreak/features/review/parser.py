"""What a model read and found in a dossier, as it is kept in `.pic/reviews/`."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Annotated, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tiebreak.findings import Verdict
from tiebreak.text.digest import digest_of

FOLDER = ".pic/reviews"
VERSION = 2
KINDS = ("choice", "stance", "quantity", "count", "name", "scope", "order", "behaviour")

# What a second reading has yet to be given: the whole dossier, or the lines near the sides.
Due = Literal["dossier", "passages", "no"]


class Quoted(Struct, frozen=True, omit_defaults=True):
    """One side, or one more passage of it. It has no line number, so that it follows its words."""

    path: str
    value: str
    quote: str
    sentence: str  # around the quote; when this changes, the passage has changed
    under: tuple[str, ...] | None = None  # its headings, where the file has the sentence twice
    also: tuple["Quoted", ...] = ()


class SecondReading(Struct, frozen=True, omit_defaults=True):
    verdict: Verdict
    reason: str
    model: str
    date: str
    sections: str  # a digest of those that hold the sides; a change there may settle the conflict
    same_context: bool = False  # it was given by the reader that made the report


class Reported(Struct, frozen=True, omit_defaults=True):
    kind: str
    subject: str
    explanation: str
    sides: Annotated[tuple[Quoted, ...], msgspec.Meta(min_length=2, max_length=26)]
    model: str
    date: str
    due: Due = "dossier"
    second: SecondReading | None = None
    sources: tuple[str, ...] = ()  # the files that the model saw, and so may quote; if known

    @property
    def paths(self) -> set[str]:
        return {each.path for side in self.sides for each in (side, *side.also)}

    @property
    def is_refuted(self) -> bool:
        return self.second is not None and self.second.verdict is Verdict.REFUTED


class Receipt(Struct, frozen=True, omit_defaults=True):
    """What a model read under one heading, and the findings that came of reading it.

    They lie here so that the reviews of two sections change lines that git can merge.
    """

    path: str
    heading: str
    digest: str = ""  # of its words, if all were read
    lines: str = ""  # a fingerprint of each
    model: str = ""
    date: str = ""
    is_standing: bool = False  # for all that binds the dossier in a file outside it
    findings: tuple[Reported, ...] = ()


class Comparison(Struct, frozen=True):
    """Says that a model has compared this very choice of passages."""

    text: str  # a digest of the dossier
    sent: str  # a digest of the passages; `all` in version 1, which had no receipts
    model: str
    date: str
    not_compared: tuple[str, ...] = ()


class Review(Struct, frozen=True, kw_only=True, omit_defaults=True):
    version: int
    dossier: str
    findings: tuple[Reported, ...] = ()  # those that lie under no section yet, as in version 1
    read: tuple[Comparison, ...] = ()
    sections: tuple[Receipt, ...] = ()

    @property
    def reports(self) -> list[Reported]:
        return [*(each for receipt in self.sections for each in receipt.findings), *self.findings]

    @property
    def files(self) -> set[str]:
        """Those of its dossier that it has a receipt for."""
        return {each.path for each in self.sections if not each.is_standing}

    def with_reports(self, change: Callable[[Sequence[Reported]], Iterable[Reported]]) -> "Review":
        """What `change` makes of them stays where they were filed."""
        sections = (replace(each, findings=(*change(each.findings),)) for each in self.sections)
        return replace(self, sections=(*sections,), findings=(*change(self.findings),))


class _Versioned(Struct):
    version: int


@lru_cache(maxsize=64)
def path_of(dossier: str) -> str:
    words = "-".join(re.findall(r"[a-z0-9]+", dossier.lower().removesuffix(".md")))[-60:]
    return f"{FOLDER}/{words.lstrip('-') or 'root'}-{digest_of(dossier, 8)}.json"


def read_review(text: str) -> Review:
    """Raises `ValueError`, with the cause."""
    try:
        version = msgspec.json.decode(text, type=_Versioned).version
        if not 1 <= version <= VERSION:
            raise ValueError(f"it has version {version}, and this Tiebreak reads up to {VERSION}")
        return msgspec.json.decode(text, type=Review)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from error


def written(review: Review) -> str:
    return msgspec.json.format(msgspec.json.encode(review), indent=2).decode() + "\n"
