"""The ids of requirements and decisions: where they are defined, and where they are cited."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.front_matter import fields
from tiebreak.documents.roles import HISTORY, Role
from tiebreak.documents.section import Form, Section, Statement, statements_where
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import NUMBER, Key, Reference, key_of, span_in
from tiebreak.features.tasks.parser.entries import Definition, EntryForm, title_after
from tiebreak.text.blocks import blanked
from tiebreak.text.patterns import regex, sieve

NUMBERED = "requirement"  # Kiro's kind: `Requirement 8` and its criterion `8.1`

# With no hyphen, most letters before a number are something else: S3, P1, H2, V8.
_ID = regex(
    r"(?=[A-Z])(?<![\w/.#-])(?P<word>(?!(?:T|U|ADR|CON|CP|RFC|CVE|ISO|PR|UTF|SHA)-)[A-Z][A-Z0-9]{0,9}-"
    rf"(?:[A-Z]{{1,9}}-)?|(?:N?FR|REQ|AC|AE|SC|KT?D|R|D)(?=[1-9]|0\d))"
    rf"(?!\d+x\b)(?P<number>{NUMBER})"  # `FR-0x` stands for several
)
_END_OF_LETTERS = regex(r"[A-Z]-?\d")  # every id has this, and it is found much sooner
# What follows an id in `FR-002/009`, `R1-R4` or `D-01, 03`.
_NEXT_ID = regex(rf"(?P<joint>[/–-]|\.\.\.?|, )(?P<id>(?P<word>[A-Z-]*)(?P<number>{NUMBER}))")
_A_NUMBER = r"(?<![\d.])\d{1,3}(?:\.\d{1,3})?(?!\d)"
_UP_TO = r"(?: *(?:[-–—]|\.\.\.?|…) *| +(?:to|through|thru) +)"
_END_OF_RANGE = regex(rf"{_UP_TO}(?P<word>[A-Z][A-Z0-9]*-(?:[A-Z]+-)?|[A-Z]*)(?P<number>{NUMBER})")
_NUMBERS_RANGE = regex(rf"({_A_NUMBER}){_UP_TO}({_A_NUMBER})")
_LEAD = regex(r"(?:\[[^\]]?\]|[^\w`(\"'])*(?:(?:Decision|Requirement) +)?")
_NOT_A_DEFINITION = regex(r"[-–/,]\S|\s*(?:[,&+/→]|(?:and|to|through|is|are|was)\b)")
# Struck out, as in `- ~~FR-009: …~~`, an id is still one that a reader can look up.
_STRUCK = regex(r"~~[*_]*")
_KNOWN_SERIES = regex(r"N?FR|REQ|AC|AE|SC|KT?D|R|D|DD|DEC|requirement")
_HOME_OF_A_SERIES = regex(r"requirement|decision|criteria|constraint", re.IGNORECASE)
_WORK_COLUMN = regex(r"tasks?(?: ids?)?|units?|phases?|covered by|status", re.IGNORECASE)
_REMARK = regex(r"(?<=\d )\([^()]*\)")
_REQUIREMENT = regex(r"\W*(requirement +(\d{1,3}))\b(?!\.\d)", re.IGNORECASE)
_CRITERION = regex(r"(\d{1,3})\.(\d{1,3})\b")
_ITEM_NUMBER = regex(r"\s*(\d{1,3})[.)]")
_CITED_NUMBERS = regex(
    r"\b(?:Requirements? *:|Requirements?(?= +\d+\.\d)) *"
    r"(\d[\d.]*(?:(?:[, –-]|and|to|through)+\d[\d.]*)*)(?= *(?:$|[^\w\s%]))"
)
_CITED_NUMBER = regex(_A_NUMBER)
# Words that place an id in another document, or say that it is gone or still to come.
_is_not_ours = sieve(
    r"\b(?:origin\w*|upstream|previous\w*|prior|earlier|former\w*|old|removed|dropped|deleted"
    r"|retired|renumbered|merged|superse\w+|replace[sd]|withdrawn|missing|propose\w*|new"
    r"|(?:phase|feature|spec|epic|story|plan)[ -]#?\d+|brainstorm|parent|e\.g)\b|\.md\b"
    r"|\b\d{3}-(?![a-z]+-\d{3}\b)[a-z]"
)


class Ids(Struct, frozen=True, eq=False):
    defined: tuple[Definition, ...]
    keys: frozenset[Key]  # all that is defined, in however loose a way
    cited: dict[Key, list[Span]]
    homes: dict[Key, Span]  # where a requirement or decision is set out, also in a row or criterion


@derived
def ids_in(section: Section) -> tuple[Ids, ...]:
    """One, or none if the section has no ids."""
    defined: list[Definition] = []
    struck = (_ID.match(section.text, mark.end()) for mark in _STRUCK.finditer(section.text))
    homes = dict(_criteria(section))
    keys = {*homes, *map(_key, filter(None, struck))}
    cited: dict[Key, list[Span]] = {}
    for key, at in _cited_in_front_matter(section):
        cited.setdefault(key, []).append(at)
    for statement in _with_ids(section):
        lead = _LEAD.match(statement.text)
        for key, start, end in _ids(statement.text):
            if lead and start == lead.end() and not _maps_to_work(statement):
                keys.add(key)
                defined += _definition(statement, key, start, end)
                if statement.cells and _HOME_OF_A_SERIES.search(" ".join(section.titles[-2:])):
                    homes.setdefault(key, span_in(statement, start, end))
            elif _names_statement(statement, start, end):
                keys.add(key)
            elif _cites(statement) and not statement.text.count("`", 0, start) % 2:
                cited.setdefault(key, []).append(span_in(statement, start, end))
        if statement.form is Form.HEADING and (found_heading := _REQUIREMENT.match(statement.text)):
            key = key_of(NUMBERED, found_heading[2])
            keys.add(key)
            defined += _definition(statement, key, *found_heading.span(1))
        numbers = () if statement.form is Form.HEADING else _numbers(statement.text)
        for key, start, end in numbers if numbers and _cites(statement) else ():
            cited.setdefault(key, []).append(span_in(statement, start, end))
    homes |= {each.key: each.at for each in reversed(defined)}
    return (Ids(tuple(defined), frozenset(keys), cited, homes),) if keys or cited else ()


@derived
def ranges_in(section: Section) -> tuple[Reference, ...]:
    """`FR-001 to FR-004` also cites the ids between, though only its ends need exist."""
    return tuple(
        Reference(first, last, span_in(statement, start, end))
        for statement in filter(_cites, _with_ids(section))
        for first, last, start, end in _ranges(statement.text)
    )


@derived
def names_in(section: Section) -> tuple[Reference, ...]:
    """Every id and range that is written, whatever is said of it."""
    found = [Reference(key, key, at) for key, at in _cited_in_front_matter(section)]
    for each in _with_ids(section):
        for first, last, start, end in _names(each.text, each.form is Form.HEADING):
            found.append(Reference(first, last, span_in(each, start, end)))
    return (*found,)


@lru_cache(maxsize=4096)
def _names(text: str, is_a_heading: bool) -> tuple[tuple[Key, Key, int, int], ...]:
    single = (*_ids(text), *(() if is_a_heading else _numbers(text)))
    return *((key, key, start, end) for key, start, end in single), *_ranges(text)


def _ranges(text: str) -> Iterator[tuple[Key, Key, int, int]]:
    for found in _ID.finditer(text):
        more, first = _END_OF_RANGE.match(text, found.end()), _key(found)
        if more is None:
            continue
        is_alike = len(more["number"]) == len(found["number"]) and found["number"].startswith("0")
        if more["word"] == found["word"] or (not more["word"] and is_alike):
            last = Key(first.kind, key_of("", more["number"]).number)
            yield first, last, found.start(), more.end()
    for listed in _CITED_NUMBERS.finditer(text):
        for found in _NUMBERS_RANGE.finditer(text, *listed.span(1)):
            yield key_of(NUMBERED, found[1]), key_of(NUMBERED, found[2]), *found.span()


def ids_over(statement: Statement) -> Iterator[Key]:
    """The ids of what a statement is part of: its own item or row, outer items and headings."""
    section = statement.section
    for each in (statement, *statement.ancestors()):
        block = [each] if each.opens_block else section.statements
        first = next(other for other in block if other.block is each.block)
        yield from _opening_id(first.text)
    for title in section.titles:
        yield from _keys_in(title)
        if heading := _REQUIREMENT.match(title):
            yield key_of(NUMBERED, heading[2])
            for listing in section.listings:
                items = listing.block.children if listing.block.ordered else ()
                for place, item in enumerate(items, 1):
                    if item.start <= statement.start < item.end:
                        yield Key(NUMBERED, (int(heading[2]), place))


@lru_cache(maxsize=256)
def _keys_in(title: str) -> tuple[Key, ...]:
    return tuple(key for key, _, _ in _ids(title))


def _opening_id(text: str) -> Iterator[Key]:
    lead = _LEAD.match(text)
    if found := _ID.match(text, lead.end() if lead else 0):
        yield _key(found)


def _may_hold_ids(statement: Statement) -> bool:
    text = statement.text
    return bool(_END_OF_LETTERS.search(text)) or NUMBERED in text.lower()


_with_ids = statements_where(_may_hold_ids)


def _key(found: re.Match[str]) -> Key:
    return Key(found["word"].rstrip("-"), key_of("", found["number"]).number)


def _ids(text: str) -> Iterator[tuple[Key, int, int]]:
    end = 0
    while found := _ID.search(text, end):
        key, end = _key(found), found.end()
        yield key, *found.span()
        while (more := _NEXT_ID.match(text, end)) and _is_of_series(more, found):
            end = more.end()
            # A range from 1 sums up a whole series, which is often another document's.
            if key.number != (1,) or more["joint"] in ("/", ", "):
                yield Key(key.kind, key_of("", more["number"]).number), *more.span("id")


def _is_of_series(more: re.Match[str], first: re.Match[str]) -> bool:
    """A number with no letters must look like the first. In `FR-001-02` it is part of the id."""
    if more["word"]:
        return more["word"] == first["word"]
    numbers = more["number"], first["number"]
    is_alike = len({re.sub(r"\d", "0", number) for number in numbers}) == 1
    is_padded = all(number.startswith("0") for number in numbers)
    return is_alike and more["joint"] != "-" and (is_padded or more["joint"] != ", ")


def _cited_in_front_matter(section: Section) -> Iterator[tuple[Key, Span]]:
    listed = fields(section).get("requirements") if section.is_front_matter else None
    for node in listed.scalars() if listed and section.role not in HISTORY else ():
        if found := _ID.search(section.text, node.start, node.end):
            yield _key(found), Span(section, *found.span())


def _maps_to_work(row: Statement) -> bool:
    """A row of a coverage table cites its requirement, and does not say what it is."""
    return len(row.cells) > 1 and all(_WORK_COLUMN.fullmatch(c.column) for c in row.cells[1:])


def _names_statement(statement: Statement, start: int, end: int) -> bool:
    """`### Retries (D-04)`, or a table's cell that holds nothing else under a column of ids."""
    if _maps_to_work(statement):
        return False
    if statement.form is Form.HEADING or (not statement.cells and end <= statement.body):
        return True
    return any(
        cell.start <= start < cell.end and cell.column.lower() == "id" for cell in statement.cells
    )


