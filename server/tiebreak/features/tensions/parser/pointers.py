"""Follows a resolution pointer to the passages of the report that it names, and writes one.

Every word of a pointer must be found, in order, each within what the words before it named.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.kinds import stem_of
from tiebreak.documents.section import Heading, Section
from tiebreak.features.tensions.parser.inventories import inventories, pairs
from tiebreak.features.tensions.parser.pairs import POINTER, Pair, PairText
from tiebreak.features.tensions.parser.passages import (
    BOTH,
    HEADING,
    ITEM,
    PARAGRAPH,
    ROW,
    Unit,
    heading_of,
    top_of,
    units_in,
)
from tiebreak.features.tensions.parser.pointer_syntax import (
    LAST,
    OPENS,
    Counted,
    Part,
    Title,
    fit_of,
    parts_of,
    title_of,
)
from tiebreak.text.patterns import regex

MAX_QUOTED = 3

# What `¶2` or `row 2` may count, likeliest first.
_READINGS = {PARAGRAPH: (PARAGRAPH, ROW, ITEM), ROW: (ROW, ITEM), ITEM: (ITEM, ROW, PARAGRAPH)}
_THE_REPORT = regex(
    r"(?i)(?:(?:\b(?:this|the|literature) )*\b(?:synthesis|report|review|document)\b\W*"
    r"|本文|[综綜][合述]|[报報]告)+"
)
_ROOT = -1  # in place of a heading's index
_MAX_TRIED = 3  # headings that fit one step

_Steps = tuple[Title, ...]


class Target(NamedTuple):
    part: Part
    heading: Unit | None = None  # or the labelled passage: as far as its words were followed
    units: tuple[Unit, ...] = ()  # none if it leads nowhere; a heading if it names no passage
    choices: Sequence[Unit] = ()  # what its number counts, or what stands under its heading
    unfound: _Steps = ()
    is_at_hand: bool = True  # false if it names a file that is not


class _Outline:
    """A document's headings. One object serves for as long as they stay the same."""

    def __init__(self, headings: tuple[Heading | None, ...]) -> None:
        self.levels = [heading.level if heading else 9 for heading in headings]
        self.titles = [title_of(heading.title if heading else "") for heading in headings]
        self.find = lru_cache(maxsize=1024)(self._find)

    def under(self, index: int) -> range:
        later = range(index + 1, len(self.levels))
        ends = (
            each for each in later if index != _ROOT and self.levels[each] <= self.levels[index]
        )
        return range(index + 1, next(ends, len(self.levels)))

    def _find(self, written: tuple[str, ...]) -> tuple[int, _Steps]:
        """The heading that the steps lead to, and the words that no heading has."""
        found = self._walk(_ROOT, written_steps := (*map(title_of, written),))
        named = _THE_REPORT.search(written[0]) if found[1] else None
        if named is None or (found[0] != _ROOT and self.levels[found[0]] > 1 and written[1:]):
            return found
        # A pointer may open with any name for the report itself.
        rest = title_of(written[0][named.end() :])
        own = (rest,) if any(rest) and not written[1:] else ()
        is_all = written[1:] or not named.start()
        return self._walk(_ROOT, (*own, *written_steps[1:])) if is_all else found

    def _walk(self, at: int, steps: _Steps) -> tuple[int, _Steps]:
        if not steps:
            return at, ()
        fits = [
            (rank, self.titles[index].number == steps[0].number, -index, rest)
            for index in self.under(at)
            for rank, rest in [fit_of(steps[0], self.titles[index])]
            if rank
        ]
        ends = [
            self._walk(-index, (rest, *steps[1:]) if any(rest) else steps[1:])
            for *_, index, rest in sorted(fits, reverse=True)[:_MAX_TRIED]
        ]
        return min(ends, key=lambda end: sum(len(s.words) + 1 for s in end[1]), default=(at, steps))


_outline_for = lru_cache(maxsize=32)(_Outline)


@derived
def _outline_of(document: Document) -> _Outline:
    return _outline_for(tuple(section.heading for section in document.sections))


class _Place(NamedTuple):
    heading: Unit | None
    unfound: _Steps
    units: list[Unit]  # all that stand under it
    by_kind: dict[str, list[Unit]]  # those that a number counts


_Known = tuple[dict[object, _Place], dict[PairText, tuple[Target, ...]]]


@derived
def _known(document: Document) -> _Known:
    """Typing in an inventory leaves the prose as it was, and so what was found in it."""
    return _known_in(_outline_of(document), tuple(filter(_is_prose, document.sections)))


@lru_cache(maxsize=8)
def _known_in(_headings: _Outline, _prose: tuple[Section, ...]) -> _Known:
    return {}, {}


def _is_prose(section: Section) -> bool:
    return not inventories(section) or bool(units_in(section))


def follow(pair: Pair, document: Document, others: Sequence[Document] = ()) -> tuple[Target, ...]:
    """One target for each part of the pair's pointer."""
    known = _known(document)[1]
    if targets := known.get(pair.entry):
        return targets
    targets = tuple(
        [_target(part, pair, document, others) for part in parts_of(pair.entry.pointer)]
    )
    if all(
        t.part.steps and not t.part.file and t.heading and _is_prose(t.heading.section)
        for t in targets
    ):
        known[pair.entry] = targets
    return targets


@derived
def resolutions(report: Document) -> list[tuple[Pair, tuple[Target, ...]]]:
    """Each resolved pair that says where, with the targets of its pointer in this report."""
    known = _known(report)[1]
    resolved = [pair for pair in report.collect(pairs) if pair.entry.marks[POINTER]]
    return [(p, known[p.entry] if p.entry in known else follow(p, report)) for p in resolved]


