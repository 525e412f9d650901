"""Records and features that go by a number, and the records that no longer hold."""

import posixpath
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.dialects import dialect_of
from tiebreak.documents.document import Document
from tiebreak.documents.grouping import Layout
from tiebreak.documents.kinds import stem_of
from tiebreak.documents.shelves import numbered, record_number, series_of
from tiebreak.documents.standing import decision_records
from tiebreak.documents.statuses import status_of
from tiebreak.engine.reader import Reader
from tiebreak.engine.snapshot import Input, Snapshot
from tiebreak.text.patterns import regex
from tiebreak.text.source import plain

_ENDED = regex(
    r"(?:super[sc]eded|replaced|deprecated|obsolete)\b(?!.*\b(?:in part|partial|partly))"
)
_SUPERSEDES = regex(r"(?im)^[-*+>| \t_]*super[sc]edes[*_ \t:|]++(\[?(?:ADR[-_ #]*)?\d.*)")
_FIRST_NUMBER = regex(r"\d{1,6}")
_IN_PART = regex(r"(?i)\b(?:part\w*|sections?|only|decision \w?\d)\b|§")


class Ended(NamedTuple):
    path: str
    how: str  # "superseded" or "deprecated"
    successor: int | None


def namesakes(reader: Reader, layout: Layout) -> list[str]:
    """The first file of each that has this dossier's number, its own too, unless it is alone."""
    entry = _entry_of(layout)
    if entry is None or (number := numbered(entry)) is None:
        return []
    alike = reader.recall(_by_number, posixpath.dirname(entry)).get(number, {})
    return [*alike.values()] if len(alike) > 1 and entry in alike else []


def _entry_of(layout: Layout) -> str | None:
    """The file or folder whose name has the number."""
    if not layout.own or layout.is_archived:
        return None
    if layout.dialect == "spec-kit" and dialect_of(layout.own[0]):
        return layout.name
    first = layout.home or layout.own[0]
    if not series_of(first):
        return None
    return posixpath.dirname(first) if stem_of(first) in ("readme", "index") else first


def _by_number(reader: Reader, folder: str) -> dict[tuple[str, int], dict[str, str]]:
    """A translation or an appendix begins with the whole name of its record, and is not another."""
    tree, found = reader.tree(""), dict[tuple[str, int], dict[str, str]]()
    for entry in sorted((*tree.within(folder), *tree.folders_in(folder)), key=_bare):
        files = [entry] if entry in tree.within(folder) else tree.within(entry)
        if files and (number := numbered(entry)):
            alike = found.setdefault(number, {})
            if not any(
                _bare(entry).startswith(f"{_bare(each)}-") or _bare(entry) == _bare(each)
                for each in alike
            ):
                alike[entry] = min(
                    files, key=lambda x: stem_of(x) not in ("spec", "readme", "index")
                )
    return found


def _bare(entry: str) -> str:
    return stem_of(f"{entry.removesuffix('.md')}.md").replace(".", "-")


@Input
def same_numbers(reader: Reader, snapshot: Snapshot) -> list[str]:
    return namesakes(reader, snapshot.layout)


@Input
def ended_records(reader: Reader, snapshot: Snapshot) -> dict[int, Ended]:
    return {} if snapshot.layout.is_archived else reader.recall(_ended_around, snapshot.layout)


def _ended_around(reader: Reader, layout: Layout) -> dict[int, Ended]:
    """A number that two records have tells nothing."""
    by_number: dict[int, list[Document]] = {}
    for path in decision_records(layout, reader.tree("")):
        number = None if path in layout.own else record_number(path)
        if number is not None and (document := reader.document(path)):
            by_number.setdefault(number, []).append(document)
    records = {number: alike[0] for number, alike in by_number.items() if len(alike) == 1}
    ended = {
        old: Ended(records[old].path, "superseded", number)
        for number, document in records.items()
        for old in _superseded_by(document)
        if old in records and old < number
    }
    for number, document in records.items():
        if (status := status_of(document)) and _ENDED.match(status.value):
            successor = _FIRST_NUMBER.search(status.value.partition(" by ")[2])
            how = "deprecated" if status.value.startswith(("dep", "obs")) else "superseded"
            known = Ended(document.path, how, int(successor[0]) if successor else None)
            ended[number] = known if successor else ended.get(number, known)
    return ended


@derived
def _superseded_by(document: Document) -> list[int]:
    if not ((status := status_of(document)) and status.is_accepted):
        return []
    said = (found[1] for found in _SUPERSEDES.finditer(plain(document.source.text)))
    return [int(_FIRST_NUMBER.findall(each)[0]) for each in said if not _IN_PART.search(each)]
