"""What the open OpenSpec changes do to the requirements of one base spec."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.deltas import (
    BRINGING,
    Operation,
    base_of,
    change_of,
    requirement_over,
    requirements_in,
)
from tiebreak.documents.document import Document
from tiebreak.documents.grouping import Layout
from tiebreak.documents.quotes import essence
from tiebreak.documents.section import Form, Statement
from tiebreak.documents.spans import Span
from tiebreak.engine.dispute import shortened
from tiebreak.engine.reader import Reader
from tiebreak.engine.snapshot import Input, Snapshot
from tiebreak.text.patterns import regex

_NAME = regex(r"`\w+`|\b\w++(?:-\w++)+")


class Touch(NamedTuple):
    """A requirement, as one file has it."""

    document: Document
    key: str
    operation: Operation | None
    at: Span

    @property
    def name(self) -> str:
        return f"“{shortened(self.at.written)}”"

    @property
    def change(self) -> str:
        return change_of(self.document.path)

    @property
    def statements(self) -> list[Statement]:
        return _bodies(self.document).get(self.key, [])

    @property
    def wording(self) -> list[str]:
        return [essence(each.written) for each in self.statements]


class Delta(NamedTuple):
    document: Document
    base_path: str
    base: Document | None  # None where there is no such file
    others: dict[str, list[Touch]]


@Input
def deltas(reader: Reader, snapshot: Snapshot) -> list[Delta]:
    """Without those whose base is not to be read, or whose project keeps no base specs."""
    return [
        Delta(each, path, base, reader.recall(others_on, each.path))
        for each in snapshot.documents
        if (path := base_of(each.path))
        for base in [reader.document(path) if reader.is_listed(path) else None]
        if base or (not reader.exists(path) and _has_base_specs(reader, each.path))
    ]


@Input
def overlaps(reader: Reader, snapshot: Snapshot) -> list[list[Touch]]:
    """Those that this change answers for, as the first of their sides."""
    own = snapshot.layout.own
    return [x for path in own for x in overlaps_in(reader, path) if x[0].document.path == path]


def _has_base_specs(reader: Reader, delta: str) -> bool:
    return reader.exists(posixpath.normpath(f"{change_of(delta)}/../../specs"))


@derived
def _bodies(document: Document) -> dict[str, list[Statement]]:
    found: dict[str, list[Statement]] = {}
    for section in document.sections:
        if key := requirement_over(section):
            said = (each for each in section.statements if each.form is not Form.HEADING)
            found.setdefault(key, []).extend(said)
    return found


def touches_in(document: Document) -> list[Touch]:
    return [Touch(document, *each) for each in document.collect(requirements_in)]


def others_on(reader: Reader, path: str) -> dict[str, list[Touch]]:
    """What the other open changes do to the base of this delta, by requirement. Ask `recall`."""
    changes = posixpath.dirname(change_of(path))
    inside = path.removeprefix(change_of(path))
    found: dict[str, list[Touch]] = {}
    for other in reader.recall(_deltas_under, changes).get(inside, ()):
        if other != path and (document := reader.document(other)):
            for touch in touches_in(document):
                if touch.operation:
                    found.setdefault(touch.key, []).append(touch)
    return found


def _deltas_under(reader: Reader, changes: str) -> dict[str, list[str]]:
    tree, found = reader.tree(""), dict[str, list[str]]()
    for change in tree.folders_in(changes):
        for path in filter(base_of, tree.under(f"{change}/specs")):
            found.setdefault(path.removeprefix(change), []).append(path)
    return found


def overlaps_in(reader: Reader, path: str) -> Iterator[list[Touch]]:
    """For each requirement of a delta that is in dispute, every change's side, in their order."""
    document = reader.document(path) if base_of(path) and reader.is_listed(path) else None
    others = reader.recall(others_on, path) if document else {}
    own = {each.key: each for each in touches_in(document)} if document and others else {}
    for key, touch in own.items():
        if touch.operation and key in others:
            every = {each.change: each for each in (*others[key], touch)}
            sides = [every[change] for change in sorted(every)]
            rivals = [a for a in sides if any(_are_rivals(reader, a, b) for b in sides)]
            if touch in rivals:
                yield rivals


def _are_rivals(reader: Reader, one: Touch, other: Touch) -> bool:
    """A change may build on what another adds, and one that names another knows of it."""
    does = {one.operation, other.operation}
    is_alike = len(does) == 1 and (Operation.REMOVED in does or one.wording == other.wording)
    if is_alike or (does & BRINGING and does - BRINGING):
        return False
    return not (
        _names(reader, one.change, other.change) or _names(reader, other.change, one.change)
    )


def _names(reader: Reader, change: str, other: str) -> bool:
    name = posixpath.basename(other)
    wanted = name if "-" in name else f"`{name}`"
    documents = filter(None, map(reader.document, reader.tree("").within(change)))
    return any(wanted in _names_in(document) for document in documents)


@derived
def _names_in(document: Document) -> set[str]:
    return set(_NAME.findall(document.source.text))


def files_overlapping(reader: Reader, layout: Layout) -> Iterator[str]:
    groups = (sides for path in layout.own for sides in overlaps_in(reader, path))
    return (side.document.path for sides in groups for side in sides)


def layouts_overlapping(reader: Reader, path: str) -> Iterator[Layout]:
    """The first of the changes answers for their conflict."""
    firsts = {sides[0].document.path for sides in overlaps_in(reader, path)} - {path}
    return (layout for first in sorted(firsts) for layout in reader.layouts_of(first)[:1])
