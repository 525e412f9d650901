"""The paragraphs, table rows and list items of a report, as a pointer counts them."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.section import Section, tidy
from tiebreak.features.tensions.parser.coverage import notes_in
from tiebreak.features.tensions.parser.inventories import inventories
from tiebreak.features.tensions.parser.pairs import PairText
from tiebreak.features.tensions.parser.papers import as_author_and_year, papers_between, whole_name
from tiebreak.findings import Location
from tiebreak.text.blocks import Block, Shape
from tiebreak.text.patterns import regex

PARAGRAPH, ROW, ITEM, HEADING = "paragraph", "row", "item", "heading"
BOTH = 2  # the bearing of a passage that names a pair, or both of its papers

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
    def text(self) -> str:
        return self.section.text[self.block.start : self.block.end]

    @cached_property
    def authors(self) -> set[str]:
        """Those that it cites with a year and no key."""
        cited = papers_between(self.section, *self.span)
        return {as_author_and_year(paper) for paper in cited if " " in paper}

    def place(self, document: Document) -> Location:
        return document.locate(self.section, *self.span)

    def bearing_on(self, entry: PairText) -> int:
        """0 if it names neither the pair nor its papers, and more the more it names."""
        # The text outlasts the unit, which an edit anywhere in its section makes anew.
        known, bearing = entry.derived.get(Unit, ("", 0))
        if known != self.text:
            has_id = not entry.id.isdigit() and self._has(entry.id)
            entry.derived[Unit] = _, bearing = self.text, self.papers_of(entry) + BOTH * has_id
        return int(bearing)

    def papers_of(self, entry: PairText) -> int:
        return sum([self._has(p) or as_author_and_year(p) in self.authors for p in entry.papers])

    def _has(self, name: str) -> bool:
        return bool(name and name in self.text and whole_name(name).search(self.text))


@derived
def units_in(section: Section) -> tuple[Unit, ...]:
    """A line that only announces what follows is no paragraph, and neither is a Coverage Note."""
    found: list[Unit] = []
    apart = [
        (note.offset + note.label[0], note.offset + len(note.text)) for note in notes_in(section)
    ]
    apart += [inventory.span for inventory in inventories(section)]
    for block in _rejoined(section.parsed.blocks):
        if any(start < block.end and block.start < end for start, end in apart):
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


@derived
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
