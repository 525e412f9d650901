"""Rewrites one quantity to say what another says."""

from tiebreak.language.claim import Claim
from tiebreak.language.frequencies import Frequency
from tiebreak.language.numbers import DIMENSIONS, as_written
from tiebreak.language.quantities import Quantity


def rewrite_amount(target: Claim, source: Claim) -> tuple[Claim, str] | None:
    """Prose takes the other's words. Code keeps its own syntax and unit, and changes the number."""
    if not isinstance(target, Quantity) or not isinstance(source, Quantity):
        return None
    if isinstance(target, Frequency) != isinstance(source, Frequency):
        return None  # `hourly` cannot stand where `2 hours` does
    digits = Claim(target.statement, *target.digits)
    source_digits = Claim(source.statement, *source.digits).written
    in_code = bool(target.name or source.name)
    if not in_code and source_digits and digits.written:
        # Across 1, a unit's plural changes with its number.
        is_one = {each in ("1", "one") for each in (digits.written.lower(), source_digits.lower())}
        are_nouns = all(
            " " in each.written and "-" not in each.written for each in (target, source)
        )
        if len(is_one) == 2 and are_nouns and target.dimension == source.dimension:
            return target, source.written
        if target.unit == source.unit or target.dimension not in DIMENSIONS:
            return digits, source_digits
        if "-" not in target.written + source.written:
            return target, source.written
    value = source.low / target.unit.size
    if source.low != source.high or not digits.written or (in_code and value != round(value)):
        return None if in_code else (target, source.written)
    return digits, as_written(value, digits.written.replace(",", "" if in_code else ","))
