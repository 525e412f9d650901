"""The pair, paper or inventory that the cursor is on."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from tiebreak.documents.document import Document
from tiebreak.documents.kinds import stem_of
from tiebreak.features.tensions.parser.inventories import Inventory, inventories, pair_on, pairs
from tiebreak.features.tensions.parser.pairs import Pair
from tiebreak.features.tensions.parser.papers import cited_in, whole_name
from tiebreak.features.tensions.parser.pointer_syntax import parts_of
from tiebreak.features.tensions.parser.pointers import Target, follow
from tiebreak.features.tensions.views.summary import doubts_in
from tiebreak.findings import Finding, Location
from tiebreak.session.spot import Spot


class Listed(NamedTuple):
    report: Document
    pair: Pair


class Mention(NamedTuple):
    at: Location
    is_paper: bool  # else it is a pair's id
    report: Document  # whose bibliography has the paper
    listed: list[Listed]  # none for a paper that is only cited

    @property
    def name(self) -> str:
        return self.at.quote


def inventory_at(spot: Spot) -> Inventory | None:
    section = spot.document.section_at(spot.start[0])
    for inventory in inventories(section) if section else ():
        at = spot.document.locate(inventory.section, *inventory.span)
        if (at.line, at.column) <= spot.start <= (at.end_line, at.end_column):
            return inventory
    return None


def pair_at(spot: Spot) -> Pair | None:
    return pair_on(spot.document, *spot.start)


def doubts_near(spot: Spot, report: Document) -> dict[Pair, dict[str, Finding]]:
    return doubts_in(report, spot.project.findings_in(report.path))


def documents_with(spot: Spot) -> list[Document]:
    """The spot's own document, then the rest of its dossiers."""
    dossiers = (a.dossier for a in spot.project.analyses.values() if spot.path in a.dossier.by_path)
    others = {each.path: each for dossier in dossiers for each in dossier.documents}
    return [spot.document, *(each for path, each in others.items() if path != spot.path)]


def mention_at(spot: Spot) -> Mention | None:
    """A pair's id or a paper's key, wherever it is written."""
    document, line = spot.document, spot.start[0]
    text, is_report = document.line(line) or "", bool(document.collect(inventories))
    reports = [document] if is_report else documents_with(spot)
    named: dict[tuple[str, bool], list[Listed]] = {}
    for each in (Listed(report, pair) for report in reports for pair in report.collect(pairs)):
        entry = each.pair.entry
        for name, is_paper in {(entry.id, False), *((paper, True) for paper in entry.papers)}:
            # A bare number in the prose is seldom a pair's id.
            if name and name in text and not name.isdigit():
                named.setdefault((name, is_paper), []).append(each)
    for (name, is_paper), listed in sorted(named.items(), key=lambda each: -len(each[0][0])):
        for found in whole_name(name).finditer(text):
            at = Location(spot.path, line, found.start() + 1, line, found.end() + 1, name)
            if spot.touches(at):
                return Mention(at, is_paper, listed[0].report, listed)
    if is_report and (section := document.section_at(line)):
        for cited in cited_in(section):
            at = document.locate(section, cited.start, cited.end)
            if cited.is_key and spot.touches(at):
                return Mention(at, True, document, [])
    return None


def uses_of(name: str, document: Document) -> Iterator[Location]:
    for section in document.sections:
        for found in whole_name(name).finditer(section.text) if name in section.text else ():
            yield document.locate(section, *found.span())


def targets_of(spot: Spot, report: Document, pair: Pair) -> Iterator[tuple[Target, list[Location]]]:
    """Each with its places. A pointer may also lead into a file that is beside the report."""
    workspace = spot.project.workspace
    stems = {part.file for part in parts_of(pair.entry.pointer)}
    beside = workspace.files.within(posixpath.dirname(report.path)) if any(stems) else ()
    named = filter(None, (workspace.document(path) for path in beside if stem_of(path) in stems))
    by_path = {each.path: each for each in (report, *documents_with(spot), *named)}
    for target in follow(pair, report, [*by_path.values()]):
        yield target, [u.place(by_path[u.section.path]) for u in target.units]
