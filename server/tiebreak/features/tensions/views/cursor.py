"""The pair, paper or inventory that the cursor is on."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from tiebreak.documents.document import Document
from tiebreak.documents.kinds import stem_of
from tiebreak.documents.section import Section
from tiebreak.features.tensions.parser.inventories import (
    Inventory,
    inventories,
    pair_on,
    pairs,
    reports_in,
)
from tiebreak.features.tensions.parser.pairs import Pair
from tiebreak.features.tensions.parser.papers import whole_name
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
    listed: list[Listed]

    @property
    def name(self) -> str:
        return self.at.quote


def offset_at(spot: Spot) -> tuple[Section, int] | None:
    (line, column), document = spot.start, spot.document
    section = document.section_at(line)
    index = line - document.first_line_of[section] if section else 0
    if section is None or index >= len(section.line_starts):
        return None
    return section, section.line_starts[index] + column - 1


def inventory_at(spot: Spot) -> Inventory | None:
    section, offset = offset_at(spot) or (None, 0)
    here = (
        i for i in (inventories(section) if section else ()) if i.span[0] <= offset <= i.span[1]
    )
    return next(here, None)


def pair_at(spot: Spot) -> Pair | None:
    return pair_on(spot.document, *spot.start)


def doubts_near(spot: Spot, report: Document) -> dict[Pair, dict[str, Finding]]:
    return doubts_in(report, spot.project.findings_in(report.path))


def documents_with(spot: Spot) -> list[Document]:
    """The spot's own document, then the rest of its dossiers."""
    dossiers = (a.dossier for a in spot.project.analyses.values() if spot.path in a.dossier.by_path)
    others = {each.path: each for dossier in dossiers for each in dossier.documents}
    return [spot.document, *(each for path, each in others.items() if path != spot.path)]


def listed_near(spot: Spot) -> list[Listed]:
    """A report's own pairs, or for a document that has none, those of its dossiers."""
    reports = [spot.document] if spot.document.collect(inventories) else []
    for analysis in () if reports else spot.project.analyses.values():
        if spot.path in analysis.dossier.by_path:
            reports += [each for each in reports_in(analysis.dossier) if each not in reports]
    return [Listed(report, pair) for report in reports for pair in report.collect(pairs)]


def mention_at(spot: Spot) -> Mention | None:
    """A pair's id or a paired paper's key, wherever it is written."""
    line, lines = spot.start[0], spot.document.source.lines
    text = lines[line - 1] if line <= len(lines) else ""
    named: dict[tuple[str, bool], list[Listed]] = {}
    for each in listed_near(spot):
        entry = each.pair.entry
        for name, is_paper in {(entry.id, False), *((paper, True) for paper in entry.papers)}:
            # A bare number in the prose is seldom a pair's id.
            if name and name in text and not name.isdigit():
                named.setdefault((name, is_paper), []).append(each)
    for (name, is_paper), listed in sorted(named.items(), key=lambda each: -len(each[0][0])):
        for found in whole_name(name).finditer(text):
            at = Location(spot.path, line, found.start() + 1, line, found.end() + 1, name)
            if spot.touches(at):
                return Mention(at, is_paper, listed)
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
        yield target, [by_path[u.section.path].locate(u.section, *u.span) for u in target.units]
