"""Markdown as a tree of blocks, with offsets in characters."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import Any

import pyromark
from msgspec import Struct, field

from tiebreak.text.outline import CLOSING_TAG, OPENING_TAG, nested_fences
from tiebreak.text.patterns import regex

MAX_DEPTH = 40  # blocks nested deeper join their parent, which bounds every recursion over them

_MARKDOWN = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_STRIKETHROUGH
)
_REPLACED = regex(r"\?")
_HTML = regex(r"<!--.*?(?:-->|\Z)|</?[a-zA-Z][^<>]*>", re.DOTALL)
_INLINE_TAG = regex(r"<!--|</?(?:a|b|i|u|br|em|kbd|sub|sup|code|span|strong|img)\b")


class Shape(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    LIST = auto()
    ITEM = auto()
    TABLE = auto()
    ROW = auto()
    CELL = auto()
    CODE = auto()


# These are asked for at every word, and an enum's members are slow to look up.
_ITEM, _PARAGRAPH = Shape.ITEM, Shape.PARAGRAPH
_SHAPES = {
    "Heading": Shape.HEADING,
    "Paragraph": Shape.PARAGRAPH,
    "HtmlBlock": Shape.PARAGRAPH,
    "List": Shape.LIST,
    "Item": Shape.ITEM,
    "Table": Shape.TABLE,
    "TableHead": Shape.ROW,
    "TableRow": Shape.ROW,
    "TableCell": Shape.CELL,
    "CodeBlock": Shape.CODE,
}


class Block(Struct, eq=False, gc=False):
    shape: Shape
    start: int
    end: int
    children: list["Block"] = field(default_factory=list)
    level: int = 0  # of a heading
    language: str = ""  # of a fence
    ordered: bool = False  # of a list
    checked: bool | None = None  # of an item with a box

    def walk(self) -> Iterator["Block"]:
        yield self
        for child in self.children:
            yield from child.walk()


_NO_BLOCKS: list[Block] = []  # a long table would hold an empty list for each cell


class Parsed(Struct, frozen=True):
    blocks: tuple[Block, ...]
    # The text with markup, comments and struck words blanked. Code spans keep their backticks.
    visible: str
    bold: dict[int, int]  # where each bold run starts and ends, marks included
    comments: tuple[tuple[int, int], ...]
    links: tuple[str, ...]
    too_deep_at: int | None = None  # where the nesting first passes `MAX_DEPTH`


def blank(text: str) -> str:
    if "\n" not in text:
        return " " * len(text)
    return "\n".join([" " * len(line) for line in text.split("\n")])


_blank_mark = lru_cache(maxsize=256)(blank)  # a few marks make up nearly all markup


def blanked(pattern: re.Pattern[str], text: str) -> str:
    """The text with spaces for what matches, so that its offsets still hold."""
    return pattern.sub(lambda found: blank(found[0]), text)


def parse(text: str) -> Parsed:
    """Parses one piece of `outline.cut`, already made `plain`."""
    builder = _Builder(text)
    for event, span in _events(text):
        if isinstance(event, str):
            continue
        if "Text" in event or "Code" in event:
            builder.show(span["start"], span["end"])
        elif "Start" in event:
            builder.start(event["Start"], span["start"], span["end"])
        elif "End" in event:
            builder.end(event["End"])
        else:
            builder.take(event, span["start"], span["end"])
    return builder.finish()


def _events(text: str) -> Iterable[tuple[Any, Any]]:
    # The parser counts bytes. In an ASCII stand-in, a byte is a character.
    stand_in = text
    if not text.isascii():
        stand_in = text.encode("ascii", "replace").decode()
        stand_in = _REPLACED.sub(lambda at: "x" if text[at.start()].isalnum() else "?", stand_in)
    if "```m" in text or "```\n##" in text or "~~~" in text:
        for at in nested_fences(text):
            stand_in = f"{stand_in[:at]}'''{stand_in[at + 3 :]}"
    if "</" in text:
        stand_in = blanked(CLOSING_TAG, stand_in)
    if tag := OPENING_TAG.match(stand_in):
        return _events_inside_tag(stand_in, tag.end())
    return _MARKDOWN.events_with_range(stand_in)


def _events_inside_tag(text: str, start: int) -> Iterator[tuple[Any, Any]]:
    """Text under a tag is indented for looks, and must not be read as a code block."""
    first, *rest = text[start:].split("\n")
    margin = min((len(line) - len(line.lstrip()) for line in rest if line.strip()), default=0)
    lines, line_starts, shifts, shift = [first], [0], [start], start
    for line in rest:
        line_starts.append(line_starts[-1] + len(lines[-1]) + 1)
        shift += min(margin, len(line))
        shifts.append(shift)
        lines.append(line[margin:])
    for event, span in _MARKDOWN.events_with_range("\n".join(lines)):
        begin, end = span["start"], span["end"]
        end += shifts[bisect_right(line_starts, max(begin, end - 1)) - 1]
        yield event, {"start": begin + shifts[bisect_right(line_starts, begin) - 1], "end": end}


class _Builder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.root = Block(Shape.ITEM, 0, len(text))
        self.open = [self.root]
        self.too_deep = 0
        self.too_deep_at: int | None = None
        self.struck = 0
        self.tight: Block | None = None  # the paragraph that a tight list item does not announce
        self.shown: list[str] = []
        self.shown_from = self.shown_to = 0
        self.bold: dict[int, int] = {}
        self.comments: list[tuple[int, int]] = []
        self.links: list[str] = []

    def take(self, event: Any, start: int, end: int) -> None:
        ((name, value),) = event.items()
        if name == "TaskListMarker":
            next(b for b in reversed(self.open) if b.shape is Shape.ITEM).checked = value
        elif name == "InlineHtml":
            if value.startswith("<!--"):
                self.comments.append((start, end))
            elif not _INLINE_TAG.match(value):  # a placeholder or a type, such as List<Item>
                self.show(start, end)

    def start(self, tag: Any, start: int, end: int) -> None:
        detail: Any = None
        if not isinstance(tag, str):
            ((tag, detail),) = tag.items()
        shape = _SHAPES.get(tag)
        if shape is None:
            self._start_inline(tag, detail, start, end)
            return
        self.tight = None
        if len(self.open) > MAX_DEPTH:
            self.too_deep += 1
            self.too_deep_at = start if self.too_deep_at is None else self.too_deep_at
            return
        block = Block(shape, start, end, _NO_BLOCKS if tag == "TableCell" else [])
        self.open[-1].children.append(block)
        self.open.append(block)
        if tag == "Heading":
            block.level = int(detail["level"][1])
        elif tag == "List":
            block.ordered = detail is not None
        elif tag == "CodeBlock" and not isinstance(detail, str):
            block.language = detail["Fenced"].partition(" ")[0].lower()
        elif tag == "HtmlBlock":
            self._show_between_tags(start, end)

    def _start_inline(self, tag: str, detail: Any, start: int, end: int) -> None:
        if tag == "Strong":
            self.bold[start] = end
            self._extend_tight(start, end)
        elif tag == "Strikethrough":
            # One tilde on each side is two approximate numbers more often than a deletion.
            self.struck += 1 if self.struck or self.text.startswith("~~", start) else 0
        elif tag == "Link":
            self.links.append(detail["dest_url"])

    def end(self, tag: Any) -> None:
        if not isinstance(tag, str):
            (tag,) = tag
        if tag == "Strikethrough":
            self.struck = max(self.struck - 1, 0)
        elif tag in _SHAPES:
            self.tight = None
            if self.too_deep:
                self.too_deep -= 1
            else:
                self.open.pop()

    def _show_between_tags(self, start: int, end: int) -> None:
        for found in _HTML.finditer(self.text, start, end):
            self.show(start, found.start())
            start = found.end()
            if found[0].startswith("<!--"):
                self.comments.append(found.span())
        self.show(start, end)

    def _extend_tight(self, start: int, end: int) -> None:
        if self.open[-1].shape is not _ITEM:
            return
        if self.tight is None:
            self.tight = Block(_PARAGRAPH, start, end)
            self.open[-1].children.append(self.tight)
        elif end > self.tight.end:
            self.tight.end = end

    def show(self, start: int, end: int) -> None:
        if self.open[-1].shape is _ITEM:
            self._extend_tight(start, end)
        if self.struck or end <= start or end <= self.shown_to:
            return
        if start > self.shown_to:
            self._flush(start)
        self.shown_to = end

    def _flush(self, resumed: int) -> None:
        """Ends a run of shown text, and blanks what lies before the next."""
        end = self.shown_to
        self.shown += (self.text[self.shown_from : end], _blank_mark(self.text[end:resumed]))
        self.shown_from = resumed

    def finish(self) -> Parsed:
        self._flush(len(self.text))
        visible = "".join(self.shown)
        blocks, comments, links = (*self.root.children,), (*self.comments,), (*self.links,)
        return Parsed(blocks, visible, self.bold, comments, links, self.too_deep_at)
