"""A section as lines. Authors write one part as a heading, a bold label, an item or a row."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tiebreak.documents.labelled import is_placeholder
from tiebreak.documents.section import Section, per_section, tidy
from tiebreak.documents.spans import Span
from tiebreak.text.blocks import Block, Shape
from tiebreak.text.patterns import regex
from tiebreak.text.source import plain

PENDING = "[pending]"

_BULLET = regex(r"(?P<indent>[ \t>]*)(?P<mark>(?:[-*+]|\d{1,3}[.)])[ \t])?")
# In a code fence, marks are still there.
_LABEL = regex(r"[-*#\s]*(?P<label>[^:*\n]{1,60})[* ]*:[*\s]*")
_PLACEHOLDER_WORDS = 3


class Line(Struct, frozen=True, eq=False):
    span: Span
    value: Span  # what follows the label
    label: str = ""  # in lower case; of a row, its first cell
    level: int = 0  # of a heading
    indent: int = 0
    is_item: bool = False
    cells: tuple[Span, ...] = ()
    header: "Line | None" = None  # of a row

    @property
    def text(self) -> str:
        return self.span.words

    @property
    def is_header(self) -> bool:
        return bool(self.cells) and self.header is None

    @property
    def stands_out(self) -> bool:
        """True for a heading, and for a line that is all bold."""
        bold_end = self.span.section.parsed.bold.get(self.span.start - 2, 0)
        return bool(self.level) or (not self.cells and bold_end >= self.span.end - 1)


def is_filled(words: str) -> bool:
    """`Pending a licence, launch in May` is an answer. `Pending` is not."""
    is_short = len(words.split()) <= _PLACEHOLDER_WORDS or words.startswith("[")
    return not (is_short and is_placeholder(words))


def is_pending(words: str) -> bool:
    return PENDING in words.lower()


@per_section
def lines_of(section: Section) -> tuple[Line, ...]:
    """Those that show any text."""
    rows = {section.line_and_column(row.span.start)[0]: row for row in _rows(section)}
    written, lines = plain(section.text), []
    for index, start in enumerate(section.line_starts):
        span = trimmed(section, start, written.find("\n", start) % (len(written) + 1))
        if index in rows:
            lines.append(rows[index])
        elif span.words:
            level = section.heading.level if section.heading and not index else 0
            lines.append(_line(span, level, written[start : span.end]))
    return (*lines,)


def field(lines: Sequence[Line], label: str) -> Span | None:
    """The value under the first label that starts with a pattern. It may be on the next line."""
    for index, line in enumerate(lines):
        if re.match(label, line.label or (line.text.lower() if line.stands_out else "")):
            return value_at(lines, index)
    return None


def value_at(lines: Sequence[Line], index: int) -> Span:
    line, below = lines[index], lines[index + 1] if index + 1 < len(lines) else None
    if line.value.words or below is None or below.level:
        return line.value
    is_own = below.indent > line.indent or not below.label or below.is_item > line.is_item
    return below.span if is_own else line.value


def trimmed(section: Section, start: int, end: int) -> Span:
    """Without the space and markup around it. Where there is no text, an empty span."""
    shown = section.parsed.visible[start:end]
    if not shown.strip():
        middle = min(start + 1, end) if section.text[start:end].isspace() else end
        return Span(section, middle, middle)
    return Span(section, end - len(shown.lstrip()), start + len(shown.rstrip()))


def inside(span: Span, found: re.Match[str], group: int | str = 0) -> Span:
    """The place of a match in `shown(span)`."""
    return Span(span.section, span.start + found.start(group), span.start + found.end(group))


def shown(span: Span) -> str:
    """Its text without markup, with every offset as it was."""
    return span.section.parsed.visible[span.start : span.end]


def _line(span: Span, level: int, written: str) -> Line:
    bullet, found = _BULLET.match(written), _LABEL.match(shown(span))
    assert bullet
    value = trimmed(span.section, span.start + found.end() if found else span.end, span.end)
    label = tidy(found["label"]).lower() if found else ""
    return Line(span, value, label, level, len(bullet["indent"]), bool(bullet["mark"]))


def _rows(section: Section) -> Iterator[Line]:
    blocks = (block for top in section.parsed.blocks for block in top.walk())
    for table in (block for block in blocks if block.shape is Shape.TABLE):
        header = None
        for row in (row for row in table.children if row.children):
            line = _row(section, row, header)
            header = header or line
            yield line


def _row(section: Section, row: Block, header: Line | None) -> Line:
    end = row.start + len(section.text[row.start : row.end].rstrip())
    cells = [trimmed(section, min(cell.start, end), min(cell.end, end)) for cell in row.children]
    span, value = Span(section, row.start, end), cells[min(1, len(cells) - 1)]
    return Line(span, value, cells[0].words.lower(), cells=(*cells,), header=header)
