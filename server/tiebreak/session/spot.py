"""The place that a request is about."""

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.findings import Finding, Location
from tiebreak.session.project import Project
from tiebreak.session.session import Session

_MAX_FINDINGS = 5  # more would not fit in a hover or a menu


class Spot(Struct, frozen=True):
    session: Session
    project: Project
    document: Document
    start: tuple[int, int]  # a line and a column, as the core counts them
    end: tuple[int, int]

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def uri(self) -> str:
        return self.project.uri_of(self.path)

    @property
    def selected_text(self) -> str:
        source = self.document.source
        return source.raw[source.raw_offset(*self.start) : source.raw_offset(*self.end)]

    @property
    def typed_before(self) -> str:
        """The cursor's line, up to the cursor."""
        (line, column), lines = self.start, self.document.source.lines
        return lines[line - 1][: column - 1] if line <= len(lines) else ""

    @property
    def is_at_the_top(self) -> bool:
        """Of a dossier's file. An editor with no palette gets the palette's commands there."""
        is_there = self.end <= (1, self.start[1] + 1)  # some editors always select a character
        return is_there and bool(self.project.workspace.layouts_of(self.path))

    def touches(self, at: Location) -> bool:
        return (
            at.path == self.path
            and (at.line, at.column) <= self.end
            and self.start <= (at.end_line, at.end_column)
        )

    def findings(self) -> list[tuple[Finding, int]]:
        """The findings here, each with the index of the location that is here."""
        found = []
        for finding in self.project.findings_in(self.path):
            here = (index for index, at in enumerate(finding.locations) if self.touches(at))
            if (index := next(here, None)) is not None:
                found.append((finding, index))
        return found[:_MAX_FINDINGS]

    def dossier_of(self, finding: Finding) -> Dossier:
        """For one that has a conflict."""
        name = finding.conflict and finding.conflict.dossier
        return next(a.dossier for a in self.project.analyses.values() if a.dossier.name == name)

    @property
    def dossiers(self) -> list[Dossier]:
        """Those that its line is in."""
        section = self.document.section_at(self.start[0])
        every = (analysis.dossier for analysis in self.project.analyses.values())
        return [each for each in every if self.path in each.by_path and section in each.sections]

    def findings_near(self) -> list[tuple[Finding, int]]:
        """Those here, else those on the same lines: nobody should have to aim the cursor."""
        lines = replace(self, start=(self.start[0], 1), end=(self.end[0] + 1, 0))
        return self.findings() or lines.findings()
