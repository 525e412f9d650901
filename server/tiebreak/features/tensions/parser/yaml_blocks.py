"""The YAML in a section, and which of it is an inventory of papers, which asserts nothing."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tiebreak.documents.caches import derived
from tiebreak.documents.feature_kinds import FeatureKind
from tiebreak.documents.section import Section
from tiebreak.text.blocks import Block, Shape
from tiebreak.text.outline import FRONT_MATTER
from tiebreak.text.patterns import regex

KEY = "cross_paper_tensions"

# A lost letter or colon must not leave the block unchecked.
_NAME = "|".join([KEY, *(KEY[:at] + KEY[at + 1 :] for at in range(len(KEY)))])
_KEY_LINE = regex(
    rf"^(?P<margin>[ \t{{]*)[\"']?(?P<name>{_NAME})\b[\"']?"
    r"(?:(?P<colon>[ \t]*:)|(?=[ \t]*(?:#.*)?\s+[-\[]))",
    re.IGNORECASE | re.MULTILINE,
)
_HALVES = KEY[:10], KEY[10:], KEY[:10].upper(), KEY[:10].title(), KEY[:10].capitalize()
_QUOTE_MARKS = regex(r"(?:[ \t]*>)+")
_LANGUAGES = ("", "yaml", "yml", "json", "text", "txt", "plaintext")


def has_inventory(text: str) -> bool:
    return any(map(text.__contains__, _HALVES)) and bool(_KEY_LINE.search(text.replace(">", " ")))


def inventory_blocks(section: Section) -> Iterator[tuple[Block | None, str, int, re.Match[str]]]:
    """As `yaml_in` gives them, each with the line of its key."""
    if any(map(section.text.__contains__, _HALVES)):
        for block, text, offset in yaml_in(section):
            if found := _KEY_LINE.search(text):
                yield block, text, offset, found
        # With no fence, Markdown takes it for a line of text and a list.
        for line, listing in pairwise(section.parsed.blocks):
            if line.shape is Shape.PARAGRAPH and listing.shape is Shape.LIST:
                start = section.text.rfind("\n", 0, line.end - 1) + 1
                text = section.text[start : listing.end]
                if (found := _KEY_LINE.match(text)) and "pair_id" in text:
                    yield listing, text, start, found


@derived
def yaml_in(section: Section) -> tuple[tuple[Block | None, str, int], ...]:
    """Each piece of YAML, with the offset at which it starts."""
    if section.is_front_matter and (found := FRONT_MATTER.match(section.text)):
        return ((None, found[1], found.start(1)),)
    return tuple(
        (block, *_without_marks(section, block))
        for top in section.parsed.blocks
        for block in top.walk()
        if block.shape is Shape.CODE and block.language in _LANGUAGES
    )


def _without_marks(section: Section, block: Block) -> tuple[str, int]:
    """The code as written, without its fences, and with any `>` before its lines blanked."""
    text, visible = section.text, section.parsed.visible[block.start : block.end]
    first = block.start + len(visible) - len(visible.lstrip())
    start = text.rfind("\n", 0, first) + 1
    end = text.find("\n", block.start + len(visible.rstrip())) + 1 or len(text)
    written = text[start:end]
    if marks := _QUOTE_MARKS.match(written):
        margin = rf"(?m)^(?:[ \t]*>){{1,{marks[0].count('>')}}}"
        written = re.sub(margin, lambda found: " " * len(found[0]), written)
    return written, start


def with_marks(section: Section, offset: int, text: str) -> str:
    """For text that goes into quoted YAML: each line that it starts gets its `>` back."""
    for _, yaml, start in yaml_in(section):
        marks = _QUOTE_MARKS.match(section.text, start)
        if marks and start <= offset < start + len(yaml):
            in_place = section.text[offset - 1] + text
            return in_place.replace("\n" + " " * len(marks[0]), f"\n{marks[0]}")[1:]
    return text


# It sets papers' findings side by side, and asserts none of them.
INVENTORY = FeatureKind(
    blocks=lambda section: (block for block, *_ in inventory_blocks(section) if block),
    openings=(f"```yaml\n{KEY}:", f"```yml\n{KEY}:"),
    makes_research=has_inventory,
)
