"""Numbers and units, as plans write them."""

from typing import NamedTuple

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(_SMALL.split())}
NUMBER_WORDS |= {
    f"{ten}-{one}" if value else ten: tens * 10 + value
    for tens, ten in enumerate(_TENS.split(), 2)
    for value, one in enumerate(_SMALL.split()[:10])
}
NUMBER_WORDS["a dozen"] = 12
_PARTS = NUMBER_WORDS | {"dozen": 12}
_ONES = "|".join(_SMALL.split()[1:10])
_UNDER_100 = (
    rf"(?:(?:{'|'.join(_TENS.split())})(?:(?:-| +)(?:{_ONES})\b)?"
    rf"|{'|'.join(reversed(_SMALL.split()))})"
)
# A look at three letters spares most words the trial of every number.
_STARTS = (*NUMBER_WORDS, "a hundred")
_MAY_BE_SPELLED = "".join(f"[{''.join(sorted({word[i] for word in _STARTS}))}]" for i in range(3))
SPELLED = (
    rf"(?={_MAY_BE_SPELLED})"
    rf"(?:a dozen|(?:a|{_ONES}) +hundred(?: +(?:and +)?{_UNDER_100}\b)?|{_UNDER_100})"
)
# Thousands are set off by commas, underscores, apostrophes or spaces, and by one of these only.
_GROUPED = "|".join(rf"[1-9]\d{{0,2}}(?:{mark}\d{{3}}){{1,4}}(?!\d)" for mark in ",_' ")
DIGITS = rf"(?=\d)(?:{_GROUPED}|\d{{1,15}})(?:\.\d{{1,9}})?"
_SEPARATORS = str.maketrans("", "", ",_' ")

# A number after one of these is a name, not an amount.
NUMBERED_THING = (
    r"(?:step|phase|task|unit|story|epic|wave|line|section|chapter|part|option|approach|issue|pr"
    r"|rfc|iso|version|figure|table|item|plan|decision|requirement|property|scenario|rule|case"
    r"|tier|level|layer|stage|round|sprint|week|day|slice|mod|pattern|pitfall|ac|test|http|code"
    r"|status|exit|error|python|node|java|go|ios|chunk|batch|gate|check|milestone)s?"
)


class Unit(NamedTuple):
    dimension: str
    size: float  # in the dimension's smallest everyday unit


def _units(dimension: str, sizes: dict[str, float]) -> dict[str, Unit]:
    return {name: Unit(dimension, size) for names, size in sizes.items() for name in names.split()}


UNITS = {
    **_units(
        "distance", {"mm": 0.001, "cm": 0.01, "metres meters": 1, "km": 1000, "miles": 1609.344}
    ),
    **_units("weight", {"grams": 1, "kg": 1000}),
    **_units(
        "time",
        {
            "ns nanosecond nanoseconds": 1e-9,
            "µs μs microsecond microseconds": 1e-6,
            "ms msec millis millisecond milliseconds": 1e-3,
            "s sec secs second seconds": 1,
            "m min mins minute minutes": 60,
            "h hr hrs hour hours": 3600,
            "d day days": 86_400,
            "wk week weeks": 604_800,
            "mo month months": 2_592_000,
            "yr year years": 31_536_000,
        },
    ),
    **_units(
        "size",
        {
            "bit bits": 1 / 8,
            "byte bytes": 1,
            "kb kib ki kilobyte kilobytes": 2**10,
            "mb mib mi megabyte megabytes": 2**20,
            "gb gib gi gigabyte gigabytes": 2**30,
            "tb tib ti terabyte terabytes": 2**40,
        },
    ),
    **_units("share", {"% percent": 1}),
    **_units("pixels", {"px pixel pixels": 1}),
    **_units("frequency", {"hz": 1, "khz": 1000}),
    **_units("frame rate", {"fps": 1}),
    **_units("request/time", {"rps qps": 1, "rpm": 1 / 60}),
}
DIMENSIONS = frozenset(unit.dimension for unit in UNITS.values())


def number(text: str) -> float:
    """`text` is what `DIGITS` or `SPELLED` matched."""
    if text[0].isdigit():
        return float(text.translate(_SEPARATORS))
    value = 0
    for word in text.casefold().replace("-", " ").split():
        value = (value or 1) * 100 if word == "hundred" else value + _PARTS.get(word, 0)
    return value


def as_written(value: float, like: str) -> str:
    """A number in the style of another: in words if that one is."""
    if like[:1].isalpha():
        word = next((word for word, number in NUMBER_WORDS.items() if number == value), None)
        if word:
            return word.capitalize() if like[0].isupper() else word
    mark = next((mark for mark in ",_' " if mark in like), "") if like[:1].isdigit() else ""
    return f"{value:,.6f}".replace(",", mark).rstrip("0").rstrip(".")
