"""The place that a request is about."""

from collections.abc import Iterable

from lsprotocol import types
from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.findings import Finding, Location
from tiebreak.lsp.places import range_of
from tiebreak.lsp.server import Server
from tiebreak.session.project import Project
from tiebreak.session.session import Session

_MAX_FINDINGS = 5  # more would not fit in a hover or a menu


class Spot(Struct, frozen=True):
    session: Session
    project: Project
    document: Document
    start: tuple[int, int]  # a line and a column, as the core counts them
    end: tuple[int, int]

    def in_protocol(self, places: Iterable[Location]) -> list[types.Location]:
        """Each place in the project once, as the editor counts it."""
        return [
            types.Location(self.project.uri_of(at.path), range_of(self.project.ruler(at.path), at))
            for at in dict.fromkeys(places)
        ]

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def uri(self) -> str:
        return self.project.uri_of(self.path)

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

    def findings_near(self) -> list[tuple[Finding, int]]:
        """Those here, else those on the same lines: nobody should have to aim the cursor."""
        lines = replace(self, start=(self.start[0], 1), end=(self.end[0] + 1, 0))
        return self.findings() or lines.findings()


def spot_at(server: Server, uri: str, start: types.Position, end: types.Position) -> Spot | None:
    server.refresh()  # the edit before this request may not have been analysed yet
    if not server.projects.is_open(uri):
        return None
    project, path = server.projects.locate(uri)
    document, ruler = project.workspace.document(path), project.ruler(path)
    if document is None:
        return None
    ends = (ruler.line_and_column(each.line, each.character) for each in (start, end))
    return Spot(server.session, project, document, *ends)
