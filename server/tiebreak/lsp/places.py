"""The protocol's URIs and ranges."""

from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from tiebreak.findings import Location
from tiebreak.session.positions import Ruler
from tiebreak.workspace.root import absolute


def file_of(uri: str) -> Path | None:
    """None for an untitled buffer, and for anything else that is not a file here."""
    try:
        path = to_fs_path(uri)
    except ValueError:
        return None
    return absolute(Path(path)) if path and "\0" not in path else None


def range_of(ruler: Ruler, at: Location) -> types.Range:
    plain = ruler.plain_range(at)
    return types.Range(types.Position(**plain["start"]), types.Position(**plain["end"]))
