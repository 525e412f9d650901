"""A document: its sections in order, and where each one lies."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from itertools import accumulate, chain
from operator import attrgetter, ne
from typing import Any, NamedTuple, TypeVar

from tiebreak.documents.feature_kinds import FeatureKind
from tiebreak.documents.front_matter import fields, read_fields
from tiebreak.documents.history import TOP, role_of_file
from tiebreak.documents.kinds import is_named_as_plan
from tiebreak.documents.roles import Role, narrowed, role_of_title
from tiebreak.documents.section import Heading, Section, Statement, inherit, tidy
from tiebreak.documents.statements import read_statements
from tiebreak.findings import Location
from tiebreak.text.blocks import Parsed, Shape, blank, parse
from tiebreak.text.changes import unchanged_ends
from tiebreak.text.outline import FRONT_MATTER, OPENING_TAG, cut, goes_on
from tiebreak.text.patterns import regex
from tiebreak.text.source import Source, plain
from tiebreak.text.traces import has_trace
from tiebreak.text.yaml_tree import Node

T = TypeVar("T")

_OUTER_TAG_LEVEL = 0
_TASK_TAG_LEVEL = 7
_INNER_TAG_LEVEL = 8

# A section is a function of its text, the headings above it, its role, whether it is the first, and
# whether it is one of several under a heading.
_Key = tuple[str, tuple[Heading, ...], Role, bool, bool]
# For each function given to `collect`: what it gave for each section, and for them all.
_Columns = dict[object, tuple[list[tuple[Any, ...]], tuple[Any, ...]]]


class _Marks(NamedTuple):
    kinds: tuple[FeatureKind, ...]
    seals: tuple[str, ...]
    tag: re.Pattern[str]  # any kind's
    openings: tuple[str, ...]


@cache
def _marks_of(kinds: tuple[FeatureKind, ...]) -> _Marks:
    tags = "|".join(re.escape(kind.tag) for kind in kinds if kind.tag) or "(?!)"
    seals = tuple(kind.seal for kind in kinds if kind.seal)
    openings = tuple(each for kind in kinds for each in kind.openings)
    return _Marks(kinds, seals, regex(tags, re.IGNORECASE), openings)


class Document:
    """Immutable. With `previous`, the sections that an edit left alone are the same objects.

    It is searched for `kinds`, or for those that `previous` was.
    """

    def __init__(
        self,
        path: str,
        text: str,
        previous: "Document | None" = None,
        *,
        kinds: Iterable[FeatureKind] = (),
    ) -> None:
        self.path = path
        self.source = Source(text)
        self.derived: dict[object, Any] = {}
        self._marks: _Marks = previous._marks if previous else _marks_of((*kinds,))
        text, (kinds, seals, tag, openings) = self.source.text, self._marks
        self.role = role_of_file(path, text[:TOP], seals)
        # What is stored under a tag may list steps, and its fields must stay together.
        self._at_steps: bool = is_named_as_plan(path) and not has_trace(text, tag)
        earlier = previous._pieces if previous and previous._at_steps == self._at_steps else ()
        self._pieces: list[str] = cut(text, earlier, at_steps=self._at_steps, openings=openings)
        # For each kind, the indexes of the sections that are of it.
        self.extents: dict[FeatureKind, range] = {
            kind: kind.extent(text, self._pieces) for kind in kinds if kind.extent
        }
        self._keys: list[_Key] = []
        self.sections: tuple[Section, ...] = self._read_sections(previous)
        self._first_lines = list(accumulate(map(attrgetter("newlines"), self.sections), initial=1))
        self._columns: _Columns = {}
        self._earlier_columns: _Columns = previous._columns if previous else {}
        self._kept = unchanged_ends(previous.sections if previous else (), self.sections)

    def _read_sections(self, previous: "Document | None") -> tuple[Section, ...]:
        old, old_keys = (previous.sections, previous._keys) if previous else ((), [])
        is_alike = previous and (previous.role, previous.extents) == (self.role, self.extents)
        reported = {*chain.from_iterable(self.extents.values())}
        head, tail = unchanged_ends(previous._pieces, self._pieces, ne) if previous else (0, 0)
        head, tail = (head, 0 if reported else tail) if is_alike else (0, 0)
        if head and old_keys[head - 1][-1] != self._is_a_part(head - 1):
            head -= 1
        replaced = range(head, len(old) - tail)
        known: dict[_Key, list[Section]] = {}
        for index in reversed(replaced):
            known.setdefault(old_keys[index], []).append(old[index])
        sections, self._keys = [*old[:head]], old_keys[:head]
        for index in range(head, len(self._pieces)):
            role = Role.REPORT if index in reported else self.role
            above = sections[-1].trail if sections else ()
            key = self._pieces[index], above, role, not index, self._is_a_part(index)
            from_end = index - len(self._pieces)
            if -from_end <= tail and key == old_keys[from_end]:
                self._keys += old_keys[from_end:]
                return (*sections, *old[from_end:])
            section = (
                known[key].pop() if known.get(key) else _read_section(self.path, self._marks, *key)
            )
            if len(replaced) == 1 and index == head and _is_version_of(section, old[head]):
                inherit(section, old[head])
            sections.append(section)
            self._keys.append(key)
        return tuple(sections)

    def _is_a_part(self, index: int) -> bool:
        return any(goes_on(each, self._marks.openings) for each in self._pieces[index : index + 2])

    @cached_property
    def first_line_of(self) -> dict[Section, int]:
        return dict(zip(self.sections, self._first_lines, strict=False))

    @property
    def front_matter(self) -> Node:
        return fields(self.sections[0]) if self.sections else Node("mapping", 0, 0)

    @cached_property
    def title(self) -> Statement | None:
        """The first heading."""
        headed = (s for s in self.sections if s.heading and 1 <= s.heading.level <= 6)
        return next((section.statements[0] for section in headed if section.statements), None)

    def locate(self, section: Section, start: int, end: int) -> Location:
        """The place of a range of offsets in one of this document's sections."""
        first = self.first_line_of[section]
        line, column = section.line_and_column(start)
        end_line, end_column = section.line_and_column(end)
        quote = section.text[start:end]
        return Location(
            self.path, first + line, column + 1, first + end_line, end_column + 1, quote
        )

    def section_at(self, line: int) -> Section | None:
        index = min(bisect_right(self._first_lines, line), len(self.sections)) - 1
        return self.sections[index] if index >= 0 else None

    def sections_after(self, section: Section) -> Iterator[Section]:
        start = bisect_right(self._first_lines, self.first_line_of[section])
        return (self.sections[index] for index in range(start, len(self.sections)))

    def line(self, number: int) -> str | None:
        """Counted from 1, without its end. It spares splitting the whole text at a keystroke."""
        if number > self._first_lines[-1] or not (section := self.section_at(number)):
            return "" if number == 1 else None
        start = section.line_starts[number - self.first_line_of[section]]
        return section.text[start : section.text.find("\n", start) % (len(section.text) + 1)]

    def statements_at(self, line: int) -> list[Statement]:
        section = self.section_at(line)
        if section is None:
            return []
        wanted = line - self.first_line_of[section]
        return [
            statement
            for statement in section.statements
            if section.line_and_column(statement.start)[0]
            <= wanted
            <= section.line_and_column(statement.start + len(statement.text.rstrip()))[0]
        ]

    def collect(self, extract: Callable[[Section], Iterable[T]]) -> tuple[T, ...]:
        """What `extract` gives for each section, in order."""
        if extract not in self.derived:
            column, found = self._earlier_columns.get(extract, ([], ()))
            head, tail = self._kept if column else (0, 0)
            changed = [*map(tuple, map(extract, self.sections[head : len(self.sections) - tail]))]
            replaced = column[head : len(column) - tail]
            if any(changed) or any(replaced) or len(changed) != len(replaced):
                column = [*column[:head], *changed, *column[len(column) - tail :]]
                found = tuple(chain.from_iterable(column))
            self._columns[extract], self.derived[extract] = (column, found), found
        return self.derived[extract]  # type: ignore[no-any-return]


