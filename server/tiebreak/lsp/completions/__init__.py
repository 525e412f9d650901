"""One module a source of completions. Each has `items(spot)`, and is found by being here."""

from lsprotocol import types

from tiebreak.findings import Location
from tiebreak.lsp.places import range_of
from tiebreak.lsp.spot import Spot


def typed_before(spot: Spot) -> str:
    """The cursor's line, up to the cursor."""
    (line, column), lines = spot.start, spot.document.source.lines
    return lines[line - 1][: column - 1] if line <= len(lines) else ""


def replacing(spot: Spot, before: int, text: str, after: int = 0) -> types.TextEdit:
    """Replaces characters around the cursor, since editors disagree on where a word begins."""
    line, column = spot.start
    at = Location(spot.path, line, column - before, line, column + after)
    return types.TextEdit(range_of(spot.project.ruler(spot.path), at), text)
