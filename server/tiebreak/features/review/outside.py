"""A model's stored finding may have a side in a file outside its dossier."""

from tiebreak.documents.grouping import Layout
from tiebreak.engine.reader import Reader
from tiebreak.features.review.parser import Review
from tiebreak.features.review.store import every_review, review_of


def files_named(reader: Reader, layout: Layout) -> set[str]:
    review, _ = review_of(reader, layout)
    return set() if isinstance(review, str) else _paths_in(review)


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
    for review in reader.recall(every_review):
        paths = sorted(_paths_in(review))
        for path in paths:
            found.setdefault(path, []).append((review.dossier, paths))
    return found


def _paths_in(review: Review) -> set[str]:
    return {path for report in review.reports for path in report.paths}
