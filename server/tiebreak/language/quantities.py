"""Amounts in prose, tables and code, with their units and bounds."""

import math
import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice

from tiebreak.documents.caches import derived
from tiebreak.documents.section import Form, Section, Statement, tidy
from tiebreak.language.claim import Claim
from tiebreak.language.numbers import (
    DIGITS,
    DIMENSIONS,
    NUMBERED_THING,
    SPELLED,
    UNITS,
    Unit,
    number,
)
from tiebreak.language.setting import is_prose
from tiebreak.language.words import MEASURES, stem, word_list
from tiebreak.text.patterns import regex, sieve

BARE = "number"
_MAX_AMOUNTS = 60  # in one statement


class Bound(Enum):
    EXACT = auto()
    ABOUT = auto()
    AT_MOST = auto()
    AT_LEAST = auto()


class Quantity(Claim):
    low: float  # in the dimension's base unit
    high: float
    unit: Unit  # a counted thing is a dimension too: 3 retries
    bound: Bound
    digits: tuple[int, int]  # where the number itself stands
    name: str = ""  # the constant or setting that it is assigned to

    @property
    def written(self) -> str:
        return tidy(self.statement.text[self.start : self.end].replace("`", ""))

    @property
    def dimension(self) -> str:
        return self.unit.dimension


