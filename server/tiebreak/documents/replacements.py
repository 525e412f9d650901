"""Deliberate changes: what a document says that it replaces is no longer held against it."""

import posixpath
from collections.abc import Collection, Iterable
from collections.abc import Set as AbstractSet
from functools import lru_cache

from tiebreak.documents.caches import derived
from tiebreak.documents.deltas import (
    Operation,
    base_of,
    operation_over,
    requirement_over,
    requirements_in,
)
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.kinds import stem_of
from tiebreak.documents.section import Section
from tiebreak.documents.shelves import ADR, record_number, series_of
from tiebreak.text.patterns import regex
from tiebreak.text.source import plain

# `Superseded by` and `replaced by` say the opposite.
_REPLACES = regex(
    r"(?i)\b(?:super[sc]ed(?:es|ing|e)|replac(?:es|ing)|overrid(?:es|ing)|amend(?:s|ing)|obsoletes"
    r"|reverses|de(?:viat|part)(?:es|ing) from)\b[*_]*"
    # A list below a label, or the next few words and links of its sentence.
    r"(?P<what>:[*_ \t]*(?:\n[ \t]*[-*] .*)+"
    r"|(?:[ \t]*+(?:\[[^\]\n]*\]\([^)\n]*\)|\S*[^\s.;])(?!\w)){1,6})"
)
_FILE_OR_FOLDER = regex(r"[\w.]+(?:-[\w.]+)*")
_RECORD = regex(r"(?i)\bADR[-_ #]*(?:[a-z]+-)?(\d{1,6})\b|^\W*(\d{1,4})\b(?!-\d| +[a-z])")
_ANY_FEATURES = frozenset(("spec", "plan", "design", "tasks", "requirements", "proposal", "readme"))


def replaced_by(documents: Iterable[Document]) -> set[str]:
    """Names to look for among `names_of` a file."""
    return {name for document in documents for name in document.collect(_replaced_in)}


@lru_cache(maxsize=4096)
def names_of(path: str) -> AbstractSet[str]:
    """A bare word, such as `tech`, is no file's name."""
    stem, folder = stem_of(path), posixpath.basename(posixpath.dirname(path)).lower()
    if stem in _ANY_FEATURES:
        return {folder} if "-" in folder else set()
    number = record_number(path) if series_of(path) == ADR else None
    return {*([stem] if "-" in stem else []), *([] if number is None else [f"#{number}"])}


def modifies(section: Section, base: str) -> bool:
    """True under a delta's `MODIFIED`, whether or not it has the requirement's name right."""
    return base_of(section.path) == base and operation_over(section) is Operation.MODIFIED


def still_binding(dossier: Dossier, paths: Collection[str]) -> dict[str, tuple[Section, ...]]:
    """The parts of these standing documents, without those that it changes on purpose."""
    if not paths:
        return {}
    replaced = replaced_by(dossier.documents)
    changed = {
        (base, each.key)
        for document in dossier.documents
        if (base := base_of(document.path))
        for each in document.collect(requirements_in)
        if each.operation is not Operation.NAMED
    }
    return {
        path: tuple(
            s for s in dossier.standing.parts[path] if (path, requirement_over(s)) not in changed
        )
        for path in paths
        if replaced.isdisjoint(names_of(path))
    }


@derived
def _replaced_in(section: Section) -> list[str]:
    said = [found["what"] for found in _REPLACES.finditer(plain(section.text))]
    names = (name.lower() for what in said for name in _FILE_OR_FOLDER.findall(what))
    numbers = (found[1] or found[2] for what in said for found in _RECORD.finditer(what))
    return [
        *(name.rstrip(".").removesuffix(".md").replace("_", "-") for name in names),
        *(f"#{int(number)}" for number in numbers),
    ]
