"""The one place where the core's lines and characters become an editor's, and back."""

from bisect import bisect_right

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.findings import Location
from tiebreak.text.source import BOM, Source

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}

PlainRange = dict[str, dict[str, int]]


class Ruler(Struct, frozen=True):
    """Measures one text in the units that the client counts."""

    source: Source | None  # None for a file that cannot be read
    encoding: str
    counts_bom: bool  # an editor hides a file's BOM, unless it sent it as part of the text
    document: Document | None = None  # finds a line sooner, where it is that of `source`

    def plain_range(self, at: Location) -> PlainRange:
        return {
            "start": self._position(at.line, at.column),
            "end": self._position(at.end_line, at.end_column),
        }

    def basis(self, at: Location) -> object:
        """All that a place's range depends on. It is quicker to find than the range."""
        first = self._line(at.line)
        last = first if at.end_line == at.line else self._line(at.end_line)
        return self if last is None else (first, last, self.counts_bom)

    def line_and_column(self, line: int, character: int) -> tuple[int, int]:
        """From the client's, which count from 0. A place past the end of a line is at that end."""
        lines = self.source.lines if self.source else []
        text = lines[line] if line < len(lines) else ""
        units = character - self._margin(line + 1)
        return line + 1, characters_in(text, max(units, 0), self.encoding) + 1

    def _position(self, line: int, column: int) -> dict[str, int]:
        if self.source is None:
            return {"line": line - 1, "character": 0}
        text = self._line(line)
        if text is None:
            line, text = len(self.source.lines), self.source.lines[-1]
            column = len(text) + 1
        width = _width(text[: column - 1], self.encoding)
        return {"line": line - 1, "character": self._margin(line) + width}

    def _line(self, number: int) -> str | None:
        if self.document and self.document.source is self.source:
            return self.document.line(number)
        lines = self.source.lines if self.source else []
        return lines[number - 1] if number <= len(lines) else None

    def _margin(self, line: int) -> int:
        return _width(BOM, self.encoding) if line == 1 and self.counts_bom else 0


def characters_in(text: str, units: int, encoding: str) -> int:
    """How many of its first characters fit in so many of the client's units."""
    return bisect_right(range(len(text) + 1), units, key=lambda n: _width(text[:n], encoding)) - 1


def _width(text: str, encoding: str) -> int:
    if text.isascii():
        return len(text)
    codec, unit = _CODECS[encoding]
    return len(text.encode(codec, "surrogatepass")) // unit
