"""The stored reviews: one file for each dossier."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import lru_cache

from msgspec.structs import replace

from tiebreak.documents.grouping import Layout
from tiebreak.engine.reader import Reader, SavedFile
from tiebreak.engine.registry import owner_of
from tiebreak.engine.snapshot import Input, Snapshot
from tiebreak.features.review.parser import FOLDER, VERSION, Reported, Review, path_of, read_review
from tiebreak.features.review.renames import Moves, Orphan, forerunner, moved, orphans_among
from tiebreak.findings import Finding
from tiebreak.text.escaping import one_line
from tiebreak.text.source import BOM

_parsed = lru_cache(maxsize=32)(read_review)


def review_of(reader: Reader, layout: Layout) -> tuple[Review | str, Moves]:
    """The dossier's review, or why that cannot be read, and where its files have moved since."""
    own = reader.read(path_of(layout.name), _review_in)
    if isinstance(own, str) or (own and own.files <= {*layout.paths}):
        return own, {}
    # What is put away in an archive is history, and takes no findings along.
    if reader.exists(FOLDER) and not (layout.is_archived or owner_of(layout.dialect)):
        orphans = orphans_among(reader, [own]) if own else reader.recall(_orphans)
        found = forerunner(reader, layout, orphans)
        if found and not _has_visitors(reader, *found):
            return found
    return own or Review(version=VERSION, dossier=layout.name), {}


def _has_visitors(reader: Reader, review: Review, moves: Moves) -> bool:
    """Another dossier's finding has lost its side here, and only a new reading finds it again."""
    others = (each for each in reader.recall(every_review) if each.dossier != review.dossier)
    return any(x.paths & moves.keys() for each in others for x in each.reports if not x.is_refuted)


def _orphans(reader: Reader) -> list[Orphan]:
    return orphans_among(reader, reader.recall(every_review))


def every_review(reader: Reader) -> list[Review]:
    """Those that can be read. Of any other, its own dossier says what is wrong with it."""
    names = sorted(reader.names_in(FOLDER).files)
    found = (reader.read(f"{FOLDER}/{name}", _review_in) for name in names)
    return [each for each in found if isinstance(each, Review)]


def supposing_reviews(
    reader: Reader, reviews: Mapping[Layout, Review]
) -> AbstractContextManager[None]:
    """Analysis sees reviews that are not saved, of files that may form no dossier otherwise."""
    return reader.supposing(reviews, {path_of(x.name): review for x, review in reviews.items()})


@Input
def stored(reader: Reader, snapshot: Snapshot) -> Review | str:
    layout = snapshot.layout
    review, moves = review_of(reader, layout)
    if isinstance(review, str) or owner_of(snapshot.dialect) or not reader.exists(FOLDER):
        return review
    if moves:
        review = moved(review, moves, snapshot)
    # Its files may have been reviewed while they were grouped in another way.
    for name in sorted(layout.earlier_names):
        if isinstance(earlier := reader.read(path_of(name), _review_in), Review):
            known = {each.sides for each in review.reports}
            new = (each for each in earlier.reports if each.sides not in known)
            left = (each for each in new if _is_left_to(layout, each, name, reader))
            review = replace(review, findings=(*review.findings, *left))
    return review


def _is_left_to(layout: Layout, report: Reported, dossier: str, reader: Reader) -> bool:
    """A dossier that still exists keeps its own findings."""
    paths = {side.path for side in report.sides}
    if paths.isdisjoint(layout.own):
        return False
    return all(each.name != dossier for path in paths for each in reader.layouts_of(path))


def _review_in(file: SavedFile) -> Review | str | None:
    if not file.exists():
        return None
    text = file.text()
    try:
        if isinstance(text, Finding):
            raise ValueError(text.message)
        return _parsed(text.removeprefix(BOM))
    except ValueError as error:
        cause = one_line(str(error))
        return f"Cannot read the review in {file.path}: {cause}. Mend or delete that file"
