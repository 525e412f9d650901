"""A request at a spot in an open document, and the views that answer its kind."""

from collections.abc import Callable, Iterable, Sequence
from types import ModuleType
from typing import Any, TypeVar

from lsprotocol import types
from msgspec import Struct

from tiebreak.findings import Location
from tiebreak.lsp.places import range_of
from tiebreak.lsp.server import Server
from tiebreak.session.containment import contained
from tiebreak.session.spot import Spot

T = TypeVar("T")

_TOP = types.Position(0, 0)


class Inquiry(Struct, frozen=True):
    server: Server
    spot: Spot
    params: Any
    views: Sequence[ModuleType]

    def gather(self, ask: Callable[[ModuleType], Iterable[T]]) -> list[T]:
        return joined(self.views, ask)

    def range_of(self, at: Location) -> types.Range:
        return range_of(self.spot.project.ruler(at.path), at)


def joined(views: Iterable[ModuleType], ask: Callable[[ModuleType], Iterable[T]]) -> list[T]:
    """What each of them gives, in order. One's failure is kept from the others."""
    found: list[T] = []
    for view in views:
        with contained(view.__name__):
            found += ask(view)
    return found


def spot_of(server: Server, params: Any) -> Spot | None:
    """A request that has neither a range nor a position is about the whole document."""
    server.refresh()  # the edit before this request may not have been analysed yet
    if not server.projects.is_open(params.text_document.uri):
        return None
    project, path = server.projects.locate(params.text_document.uri)
    document, ruler = project.workspace.document(path), project.ruler(path)
    if document is None:
        return None
    cursor = getattr(params, "position", _TOP)
    span = getattr(params, "range", types.Range(cursor, cursor))
    ends = (ruler.line_and_column(each.line, each.character) for each in (span.start, span.end))
    return Spot(server.session, project, document, *ends)
