"""The paragraphs, table rows and list items of a report, as a pointer counts them."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.documents.section import Section, per_section, tidy
from tiebreak.features.tensions.parser.coverage import notes_in
from tiebreak.features.tensions.parser.pairs import PairText
from tiebreak.features.tensions.parser.papers import papers_between, whole_name
from tiebreak.text.blocks import Block, Shape
from tiebreak.text.patterns import regex

PARAGRAPH, ROW, ITEM, HEADING = "paragraph", "row", "item", "heading"

_ONLY_A_LABEL = regex(r"(\*\*|__)[^*\n]+\1\s*(?:[(（].*[)）])?\s*[:：]?\s*")
_LABEL_END = regex(r"[:.：。|—–](?:\s|$)")
_MAX_LABEL = 160


class Unit(Struct, frozen=True, eq=False, dict=True):
    section: Section
    kind: str
    block: Block

    @cached_property
    def span(self) -> tuple[int, int]:
        start = self.block.start
        return start, start + len(self.section.text[start : self.block.end].rstrip())

    @cached_property
    def words(self) -> str:
        visible = self.section.parsed.visible
        cells = self.block.children if self.kind == ROW else [self.block]
        return " | ".join(tidy(visible[cell.start : cell.end]) for cell in cells)

    @cached_property
    def label(self) -> str:
        """What it opens with, up to a colon, a full stop or the next cell."""
        return _LABEL_END.split(self.words[:_MAX_LABEL], 1)[0]

    @cached_property
    def papers(self) -> set[str]:
        return papers_between(self.section, *self.span)

    def bearing_on(self, entry: PairText) -> int:
        """0 if it names neither the pair nor its papers, and more the more it names."""
        text = self.section.text[slice(*self.span)]
        named = (name for name in (entry.id, entry.id, *entry.papers) if name and name in text)
        return sum(bool(whole_name(name).search(text)) for name in named)


@per_section
def units_in(section: Section) -> tuple[Unit, ...]:
    """A line that only announces what follows is no paragraph, and neither is a Coverage Note."""
    found: list[Unit] = []
    notes = [note for note in notes_in(section) if not note.is_yaml]
    for block in _rejoined(section.parsed.blocks):
        if any(n.label[0] < block.end and block.start < n.start + len(n.text) for n in notes):
            continue
        if block.shape is Shape.TABLE:
            found += [Unit(section, ROW, row) for row in block.children[1:]]
        elif block.shape is Shape.LIST:
            found += [Unit(section, ITEM, item) for item in block.children]
        elif block.shape is Shape.PARAGRAPH:
            is_label = _ONLY_A_LABEL.fullmatch(section.text, block.start, block.end)
            if section.parsed.visible[block.start : block.end].strip():
                found.append(Unit(section, HEADING if is_label else PARAGRAPH, block))
    return tuple(found)


def unit_holding(section: Section, offset: int) -> Unit | None:
    units = units_in(section)
    after = bisect_right(units, offset, key=lambda unit: unit.span[0])
    return units[after - 1] if after and offset < units[after - 1].span[1] else None


def _rejoined(blocks: Iterable[Block]) -> list[Block]:
    """To Markdown, a line that starts with `<!--ref:key-->` ends a paragraph. Not to its author."""
    joined: list[Block] = []
    for block in blocks:
        last = joined[-1] if joined else None
        if last and last.shape is block.shape is Shape.PARAGRAPH and last.end == block.start:
            joined[-1] = Block(Shape.PARAGRAPH, last.start, block.end)
        else:
            joined.append(block)
    return joined


@per_section
def heading_of(section: Section) -> Unit | None:
    blocks = section.parsed.blocks
    is_headed = section.heading and blocks and blocks[0].shape is Shape.HEADING
    return Unit(section, HEADING, blocks[0]) if is_headed else None


def top_of(document: Document, section: Section) -> Section:
    """Where a long section was cut, its first piece, which has the heading."""
    while not section.heading:
        above = document.section_at(document.first_line_of[section] - 1)
        if above is None or above.is_front_matter:
            break
        section = above
    return section


def whole_of(document: Document, section: Section) -> list[Section]:
    """All that stands directly under a section's heading."""
    top = top_of(document, section)
    return [top, *takewhile(lambda each: not each.heading, document.sections_after(top))]


@per_section
def units_by_kind(section: Section) -> dict[str, list[Unit]]:
    found: dict[str, list[Unit]] = {PARAGRAPH: [], ROW: [], ITEM: [], HEADING: []}
    for unit in units_in(section):
        found[unit.kind].append(unit)
    return found
