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
from tiebreak.findings import Finding
from tiebreak.text.escaping import one_line
from tiebreak.text.source import BOM

_parsed = lru_cache(maxsize=32)(read_review)


class UnreadableReview(Exception):
    """`str()` names the file, the cause and the cure."""


def review_of(reader: Reader, dossier: str) -> Review:
    review = reader.read(path_of(dossier), _review_in)
    if isinstance(review, str):
        raise UnreadableReview(review)
    return review or Review(version=VERSION, dossier=dossier)


def supposing_reviews(
    reader: Reader, reviews: Mapping[Layout, Review]
) -> AbstractContextManager[None]:
    """Analysis sees reviews that are not saved, of files that may form no dossier otherwise."""
    return reader.supposing(reviews, {path_of(x.name): review for x, review in reviews.items()})


@Input
def stored(reader: Reader, snapshot: Snapshot) -> Review | str:
    """The dossier's review, or why that cannot be read."""
    try:
        review = review_of(reader, snapshot.name)
    except UnreadableReview as error:
        return str(error)
    if not owner_of(snapshot.dialect) and reader.exists(FOLDER):
        # Its files may have been reviewed while they were grouped in another way. An unreadable
        # review may be another dossier's, which will say so.
        for name in sorted(snapshot.layout.earlier_names):
            if isinstance(earlier := reader.read(path_of(name), _review_in), Review):
                known = {each.sides for each in review.reports}
                more = (
                    each
                    for each in earlier.reports
                    if each.sides not in known and _is_left_to(snapshot.layout, each, name, reader)
                )
                review = replace(review, findings=(*review.findings, *more))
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
