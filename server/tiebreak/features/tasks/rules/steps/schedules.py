"""Numbered lists, and steps that are given a sprint, a week or a date."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.roles import BINDING
from tiebreak.documents.section import Cell, Form, Section, Statement, statements_where
from tiebreak.features.tasks.parser.entries import plans_work
from tiebreak.features.tasks.parser.orders import NUMBERED_STEP, ROUND
from tiebreak.features.tasks.parser.relations import caseless, may_relate
from tiebreak.features.tasks.rules.steps.names import Name
from tiebreak.features.tasks.rules.steps.titles import is_titled, titles_of
from tiebreak.language.words import Words
from tiebreak.text.patterns import DIGIT

NAMES_AN_ORDER = caseless(
    r"\b(?:order|sequenc\w+|pipeline|stages|steps|phases|rollout|schedule|critical path)\b"
)
_NO_SCHEDULE = caseless(
    r"\b(?:priorit\w+|rank\w*|alphabetical\w*|importance|requirements?|criteria|goals?|contents"
    r"|features|components|principles|rules|scenarios?|risks|issues|options)\b"
    r"|\b(?:not?|any)\b.{0,25}\border\b"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_DATE = caseless(rf"(?:{_DAY} )?({'|'.join(_MONTHS)})[a-z]*\.?(?: {_DAY})?(?:,? (\d{{4}}))?")
_ISO_DATE = caseless(r"(\d{4})-(\d\d)-(\d\d)")
_PLACE = caseless(_DAY)
_RANK_COLUMN = caseless(rf"{ROUND.pattern}|order|sequence|position")
_LONGEST_RANK = 24  # characters


class Turn(Struct, frozen=True, eq=False):
    schedule: Hashable
    rank: int
    name: Name
    statement: Statement
    is_declared: bool  # its rank is given, or its list is called an order


class Schedules:
    def __init__(self, turns: Sequence[Turn]) -> None:
        self._by_word: dict[str, list[Turn]] = {}
        self._declared: dict[Hashable, list[Turn]] = {}
        for turn in turns:
            for word in turn.name.words:
                self._by_word.setdefault(word, []).append(turn)
            if turn.is_declared and not turn.name.id:
                self._declared.setdefault(turn.schedule, []).append(turn)
        self.words = frozenset(self._by_word)

    def reversing(self, first: Name, second: Name) -> Iterator[tuple[Turn, Turn]]:
        """The turns of the two, in each schedule that has the second before the first."""
        firsts = self._turns_of(first)
        for schedule, later in self._turns_of(second).items() if firsts else ():
            earlier = firsts.get(schedule, [])
            # A name stands for a step only if it fits no other there.
            if len(earlier) == len(later) == 1 and later[0].rank < earlier[0].rank:
                yield earlier[0], later[0]

    def _turns_of(self, name: Name) -> dict[Hashable, list[Turn]]:
        found: dict[Hashable, list[Turn]] = {}
        if name.words <= self.words:
            for turn in min((self._by_word[word] for word in name.words), key=len):
                if name.is_short_for(turn.name):
                    found.setdefault(turn.schedule, []).append(turn)
        return found

    def rivals(self) -> Iterator[tuple[Words, tuple[Turn, Turn], tuple[Turn, Turn]]]:
        """For two schedules of the same steps: their words, and two turns of each that differ."""
        seen: dict[frozenset[Hashable], dict[Hashable, Turn]] = {}
        for turns in self._declared.values():
            steps: dict[Hashable, Turn] = {(x.name.words, x.name.work): x for x in turns}
            known = seen.setdefault(frozenset(steps), steps) if len(steps) == len(turns) else steps
            for one, other in pairwise(steps if known is not steps else ()):
                mine, theirs = (steps[one], steps[other]), (known[one], known[other])
                if mine[0].rank < mine[1].rank and theirs[1].rank < theirs[0].rank:
                    yield frozenset().union(*(x.name.words for x in turns)), mine, theirs


@derived
def turns_in(section: Section) -> list[Turn]:
    return [
        Turn(schedule, rank, name, statement, is_ranked or is_titled(statement, NAMES_AN_ORDER))
        for statement, schedule, rank, is_ranked in _placed(section)
        if statement.role in BINDING and plans_work(section)
        for name in titles_of(statement)
        if may_relate(statement) and not (statement.listing and is_titled(statement, _NO_SCHEDULE))
    ]


def _placed(section: Section) -> Iterator[tuple[Statement, Hashable, int, bool]]:
    """Each with its schedule, its rank there, and whether it is given more than a list's number."""
    heading = section.statements[0] if section.heading and section.statements else None
    if heading and (above := NUMBERED_STEP.match(heading.text)):
        schedule = section.path, section.trail[:-1], above["word"].lower()
        items = (item for listing in section.listings for item in listing.items if not item.parent)
        for each in (heading, *(item for item in items if item.form is not Form.CODE)):
            yield each, schedule, int(above["rank"]), True
    for each in _ranked(section):
        if own := _own_rank(each):
            yield each, (each.listing or section, own[0]), own[1], True
    for listing in section.listings:
        for item in listing.items if listing.block.ordered else ():
            yield item, listing, item.start, False


def _own_rank(item: Statement) -> tuple[str, int] | None:
    """`Week 2: the importer`, `Importer: 3 March 2027`, or a row's sprint or date."""
    text, cells = item.text, item.cells
    if not cells:
        if (colon := text.find(": ")) < 0 or not item.opens_block or item.form is Form.CODE:
            return None
        cells = Cell("", 0, colon), Cell("", colon + 2, len(text))
    for column, start, end in cells:
        is_short = end - start <= _LONGEST_RANK and DIGIT.search(text, start, end)
        if is_short and (rank := _rank_in(column, text[start:end].strip(" ."))):
            return rank
    return None


_ranked = statements_where(_own_rank)


@lru_cache(maxsize=1024)
def _rank_in(column: str, value: str) -> tuple[str, int] | None:
    """The scale, and the place on it. Places on different scales are never compared."""
    if found := _ISO_DATE.fullmatch(value):
        return "date", int("".join(found.groups()))
    if found := _DATE.fullmatch(value):
        day, month = found[1] or found[3], _MONTHS.index(found[2].casefold()) + 1
        # With no year, November may come before February.
        scale = "date" if found[4] else f"half {month // 7} of a year"
        rank = int(found[4] or 0) * 10_000 + month * 100 + int(day or 0)
        return scale if day else f"month of {scale}", rank
    if found := NUMBERED_STEP.fullmatch(value):
        return found["word"].lower(), int(found["rank"])
    found = _PLACE.fullmatch(value) if _RANK_COLUMN.fullmatch(column) else None
    return (column.lower(), int(found[1])) if found else None
