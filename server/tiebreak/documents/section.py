"""Sections and statements: the units that are cached between keystrokes.

Nothing here knows its line number. Offsets are relative to the section, so an edit elsewhere
leaves a section, and everything derived from it, as it was.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property, wraps
from itertools import accumulate, repeat
from operator import add, attrgetter
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.roles import Role
from tiebreak.text.blocks import Block, Parsed, Shape

_START, _PLACE = attrgetter("start"), attrgetter("statement.start")


class Form(Enum):
    HEADING = auto()
    PROSE = auto()
    ITEM = auto()
    ROW = auto()
    CODE = auto()  # one line of a fence
    FIELD = auto()  # one value in the front matter


class Heading(NamedTuple):
    level: int
    title: str
    is_tagged: bool = False  # with a `FeatureKind`'s tag


class Cell(NamedTuple):
    column: str
    start: int  # in the row's text
    end: int


class Statement(Struct, eq=False):
    """A sentence, list item, table row or line of code. Offsets in `text` are exact."""

    section: "Section"
    start: int
    text: str
    form: Form
    role: Role
    block: Block  # the paragraph, row or fence that it is part of
    parent: "Statement | None" = None  # its lead-in or outer item
    listing: "Listing | None" = None  # shared with its siblings
    label: str = ""
    body: int = 0  # where the text after the label starts
    cells: tuple[Cell, ...] = ()
    checked: bool | None = None
    opens_block: bool = True  # False for a paragraph's later sentences
    is_data: bool = False  # a late row of a long table, whose values are read on demand
    words: frozenset[str] | None = None  # cached by the claims layer

    def __repr__(self) -> str:
        return f"Statement({self.text!r})"

    @property
    def written(self) -> str:
        """The statement on one line, without markup."""
        if self.form is Form.ROW:
            return " | ".join(tidy(self.text[cell.start : cell.end]) for cell in self.cells)
        return tidy(self.text).replace(" :", ":", 1) if self.label else tidy(self.text)

    @property
    def company(self) -> object:
        """The same for the entries of one list, table or fence, even where that has been cut."""
        listing, blocks = self.listing, self.section.parsed.blocks
        if listing and self.section.is_a_part and listing.block.shape is Shape.LIST:
            return self.section.home if listing.block in (blocks[0], blocks[-1]) else listing
        return listing

    def ancestors(self) -> list["Statement"]:
        found, parent = [], self.parent
        while parent is not None:
            found.append(parent)
            parent = parent.parent
        return found


class Listing(Struct, eq=False):
    """A list, table or fence, with the statement that introduces it."""

    block: Block
    lead: Statement | None
    items: list[Statement] = []
    columns: tuple[str, ...] = ()


@dataclass(eq=False)
class Section:
    """A heading and the text up to the next. A long one goes on in sections with no heading."""

    path: str
    text: str = field(repr=False)
    parsed: Parsed = field(repr=False)
    trail: tuple[Heading, ...]  # from the outermost heading to its own; the title is left out
    role: Role
    heading: Heading | None = None
    is_front_matter: bool = False
    is_a_part: bool = False  # of what stands under its heading
    statements: list[Statement] = field(default_factory=list, repr=False)
    listings: list[Listing] = field(default_factory=list, repr=False)
    derived: dict[object, Any] = field(default_factory=dict, repr=False)
    heritage: "Heritage | None" = field(default=None, repr=False)

    @cached_property
    def line_starts(self) -> list[int]:
        lengths = map(len, self.text.split("\n")[:-1])
        return list(accumulate(map(add, lengths, repeat(1)), initial=0))

    @cached_property
    def newlines(self) -> int:
        return self.text.count("\n")

    @cached_property
    def titles(self) -> tuple[str, ...]:
        return tuple(heading.title for heading in self.trail)

    @property
    def is_stored(self) -> bool:
        """True for a section in which a feature keeps its text, such as verdicts, or below one."""
        return any(heading.is_tagged for heading in self.trail)

    @cached_property
    def home(self) -> object:
        """The same for all that stands directly under one heading."""
        return (self.path, self.trail) if self.is_a_part else id(self)

    def line_and_column(self, offset: int) -> tuple[int, int]:
        """Both counted from 0, from the start of the section."""
        line = bisect_right(self.line_starts, offset) - 1
        return line, offset - self.line_starts[line]


class Heritage(NamedTuple):
    """What a section can take over from its version before an edit."""

    derived: dict[object, Any]
    successors: dict[Statement, Statement]
    fresh: list[Statement]  # those that succeed none


def inherit(section: Section, earlier: Section) -> None:
    """Pairs the statements that an edit has only moved. Both sections have one trail and role."""
    waiting: dict[object, list[Statement]] = {}
    for old in reversed(earlier.statements):
        waiting.setdefault(old.text, []).append(old)
    successors: dict[Statement, Statement] = {}
    fresh = []
    for new in section.statements:
        twins = waiting.get(new.text)
        if twins and _reads_alike(old := twins.pop(), new, successors):
            successors[old], new.words = new, old.words
        else:
            fresh.append(new)
    if "line_starts" in vars(earlier) and (starts := _shifted(earlier, section.text)):
        section.line_starts = starts
    section.heritage = Heritage(earlier.derived, successors, fresh)
    earlier.heritage = None  # or each version would keep all those before it alive


def _shifted(earlier: Section, text: str) -> list[int] | None:
    """Its line starts in a text that differs within one line. A long section spares a split."""
    starts, old = earlier.line_starts, earlier.text
    line = bisect_left(starts, True, key=lambda start: not text.startswith(old[:start])) - 1
    rest, growth = starts[line + 1 :], len(text) - len(old)
    if not rest or text.find("\n", starts[line]) + 1 != rest[0] + growth:
        return None
    is_rest_same = text.endswith(old[rest[0] :])
    return starts[: line + 1] + [start + growth for start in rest] if is_rest_same else None


_READING = attrgetter(
    "form", "role", "label", "body", "cells", "checked", "opens_block", "is_data", "block.language"
)


def _reads_alike(old: Statement, new: Statement, successors: dict[Statement, Statement]) -> bool:
    has_same_parent = new.parent is (old.parent and successors.get(old.parent, old))
    return has_same_parent and _READING(old) == _READING(new)


class Placed(Protocol):
    @property
    def statement(self) -> Statement: ...


class Movable(Placed, Protocol):
    def moved_to(self, statement: Statement) -> Self: ...


M = TypeVar("M", bound=Movable)


def per_statement(read: Callable[[Statement], Iterable[M]]) -> Callable[[Section], tuple[M, ...]]:
    """Like `derived`, but after an edit it reads only the statements that changed.

    `read` may look at a statement, its ancestors and its headings, and not at its neighbours.
    """

    @wraps(read)
    def cached(section: Section) -> tuple[M, ...]:
        if read not in section.derived:
            section.derived[read] = _read_all(section, read)
        return section.derived[read]  # type: ignore[no-any-return]

    return cached


def _read_all(section: Section, read: Callable[[Statement], Iterable[M]]) -> tuple[M, ...]:
    heritage = section.heritage
    if heritage is None or read not in heritage.derived:
        return tuple([found for statement in section.statements for found in read(statement)])
    successor_of = heritage.successors.get
    moved = [
        each.moved_to(successor)
        for each in heritage.derived[read]
        if (successor := successor_of(each.statement))
    ]
    for statement in heritage.fresh:
        moved += read(statement)
    moved.sort(key=_PLACE)
    return tuple(moved)


def statements_where(test: Callable[[Statement], object]) -> Callable[[Section], list[Statement]]:
    """The few statements that are worth a closer look. `test` is bound as in `per_statement`."""

    def passing(section: Section) -> list[Statement]:
        heritage = section.heritage
        if heritage is None or passing not in heritage.derived:
            return list(filter(test, section.statements))
        kept = filter(None, map(heritage.successors.get, heritage.derived[passing]))
        return sorted([*kept, *filter(test, heritage.fresh)], key=_START)

    return derived(passing)


def tidy(text: str) -> str:
    return " ".join(text.split())
