"""Compares a count with the list, table, subheadings or run of words that it announces."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import takewhile

from tiebreak.claims.counts import Count, Tally, counts_in, is_total_row
from tiebreak.formats.roles import Role
from tiebreak.formats.section import (
    Form,
    Listing,
    Section,
    Statement,
    per_section,
    statements_where,
)
from tiebreak.language.claim import Claim
from tiebreak.language.numbers import SPELLED, number
from tiebreak.language.words import STRUCTURE, stem, words
from tiebreak.text.blocks import Shape
from tiebreak.text.patterns import regex

_MAX_GROUPS = 30
_OPEN_ENDED = regex(
    r"\b(?:includ(?:ing|es?)|such as|e\.g|for example|among|notably|like|especially|highlights?"
    r"|each|per|both|plus|except)\b",
    re.IGNORECASE,
)
_TRAILS_OFF = regex(r"(?:\betc\b|\.\.\.|…|\band more\b|\band so on\b|\bothers\b)\W*$", re.I)
_ABOUT_ALL = regex(r"(?:both|all|each|note|n\.b)\b", re.IGNORECASE)
_PREPOSITION = regex(r"\b(?:for|across|in|on|from|with|by|against|through|at|to|into)(?: \w+)? $")
_PARTITIVE = regex(r"\bof (?:the|these|those|its|our) $")
_OF_KINDS = regex(r"(?:different|distinct) ")
_OTHER_THINGS = regex(r"\b(?:following|these|with|by|using|via)\b.*[a-rt-z]s\b\W*$|follows?\W*$")
_INLINE = regex(r" *(?:\((?P<bracketed>(?:[^()]|\([^()]*\))+)\)|(?::|—) +(?P<rest>.+?)\.?$)")
_BRACKETS = regex(r"`[^`]*`|\([^()]*\)|\"[^\"]*\"")
_INNER_COUNT = regex(rf"(?<![\w.#-])(\d{{1,3}}|{SPELLED})(?![\w.%-])", re.IGNORECASE)
_JOINER = regex(r",\s*(?:and |or )?| and | or | \+ | & | / ")
_LETTERED = regex(r"\w+ [A-Z\d](?:, [A-Z\d])*,? and [A-Z\d]\b")
_ONE_LETTERED = regex(r"[A-Z]\w+ [A-Z\d]\b")
_NOT_ITEMS = regex(r"[;:—/–<>~]|\bno\b|, \d")
_NAMED_WITH_ASIDE = regex(r"\s*[A-Z]\w+ x\b")  # an aside has become `x`
_METHOD = regex(r"\b(?:GET|POST|PUT|PATCH|DELETE)\b")
_GLOSS = regex(r" (?:[—–]|--?) .*")
_COUNTED_HEADING = regex(r"[\W\d_]*?(?:the |all )?$", re.IGNORECASE)


@per_section
def miscounts(section: Section) -> tuple[Tally, ...]:
    if section.role in (Role.SUPERSEDED, Role.EXAMPLE):
        return ()
    before = dict(zip(section.statements[1:], section.statements, strict=False))
    over_lists = (
        _against_listing(listing, before) for listing in section.listings if listing.items
    )
    prose = (s for s in _miscounting(section) if s.form in (Form.PROSE, Form.ITEM, Form.FIELD))
    inline = (tally for statement in prose for tally in _against_own_words(statement))
    return tuple(filter(None, (_against_paragraphs(section), *over_lists, *inline)))


def _against_paragraphs(section: Section) -> Tally | None:
    """A count, and then paragraphs that open in bold, numbered or named alike."""
    if len(bold := section.parsed.bold) < 2:
        return None
    tops = set(section.parsed.blocks)
    lead = next((s for s in _announcers(section) if s.block in tops), None)
    if lead is None:
        return None
    after = section.statements[section.statements.index(lead) + 1 :]
    items = [s for s in after if s.block in tops and s.start - 2 == s.block.start in bold]
    if len(items) < 2 or items[0] is not after[0]:
        return None
    (count,) = _announcing(lead)
    if items[0].text.startswith("1."):
        items = [item for item in items if item.text[0].isdecimal()]
    elif len({item.label.rpartition(" ")[2] for item in items}) > 1 or not items[0].label:
        return None
    if count.value == len(items) or len(items) < 2 or _is_far(count, len(items)):
        return None
    return Tally(count, first_words(items[-1]), len(items), is_certain=False)


def _announces(statement: Statement) -> bool:
    counts = _announcing(statement) if statement.form is Form.PROSE else []
    return len(counts) == 1 and not _PREPOSITION.search(statement.text[: counts[0].start])


_announcers = statements_where(_announces)


@per_section
def closing_counts(section: Section) -> tuple[Count, ...]:
    """A count with nothing after it in its section, which may announce the subsections."""
    last = section.statements[-1] if section.statements else None
    if (
        last is None
        or last.form not in (Form.HEADING, Form.PROSE)
        or not (section.heading or section.is_a_part)
    ):
        return ()
    counts = _announcing(last)
    rest = _BRACKETS.sub("", last.text[counts[0].end :]) if counts else ""
    ends_there = len(counts) == 1 and not words(rest) - STRUCTURE
    return (
        (*counts,) if ends_there and not _PREPOSITION.search(last.text[: counts[0].start]) else ()
    )


def against_subsections(count: Count, following: Iterable[Section]) -> Tally | None:
    depth = len(count.statement.section.trail)
    inside = (s for s in takewhile(lambda each: len(each.trail) > depth, following) if s.heading)
    headings = [s.statements[0] for s in inside if len(s.trail) == depth + 1 and s.statements]
    # Only headings that name the counted thing, or are numbered, are surely its instances.
    named = [h for h in headings if stem(count.noun) in words(h.text) or h.text[0].isdigit()]
    if len(named) < 2 or count.value in (len(named), len(headings)) or _is_far(count, len(named)):
        return None
    return Tally(count, first_words(named[-1]), len(named), is_certain=named == headings)


def _announcing(lead: Statement) -> list[Count]:
    counts = counts_in(lead) if lead.form not in (Form.CODE, Form.ROW) else []
    if not counts or _OPEN_ENDED.search(lead.text, counts[0].start):
        return []
    before = lead.text[: counts[0].start]
    # Tasks are left to `task_counts`, which knows about subtasks.
    repeats_title = before.endswith("(") and stem(counts[0].noun) in words(before) - {"task"}
    if lead.form is Form.HEADING and not (repeats_title or _COUNTED_HEADING.match(before)):
        return []
    # "two accounts (reader and writer)" has named its things already.
    inline = _INLINE.match(lead.text, counts[-1].end)
    return [] if inline and len(_split(inline[0])) > 1 else counts


def _against_listing(listing: Listing, before: dict[Statement, Statement]) -> Tally | None:
    lead = before.get(listing.items[0])
    if lead is None or (lead.listing and lead.listing.block.end <= listing.block.start):
        return None
    groups = [listing]
    if lead is listing.lead and not counts_in(lead) and (outer := before.get(lead)):
        # The count stands above a label such as "Files:", or above several labelled groups.
        counts = _announcing(outer)
        is_named = bool(counts) and words(lead.text) == {stem(counts[-1].noun)}
        if outer.listing is not lead.listing and not (is_named and outer.label):
            return None
        groups = [listing] if is_named else _groups_from(listing, before)
        if not is_named and (len(groups) < 2 or not outer.text.endswith(":")):
            return None
        return _tally(counts, groups, is_named=is_named)
    counts = _announcing(lead)
    is_named = bool(counts) and stem(counts[-1].noun) in words("".join(listing.columns[:1]))
    return _tally(counts, groups, is_named=is_named)


def _groups_from(first: Listing, before: dict[Statement, Statement]) -> list[Listing]:
    """Lists that follow one another, each under a bold label of its own."""
    section, groups = first.items[0].section, [first]
    start = bisect_right(section.listings, first.block.start, key=lambda each: each.block.start)
    for listing in section.listings[start : start + _MAX_GROUPS]:
        lead = listing.lead
        if lead and listing.items and before.get(lead) is groups[-1].items[-1]:
            groups += [listing] if lead.start - 2 in section.parsed.bold else []
    return groups if all(group.block.shape is Shape.LIST for group in groups) else []


def _tally(counts: list[Count], groups: list[Listing], *, is_named: bool) -> Tally | None:
    items = [item for listing in groups for item in items_of(listing)] if counts else []
    if len(items) == 1 and counts[-1].statement.text.endswith(":"):
        return _against_run(counts[-1], Claim(items[0], 0, len(items[0].text)), is_certain=False)
    if len(items) < 2 or _TRAILS_OFF.search(items[-1].text):
        return None
    stated = {*(count.value for count in counts), sum(count.value for count in counts)}
    count = counts[-1]
    each = {_things_named(head) for head in _heads(items)}
    # Every item may name two things, as in `open / close`.
    size = len(items) * (min(each) if len(each) == 1 and _is_far(count, len(items)) else 1)
    if stated & {len(groups), *sizes_of(items, count.noun)} or _is_far(count, size):
        return None
    lead = count.statement
    rest = lead.text[count.end :]
    ends_there = not words(_BRACKETS.sub("", rest))
    announces = lead.text.endswith(":") or lead is groups[0].lead or lead.form is Form.HEADING
    is_aside = bool(_PREPOSITION.search(lead.text[: count.start]) or _OTHER_THINGS.search(rest))
    if not lead.text.endswith(":") and _PARTITIVE.search(lead.text, 0, count.start):
        return None
    if not (announces or is_named) and abs(count.value - size) > 1:
        return None  # a sentence that merely stands above a list must come closer
    if count.value < len(items) and _OF_KINDS.match(count.things):
        return None  # several items may be of one kind
    if not (is_named or ends_there or (announces and not is_aside and len(counts) == 1)):
        return None
    is_plain = announces and not is_aside and len(words(rest)) <= 4
    is_certain = is_named or (is_plain and groups[0].block.shape is not Shape.CODE)
    return Tally(count, first_words(items[-1]), size, is_certain and size == len(items))


def _is_far(count: Count, size: int) -> bool:
    """A forgotten number is off by a little. One that is far off counts something else."""
    return abs(count.value - size) > max(2, count.value // 4)


def first_words(item: Statement) -> Claim:
    start, end = item.cells[0][1:] if item.cells else (0, len(item.text))
    text = item.text[start:end]
    if item.label and not item.cells:
        text = text[: item.body].rstrip(" :—–-")
    return Claim(item, start + len(text) - len(text.lstrip()), start + len(text.rstrip()))


def items_of(listing: Listing) -> list[Statement]:
    if listing.block.shape is not Shape.CODE:
        # A checklist straight after a plain list is another list, though Markdown joins them.
        has_box = listing.items[0].checked is not None
        alike = takewhile(lambda item: (item.checked is not None) == has_box, listing.items)
        return [item for item in alike if not is_total_row(item)]
    # Lines of a fence are a list only if they are plainly alike, such as one command many times.
    lines = [line for line in listing.items if not line.text.startswith(("#", "//"))]
    return lines if len({line.text.split()[0] for line in lines}) == 1 else []


def sizes_of(items: list[Statement], noun: str) -> set[int]:
    """Every way in which an author might fairly have counted."""
    inner_items = _inner_items(items[0].section)
    nested = [statement for item in items for statement in inner_items.get(item, ())]
    inner = (_INNER_COUNT.search(item.text) for item in items)
    sizes = {
        len(items),
        sum(not _ABOUT_ALL.match(item.text) for item in items),
        sum(len(_METHOD.findall(item.text)) or 1 for item in items),
        len(nested),
        len(nested) + len(items) - len({statement.parent for statement in nested}),
        sum(map(_things_named, _heads(items))),
        sum(int(number(found[1])) if found else 1 for found in inner),
    }
    for column in range(min(len(item.cells) for item in items)):
        cells = [item.text[slice(*item.cells[column][1:])].strip() for item in items]
        sizes.add(sum(int(cell) for cell in cells if cell.isdecimal() and len(cell) < 9))
        # One thing may have several rows, which repeat its name or leave it out.
        if column == 0 and ("" in cells or stem(noun) in words(items[0].cells[0].column)):
            sizes.add(len(set(cells) - {""}))
    return sizes


@per_section
def _inner_items(section: Section) -> dict[Statement, list[Statement]]:
    found: dict[Statement, list[Statement]] = {}
    for statement in section.statements:
        if statement.parent and statement.form is Form.ITEM and statement.opens_block:
            found.setdefault(statement.parent, []).append(statement)
    return found


def _heads(items: list[Statement]) -> list[str]:
    return [_BRACKETS.sub("X", item.label or _GLOSS.sub("", item.text)) for item in items]


def _things_named(head: str) -> int:
    """2 for `Create and Update`, but 1 for `Slow and costly`."""
    parts = _split(lettered[0] if (lettered := _LETTERED.match(head)) else head)
    if _ONE_LETTERED.match(head) and not lettered:
        return 1
    return len(parts) if len({part.strip()[0].islower() for part in parts}) == 1 else 1


def _split(text: str) -> list[str]:
    return [part for part in _JOINER.split(text) if part.strip()]


def _against_own_words(statement: Statement) -> Iterator[Tally]:
    """`three formats: CSV, JSON, XML and TOML`, or the same in brackets."""
    for count in counts_in(statement) if "," in statement.text else ():
        found = _INLINE.match(statement.text, count.end)
        if found and count.noun:
            group = "bracketed" if found["bracketed"] else "rest"
            run = Claim(statement, *found.span(group))
            yield from filter(None, [_against_run(count, run, is_certain=group == "rest")])


_miscounting = statements_where(lambda s: s.form is not Form.CODE and any(_against_own_words(s)))


def _against_run(count: Count, run: Claim, *, is_certain: bool) -> Tally | None:
    listed = _BRACKETS.sub("x", run.statement.text[run.start : run.end])
    if any(cue.search(listed) for cue in (_OPEN_ENDED, _TRAILS_OFF, _NOT_ITEMS, _INNER_COUNT)):
        return None
    parts = _split(listed)
    if len(parts) > 2 and all(_NAMED_WITH_ASIDE.match(part) for part in parts):
        parts = [part.split()[0] for part in parts]  # whatever follows the last is not of the list
    longest = max(len(part.split()) for part in parts) if parts else 0
    # Among phrases, "search and replace" may be one item.
    counts_commas = (longest > 1 or ", and " in listed) and count.value == listed.count(",") + 1
    is_off = 0 < abs(count.value - len(parts)) <= (2 if longest == 1 else 1)
    is_a_list = len(parts) > 2 and longest <= 3 and not counts_commas
    return Tally(count, run, len(parts), is_certain) if is_off and is_a_list else None
