"""Finds the passages that a number in a pointer counts to."""

from collections.abc import Sequence
from itertools import takewhile

from tiebreak.documents.section import Section
from tiebreak.features.tensions.parser.pairs import PairText
from tiebreak.features.tensions.parser.passages import ITEM, PARAGRAPH, ROW, Unit, units_by_kind
from tiebreak.features.tensions.parser.pointer_syntax import LAST, Counted

# What `¶2` or `row 2` may count, likeliest first.
READINGS = {PARAGRAPH: (PARAGRAPH, ROW, ITEM), ROW: (ROW, ITEM), ITEM: (ITEM, ROW, PARAGRAPH)}


def units_of(kind: str, sections: Sequence[Section]) -> list[Unit]:
    return [unit for section in sections for unit in units_by_kind(section)[kind]]


def count_in(
    counted: Counted, sections: Sequence[Section], entry: PairText, after: Unit | None = None
) -> tuple[tuple[Unit, ...], Sequence[Unit], bool]:
    """The passages with those numbers, all that are counted with them, and if nothing else fits."""
    kinds = READINGS[counted.kind]
    going_on = takewhile(lambda s: not s.heading and not s.is_front_matter, sections[1:])
    first = sections[0], *going_on
    own = [units_of(kind, first) for kind in kinds]
    if after:
        own = [
            [unit for unit in units if unit.section is not after.section or unit.span >= after.span]
            for units in own
        ]
    needed = max((abs(number) for number in counted.numbers), default=0)
    enough = [units for units in own if len(units) >= needed]
    if not enough and len(sections) > len(first):
        own = [units_of(kind, sections) for kind in kinds]
        enough = [units for units in own if len(units) >= needed]
    if not enough or 0 in counted.numbers or not counted.numbers:
        return (), max(own, key=len), False
    indexes = [LAST if number == LAST else number - 1 for number in counted.numbers]

    def likelihood(units: list[Unit]) -> tuple[int, bool]:
        # A sentence that leads into a table is seldom what `¶1` means.
        is_lead_in = units[0].kind == PARAGRAPH and units[indexes[0]].words.endswith((":", "："))
        return units[indexes[0]].bearing_on(entry), not is_lead_in

    is_settled = len(enough) == 1 or (counted.is_exact and enough[0] is own[0])
    choices = enough[0] if is_settled else max(enough, key=likelihood)
    return tuple(choices[index] for index in indexes), choices, is_settled
