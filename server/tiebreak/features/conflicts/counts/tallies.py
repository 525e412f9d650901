"""Compares a count with the list, table or subheadings that it introduces."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile

from tiebreak.documents.caches import derived
from tiebreak.documents.section import Form, Listing, Section, Statement
from tiebreak.features.conflicts.counts.members import members_of
from tiebreak.features.conflicts.counts.runs import (
    BRACKETS,
    OPEN_ENDED,
    TRAILS_OFF,
    UNCOUNTED,
    parts_of,
)
from tiebreak.features.conflicts.counts.stated import Count, Tally, counts_in, is_total_row
from tiebreak.language.claim import Claim
from tiebreak.language.clauses import is_in_brackets
from tiebreak.language.numbers import SPELLED, number
from tiebreak.language.words import stem, words
from tiebreak.text.blocks import Shape
from tiebreak.text.patterns import regex

_MAX_AFTER = 4  # words between the count and its list

# `For the four plugins:` and `After all three tasks:` speak of things that are known already.
_IN_PASSING = regex(
    r"(?i)(?:\b(?:for|across|in|on|from|by|against|through|at|to|of|after|before|once|when|with"
    r"|over|under|between|into)"
    r" (?:all (?:of )?(?:the )?|the |these |those |its |our )"
    r"|^\W*(?:for|across|in|on|with|after|given) |\b(?:is|was) )$"
)
_OTHER_THINGS = regex(
    r"(?i)\b(?:following|these|with|by|using|via|must|shall|should|will|can|need|have|share)\b"
    r"|,| [-—–] |\b(?:one|1)\b"
)
_REFERS_BACK = regex(r"(?i)(?:all )?(?:these|those|the above) $")
_COUNTED_HEADING = regex(r"(?i)[\W\d_]*?(?:the |all |our )?$")
_OWN_COUNT = regex(rf"(?i)(?<![\w.#-])(\d{{1,3}}|{SPELLED})(?![\w.%-])")
_METHOD = regex(r"\b(?:GET|POST|PUT|PATCH|DELETE)\b")
_GLOSS = regex(r" (?:[—–]|--?) .*|, [a-z]+ .*")
_SETS_A_VARIABLE = regex(r"(?:export )?[A-Z]\w*=")
_ABOUT_ALL = regex(r"(?i)(?:both|all|each|note)\b")
_OF_KINDS = ("different ", "distinct ")  # several entries may be of one kind
_ONLY_ANNOUNCES = words("follows below exist supported needed required available planned total")
_IS_NAMED = regex(r"`|[A-Z]{1,6}-?\d")


@derived
def miscounts(section: Section) -> tuple[Tally, ...]:
    if section.role in UNCOUNTED or not section.listings:
        return ()
    places = {statement: index for index, statement in enumerate(section.statements)}
    lists = (each for each in section.listings if _lists_things(each))
    return tuple(tally for each in lists if each.items for tally in _against(each, places))


def _lists_things(listing: Listing) -> bool:
    is_code = listing.block.shape is Shape.CODE
    return (
        not is_code
        or bool(members_of(listing))
        or all(_SETS_A_VARIABLE.match(line.text) for line in listing.items)
    )


def _against(listing: Listing, places: dict[Statement, int]) -> Iterator[Tally]:
    statements = listing.items[0].section.statements
    first, last = places[listing.items[0]], places[listing.items[-1]]
    lead = statements[first - 1] if first else None
    if lead and not (lead.listing and lead.listing.block.end <= listing.block.start):
        if lead.label and not counts_in(lead) and first > 1:
            # `3 plans`, and then `Plans:` on a line of its own.
            outer = [c for c in counts_in(statements[first - 2]) if _is_called(lead.text, c)]
            yield from _tally(outer[:1], listing)
        elif listing.block.shape is Shape.CODE and (members := members_of(listing)):
            yield from _of_members(_introducing(lead, listing), *members)
        else:
            yield from _tally(_introducing(lead, listing), listing)
    for after in statements[last + 1 : last + 2] if listing.block.shape is not Shape.CODE else ():
        counts = counts_in(after)[:1] if after.form is Form.PROSE else []
        yield from _tally([each for each in counts if _refers_back(each)], listing)


def _refers_back(count: Count) -> bool:
    before, after = count.statement.text[: count.start], count.statement.text[count.end :]
    is_above = before.lower().endswith("all ") and after.startswith(" above")
    return is_above or bool(_REFERS_BACK.match(before))


def _is_called(title: str, count: Count) -> bool:
    return words(title) == {stem(count.noun)}


def _introducing(lead: Statement, listing: Listing | None) -> list[Count]:
    """Its counts, if the last of them is of the very things that follow."""
    is_text = lead.form in (Form.PROSE, Form.ITEM, Form.HEADING)
    counts = counts_in(lead) if is_text and lead.checked is None else []
    if not counts or lead.role in UNCOUNTED or OPEN_ENDED.search(lead.text, counts[0].start):
        return []
    count = counts[-1]
    before, after = lead.text[: count.start], lead.text[count.end :]
    rest = BRACKETS.sub("", after)
    if _IN_PASSING.search(before) or _OTHER_THINGS.search(rest) or len(parts_of(after)) > 1:
        return []
    if before.lower().rstrip().endswith("all") and rest.strip(" :") and " are" not in rest:
        return []  # `All six testers raised:` lists what they did
    if is_in_brackets(lead.text, count.start):
        # A figure in brackets measures the whole, unless the entries are plainly those things.
        is_plain = listing and all(_IS_NAMED.match(item.text) for item in listing.items)
        return counts if is_plain or stem(count.noun) in words(before) - {"task"} else []
    if lead.form is Form.HEADING:
        return counts if _COUNTED_HEADING.match(before) else []
    if lead.text.endswith(":") or lead.label.lower().startswith("number of"):
        return counts if len(rest.split()) <= _MAX_AFTER + 1 else []
    ends_there = not rest.strip(" .") and len(counts) == 1 and ", " not in before and not lead.label
    first = listing.items[0] if listing else None
    has_sentences = (
        first and first.text.endswith(".") and not first.label and "here are" not in before
    )
    return counts if ends_there and lead.form is Form.PROSE and not has_sentences else []


def _tally(counts: list[Count], listing: Listing) -> Iterator[Tally]:
    items = _items_of(listing) if counts else []
    if len(items) < 2 or TRAILS_OFF.search(items[-1].text):
        return
    count = counts[-1]
    stated = {*(each.value for each in counts), sum(each.value for each in counts)}
    is_fair = bool(stated & (_fair_sizes(items, count.noun) | _of_some(items, count, listing)))
    is_fair = is_fair or (count.value < len(items) and count.things.startswith(_OF_KINDS))
    is_fair = is_fair or _lists_something_else(count, items)
    if not (is_fair or _is_far(count, len(items)) or _goes_on(listing, count)):
        yield Tally(count, _first_words(items[-1]), len(items), is_certain=True)


def _lists_something_else(count: Count, items: list[Statement]) -> bool:
    """Tasks are work on the things. A short list under a long lead-in may group or sample them."""
    lead = count.statement
    if lead.form is Form.HEADING and items[0].checked is not None:
        return stem(count.noun) not in words("tasks steps items checks")
    says_more = bool(words(BRACKETS.sub("", lead.text[count.end :])) - _ONLY_ANNOUNCES)
    says_more = says_more and "-" not in count.written
    return count.value > len(items) and says_more and lead.start < items[0].start


def _of_members(counts: list[Count], last: Statement, size: int, noun: str) -> Iterator[Tally]:
    for count in counts[-1:]:
        if noun in ("", stem(count.noun)) and count.value != size and not _is_far(count, size):
            yield Tally(count, Claim(last, 0, len(last.text)), size, is_certain=True)


def _is_far(count: Count, size: int) -> bool:
    """A forgotten number is off by a few. One that is far off counts something else."""
    return abs(count.value - size) > max(3, count.value // 4)


def _goes_on(listing: Listing, count: Count) -> bool:
    """A fence or paragraph between two entries ends a list for Markdown, but not for its author."""
    later = (s for s in listing.items[0].section.listings if s.block.start >= listing.block.end)
    following = next((each for each in later if each.block.shape is Shape.LIST), None)
    if following is None or count.value < len(listing.items):
        return False
    opening = listing.items[0].section.text[following.block.start :][:8].split(".")[0].strip()
    return following.lead is None or opening == str(len(listing.items) + 1)


def _first_words(item: Statement) -> Claim:
    start, end = item.cells[0][1:] if item.cells else (0, len(item.text))
    text = item.text[start:end]
    if item.label and not item.cells:
        text = text[: item.body].rstrip(" :—–-")
    return Claim(item, start + len(text) - len(text.lstrip()), start + len(text.rstrip()))


def _items_of(listing: Listing) -> list[Statement]:
    # A checklist straight after a plain list is another list, though Markdown joins them.
    has_box = listing.items[0].checked is not None
    alike = takewhile(lambda item: (item.checked is not None) == has_box, listing.items)
    return [item for item in alike if not is_total_row(item)]


def _fair_sizes(items: list[Statement], noun: str) -> set[int]:
    """Every way in which an author might fairly have counted."""
    parents = set(items)
    statements = items[0].section.statements
    nested = [s for s in statements if s.parent in parents and s.form is Form.ITEM if s.opens_block]
    heads = [BRACKETS.sub("X", _head_of(item)) for item in items]
    own_counts = (_OWN_COUNT.search(item.text) for item in items)
    sizes = {
        len(items),
        sum(not _is_struck_out(item) for item in items),
        sum(not _ABOUT_ALL.match(item.text) for item in items),
        *(sum(item.checked is state for item in items) for state in (True, False)),
        len(nested),
        len(nested) + len(items) - len({statement.parent for statement in nested}),
        sum(len(_METHOD.findall(item.text)) or 1 for item in items),
        sum(len(parts_of(head)) for head in heads),
        sum(int(number(found[1])) if found else 1 for found in own_counts),
        *_before_remarks(items),
    }
    for column in range(min(len(item.cells) for item in items)):
        cells = [item.text[slice(*item.cells[column][1:])].strip() for item in items]
        sizes.add(sum(int(cell) for cell in cells if cell.isdecimal() and len(cell) < 9))
        # One thing may have several rows, which repeat its name or leave it out.
        if column == 0 and ("" in cells or stem(noun) in words(items[0].cells[0].column)):
            sizes.add(len(set(cells) - {""}))
    return sizes


def _of_some(items: list[Statement], count: Count, listing: Listing) -> set[int]:
    """The entries that are marked `new`, for `two new tables`; and the columns of a comparison."""
    qualifiers = words(count.things) - {stem(count.noun)}
    marked = {sum(each in words(_remark_on(item)) for item in items) for each in qualifiers}
    names_the_rows = listing.columns and stem(count.noun) in words(listing.columns[0])
    is_a_comparison = len(listing.columns) > 2 and not names_the_rows
    marked |= {len(listing.columns)} if stem(count.noun) in words("columns fields") else set()
    return marked | ({len(listing.columns) - 1} if is_a_comparison else set())


def _head_of(item: Statement) -> str:
    """What an entry calls itself, before it says more."""
    if bold_end := item.section.parsed.bold.get(item.start - 2):
        return item.text[: bold_end - item.start]
    return item.label or _GLOSS.sub("", item.text)


def _remark_on(item: Statement) -> str:
    return item.text.partition("(")[2]


def _is_struck_out(item: Statement) -> bool:
    return "~~" in item.section.text[item.block.start : item.block.end]


def _before_remarks(items: list[Statement]) -> Iterator[int]:
    """Entries of one shape, followed by remarks of another: `Option A`, `Option B`, `Note`."""
    if items[0].cells:
        return
    bold = items[0].section.parsed.bold
    shapes = ["bold" if item.start - 2 in bold else item.text[0] == "`" for item in items]
    openings = [item.text.split()[0] if item.label else index for index, item in enumerate(items)]
    for marks in (shapes, openings):
        if (alike := Counter[object](marks)[marks[0]]) > 1:
            yield alike


@derived
def closing_counts(section: Section) -> tuple[Count, ...]:
    """A count with nothing after it in its section, which may announce the subsections."""
    has_heading = section.heading or section.is_a_part
    last = section.statements[-1] if section.statements and has_heading else None
    return (*_introducing(last, None)[-1:],) if last and last.form is not Form.ITEM else ()


def against_subsections(count: Count, following: Iterable[Section]) -> Tally | None:
    depth = len(count.statement.section.trail)
    inside = (s for s in takewhile(lambda each: len(each.trail) > depth, following) if s.heading)
    headings = [s.statements[0] for s in inside if len(s.trail) == depth + 1 and s.statements]
    # Only headings that name the counted thing, or are numbered from 1, are surely its instances.
    numbered = (h for i, h in enumerate(headings, 1) if h.text.startswith((f"{i}. ", f"{i}) ")))
    named = [h for h in headings if stem(count.noun) in words(h.text)] or list(numbered)
    if len(named) < 2 or count.value in (len(named), len(headings)) or _is_far(count, len(named)):
        return None
    return Tally(count, _first_words(named[-1]), len(named), is_certain=True)