_NUMBER = rf"(?:{DIGITS}|{SPELLED}\b)"
_UNIT = "|".join(sorted(map(re.escape, UNITS), key=len, reverse=True))
_TIME = "|".join(
    sorted((name for name, unit in UNITS.items() if unit.dimension == "time"), key=len)[::-1]
)
_GAP = r"(?:[ `]{0,12}|-)"  # markup and a wrapped line leave more than one space
_AMOUNT = regex(
    rf"(?<![\w.#/:§^\\-])(?<!\d[,';])(?<![\w\x1b]\[)"
    r"(?:(?P<half>half an? (?=hour|second|minute|day))"
    r"|(?P<one>(?:(?<=under |ithin | than |after )|(?<= in |for ))"
    r"an? (?=(?:hour|second|minute|day|week|month|year)\b(?! [a-z])))|"
    rf"(?P<between>(?<=etween ))?(?P<money>[$€£])?"
    rf"(?!0\d)(?P<low>(?>{_NUMBER}))(?:(?: ?(?P<low_unit>{_UNIT}))?"
    rf"(?: ?[–-] ?| to |(?(between) and |(?!)))[$€£]?(?P<high>(?>{_NUMBER})))?"
    rf"(?P<scale>(?-i:[kKM])\b| +(?:thousand|million|billion)\b)?(?P<and_a_half> and a half)?"
    rf"(?P<plus>\+)?)"
    rf"(?:{_GAP}(?P<unit>{_UNIT})(?![^\W\d]|')|(?![\w:]|(?(money)/\d|/)|[.,-]\d))(?P<more>\+)?",
    re.IGNORECASE,
)
_SMALLER_UNIT = regex(
    rf"(?:,? and | {{0,3}})(?P<number>{_NUMBER}){_GAP}(?P<unit>{_TIME})(?![^\W\d])", re.IGNORECASE
)
# Where these stand beside it, the amount is a piece of something longer that was not understood.
_PIECE_BEFORE = regex(
    r"(?:\d\s*[x×*+^±]\s*|(?<![\w.-])\d+ |\b(?:hundred|thousand|million|dozen)(?: and)? )$", re.I
)
_PIECE_AFTER = regex(
    r"\d|[½¼¾⁰¹²³]| ?[x×*+^±] ?[\d(]| \d+/\d| (?:and a (?:half|quarter)|hundred|dozen)\b", re.I
)
_MORE_DIGITS = regex(r" \d|'\d")
_may_hold_number = sieve(rf"(?<!\w)(?:(?<![.#/-])\d|(?:{SPELLED}|hour|second|minute|day|week)\b)")
_COUNTED = regex(
    r"-(?P<single>[a-z]{3,})\b|`?(?: +[a-z][\w-]*){0,2}? +(?P<plural>[a-z]+s|req|loc|people)\b",
    re.IGNORECASE,
)
_NOT_COUNTED = regex(
    r"\b(?:is|was|has|as|does|this|its|plus|vs|versus|unless|across|less|always|of|to|in|on|for"
    r"|and|or|with|the|if|at|by|from|are|that|per|means|uses|gives|when|because)\b",
    re.IGNORECASE,
)
_PER_TIME = regex(
    r" ?(?:/|per |an? |every )(s|sec|second|min|minute|h|hr|hour|day|week|month|year)\b", re.I
)
_IS_A_NAME = regex(rf"\b{NUMBERED_THING}\s+$", re.IGNORECASE)
_IS_A_STATUS = regex(r"(?:(?<=eturn )|(?<=eturns ))(?:[1-5]\d\d|\d)\b(?! [a-z]+s per)")
_NUMBERS_AN_ITEM = regex(r"(?:\[.\])?[\W_]{0,4}\d+(?:(?:\.\d+)+ [A-Z `]|\. )$")
_BOUND_BEFORE = regex(
    r"(?:\b(?=\w)|(?=[<≤>≥~≈]))"
    r"(?:(?P<most><=?|≤|\b(?:under|within|below|at most|up to|max(?:imum)?(?: of)?|cap(?:s|ped)? at"
    r"|(?:less|fewer|shorter|smaller) than(?: or equal to)?"
    r"|(?:no|not|never|cannot|n't) (?:be )?(?:(?:more|longer|larger|bigger) than|exceed)))"
    r"|(?P<least>(?<![-=])>=?|≥|\b(?:at least|min(?:imum)?(?: of)?|over|above|exceed(?:s|ing)?"
    r"|(?:more|greater|longer|larger|bigger|older) than))"
    r"|(?P<about>[~≈]|\b(?:about|around|roughly|approx\w*\.?|typically)))[\s:`]*$",
    re.IGNORECASE,
)
_BOUND_AFTER = regex(
    r" (?:(?P<most>max(?:imum)?|or (?:less|fewer))|(?P<least>minimum|or more))\b", re.IGNORECASE
)
_BOUNDS = {"most": Bound.AT_MOST, "least": Bound.AT_LEAST, "about": Bound.ABOUT}
# To reject what is over a limit is to allow at most that much.
_REFUSES = regex(
    r"\b(?:rejects?|refuses?|fails?)\b(?:(?!\bnot?\b)[^,;.(])*"
    r"\b(?:over|above|below|under|exceeds?|exceeding|than) $",
    re.IGNORECASE,
)
_IS_REFUSED = regex(r"[\w ]{0,20}? (?:is|are|be|gets?) (?:rejected|refused|blocked|denied)\b", re.I)
_OPPOSITE = {Bound.AT_MOST: Bound.AT_LEAST, Bound.AT_LEAST: Bound.AT_MOST}
_ASSIGNMENT = regex(
    r"(?<![\w.])(?!(?:const|let|var|val|final|static|int|long|readonly) )"
    r"(?P<name>[A-Za-z_][\w.-]*+)[\"'`]?(?:\s*:\s*\w+|\s+[a-z]\w*\.?\w*(?=\s*=))?"
    r"\s*(?::=|=|:|(?<=` )(?:is(?: set to)?|(?:defaults )?to)(?= [`\d]))\s*[\"'`]?"
    rf"(?P<value>(?P<first>\d[\d_]*(?:\.\d+)?)(?P<factors>(?:\s*\*\s*\d[\d_]*){{0,5}})"
    rf"(?:\s*\*\s*time\.(?P<go>\w+)|(?P<unit>(?i:{_UNIT})))?)[\"'`]?(?=\s*(?:$|[,;)}}`#]|\.$|//))"
)
_ASSIGNS = regex(r"=|` (?:is|to|defaults) |`[\w.-]+: \d")
_MEASURED = DIMENSIONS | {"$", "€", "£"}
_SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "billion": 1e9}


