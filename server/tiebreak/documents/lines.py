"""A section's statements as their author laid them out: headings, items, rows and paragraphs.

Reports give one part as a heading, a bold label, an item or a row, and a `Line` may be any of them.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.section import Form, Section, Statement, tidy
from tiebreak.documents.spans import Span
from tiebreak.text.blocks import Block
from tiebreak.text.patterns import regex

COLOUR = regex(r"\x1b\[[\d;]{0,20}m")  # a report may be an agent's captured output
# Markdown joins these lines to their neighbours, though their author meant them to stand alone.
_OWN_LINE = regex(
    rf"(?:\s|{COLOUR.pattern})*+(?:\W{{0,3}}(?:P\d|IMP)\b[* ]*[|:\]-]|(?i:verdict|status) *:)"
)
_ALL_BOLD = regex(r"\s*+\*\*[^*]+\*\*\s*")
# In a code fence, the marks are still there.
_LABEL = regex(r"[-*#\s]*+([^:*\n]{1,60})[* ]*+:[*\s]*+")
_BULLET = regex(r"(?:\d+[.)]|-) ")


class Line(Struct, frozen=True, eq=False, dict=True):
    span: Span
    statement: Statement  # the one in which it starts
    is_item: bool  # opens a list item
    depth: int  # how many list items lie around it, its own apart

    @property
    def form(self) -> Form:
        return self.statement.form

    @property
    def level(self) -> int:
        """Of a heading."""
        return self.statement.block.level

    @cached_property
    def text(self) -> str:
        return " | ".join(words_of(cell) for _, cell in self.cells) or words_of(self.span)

    @cached_property
    def bold(self) -> str:
        """The bold words that it opens with."""
        section, start = self.span.section, self.span.start
        end = section.parsed.bold.get(start - 2)
        return "" if end is None else words_of(Span(section, start, end))

    @property
    def stands_out(self) -> bool:
        """True for a heading, and for a line that is all bold."""
        return bool(self.level) or self.bold in (self.text, self.text.removesuffix(":"))

    @cached_property
    def cells(self) -> list[tuple[str, Span]]:
        """Of a row: each column's name in lower case, and the cell."""
        listing = self.statement.listing
        if listing is None or self.form is not Form.ROW:
            return []
        cells = cells_of(self.span.section, self.statement.block)
        return list(zip(map(str.lower, listing.columns), cells, strict=False))

    @property
    def label(self) -> str:
        """In lower case: what stands before a colon, or in a row's first cell."""
        return self._halves[0]

    @property
    def value(self) -> Span:
        """What follows the label."""
        return self._halves[1]

    @cached_property
    def _halves(self) -> tuple[str, Span]:
        if self.cells:
            return words_of(self.cells[0][1]).lower(), self.cells[:2][-1][1]
        section, end = self.span.section, self.span.end
        found = _LABEL.match(section.parsed.visible, self.span.start, end)
        value = trimmed(Span(section, found.end() if found else end, end))
        return tidy(found[1]).lower() if found else "", value


@derived
def lines_of(section: Section) -> tuple[Line, ...]:
    items = {item for each in section.listings for item in each.items if item.form is Form.ITEM}
    lines = []
    for statements in _runs(section):
        first, last = statements[0], statements[-1]
        end = last.start + len(last.text)
        depth = sum(ancestor in items for ancestor in first.ancestors())
        # Markdown sees no list in a fence, nor in one that resumes at 6 below a lead-in.
        is_item = first in items or (
            first.form in (Form.PROSE, Form.CODE) and bool(_BULLET.match(first.text))
        )
        for start, stop in pairwise([first.start, *_breaks(section, first.start, end), end]):
            span = trimmed(Span(section, start, stop))
            own = statements[bisect_right(statements, span.start, key=lambda s: s.start) - 1]
            if shown(span):
                lines.append(Line(span, own, is_item and start == first.start, depth))
    return tuple(lines)


def cells_of(section: Section, row: Block) -> list[Span]:
    end = row.start + len(section.text[row.start : row.end].rstrip())
    return [trimmed(Span(section, min(c.start, end), min(c.end, end))) for c in row.children]


def shown(span: Span) -> str:
    """Its text without markup, with every offset as it was."""
    return span.section.parsed.visible[span.start : span.end]


def words_of(span: Span) -> str:
    """As it reads: no gap is left where emphasis or an escape stood."""
    text, written = shown(span), span.section.text[span.start : span.end]
    if text != written:
        pairs = zip(text, written, strict=True)
        text = "".join(seen for seen, typed in pairs if seen != " " or typed not in "\\*_")
    return tidy(COLOUR.sub("", text))


def trimmed(span: Span) -> Span:
    """Without the space and markup around it. Where there is no text, an empty span."""
    section, text = span.section, shown(span)
    if text.strip():
        return Span(section, span.end - len(text.lstrip()), span.start + len(text.rstrip()))
    at = span.start + 1 if section.text[span.start : span.end].isspace() else span.end
    return Span(section, at, at)


def found_in(span: Span, pattern: re.Pattern[str], group: int | str = 0) -> Span | None:
    """Where a pattern first matches what is shown."""
    found = pattern.search(shown(span))
    return found and inside(span, found, group)


def inside(span: Span, found: re.Match[str], group: int | str = 0) -> Span:
    """The place of a match in `shown(span)`."""
    return Span(span.section, span.start + found.start(group), span.start + found.end(group))


def _breaks(section: Section, start: int, end: int) -> Iterator[int]:
    """Where a line of its own starts inside a paragraph."""
    starts, text = section.line_starts, section.text
    for index in range(bisect_right(starts, start), bisect_left(starts, end)):
        at, after = starts[index], starts[index + 1] if index + 1 < len(starts) else len(text)
        is_bold = _ALL_BOLD.fullmatch(text, starts[index - 1], at)
        if is_bold or _ALL_BOLD.fullmatch(text, at, after) or _OWN_LINE.match(text, at, after):
            yield at


def _runs(section: Section) -> Iterator[list[Statement]]:
    """A paragraph's sentences together, up to its next field."""
    run: list[Statement] = []
    for statement in section.statements:
        if statement.opens_block and run:
            yield run
            run = []
        if statement.form is not Form.FIELD:
            run.append(statement)
    if run:
        yield run
