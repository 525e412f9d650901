"""A round: the reports in one folder, a synthesis of them, and the files beside it."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.features.synthesis.parser.companions import (
    FINDINGS,
    SIDECAR,
    SYNTHESIS,
    Companion,
    read_findings,
    read_sidecar,
)
from tiebreak.features.synthesis.parser.report import MAX_FINDINGS, Report, report_of
from tiebreak.features.synthesis.parser.shape import Shape, is_synthesis, shape_of
from tiebreak.findings import Location


class Round(Struct, frozen=True, eq=False, dict=True):
    synthesis: Document | None
    sources: tuple[Document, ...]  # the other Markdown in the folder
    is_review: bool
    findings: Companion | None
    sidecar: Companion | None

    @cached_property
    def reports(self) -> list[Report]:
        """Of a review. A plan that lies beside them is none."""
        reports = map(report_of, self.sources if self.is_review else ())
        return [each for each in reports if each.is_review or each.verdict]

    @property
    def is_too_large(self) -> bool:
        return sum(len(report.issues) for report in self.reports) > MAX_FINDINGS


def title_of(synthesis: Document, named: str = "") -> Location:
    """Where to say that something is missing: the first heading that starts so, else the title."""
    headings = (s.statements[0] for s in synthesis.sections if s.heading and s.statements)
    found = next((h for h in headings if re.match(rf"(?i)\W*(?:{named})", h.text)), synthesis.title)
    if found is None:
        return Location(synthesis.path, 1, 1, 1, 1)
    return synthesis.locate(found.section, found.start, found.start + len(found.text))


def is_reaction(path: str) -> bool:
    """A reviewer's answer to the other reports, which raises no findings of its own."""
    return ".reactions." in posixpath.basename(path)


@derived
def rounds_of(dossier: Dossier) -> list[Round]:
    by_folder = defaultdict(list)
    for document in dossier.documents:
        by_folder[posixpath.dirname(document.path)].append(document)
    return [
        each for folder, documents in by_folder.items() for each in _in(dossier, folder, documents)
    ]


def _in(dossier: Dossier, folder: str, documents: Sequence[Document]) -> Iterator[Round]:
    sources = tuple(d for d in documents if not is_synthesis(d) and not is_reaction(d.path))
    has_reviews = any(shape_of(document) is Shape.REPORT for document in sources)
    syntheses = [
        document
        for document in documents
        if is_synthesis(document) and (has_reviews or shape_of(document) is not Shape.SUMMARY)
    ]
    # There is one findings.json, and it is the usual synthesis's.
    syntheses.sort(key=lambda document: posixpath.basename(document.path) != SYNTHESIS)
    path = posixpath.join(folder, FINDINGS)
    text = dossier.companions.get(path)
    findings = None if text is None else dossier.memo(read_findings, path, text)
    if has_reviews and not syntheses:
        yield Round(None, sources, True, findings, None)
    for synthesis in syntheses:
        path, shape = synthesis.path + SIDECAR, shape_of(synthesis)
        text = dossier.companions.get(path)
        sidecar = None if text is None else dossier.memo(read_sidecar, path, text)
        is_rated = bool(findings and any(each.severity for each in findings.findings))
        is_review = shape is not Shape.RESEARCH_SYNTHESIS and (
            has_reviews or is_rated or shape is Shape.REVIEW_SYNTHESIS
        )
        yield Round(synthesis, sources, is_review, findings, sidecar)
        findings = None
