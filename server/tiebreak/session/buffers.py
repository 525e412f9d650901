"""An open document's text, and the editor's changes to it.

pygls would apply them by Python's idea of a line, which also ends at U+2028 or a form feed. Asking
for the whole text instead would make VS Code hold each keystroke back for a quarter of a second.
"""

from collections.abc import Iterable
from io import StringIO
from typing import Annotated

from msgspec import Meta, Struct

from tiebreak.session.positions import characters_in

_Count = Annotated[int, Meta(ge=0)]


class _Position(Struct, order=True):
    line: _Count
    character: _Count


class _Range(Struct):
    start: _Position
    end: _Position


class TextChange(Struct):
    text: str
    range: _Range | None = None  # None for the whole document


class Buffer(Struct, frozen=True):
    uri: str  # as the client spells it
    version: int
    text: str
    lines: tuple[str, ...] = ()  # of `text`, with their ends, from the first edit on

    def changed(self, version: int, changes: Iterable[TextChange], encoding: str) -> "Buffer":
        lines = list(self.lines) or _split(self.text)
        for change in changes:
            if change.range:
                _replace(lines, change.range, change.text, encoding)
            else:
                lines = _split(change.text)
        return Buffer(self.uri, version, "".join(lines), tuple(lines))


def _split(text: str) -> list[str]:
    """The last line has no end, so it may be empty."""
    lines = StringIO(text, newline="").readlines()
    return lines if text and text[-1] not in "\r\n" else [*lines, ""]


def _replace(lines: list[str], at: _Range, text: str, encoding: str) -> None:
    start, end = sorted((at.start, at.end))
    # Neovim counts a final line break that the file may lack.
    if end.line >= len(lines) and lines[-1]:
        lines[-1:] = _split(lines[-1] + "\n")
    (first, before), (last, after) = (_place(lines, each, encoding) for each in (start, end))
    # With the line above, since a CR at its end and a new LF make one break.
    above = max(first - 1, 0)
    new = _split("".join(lines[above:first]) + lines[first][:before] + text + lines[last][after:])
    lines[above : last + 1] = new if last + 1 == len(lines) else new[:-1]


def _place(lines: list[str], at: _Position, encoding: str) -> tuple[int, int]:
    line = min(at.line, len(lines) - 1)
    return line, characters_in(lines[line].rstrip("\r\n"), at.character, encoding)