def quantities_in(statement: Statement) -> tuple[Quantity, ...]:
    """Read when they are first asked for, which for most lines of code is never."""
    known = _known_in(statement.section)
    if statement not in known:
        found = _read(statement) if _may_hold_number(statement.text) else ()
        known[statement] = tuple(islice(found, _MAX_AMOUNTS))
    return known[statement]


@derived
def _known_in(_section: Section) -> dict[Statement, tuple[Quantity, ...]]:
    return {}


def _read(statement: Statement) -> Iterator[Quantity]:
    is_code = statement.form is Form.CODE
    assigned = list(_assignments(statement)) if is_code or _ASSIGNS.search(statement.text) else []
    yield from assigned
    # A row's cells are read apart, or the next cell could pass for a unit.
    for _, start, end in statement.cells or [("", 0, len(statement.text))]:
        text, done = statement.text[start:end].rjust(end), start
        while found := _AMOUNT.search(text, done):
            done = max(found.end(), done + 1)
            if any(each.start <= found.start() < each.end for each in assigned):
                continue
            if amount := _amount(statement, text, found):
                done = max(done, amount.end)
                is_claim = amount.dimension != BARE or is_prose(statement)
                if is_claim and _is_whole(amount, text, start):
                    yield amount


def _is_whole(amount: Quantity, text: str, cell: int) -> bool:
    piece = _PIECE_BEFORE.search(text, max(cell, amount.start - 16), amount.start)
    if piece and not _is_a_name(text, piece.start()):
        return False
    ends_in_digits = amount.end == amount.digits[1]
    return not (
        _PIECE_AFTER.match(text, amount.end)
        or (ends_in_digits and _MORE_DIGITS.match(text, amount.end))
    )


def _assignments(statement: Statement) -> Iterator[Quantity]:
    for found in _ASSIGNMENT.finditer(statement.text):
        factors = [found["first"], *found["factors"].replace("*", " ").split()]
        suffix = re.split(r"[_.-]|(?<=[a-z])(?=[A-Z])", found["name"])[-1].lower()
        named_unit = UNITS.get(suffix) if len(suffix) > 1 and suffix != "min" else None
        unit = UNITS.get((found["go"] or found["unit"] or "").lower(), named_unit or Unit(BARE, 1))
        value = math.prod(map(number, factors)) * unit.size
        digits = found.start("first"), found.end("factors")
        start, end = found.span("value")
        yield Quantity(
            statement, start, end, value, value, unit, Bound.EXACT, digits, found["name"]
        )


def _amount(statement: Statement, text: str, found: re.Match[str]) -> Quantity | None:
    start, end = found.span()
    before = text[max(0, start - 30) : start]
    unit = UNITS.get((found["unit"] or "").lower())
    if found["unit"] in ("m", "d", "s") and found["low"] and not found["low"][0].isdigit():
        return None
    if found["unit"] == "m" and text.startswith("/", end):
        return None  # metres, which are not told from minutes
    if _PIECE_AFTER.match(text, end) and not found["unit"]:
        return None
    if unit is None and (_is_a_name(text, start) or _NUMBERS_AN_ITEM.match(text, 0, end + 2)):
        return None
    if found["money"]:
        unit = Unit(found["money"], 1)
    elif unit is None:
        unit, end = _counted(text, end)
    if unit is None:
        spelled = not (found["low"] or "x")[0].isdigit()
        if spelled and not MEASURES.intersection(word_list(before)[-1:]):
            return None
        unit = Unit(BARE, 1)
    if unit.dimension not in ("time", BARE) and (per := _PER_TIME.match(text, end)):
        unit = Unit(f"{unit.dimension}/time", unit.size / UNITS[per[1].lower()].size)
        end = per.end()
    size = unit.size * _SCALES.get((found["scale"] or "").strip().lower(), 1)
    figure = number(found["low"] or ("1" if found["one"] else "0.5"))
    own_unit = UNITS.get((found["low_unit"] or "").lower(), unit)
    low = (figure + (0.5 if found["and_a_half"] else 0)) * size / unit.size * own_unit.size
    high = number(found["high"]) * size if found["high"] else low
    if high < low or (own_unit.dimension != unit.dimension and found["unit"]):
        return None
    digits = (found.start("low"), max(found.end("low"), found.end("high"), found.end("scale")))
    if not found["low"] or found["and_a_half"] or own_unit != unit:
        digits = start, start  # no one figure can be changed alone
    if unit.dimension == "time" and not found["high"] and (rest := _rest_of(unit, text, end)):
        low = high = low + rest[0]
        end, digits = rest[1], (start, start)
    cue = _BOUND_BEFORE.search(before) or _BOUND_AFTER.match(text, end)
    bound = _BOUNDS[cue.lastgroup or ""] if cue else Bound.EXACT
    is_beyond = before.rstrip().endswith(("over", "above", "below", "under", "than", "ing"))
    is_refused = is_beyond and _IS_REFUSED.match(text, end)
    if bound in _OPPOSITE and (is_refused or _REFUSES.search(text, max(0, start - 80), start)):
        bound = _OPPOSITE[bound]
    bound = Bound.AT_LEAST if found["plus"] or found["more"] else bound
    return Quantity(statement, start, end, low, high, unit, bound, digits)


