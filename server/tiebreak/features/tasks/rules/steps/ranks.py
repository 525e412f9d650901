"""A place in a schedule, as a number that sorts: `Sprint 2`, `3rd`, `Q1 2026`, `3 March`."""

from functools import lru_cache

from tiebreak.features.tasks.parser.orders import NUMBERED_STEP, ROUND
from tiebreak.features.tasks.parser.relations import caseless

NO_YEAR = "no year"  # the scale of dates that may lie on both sides of New Year
HALF_A_YEAR = 600

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_DATE = caseless(rf"(?:{_DAY} )?({'|'.join(_MONTHS)})[a-z]*\.?(?: {_DAY})?(?:,? (\d{{4}}))?")
_ISO_DATE = caseless(r"(\d{4})-(\d\d)-(\d\d)")
_QUARTER = caseless(r"Q([1-4]) (\d{4})")
_PLACE = caseless(r"(\d{1,3})(?:st|nd|rd|th)?")
_RANK_COLUMN = caseless(rf"{ROUND.pattern}|order|sequence|position")


@lru_cache(maxsize=1024)
def rank_in(column: str, value: str) -> tuple[str, int] | None:
    """The scale, and the place on it. Places on different scales are never compared."""
    if found := _ISO_DATE.fullmatch(value):
        return "date", int("".join(found.groups()))
    if found := _DATE.fullmatch(value):
        day, month, year = found[1] or found[3], _MONTHS.index(found[2].casefold()) + 1, found[4]
        rank = int(year or 0) * 10_000 + month * 100 + int(day or 0)
        return ("date" if year else NO_YEAR) + ("" if day else " by month"), rank
    if found := _QUARTER.fullmatch(value):
        return "quarter", int(found[2] + found[1])
    if found := NUMBERED_STEP.fullmatch(value):
        return f"{found['word'].lower()}s", int(found["rank"])
    found = _PLACE.fullmatch(value) if _RANK_COLUMN.fullmatch(column) else None
    return (f"{column.lower()}s", int(found[1])) if found else None
