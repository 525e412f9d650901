"""Lets a review follow its files when their folder or dossier is renamed. It needs no git."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.grouping import Layout
from tiebreak.documents.section import Section
from tiebreak.engine.reader import Reader
from tiebreak.features.review.excerpts import lines_in
from tiebreak.features.review.parser import Quoted, Reported, Review
from tiebreak.features.review.pins import pinned, sections_of
from tiebreak.features.review.terms import identity, identity_in

Moves = Mapping[str, str]  # today's path of each file, by its earlier one


class Orphan(NamedTuple):
    """A review that may have lost its dossier."""

    review: Review
    gone: Mapping[str, set[str]]  # the identities of each one's lines
    left: set[str]  # the other files that it has read


def orphans_among(reader: Reader, reviews: Iterable[Review]) -> list[Orphan]:
    orphans = []
    for review in reviews:
        left, gone = {*filter(reader.exists, review.files)}, defaultdict[str, set[str]](set)
        for receipt in review.sections:
            if not receipt.is_standing and receipt.path not in left:
                gone[receipt.path].update(map(identity_in, receipt.lines.split()))
        orphans.append(Orphan(review, gone, left))
    return orphans


def forerunner(
    reader: Reader, layout: Layout, orphans: Iterable[Orphan]
) -> tuple[Review, Moves] | None:
    """The latest review whose files are now this dossier's, most of any missing ones too."""
    fitting, paths = [], {*layout.paths}
    for orphan in (each for each in orphans if each.left <= paths):
        moves = _moves(reader, layout, orphan)
        if 2 * len(moves) > len(orphan.gone) or _is_regrouped(reader, layout, orphan):
            fitting.append((orphan.review, moves))
    return max(fitting, key=lambda each: max(x.date for x in each[0].sections), default=None)


def moved(review: Review, moves: Moves, dossier: Dossier) -> Review:
    """As it would be, had the files been read at today's paths."""
    earlier_paths = {new: old for old, new in moves.items()}

    def passage(old: Quoted) -> Quoted:
        return replace(old, path=moves.get(old.path, old.path), also=(*map(passage, old.also),))

    def report(old: Reported) -> Reported:
        sources = tuple(moves.get(path, path) for path in old.sources)
        new = replace(old, sides=(*map(passage, old.sides),), sources=sources)
        pins = pinned(new, dossier)
        if pins and old.second and old.second.sections == sections_of(pins, earlier_paths):
            return replace(new, second=replace(old.second, sections=sections_of(pins)))
        return new

    sections = (replace(each, path=moves.get(each.path, each.path)) for each in review.sections)
    review = replace(review, dossier=dossier.name, sections=(*sections,))
    return review.with_reports(lambda reports: map(report, reports))


def _is_regrouped(reader: Reader, layout: Layout, orphan: Orphan) -> bool:
    """Its files are where they were, and no dossier of theirs has its name any longer."""
    if orphan.gone or orphan.left.isdisjoint(layout.own):
        return False
    names = {each.name for path in orphan.left for each in reader.layouts_of(path)}
    return orphan.review.dossier not in names


def _moves(reader: Reader, layout: Layout, orphan: Orphan) -> Moves:
    """A file has moved if one that is new to the review has its name and most of its lines."""
    moves: dict[str, str] = {}
    for new in (path for path in layout.paths if path not in orphan.left):
        name = posixpath.basename(new)
        namesakes = [x for x in orphan.gone if posixpath.basename(x) == name and x not in moves]
        if namesakes and (document := reader.document(new)):
            lines = _identities(document)
            shared, old = max((len(lines & orphan.gone[each]), each) for each in namesakes)
            if 2 * shared > max(len(lines), len(orphan.gone[old])):
                moves[old] = new
    return moves


@derived
def _identities(document: Document) -> set[str]:
    return set(document.collect(_identities_in))


@derived
def _identities_in(section: Section) -> list[str]:
    return [identity(line.content) for line in lines_in(section)]
