"""Rewrites one quantity to say what another says."""

from tiebreak.language.claim import Claim
from tiebreak.language.numbers import DIMENSIONS, as_written
from tiebreak.language.quantities import Quantity


def rewrite_amount(target: Claim, source: Claim) -> tuple[Claim, str] | None:
    """Prose takes the other's words. Code keeps its own syntax and unit, and changes the number."""
    if not isinstance(target, Quantity) or not isinstance(source, Quantity):
        return None
    digits = Claim(target.statement, *target.digits)
    source_digits = Claim(source.statement, *source.digits).written
    in_code = bool(target.name or source.name)
    if not in_code and source_digits and digits.written:
        if target.unit == source.unit or target.dimension not in DIMENSIONS:
            return digits, source_digits
        if "-" not in target.written + source.written:
            return target, source.written
    value = source.low / target.unit.size
    if source.low != source.high or not digits.written or (in_code and value != round(value)):
        return None if in_code else (target, source.written)
    return digits, as_written(value, digits.written.replace(",", "" if in_code else ","))
