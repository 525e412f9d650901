"""The numbers of a scoring table: exact, and rounded only when they are written."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from enum import Enum

from msgspec import Struct

from tiebreak.text.patterns import regex

MAX_SCORE = 10
WHOLE = Decimal(100)
PARITY_BELOW = Decimal("0.5")
SIGNIFICANT_ABOVE = Decimal("1.5")
PARITY = "Parity"

_NUMBER = regex(
    r"[~≈]?\s*(?P<sign>\+/-|[-+±−–]?)\s*(?P<digits>\d{1,6}(?:[.,]\d{1,6})?|[.,]\d{1,6})(?![.,]?\d)"
)


class Standing(Enum):
    PARITY = "parity"
    ADVANTAGE = "an advantage"
    SIGNIFICANT = "a significant advantage"


class Number(Struct, frozen=True):
    value: Decimal
    length: int  # of the number as written, with its sign
    has_comma: bool

    @property
    def places(self) -> int:
        return -int(self.value.as_tuple().exponent)

    def rounds(self, exact: Decimal) -> bool:
        """True if this is `exact`, rounded either way at a half."""
        return abs(self.value - exact) <= Decimal(5).scaleb(-1 - max(self.places, 1))


def number_in(text: str) -> Number | None:
    """The number that the text starts with, as in `7,5`, `−0.5 (Beta)` or `8/10`."""
    found = _NUMBER.match(text)
    if found is None:
        return None
    value = Decimal(found["digits"].replace(",", "."))
    return Number(-value if found["sign"] in (*"-−–",) else value, found.end(), "," in found[0])


def weighted(scores: Sequence[Decimal], weights: Sequence[Decimal]) -> Decimal:
    """Weights count as shares of their sum, so that three of 33% are thirds."""
    products = (score * weight for score, weight in zip(scores, weights, strict=True))
    return sum(products, Decimal()) / sum(weights)


def is_whole(weights: Sequence[Decimal]) -> bool:
    """True if percentages make 100, but for the rounding of equal or decimal shares."""
    slack = sum(Decimal("0.05") for weight in weights if weight % 1)
    are_equal = len({*weights}) == 1 and abs(weights[0] - WHOLE / len(weights)) <= Decimal("0.5")
    return are_equal or abs(sum(weights) - WHOLE) <= slack


def standing_of(delta: Decimal) -> Standing:
    if abs(delta) < PARITY_BELOW:
        return Standing.PARITY
    return Standing.SIGNIFICANT if abs(delta) > SIGNIFICANT_ABOVE else Standing.ADVANTAGE


def leader_of(delta: Decimal, teams: Sequence[str]) -> str:
    return PARITY if standing_of(delta) is Standing.PARITY else teams[delta < 0]


def standing_in_words(delta: Decimal, teams: Sequence[str]) -> str:
    name = teams[delta < 0]
    return {
        Standing.PARITY: PARITY,
        Standing.ADVANTAGE: f"Advantage: {name}",
        Standing.SIGNIFICANT: f"Significant advantage: {name}",
    }[standing_of(delta)]


def places_for(delta: Decimal, least: int = 1) -> int:
    """Enough decimals that a rounded delta stays on its side of each threshold."""
    fitting = (n for n in range(least, 6) if standing_of(rounded(delta, n)) is standing_of(delta))
    return next(fitting, least)


def rounded(value: Decimal, places: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP) + 0  # never -0.0


def as_text(value: Decimal, places: int = 1, *, signed: bool = False) -> str:
    near = rounded(value, places)
    return f"{near:+f}" if signed and near else f"{near:f}"


def in_full(value: Decimal) -> str:
    return f"{rounded(value, 4).normalize():f}"
