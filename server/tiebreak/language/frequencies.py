"""Intervals that are written without a number: `hourly`, and `once a week`."""

from collections.abc import Iterator

from tiebreak.documents.section import Statement
from tiebreak.language.numbers import UNITS
from tiebreak.language.quantities import Bound, Quantity
from tiebreak.text.patterns import regex, sieve

_UNIT = "second|minute|hour|day|week|month|year"
_FREQUENCY = regex(
    rf"(?i)\b(?:(?:once (?:an?|per|every)|every) (?P<unit>{_UNIT})"
    r"|(?P<adverb>hourly|daily|nightly|weekly|monthly|yearly)(?=\W*$| at \d))\b"
)
_may_say_how_often = sieve(r"once |every |[rithk]ly\b")
_DAYS = ("daily", "nightly")


class Frequency(Quantity):
    """Its words say how often, and not only how long."""


def frequencies_in(statement: Statement) -> Iterator[Frequency]:
    if not _may_say_how_often(statement.text):
        return
    for found in _FREQUENCY.finditer(statement.text, statement.body):
        word = (found["unit"] or found["adverb"]).lower()
        unit, start = UNITS["day" if word in _DAYS else word.removesuffix("ly")], found.start()
        size = unit.size
        yield Frequency(
            statement, start, found.end(), size, size, unit, Bound.EXACT, (start, start)
        )