def passages_of(target: Target, entry: PairText) -> Sequence[Unit]:
    """What to quote. Of all that stands under a heading, only what is about the pair."""
    if not target.units or target.units[0].kind != HEADING:
        return target.units
    below = [unit for unit in target.choices if unit.kind != HEADING]
    most = min(max((unit.bearing_on(entry) for unit in below), default=0), BOTH)
    is_told = most == BOTH or len(below) <= MAX_QUOTED
    return [unit for unit in below if unit.bearing_on(entry) >= most] if is_told else ()


def pointer_to(unit: Unit, document: Document) -> str:
    """A pointer that leads to this passage, with as many headings as that takes."""
    top = top_of(document, unit.section)
    index = document.sections.index(top) if top.heading else _ROOT
    titles = [*top.titles] or ([top.heading.title] if top.heading else [])
    titles = [re.sub(r"\s*[;；>›»→＞#¶]\s*", " ", title).strip() for title in titles]
    opening = ["Synthesis Report"] if top.titles or not titles else []
    paths = [(*opening, *titles[-count:]) for count in range(1, len(titles) + 1)] or [(*opening,)]
    steps = next((s for s in paths if _outline_of(document).find(s) == (index, ())), paths[0])
    units = _place(document, index, ()).by_kind
    number = units[unit.kind].index(unit) + 1
    is_plain = unit.kind == PARAGRAPH and max(len(units[ROW]), len(units[ITEM])) < number
    return f"{' > '.join(steps)}, {'¶' if is_plain else f'{unit.kind} '}{number}"


def _target(part: Part, pair: Pair, document: Document, others: Sequence[Document]) -> Target:
    steps = part.steps
    if part.file:
        named = next((d for d in (document, *others) if stem_of(d.path) == part.file), None)
        if named:
            document, steps = named, part.steps_in_file
        elif _outline_of(document).find(steps[:1])[1]:
            return Target(part, is_at_hand=False)
    if part.steps:
        place = _place(document, *_outline_of(document).find(steps) if steps else (_ROOT, ()))
    else:
        place = _around(document, pair.section)
    heading = place.heading
    if place.unfound:
        return Target(part, heading, unfound=place.unfound)
    if part.counted:
        return Target(part, heading, *_count(part.counted, place.by_kind, pair.entry))
    top = heading or next(filter(None, map(heading_of, document.sections)), None)
    return Target(part, heading, (top,) if top else (), place.units)


def _around(document: Document, section: Section) -> _Place:
    """A number with no heading counts under the nearest one above the pair that has any text."""
    outline, here = _outline_of(document), document.sections.index(top_of(document, section))
    above = (i for i in range(here, -1, -1) if i == here or here in outline.under(i))
    places = (_place(document, index, ()) for index in (*above, _ROOT))
    return next((each for each in places if each.units), _place(document, _ROOT, ()))


def _place(document: Document, index: int, rest: _Steps) -> _Place:
    known = _known(document)[0]
    if place := known.get((index, rest)):
        return place
    under = _outline_of(document).under(index)
    sections = document.sections[max(index, 0) : under.stop]
    heading = None if index == _ROOT else heading_of(sections[0])
    units = [unit for section in sections for unit in units_in(section)]
    for step in rest:
        label = _labelled(step, units, is_narrowed=heading is not None)
        if label is None:
            return _Place(heading, rest[rest.index(step) :], [], {})
        later = takewhile(lambda u: u.kind != HEADING, units[units.index(label) + 1 :])
        heading, units = label, [label, *(u for u in later if u.section.home == label.section.home)]
    by_kind = {}
    for kind in _READINGS:
        alike = [unit for unit in units if unit.kind == kind]
        own = [u for u in alike if heading and u.section.home == heading.section.home]
        by_kind[kind] = own or alike
    place = _Place(heading, (), units, by_kind)
    if heading is None or _is_prose(heading.section):
        known[index, rest] = place
    return place


def _labelled(wanted: Title, units: list[Unit], *, is_narrowed: bool) -> Unit | None:
    """Authors also point at a bold line, a paragraph's opening words, or words that one row has."""
    fits = [(fit_of(wanted, title_of(unit.label))[0], unit) for unit in units]
    rank, unit = max(fits, key=lambda each: each[0], default=(0, None))
    if rank >= OPENS or not is_narrowed:
        return unit if rank >= OPENS else None
    fits_whole = ((fit_of(wanted, title_of(each.words)), each) for each in units)
    holding = [each for (rank, rest), each in fits_whole if rank and not any(rest)]
    return holding[0] if len(holding) == 1 else None


def _count(
    counted: Counted, by_kind: dict[str, list[Unit]], entry: PairText
) -> tuple[tuple[Unit, ...], Sequence[Unit]]:
    """The passages with those numbers, and all that are counted with them."""
    readings = [units for kind in _READINGS[counted.kind] if (units := by_kind[kind])]
    numbers = counted.numbers
    needed = max(numbers) if numbers and 0 not in numbers else float("inf")
    enough = [
        units for units in readings[: 1 if counted.is_exact else None] if len(units) >= needed
    ]
    if not enough:
        return (), max(readings[: 1 if counted.is_exact else None], key=len, default=[])
    indexes = [LAST if number == LAST else number - 1 for number in numbers]

    def likelihood(units: list[Unit]) -> tuple[int, bool]:
        # A sentence that leads into a table is seldom what `¶1` means.
        is_lead_in = units[0].kind == PARAGRAPH and units[indexes[0]].words.endswith((":", "："))
        return units[indexes[0]].bearing_on(entry), not is_lead_in

    choices = max(enough, key=likelihood) if enough[1:] else enough[0]
    return tuple([choices[index] for index in indexes]), choices
