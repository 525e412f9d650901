"""The YAML in a section, and which of it is an inventory of papers, which asserts nothing."""

import re
from collections.abc import Iterator

from tiebreak.documents.section import Section, per_section
from tiebreak.text.blocks import Block, Shape
from tiebreak.text.outline import FRONT_MATTER
from tiebreak.text.patterns import regex

KEY = "cross_paper_tensions"

_KEY_LINE = regex(rf"^([ \t{{]*)[\"']?{KEY}[\"']?[ \t]*:", re.IGNORECASE | re.MULTILINE)


def inventory_blocks(section: Section) -> Iterator[tuple[Block | None, str, int, re.Match[str]]]:
    """As `yaml_in` gives them, each with the line of its key."""
    if KEY in section.text or KEY in section.text.lower():
        for block, text, offset in yaml_in(section):
            if found := _KEY_LINE.search(text):
                yield block, text, offset, found


@per_section
def yaml_in(section: Section) -> tuple[tuple[Block | None, str, int], ...]:
    """Each piece of YAML, with the offset at which it starts."""
    if section.is_front_matter and (found := FRONT_MATTER.match(section.text)):
        return ((None, found[1], found.start(1)),)
    return tuple(
        (block, *_without_marks(section, block))
        for top in section.parsed.blocks
        for block in top.walk()
        if block.shape is Shape.CODE and block.language in ("", "yaml", "yml")
    )


def _without_marks(section: Section, block: Block) -> tuple[str, int]:
    """The code as written, without its fences, and with any `>` before its lines blanked."""
    text, visible = section.text, section.parsed.visible[block.start : block.end]
    first = block.start + len(visible) - len(visible.lstrip())
    start = text.rfind("\n", 0, first) + 1
    end = text.find("\n", block.start + len(visible.rstrip())) + 1 or len(text)
    written = text[start:end]
    if not written.lstrip().startswith(">"):
        return written, start
    lines = []
    shown = section.parsed.visible[start:end].split("\n")
    for line, seen in zip(written.split("\n"), shown, strict=True):
        margin = len(seen) - len(seen.lstrip())
        lines.append(" " * margin + line[margin:])
    return "\n".join(lines), start