def _definition(statement: Statement, key: Key, start: int, end: int) -> list[Definition]:
    is_loose = statement.form in (Form.CODE, Form.FIELD, Form.ROW) or not statement.opens_block
    if is_loose or statement.role in HISTORY or _NOT_A_DEFINITION.match(statement.text, end):
        return []
    home = " ".join((statement.section.path.rpartition("/")[2], *statement.section.titles))
    if not (_KNOWN_SERIES.fullmatch(key.kind.partition("-")[0]) or _HOME_OF_A_SERIES.search(home)):
        return []  # tickets, test cases and a review's findings are numbered in the same way
    layout = EntryForm.HEADING if statement.form is Form.HEADING else EntryForm.LINE
    title = title_after(statement.text, end)
    return [Definition(key, span_in(statement, start, end), title, layout, statement)]


def _cites(statement: Statement) -> bool:
    is_live = statement.role not in HISTORY and statement.role is not Role.EXAMPLE
    return is_live and statement.form is not Form.CODE and not may_be_anothers(statement)


def may_be_anothers(statement: Statement) -> bool:
    return statement.checked is None and _is_not_ours(statement.text)


@lru_cache(maxsize=4096)
def _numbers(text: str) -> tuple[tuple[Key, int, int], ...]:
    text = blanked(_REMARK, text) if NUMBERED[1:] in text else ""
    return tuple(
        (key_of(NUMBERED, found[0]), *found.span())
        for listed in _CITED_NUMBERS.finditer(text)
        for found in _CITED_NUMBER.finditer(text, *listed.span(1))
    )


def _criteria(section: Section) -> Iterator[tuple[Key, Span]]:
    """A criterion goes by the number that is typed, and by the one that Markdown shows."""
    heading = next(filter(None, map(_REQUIREMENT.match, reversed(section.titles))), None)
    if heading is None:
        return
    dotted = (each for each in _CRITERION.finditer(section.text) if each[1] == heading[2])
    numbers = [(int(each[2]), *each.span()) for each in dotted]
    for listing in section.listings:
        for place, item in enumerate(listing.block.children if listing.block.ordered else (), 1):
            typed = _ITEM_NUMBER.match(section.text, item.start)
            span = typed.span(1) if typed else (item.start, item.start)
            numbers += ((each, *span) for each in (int(typed[1]) if typed else place, place))
    for number, start, end in numbers:
        yield Key(NUMBERED, (int(heading[2]), number)), Span(section, start, end)
