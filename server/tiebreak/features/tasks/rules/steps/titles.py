"""The step that an item, row or heading names, and its turn where its list is a schedule."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.roles import BINDING
from tiebreak.documents.section import (
    Cell,
    Form,
    Listing,
    Section,
    Statement,
    statements_where,
    tidy,
)
from tiebreak.features.tasks.parser.customs import Custom, customs_in
from tiebreak.features.tasks.parser.entries import BLOCKS_LABEL, NEEDS_LABEL
from tiebreak.features.tasks.parser.orders import NUMBERED_STEP
from tiebreak.features.tasks.parser.relations import caseless, is_under, may_relate
from tiebreak.features.tasks.rules.steps.names import (
    Name,
    comes_back,
    name_in,
    named_by_id,
    names_between,
    names_in,
)
from tiebreak.features.tasks.rules.steps.ranks import HALF_A_YEAR, NO_YEAR, rank_in
from tiebreak.text.blocks import Shape
from tiebreak.text.patterns import regex, sieve

BEFORE = r"before|prior to|ahead of|precedes?"
FOLLOWS = (
    r"after|follows|once(?= [^,;]{1,60} (?:is|are|has|have|lands|ships|finishes|ends|exists)\b)"
)
NEEDS = (
    r"depend(?:s|ent)? (?:up)?on|requires?|needs?(?! to)|blocked (?:by|on)"
    r"|wait(?:s|ing)? (?:for|on)|rel(?:y|ies) on"
)
NAMES_AN_ORDER = caseless(
    r"\b(?:order|sequenc\w+|pipeline|stages|steps|phases|rollout|schedule|critical path)\b"
)
ARROW = regex(r" *(?:→|⟶|-{1,2}>) *")
_COMMA = regex(r", (?:and |then )?")
_ANNOUNCES_AN_ORDER = caseless(r"\b(?:order|sequence)(?: is)? *: *")
_names_an_order = sieve(r"order|sequence")
_NO_SCHEDULE = caseless(
    r"\b(?:priorit\w+|rank\w*|alphabetical\w*|importance|requirements?|criteria|goals?|contents"
    r"|features|components|principles|rules|scenarios?|risks|issues|options)\b|\b(?:not?|any)\b.{0,25}\border\b"
)
_TITLE_END = caseless(
    rf" (?:because|so that) |[(;:,]|\.(?: |$)| [—–-] |\b(?:{BEFORE}|{FOLLOWS}|{NEEDS}|until)\b"
)
_TO_TITLE = regex(r"(?:[\s:.)—–-]|\[\w{1,4}\]|\d+[.)] )*")
_STEP_NUMBER = regex(r"step #?(\d+)")
_YAML_KEY = regex(r"(?:- (?:name|id): *)?([\w-]+):?$")
_NO_TITLE = caseless(r"[\W\d]*(?:st|nd|rd|th)?\W*")
_LABEL_BEFORE = caseless(r"(?:(?:must|has to) )?(?:(?:comes?|runs?|be done|finish) )?before")
_LABEL_AFTER = caseless(r"after|follows")


class Turn(Struct, frozen=True, eq=False):
    schedule: object
    rank: int
    name: Name
    statement: Statement
    is_declared: bool = True  # its rank is given, or its list is called an order


def title_of(statement: Statement) -> Name | None:
    """With its id, if it opens with one."""
    text, cells = statement.text, statement.cells
    start, end = cells[0][1:] if cells else (0, len(text))
    by_id = named_by_id(statement, start)
    start = by_id.at.end - statement.start if by_id else start
    if not (by_id or cells) and statement.label and NUMBERED_STEP.fullmatch(statement.label):
        start = statement.body
    if len(cells) > 1 and _NO_TITLE.fullmatch(text, start, end):
        start, end = (0, 0) if field_label(cells[1].column) else cells[1][1:]
    gap = _TO_TITLE.match(text, start, end)
    start = gap.end() if gap else start
    stop = _TITLE_END.search(text, start, end)
    name = name_in(statement, start, stop.start() if stop else end)
    return replace(name, id=by_id.id, at=by_id.at) if name and by_id else name or by_id


@lru_cache(maxsize=1024)
def field_label(label: str) -> str:
    """`before` or `after`, for a label or column whose values are other steps."""
    if BLOCKS_LABEL.fullmatch(label) or _LABEL_BEFORE.fullmatch(label):
        return "before"
    return "after" if NEEDS_LABEL.fullmatch(label) or _LABEL_AFTER.fullmatch(label) else ""


def title_above(statement: Statement) -> Name | None:
    """Of the item, key or heading that a remark stands under."""
    section, listing = statement.section, statement.listing
    if statement.form is Form.CODE:
        return _outer_key(statement)
    if listing and not statement.opens_block:
        opening = (item for item in listing.items if item.block is statement.block)
        if first := next(opening, None):
            return title_of(first)
    owner = statement.parent or (section.statements[0] if section.heading else None)
    return title_of(owner) if owner else None


def by_its_number(name: Name, statement: Statement) -> Name:
    """In a numbered list, `step 3` is its third item."""
    number = _STEP_NUMBER.fullmatch(name.id.kind) if name.id else None
    listings = (each.listing for each in (statement, *statement.ancestors()))
    listing = next((each for each in listings if each and each.block.ordered), None)
    for item in listing.items if number and listing else ():
        line = item.section.text.rfind("\n", 0, item.start) + 1
        typed = tidy(item.section.text[line : item.start]).strip(" *_.)")
        if number and typed == number[1] and (title := title_of(item)):
            return replace(title, at=name.at)
    return name


def _outer_key(line: Statement) -> Name | None:
    indent = line.section.line_and_column(line.start)[1]
    lines = line.listing.items if line.listing else []
    above = (each for each in reversed(lines) if each.start < line.start)
    outer = next((e for e in above if e.section.line_and_column(e.start)[1] < indent), None)
    key = _YAML_KEY.match(outer.text) if outer else None
    return name_in(outer, *key.span(1)) if outer and key else None


def turns_in(section: Section, *, boxes_too: bool) -> Iterator[Turn]:
    """`boxes_too` is for a file that says that its tasks run in order."""
    for statement in _ranking(section):
        yield from _in_a_row(statement)
        is_line = statement.form is Form.PROSE and NUMBERED_STEP.fullmatch(statement.label)
        if is_line and statement.role in BINDING and (own := _own_rank(statement)):
            yield from (Turn((id(section), own[0]), own[1], name, statement) for name in own[2])
    heading = section.statements[0] if section.heading and section.statements else None
    ranked = NUMBERED_STEP.match(heading.text) if heading else None
    if heading and ranked and heading.role in BINDING:
        schedule = section.path, section.trail[:-1], ranked["word"].lower()
        items = (item for listing in section.listings for item in _steps_of(listing))
        for each in (heading, *(item for item in items if item.parent is None)):
            if name := _after_rank(each, ranked.end()) if each is heading else title_of(each):
                yield Turn(schedule, int(ranked["rank"]), name, each)
    for listing in section.listings:
        ranked_items = [(item, _own_rank(item)) for item in _steps_of(listing)]
        days = [own[1] for _, own in ranked_items if own and own[0].startswith(NO_YEAR)]
        if days and max(days) - min(days) > HALF_A_YEAR:
            continue
        for place, (item, own) in enumerate(ranked_items):
            if own:
                yield from (Turn((id(listing), own[0]), own[1], name, item) for name in own[2])
            elif not item.cells and (listing.block.ordered or (boxes_too and _is_work(item))):
                is_declared = not listing.block.ordered or is_titled(item, NAMES_AN_ORDER)
                if name := title_of(item):
                    yield Turn(id(listing), place, name, item, is_declared)


def _may_rank(statement: Statement) -> bool:
    text = statement.text
    if ">" in text or "→" in text or NUMBERED_STEP.fullmatch(statement.label):
        return True
    return ":" in text and _names_an_order(text)


_ranking = statements_where(_may_rank)


def _is_work(item: Statement) -> bool:
    """It has a box, or stands right below the words that say that the tasks run in order."""
    return item.checked is not None or Custom.TASKS_IN_TURN in customs_in(item.section)


def is_titled(statement: Statement, title: re.Pattern[str]) -> bool:
    top = statement.section.heading  # a file's title is not among its sections' titles
    return is_under(statement, title) or bool(top and title.search(top.title))


def _in_a_row(statement: Statement) -> Iterator[Turn]:
    """`Order: lint → test → build`, or the same with commas."""
    text = statement.text
    announced = _ANNOUNCES_AN_ORDER.search(text) if ":" in text else None
    if not (announced or ">" in text or "→" in text) or statement.cells:
        return
    start = announced.end() if announced else max(statement.body, text.find(": ") + 1)
    joints = [*ARROW.finditer(text, start)] or [
        *_COMMA.finditer(text, start if announced else len(text))
    ]
    is_an_order = announced or (len(joints) > 1 and is_titled(statement, NAMES_AN_ORDER))
    if joints and is_an_order and statement.role in BINDING and may_relate(statement):
        names = names_between(statement, start, joints, len(text))
        for place, name in enumerate(() if comes_back(names) else names):
            yield from [Turn(id(statement), place, name, statement)] if name else ()


def _steps_of(listing: Listing) -> list[Statement]:
    is_code = listing.block.shape is Shape.CODE
    items = [] if is_code else [item for item in listing.items if item.role in BINDING]
    is_schedule = items and may_relate(items[0]) and not is_titled(items[0], _NO_SCHEDULE)
    return items if is_schedule else []


def _after_rank(statement: Statement, start: int) -> Name | None:
    stop = statement.text.find("(", start)
    return name_in(statement, start, stop if stop > 0 else len(statement.text))


def _own_rank(item: Statement) -> tuple[str, int, list[Name]] | None:
    """`Week 2: the importer`, `Importer: 3 March`, or a row with a column of sprints or dates."""
    text, cells = item.text, item.cells
    if not (cells or item.label or ": " in text):
        return None
    if not cells and item.label and (found := NUMBERED_STEP.match(text)):
        word, own = found["word"].lower(), title_of(item)
        names = [own] if own and own.id else names_in(item, item.body, len(text))
        return word, int(found["rank"]), names
    if not cells and (colon := text.find(": ")) > 0:
        cells = Cell("", 0, colon), Cell("", colon + 2, len(text))
    for place, (column, start, end) in enumerate(cells):
        if ranked := rank_in(column, text[start:end].strip(" .")):
            work = cells[1] if not place and len(cells) > 1 else None
            return *ranked, names_in(item, *work[1:]) if work else [*filter(None, [title_of(item)])]
    return None
