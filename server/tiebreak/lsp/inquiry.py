"""From a request's positions to a spot, and from places back to the protocol's."""

from collections.abc import Iterable

from lsprotocol import types

from tiebreak.findings import Location
from tiebreak.lsp.places import range_of
from tiebreak.lsp.server import Server
from tiebreak.session.project import Project
from tiebreak.session.spot import Spot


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


def in_protocol(project: Project, places: Iterable[Location]) -> list[types.Location]:
    """Each place in the project once, as the editor counts it."""
    return [
        types.Location(project.uri_of(at.path), range_of(project.ruler(at.path), at))
        for at in dict.fromkeys(places)
    ]
