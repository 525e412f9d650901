"""The stored reviews: one file for each dossier."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.grouping import Layout
from tiebreak.engine.file_rules import unreadable
from tiebreak.features.mediation.parser import MEDIATION
from tiebreak.features.review.findings import with_reviewed
from tiebreak.features.review.parser import FOLDER, Reported, Review, path_of, read_review
from tiebreak.findings import Finding, Location, Severity
from tiebreak.text.escaping import one_line
from tiebreak.text.source import BOM
from tiebreak.workspace.reading import read_text

_parsed = lru_cache(maxsize=32)(read_review)


class UnreadableReview(Exception):
    """`str()` names the file, the cause and the cure."""


class Reviews:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._supposed: dict[str, tuple[Layout, Review]] = {}

    def of(self, dossier: str) -> Review:
        """Asks the disk each time, since a review may have been run in a terminal."""
        if dossier in self._supposed:
            return self._supposed[dossier][1]
        path = path_of(dossier)
        if not os.path.lexists(self._root / path):
            return Review(dossier=dossier)
        text = read_text(self._root / path, path)
        try:
            if isinstance(text, Finding):
                raise ValueError(text.message)
            return _parsed(text.removeprefix(BOM))
        except ValueError as error:
            cause = one_line(str(error))
            message = f"Cannot read the review in {path}: {cause}. Mend or delete that file"
            raise UnreadableReview(message) from error

    @contextmanager
    def supposing(self, reviews: Mapping[Layout, Review]) -> Iterator[None]:
        """Analysis sees reviews that are not saved, of files that may form no dossier otherwise."""
        before = self._supposed
        self._supposed = {layout.name: (layout, review) for layout, review in reviews.items()}
        try:
            yield
        finally:
            self._supposed = before

    def supposed_layouts_of(self, path: str) -> list[Layout]:
        return [layout for layout, _ in self._supposed.values() if path in layout.own]

    def added_to(self, findings: list[Finding], layout: Layout, dossier: Dossier) -> list[Finding]:
        try:
            reported = [*self.of(dossier.name).findings, *self._inherited(layout)]
            return with_reviewed(findings, reported, dossier)
        except UnreadableReview as error:
            paths = [dossier.home] if dossier.home else list(dossier.by_path)[:1]
            tops = (Location(path, 1, 1, 1, 1) for path in paths)
            notes = (unreadable.RULE.finding(str(error), at, severity=Severity.INFO) for at in tops)
            return [*findings, *notes]

    def _inherited(self, layout: Layout) -> Iterator[Reported]:
        """What a model found in these files before they were grouped as they are now."""
        if layout.dialect == MEDIATION or not os.path.lexists(self._root / FOLDER):
            return
        for name in sorted(layout.earlier_names):
            with suppress(UnreadableReview):  # it may be another dossier's, which will say so
                yield from self.of(name).findings
