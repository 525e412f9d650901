"""A section as its author laid it out: headings, items, rows, fields and paragraphs."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec import Struct

from tiebreak.documents.section import Form, Section, Statement, per_section, tidy
from tiebreak.documents.spans import Span
from tiebreak.text.patterns import regex

MAX_LINE = 2000
_COLOUR = regex(r"\x1b\[[\d;]{0,20}m")  # a report may be an agent's captured output
# Markdown joins these to the line above, though their author meant them to stand alone.
_OWN_LINE = regex(
    rf"\n[ \t]*(?=(?:{_COLOUR.pattern})*(?:\W{{0,3}}(?:P\d|IMP)\b *[|:\]-]|(?i:verdict|status) *:))"
)
_MARKUP = "\\*_"


class Line(Struct, frozen=True, eq=False):
    span: Span
    statement: Statement  # the one in which it starts
    text: str
    is_item: bool  # opens a list item
    depth: int  # how many list items lie around it, its own apart

    @property
    def form(self) -> Form:
        return self.statement.form

    @property
    def bold(self) -> str:
        """The bold words that it opens with."""
        section, start = self.span.section, self.span.start
        end = section.parsed.bold.get(start - 2)
        return "" if end is None else words_of(Span(section, start, end))

    @property
    def cells(self) -> list[tuple[str, Span]]:
        """Of a row: each column's name in lower case, and the cell."""
        section, start = self.span.section, self.statement.start
        return [
            (cell.column.lower(), trimmed(Span(section, start + cell.start, start + cell.end)))
            for cell in self.statement.cells
        ]


def words_of(span: Span) -> str:
    """As it reads: no gap is left where emphasis or an escape stood."""
    end = min(span.end, span.start + MAX_LINE)
    shown, written = span.section.parsed.visible, span.section.text
    pairs = zip(shown[span.start : end], written[span.start : end], strict=True)
    text = "".join(seen for seen, typed in pairs if seen != " " or typed not in _MARKUP)
    return tidy(_COLOUR.sub("", text))


def trimmed(span: Span) -> Span:
    text = span.section.parsed.visible[span.start : span.end]
    start = span.start + len(text) - len(text.lstrip())
    return Span(span.section, start, max(start, span.start + len(text.rstrip())))


@per_section
def lines_of(section: Section) -> tuple[Line, ...]:
    items = {
        item for listing in section.listings for item in listing.items if item.form is Form.ITEM
    }
    lines = []
    for statements in _runs(section):
        first, last = statements[0], statements[-1]
        end = last.start + len(last.text)
        depth = sum(ancestor in items for ancestor in first.ancestors())
        breaks = (
            each.end() for each in _OWN_LINE.finditer(section.parsed.visible, first.start, end)
        )
        for start, stop in pairwise([first.start, *breaks, end]):
            span = trimmed(Span(section, start, stop))
            own = next(each for each in reversed(statements) if each.start <= span.start)
            # A list that resumes at 6 under a lead-in is, to Markdown, more of that paragraph.
            is_item = start == first.start and (first in items or _resumes_a_list(first))
            line = Line(span, own, words_of(span), is_item, depth)
            if first.form is Form.ROW:
                text = " | ".join(words_of(cell) for _, cell in line.cells)
                line = Line(span, own, text, False, depth)
            lines.append(line)
    return tuple(line for line in lines if line.text)


def _resumes_a_list(statement: Statement) -> bool:
    return statement.form is Form.PROSE and bool(re.match(r"\d+[.)] ", statement.text))


def _runs(section: Section) -> Iterator[list[Statement]]:
    """A paragraph's sentences together, up to its next field."""
    count = 0

    def run_of(statement: Statement) -> int:
        nonlocal count
        count += statement.opens_block
        return count

    readable = (each for each in section.statements if each.form is not Form.FIELD)
    return (list(run) for _, run in groupby(readable, run_of))
