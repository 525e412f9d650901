"""A model's stored finding may have a side in a file outside its dossier."""

from contextlib import suppress

from tiebreak.documents.grouping import Layout
from tiebreak.engine.reader import Reader, SavedFile
from tiebreak.features.review.parser import FOLDER, Review, read_review
from tiebreak.features.review.store import UnreadableReview, review_of
from tiebreak.text.source import BOM


def files_named(reader: Reader, layout: Layout) -> set[str]:
    with suppress(UnreadableReview):
        return _paths_in(review_of(reader, layout.name))
    return set()


def layouts_naming(reader: Reader, path: str) -> list[Layout]:
    return [
        layout
        for dossier, paths in reader.recall(_dossiers_by_path).get(path, ())
        for each in filter(reader.is_listed, paths)
        for layout in reader.layouts_of(each)
        if layout.name == dossier and path not in layout.paths
    ]


def _dossiers_by_path(reader: Reader) -> dict[str, list[tuple[str, list[str]]]]:
    found: dict[str, list[tuple[str, list[str]]]] = {}
    for name in sorted(reader.names_in(FOLDER).files):
        if review := reader.read(f"{FOLDER}/{name}", _review_in):
            paths = sorted(_paths_in(review))
            for path in paths:
                found.setdefault(path, []).append((review.dossier, paths))
    return found


def _paths_in(review: Review) -> set[str]:
    return {
        x.path for report in review.reports for side in report.sides for x in (side, *side.also)
    }


def _review_in(file: SavedFile) -> Review | None:
    with suppress(ValueError):  # its own dossier says what is wrong with it
        if isinstance(text := file.text(), str):
            return read_review(text.removeprefix(BOM))
    return None
