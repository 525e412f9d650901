"""A pair as it was when the scholar confirmed it, or said where it is resolved."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.engine.reader import Reader
from tiebreak.engine.snapshot import Input, Snapshot
from tiebreak.features.tensions.parser.inventories import pairs, reports_in
from tiebreak.features.tensions.parser.pairs import CONFIRMATION, POINTER, VALUES, Pair, PairText
from tiebreak.features.tensions.parser.pointers import resolutions

Version = tuple[Document, Pair]


class Past(NamedTuple):
    baselines: Sequence[Document]
    marks: Mapping[Hashable, tuple[Hashable, Document | None]]

    def marked(self, entry: PairText, field: str) -> list[Version]:
        """The version that gave the pair its mark, if that was since the report was opened."""
        mark, version = self.marks.get((field, entry.id), (None, None))
        return (
            [(version, by_id(version)[entry.id])] if version and mark == entry.marks[field] else []
        )

    def saved(self, name: str, field: str, value: Hashable) -> list[Version]:
        """The baselines since the pair last had another mark, oldest first."""
        found = []
        for baseline in reversed(self.baselines):
            if earlier := by_id(baseline).get(name):  # else it was half typed, or not yet written
                if earlier.entry.marks[field] != value:
                    break
                found.append((baseline, earlier))
        return found[::-1]


def past_of(reader: Reader, report: Document, baselines: Sequence[Document]) -> Past:
    return Past(baselines, reader.marked_in(report, _marks_in(report)) if baselines else {})


@Input
def pasts(reader: Reader, snapshot: Snapshot) -> dict[Document, Past]:
    earlier = snapshot.baselines
    return {r: past_of(reader, r, earlier.get(r.path, ())) for r in reports_in(snapshot)}


@derived
def by_id(report: Document) -> dict[str, Pair]:
    """A reused id names nothing."""
    listed = report.collect(pairs)
    first = {pair.entry.id: pair for pair in reversed(listed)}
    reused = {pair.entry.id for pair in listed if first[pair.entry.id] is not pair}
    return {name: pair for name, pair in first.items() if name and name not in reused}


def _marks_in(report: Document) -> dict[Hashable, Hashable]:
    """What is half typed, or leads nowhere yet, makes none."""
    marks: dict[Hashable, Hashable] = {}
    named = by_id(report)
    for name, pair in named.items():
        entry = pair.entry
        if entry.confirmation in VALUES[CONFIRMATION]:
            marks[CONFIRMATION, name] = entry.marks[CONFIRMATION]
        if entry.state == "unresolved":
            marks[POINTER, name] = ()
    for pair, targets in resolutions(report):
        for target in targets:
            if target.units and pair.entry.id in named:
                marks[POINTER, pair.entry.id] = pair.entry.marks[POINTER]
    return marks
