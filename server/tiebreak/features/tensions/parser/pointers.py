"""Follows a resolution pointer to the passages of the report that it names, and writes one."""

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tiebreak.documents.document import Document, per_document
from tiebreak.documents.kinds import stem_of
from tiebreak.documents.section import Section, per_section
from tiebreak.features.tensions.parser.inventories import inventories
from tiebreak.features.tensions.parser.pairs import PairText
from tiebreak.features.tensions.parser.passages import (
    HEADING,
    ITEM,
    PARAGRAPH,
    ROW,
    Unit,
    heading_of,
    units_in,
    whole_of,
)
from tiebreak.features.tensions.parser.pointer_numbers import READINGS, count_in, units_of
from tiebreak.features.tensions.parser.pointer_syntax import Part, Title, parts_of, title_of
from tiebreak.features.tensions.parser.pointer_titles import (
    LEADS,
    Outline,
    fit_of,
    labelled_in,
    outline_of,
    scope_of,
)
from tiebreak.text.patterns import regex

_FILE = regex(r"[\w./-]+\.(?:md|markdown)\b|[\w./-]*\w_\w[\w.-]*$", re.IGNORECASE)
_REPORT = frozenset(("synthesi", "report", "thi", "document", "literature", "review"))
_MAX_REMEMBERED = 10_000  # pointers, which typing in one leaves behind


class Target(NamedTuple):
    part: Part
    document: Document | None  # None if the part names a file that is not at hand
    heading: Unit | None = None
    units: tuple[Unit, ...] = ()  # the heading itself, where nothing under it is named
    choices: Sequence[Unit] = ()  # what its number counts
    is_fixed: bool = False  # by headings and numbers alone, whatever the passages say


@per_document
def _followed(document: Document) -> dict[PairText, tuple[Target, ...]]:
    """Typing in an inventory under a heading of its own leaves the other pointers as they were."""
    return _followed_in(outline_of(document), tuple(filter(_is_prose, document.sections)))


@lru_cache(maxsize=8)
def _followed_in(
    _headings: Outline, _prose: tuple[Section, ...]
) -> dict[PairText, tuple[Target, ...]]:
    return {}


def _is_prose(section: Section) -> bool:
    return not inventories(section) or bool(units_in(section))


def follow(
    entry: PairText, document: Document, others: Sequence[Document] = ()
) -> tuple[Target, ...]:
    """One target for each part of the pair's pointer. It has no units if it leads nowhere."""
    known = _followed(document)
    if entry in known:
        return tuple([Target(t.part, document, *t[2:]) for t in known[entry]])
    targets = tuple(_target(part, entry, document, others) for part in parts_of(entry.pointer))
    if all(
        t.document is document and t.units and _is_prose((t.heading or t.units[0]).section)
        for t in targets
    ):
        known[entry] = tuple(t._replace(document=None) for t in targets)
    return targets


class Counter:
    """A short cut for pointers that rewording cannot move. Make one for each use of a document."""

    def __init__(self, document: Document, others: Sequence[Document] = ()) -> None:
        self._document, self._others = document, others
        self._units = document.collect(units_in)
        paths = tuple(each.path for each in (document, *others))
        self._ranks = _ranks_in(outline_of(document), document.collect(_kinds_in), paths)

    def passages(self, entry: PairText) -> list[Unit] | None:
        """The first passage of each part that counts. None where it takes `follow` to tell."""
        if entry.pointer not in self._ranks:
            if len(self._ranks) > _MAX_REMEMBERED:
                self._ranks.clear()
            self._ranks[entry.pointer] = self._ranks_of(entry)
        ranks = self._ranks[entry.pointer]
        return None if ranks is None else [self._units[rank] for rank in ranks]

    def _ranks_of(self, entry: PairText) -> list[int] | None:
        home = self._document
        targets = [_target(part, entry, home, self._others) for part in parts_of(entry.pointer)]
        if not all(target.is_fixed and target.document is home for target in targets):
            return None
        return [_rank_by_unit(home)[t.units[0]] for t in targets if t.part.counted]


@lru_cache(maxsize=32)
def _ranks_in(*_layout: Hashable) -> dict[str, list[int] | None]:
    return {}


@per_section
def _kinds_in(section: Section) -> list[tuple[bool, tuple[str, ...]]]:
    return [(heading_of(section) is None, tuple([unit.kind for unit in units_in(section)]))]


@per_document
def _rank_by_unit(document: Document) -> dict[Unit, int]:
    return {unit: rank for rank, unit in enumerate(document.collect(units_in))}


def file_named(part: Part) -> str:
    """The stem of the file that a part seems to begin with."""
    found = _FILE.match(part.steps[0]) if part.steps else None
    return stem_of(f"{re.sub(r'(?i)[.](md|markdown)$', '', found[0])}.md") if found else ""