def _rest_of(unit: Unit, text: str, end: int) -> tuple[float, int] | None:
    """What follows the hour in `1 hour 30 minutes`, in seconds, and where it ends."""
    seconds = 0.0
    while found := _SMALLER_UNIT.match(text, end):
        smaller = UNITS.get(found["unit"].lower(), unit)
        if (more := number(found["number"]) * smaller.size) >= unit.size or smaller == unit:
            break
        seconds, unit, end = seconds + more, smaller, found.end()
    return (seconds, end) if seconds else None


def _is_a_name(text: str, start: int) -> bool:
    return bool(
        _IS_A_NAME.search(text, max(0, start - 16), start) or _IS_A_STATUS.match(text, start)
    )


def _counted(text: str, end: int) -> tuple[Unit | None, int]:
    found = _COUNTED.match(text, end)
    if not found or _NOT_COUNTED.search(found[0]) or found[0].endswith(("ss", "ous", "us")):
        return None, end
    noun = found["single"] or found["plural"]
    noun = "lines" if noun.lower() == "loc" else noun
    # `3 times` is no time, and `3 sizes` no size.
    counted = f"{stem(noun)}s" if stem(noun) in DIMENSIONS else stem(noun)
    return UNITS.get(noun.lower()) or Unit(counted, 1), found.end()


def family_of(quantity: Quantity) -> str:
    """Quantities of one family can be compared. Counts are one: nouns are often left out."""
    dimension = quantity.dimension
    return dimension if dimension in _MEASURED or "/" in dimension else BARE


def same_amount(one: Quantity, other: Quantity) -> bool:
    """60 s is 1 minute. 1000 KB is 1 MB, and so is 1024 KB; 12 months are a year."""
    is_binary = one.dimension == "size" and one.low / one.unit.size in (1000, 1024)
    loose = is_binary or (one.unit != other.unit and (one.dimension == "size" or one.low > 2e6))
    tolerance = 0.05 if loose else 1e-9
    return math.isclose(one.low, other.low, rel_tol=tolerance) and math.isclose(
        one.high, other.high, rel_tol=tolerance
    )


def can_both_hold(one: Quantity, other: Quantity) -> bool:
    """Two different limits disagree. A value inside a limit or range does not."""
    if same_amount(one, other):
        return True
    if one.bound is other.bound and one.bound in (Bound.AT_MOST, Bound.AT_LEAST):
        return (one.low, other.low) != (one.high, other.high) and _overlap(one, other, 0)
    if Bound.ABOUT in (one.bound, other.bound) and _overlap(one, other, 0.25):
        return True
    (low, high), (other_low, other_high) = _extent(one), _extent(other)
    return low <= other_high and other_low <= high


def _overlap(one: Quantity, other: Quantity, slack: float) -> bool:
    return one.low * (1 - slack) <= other.high and other.low * (1 - slack) <= one.high


def _extent(quantity: Quantity) -> tuple[float, float]:
    low = -math.inf if quantity.bound is Bound.AT_MOST else quantity.low
    return low, math.inf if quantity.bound is Bound.AT_LEAST else quantity.high
