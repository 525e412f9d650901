"""Where a passage's marker goes, so that the page renders as it did in any flavour of Markdown."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.dismissals import Dismissal
from tiebreak.documents.document import Document
from tiebreak.findings import Location
from tiebreak.text.blocks import Block, Shape
from tiebreak.text.patterns import regex

_BULLETS = regex(r"[ \t]*(?:(?:[-*+]|\d+[.)])[ \t]+)*")
_MARKER = regex(r"<!--\s*tiebreak:\s*dismissed", re.IGNORECASE)
_COMMENT = regex(r"<!--.*?-->", re.DOTALL)
_ENDS_A_BLOCK = regex(r"\s*$|#{1,6} |(?:---+|===+|\+\+\+)\s*$")
# An indented line, a definition, or the next of a set of tabs.
_GOES_ON = regex(r"\s|$|[:~] |===[!+]* [\"']")
_DEFINITION = regex(r" {0,3}[:~][ \t]")
# Front matter, formulas and templates' blocks, which a Markdown parser takes for paragraphs.
_ENCLOSED = regex(
    r"\A(---|\+\+\+|;;;)[ \t]*\n.*?^(?:\1|\.\.\.)[ \t]*$|\A\{[ \t]*\n.*?^\}"
    r"|^\$\$[ \t]*\n.{0,5000}?\$\$"
    r"|^\{(?:%|\{[<%])-? *(\w+).{0,5000}?\{(?:%-? *end|\{[<%] */ *)\2",
    re.DOTALL | re.MULTILINE,
)


class MarkerPlace(NamedTuple):
    above: int  # a line, which may be the one after the last
    indent: str = ""  # in a list item. With none, the marker is a paragraph of its own


def place_for_marker(document: Document, at: Location) -> MarkerPlace:
    """Inside a list item, so that the list stays one. Else outside all that holds the passage."""
    around = _blocks_around(document, at.line, at.column)
    if in_item := _in_item(document, at.line, around):
        return in_item
    is_heading = bool(around) and around[0].shape is Shape.HEADING
    upwards = () if is_heading else range(at.line, 1, -1)
    # Many tools read a file's first lines as its title or its fields, so those stay first.
    end = len(document.source.text.rstrip().split("\n")) + 1
    for lines in (upwards, range(at.line + 1, end)):
        if line := next((each for each in lines if _opens_a_block(document, each)), 0):
            return MarkerPlace(line)
    return MarkerPlace(end)


def is_beside(dismissal: Dismissal, at: Location, document: Document) -> bool:
    """True when only comments part a marker from the place that this passage's would take."""
    if at.path != dismissal.section.path:
        return False
    marker = document.locate(dismissal.section, *dismissal.span)
    above = place_for_marker(document, at).above
    first, last = min(marker.line, above), max(marker.end_line + 1, above)
    return not _COMMENT.sub("", "\n".join(document.source.lines[first - 1 : last - 1])).strip()


def _blocks_around(document: Document, line: int, column: int) -> list[Block]:
    """From the outermost."""
    if (section := document.section_at(line)) is None:
        return []
    row = min(line - document.first_line_of[section], len(section.line_starts) - 1)
    offset = section.line_starts[row] + column - 1
    found: list[Block] = []
    blocks = list(section.parsed.blocks)
    while inner := next((block for block in blocks if block.start <= offset < block.end), None):
        found.append(inner)
        blocks = inner.children
    return found


def _in_item(document: Document, line: int, around: list[Block]) -> MarkerPlace | None:
    """After the passage's paragraph or, for a table or fence in an item, the item's first."""
    item = next((block for block in reversed(around) if block.shape is Shape.ITEM), None)
    candidates = (around[-1], *item.children[:1]) if item else ()
    paragraph = next((block for block in candidates if block.shape is Shape.PARAGRAPH), None)
    section, lines = document.section_at(line), document.source.lines
    if not (item and paragraph and section) or line in _enclosed(document):
        return None
    end = len(section.text[: paragraph.end].rstrip())
    place, opening = (
        document.locate(section, paragraph.start, end),
        document.locate(section, item.start, item.start),
    )
    indent = re.sub(r"\S", " ", _margin(lines[place.line - 1]))
    if not _margin(lines[opening.line - 1]).strip() or lines[place.line - 1][
        len(indent) :
    ].startswith(">"):
        return None  # a list in a quotation, or one with typographic bullets, which is a paragraph
    outermost = lines[document.locate(section, around[0].start, around[0].start).line - 1]
    if outermost.expandtabs(4).startswith("    "):
        return None  # indented under a tag, and so rendered as code
    following = next((each for each in lines[place.end_line :] if each.strip()), "")
    margin = _margin(following)
    is_continued = not margin.strip() and len(margin.expandtabs(4)) >= len(indent.expandtabs(4)) + 4
    # With fewer than four spaces, Python-Markdown takes a comment for the end of the list.
    deep = indent if len(indent.expandtabs(4)) >= 4 else " " * 4
    return None if is_continued else MarkerPlace(place.end_line + 1, deep)


def _margin(line: str) -> str:
    return found[0] if (found := _BULLETS.match(line)) else ""


def _opens_a_block(document: Document, line: int) -> bool:
    lines = document.source.lines
    text, before = lines[line - 1], lines[line - 2]
    if _GOES_ON.match(text) or _MARKER.match(text) or line in _enclosed(document):
        return False
    if not (_ENDS_A_BLOCK.match(before) or _MARKER.match(before)):
        return False
    earlier = next((n for n in range(line - 1, 0, -1) if lines[n - 1].strip()), 0)
    if not earlier or _is_a_later_term(lines, line):
        return False
    own, above = (
        _blocks_around(document, n, len(lines[n - 1].rstrip()))[:1] for n in (line, earlier)
    )
    # A long list may be cut into sections, each of which has a list of its own.
    is_one_list = [block.shape for block in (*own, *above)] == [Shape.LIST] * 2
    return not (is_one_list or (own and own == above))


def _is_a_later_term(lines: Sequence[str], line: int) -> bool:
    """Of a definition list: its own definition follows, and another's comes before it."""
    below = (lines[n] for n in range(line - 1, len(lines)))
    terms = [*takewhile(str.strip, below)]
    if not any(map(_DEFINITION.match, [*terms, next(filter(str.strip, below), "")])):
        return False
    above = (lines[n] for n in range(line - 2, -1, -1))
    outer = dropwhile(lambda each: not each[:1].strip() and not _DEFINITION.match(each), above)
    paragraph = takewhile(lambda each: not _ENDS_A_BLOCK.match(each), outer)
    return any(map(_DEFINITION.match, paragraph))


@derived
def _enclosed(document: Document) -> frozenset[int]:
    """The lines of such blocks, but for the first."""
    text, lines, line, done = document.source.text, set[int](), 1, 0
    for found in _ENCLOSED.finditer(text):
        first = line + text.count("\n", done, found.start())
        line, done = first + found[0].count("\n"), found.end()
        lines.update(range(first + 1, line + 1))
    return frozenset(lines)
