"""The step that an item, row or heading names."""

import re

from msgspec.structs import replace

from tiebreak.documents.section import Form, Statement
from tiebreak.features.tasks.parser.orders import NUMBERED_STEP
from tiebreak.features.tasks.parser.relations import caseless, is_under
from tiebreak.features.tasks.rules.steps.names import ANY_ID, Name, name_in
from tiebreak.text.patterns import regex

BEFORE = r"before|prior to|ahead of|precedes?"
AFTER = r"after|follows"
NEEDS = (
    r"depend(?:s|ent)? (?:up)?on|requires?|needs?(?! to)|blocked (?:by|on)"
    r"|wait(?:s|ing)? (?:for|on)|rel(?:y|ies) on"
)
_OPENING = regex(rf"(?:[^\w#]|_)*(?P<id>{ANY_ID.pattern})")
_TO_TITLE = regex(r"(?:[\s:.)—–-]|\[\w{1,4}\]|\d+[.)] )*")
_TITLE_END = caseless(rf"[(;:,]|\.(?: |$)| (?:[—–-] |(?:{BEFORE}|{AFTER}|{NEEDS}|until|once)\b)")
_NO_TITLE = caseless(r"[\W\d]*(?:st|nd|rd|th)?\W*")
_YAML_KEY = regex(r"(?:- (?:name|id): *)?([\w-]+):?$")
_STEP_NUMBER = regex(r"step #?(\d+)")


def titles_of(statement: Statement) -> list[Name]:
    """Its id, if it opens with one, and then its words."""
    text, cells = statement.text, statement.cells
    start, end = cells[0][1:] if cells else (0, len(text))
    opening = _OPENING.match(text, start, end)
    by_id = name_in(statement, text, *opening.span("id")) if opening else None
    if lead := opening or NUMBERED_STEP.match(text, start, end):
        start = lead.end()
    if len(cells) > 1 and _NO_TITLE.fullmatch(text, start, end):
        start, end = cells[1][1:]
    gap = _TO_TITLE.match(text, start, end)
    start = gap.end() if gap else start
    stop = _TITLE_END.search(text, start, end)
    by_words = name_in(statement, text, start, stop.start() if stop else end)
    return [name for name in (by_id, by_words and not by_words.id and by_words) if name]


def title_above(statement: Statement) -> list[Name]:
    """Of the item, key or heading that a remark stands under."""
    section, listing = statement.section, statement.listing
    if statement.form is Form.CODE:
        return _outer_key(statement)
    items = listing.items if listing and not statement.opens_block else ()
    opening = next((item for item in items if item.block is statement.block), None)
    owner = opening or statement.parent or (section.statements[0] if section.heading else None)
    return titles_of(owner)[:1] if owner else []


def _outer_key(line: Statement) -> list[Name]:
    indent = line.section.line_and_column(line.start)[1]
    lines = line.listing.items if line.listing else []
    above = (each for each in reversed(lines) if each.start < line.start)
    outer = next((e for e in above if e.section.line_and_column(e.start)[1] < indent), None)
    key = _YAML_KEY.match(outer.text) if outer else None
    name = name_in(outer, outer.text, *key.span(1)) if outer and key else None
    return [name] if name else []


def by_its_number(name: Name, statement: Statement) -> Name:
    """In a numbered list, `step 3` is the item that has that number."""
    if not (name.id and (number := _STEP_NUMBER.fullmatch(name.id.kind))):
        return name
    listings = (each.listing for each in (statement, *statement.ancestors()))
    items = next((each.items for each in listings if each and each.block.ordered), ())
    for item in items:
        line = item.section.text.rfind("\n", 0, item.start) + 1
        typed = item.section.text[line : item.start].strip(" \t*_.)")
        if typed == number[1] and (titles := titles_of(item)):
            return replace(titles[0], at=name.at)
    return name


def is_titled(statement: Statement, title: re.Pattern[str]) -> bool:
    top = statement.section.heading  # a file's title is not among its sections' titles
    return is_under(statement, title) or bool(top and title.search(top.title))
