"""Counts of all the things of one kind, against the only list in the file that goes by that name.

`Files changed: 3` at the top, and a table of four under `## Files` further down.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tiebreak.claims.counts import Count, Tally, counts_in, is_checklist_tally, is_near
from tiebreak.claims.tallies import first_words, items_of, sizes_of
from tiebreak.formats.roles import BINDING, Role, bare_title
from tiebreak.formats.section import Form, Listing, Section, Statement, per_statement
from tiebreak.language.words import COMMON, Words, stem, stems, word_list, words
from tiebreak.text.blocks import Shape
from tiebreak.text.patterns import regex

MAX_TITLE = 4  # words; a longer heading or label describes a list and does not name it

_PLURAL = regex(r"\b(?:[a-z]+[a-rt-z]s|criteria)\b", re.IGNORECASE)
_ONLY_A_NUMBER = regex(r"(\d{1,3})(?: total)?(?:\.?$| *\()")
_OF_ALL = regex(r"(?:\b[Aa]ll (?:the )?|\b[Tt]otal(?: of |:\s+)|\bThese )$")
_OF_ALL_AFTER = regex(r" (?:only|(?:in )?total)\b")
_FILLER = COMMON | stems("total number count")


class _Named(Struct, frozen=True):
    statement: Statement  # its first item
    listing: Listing
    name: Words


def by_noun(section: Section) -> Iterator[tuple[tuple[str, str], Count | _Named]]:
    for count in _counts_of_all(section):
        yield (section.path, stem(count.noun)), count
    for listing in section.listings:
        if len(listing.items) > 1 and listing.block.shape is not Shape.CODE:
            title = _title_of(listing, section)
            first_column = word_list("".join(listing.columns[:1]))
            named = _Named(listing.items[0], listing, words(title) | Words(first_column))
            for noun in {*map(stem, _PLURAL.findall(title)[-1:]), *first_column[-1:]}:
                yield (section.path, noun), named


def _title_of(listing: Listing, section: Section) -> str:
    if listing.lead:
        title = listing.lead.label if listing.lead.form is Form.PROSE else ""
    else:
        title = "".join(section.titles[-1:]) if listing is section.listings[0] else ""
    title = bare_title(title)
    return title if len(title.split()) <= MAX_TITLE and ":" not in title else ""


@per_statement
def _counts_of_all(statement: Statement) -> Iterator[Count]:
    is_live = statement.role in BINDING or statement.role is Role.REPORT
    if statement.form not in (Form.PROSE, Form.ITEM) or not is_live:
        return
    text, label = statement.text, statement.label
    nouns = _PLURAL.findall(label)
    if nouns and (alone := _ONLY_A_NUMBER.match(text, statement.body)):
        yield Count(
            statement, *alone.span(1), int(alone[1]), alone.end(1), nouns[-1], label.lower()
        )
    for count in counts_in(statement):
        is_its_value = count.start == statement.body and stem(count.noun) in words(label)
        is_said = _OF_ALL.search(text[max(0, count.start - 12) : count.start])
        is_tally = is_checklist_tally(statement, count.start)
        is_whole = is_said or is_tally or _OF_ALL_AFTER.match(text, count.end)
        if count.noun and (is_its_value or is_whole):
            yield count


def named_miscounts(group: Sequence[Count | _Named]) -> Iterator[Tally]:
    counts = [each for each in group if isinstance(each, Count)]
    lists = [each for each in group if isinstance(each, _Named)]
    # Where the count recurs under each heading, or the list does, neither is of the whole.
    if not lists or len(lists) > 2 or len({count.value for count in counts}) > 2:
        return
    noun = counts[0].noun if counts else ""
    sizes = {size for named in lists for size in sizes_of(items_of(named.listing), noun)}
    sizes.add(sum(len(named.listing.items) for named in lists))
    for count in counts:
        qualifiers = words(count.things) - _FILLER - {stem(count.noun)}
        is_total = "total" in count.statement.text.lower()
        fitting = [items_of(each.listing) for each in lists if is_total or qualifiers <= each.name]
        if count.value in sizes or len({len(items) for items in fitting}) != 1:
            continue
        if is_near(count.value, len(items := fitting[0])):
            yield Tally(count, first_words(items[-1]), len(items), is_certain=False)