def _is_version_of(section: Section, earlier: Section) -> bool:
    is_in_same_place = (section.trail, section.role) == (earlier.trail, earlier.role)
    return is_in_same_place and section is not earlier and not section.is_front_matter


def _read_section(
    path: str,
    marks: _Marks,
    text: str,
    above: tuple[Heading, ...],
    role: Role,
    is_first: bool,
    is_a_part: bool,
) -> Section:
    if is_first and FRONT_MATTER.fullmatch(text):
        nothing = Parsed((), blank(text), {}, (), ())
        section = Section(path, text, nothing, (), role, is_front_matter=True)
        read_fields(section)
        return section
    parsed = parse(plain(text))
    heading = _heading(text, parsed, above, marks.tag)
    trail = above if heading is None else _trail(above, heading)
    for step in trail:
        role = narrowed(role, role_of_title(step.title))
    section = Section(path, text, parsed, trail, role, heading, is_a_part=is_a_part)
    # A verdict quotes both sides. Read as claims, it would keep the conflict alive for ever.
    if not section.is_stored:
        left_out = [each for kind in marks.kinds if kind.blocks for each in kind.blocks(section)]
        read_statements(section, left_out)
    return section


def _heading(
    text: str, parsed: Parsed, above: tuple[Heading, ...], tag: re.Pattern[str]
) -> Heading | None:
    if opening := OPENING_TAG.match(text):
        name = opening[1].replace("_", " ")
        if name == "task":
            return Heading(_TASK_TAG_LEVEL, name)
        in_task = any(step.level == _TASK_TAG_LEVEL for step in above)
        is_inner = in_task and (text[0].isspace() or name in _PARTS_OF_A_TASK)
        return Heading(_INNER_TAG_LEVEL if is_inner else _OUTER_TAG_LEVEL, name)
    first = parsed.blocks[0] if parsed.blocks else None
    if first is None or first.shape is not Shape.HEADING:
        return None
    title = tidy(parsed.visible[first.start : first.end])[:200]
    return Heading(first.level, title, bool(tag.search(title)))


_PARTS_OF_A_TASK = frozenset(("name", "files", "action", "verify", "done"))


def _trail(above: tuple[Heading, ...], heading: Heading) -> tuple[Heading, ...]:
    outer = tuple(step for step in above if step.level < heading.level)
    # Leaving the title out means that typing in it does not re-read the whole document.
    return outer if heading.level == 1 and not _names_a_passage(heading) else (*outer, heading)


def _names_a_passage(heading: Heading) -> bool:
    """A top heading is the document's title, unless it is short and names a kind of passage."""
    is_kind = len(heading.title.split()) <= 3 and role_of_title(heading.title) is not None
    return is_kind or heading.is_tagged