def pointer_to(unit: Unit, document: Document) -> str:
    """A pointer that leads to this passage, with as many headings as that takes."""
    section, outline = unit.section, outline_of(document)
    whole = whole_of(document, section)
    titles = [*section.titles] or ([whole[0].heading.title] if whole[0].heading else [])
    titles = [re.sub(r"\s*[;；>›»→＞#¶]\s*", " ", title).strip() for title in titles]
    index = document.sections.index(whole[0])
    tails = (tuple(titles[-count:]) for count in range(1, len(titles) + 1))
    steps = next((tail for tail in tails if outline.find(tail) == index), titles[-1:])
    path = " > ".join(("Synthesis Report", *steps) if section.titles else steps)
    if unit.kind == HEADING:
        return path if unit is heading_of(section) else f"{path} > {unit.label}"
    units = {kind: units_of(kind, whole) for kind in READINGS}
    number = units[unit.kind].index(unit) + 1
    is_plain = unit.kind == PARAGRAPH and max(len(units[ROW]), len(units[ITEM])) < number
    mark = "¶" if is_plain else f"{unit.kind} "
    return f"{path or 'Synthesis Report'}, {mark}{number}"


def passages_of(target: Target) -> Sequence[Unit]:
    """What a reader finds there: for a heading, its first passage."""
    if target.document is None or not target.units or target.units[0].kind != HEADING:
        return target.units
    heading = target.units[0]
    sections = scope_of(target.document, target.document.sections.index(heading.section))
    below = (unit for section in sections for unit in units_in(section) if unit.kind != HEADING)
    later = (u for u in below if u.section is not heading.section or u.span > heading.span)
    return [next(later, heading)]


def _target(part: Part, entry: PairText, home: Document, others: Sequence[Document]) -> Target:
    document, steps = home, part.steps
    name = file_named(part) or (stem_of(f"{steps[0]}.md") if len(steps) > 1 else "")
    named = next((each for each in (home, *others) if stem_of(each.path) == name), None)
    if named:
        rest = _FILE.sub("", steps[0], count=1).strip(" ,#:") if file_named(part) else ""
        document, steps = named, (*filter(None, [rest]), *steps[1:])
    elif file_named(part) and outline_of(home).find(steps[:1]) is None:
        return Target(part, None)
    if not steps or _is_the_report(steps, document):
        return _in_report(part, entry, document, is_named=bool(part.steps))
    return _under_heading(part, steps, entry, document)


def _is_the_report(steps: tuple[str, ...], document: Document) -> bool:
    words = title_of(steps[0]).words
    is_general = len(steps) == 1 and bool(words) and _REPORT.issuperset(words)
    return is_general and outline_of(document).find(steps) is None


def _in_report(part: Part, entry: PairText, document: Document, *, is_named: bool) -> Target:
    """A number with no heading counts in the inventory's own section, or from the top."""
    naming = (whole_of(document, s) for s in document.sections if entry.id and entry.id in s.text)
    home = () if is_named else next((each for each in naming if any(map(units_in, each))), ())
    sections = *home, *document.sections
    if part.counted:
        return Target(part, document, None, *count_in(part.counted, sections, entry)[:2])
    top = next(filter(None, map(heading_of, document.sections)), None)
    return Target(part, document, top, (top,) if top else ())


def _under_heading(
    part: Part, steps: tuple[str, ...], entry: PairText, document: Document
) -> Target:
    outline, wanted = outline_of(document), title_of(steps[-1])
    index = outline.find(steps)
    if index is None:
        outer = outline.find(steps[:-1]) if len(steps) > 1 else None
        around = document.sections if outer is None else scope_of(document, outer)
        return _at_label(part, wanted, document, around, entry)
    heading, sections = heading_of(document.sections[index]), scope_of(document, index)
    if part.counted:
        return Target(part, document, heading, *count_in(part.counted, sections, entry))
    title = outline.titles[index]
    rest = wanted.words[len(title.words) :] if fit_of(wanted, title) == LEADS else ()
    if fit_of(wanted._replace(number=""), title) == 0:
        rest = wanted.words  # found by its number alone, as in `§1.3 R3`
    labelled = labelled_in(Title(rest, ""), sections) if rest else None
    units = tuple(filter(None, [labelled or heading]))
    return Target(part, document, heading, units, is_fixed=bool(units) and not rest)


def _at_label(
    part: Part, wanted: Title, document: Document, sections: Sequence[Section], entry: PairText
) -> Target:
    """Authors also point at a bold line, a paragraph's opening words, or a row's first cell."""
    unit = labelled_in(wanted, sections)
    if unit is None or part.counted is None:
        return Target(part, document, None, (unit,) if unit else ())
    whole = whole_of(document, unit.section)
    onward = whole[whole.index(unit.section) :]
    return Target(part, document, unit, *count_in(part.counted, onward, entry, unit)[:2])
