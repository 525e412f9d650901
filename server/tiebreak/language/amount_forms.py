"""An amount in the form of another: its unit, plural, range, scale, or an expression in code."""

import math

from tiebreak.documents.section import Form
from tiebreak.language.claim import Claim
from tiebreak.language.frequencies import Frequency
from tiebreak.language.numbers import UNITS, Unit, as_written, number
from tiebreak.language.quantities import BARE, Bound, Quantity, family_of
from tiebreak.language.spellings import is_in_code
from tiebreak.language.values import End, ends_of
from tiebreak.language.words import MEASURES, word_list
from tiebreak.text.patterns import regex

Pieces = list[tuple[Claim, str]]  # each place, and the text that it takes

_IN_FULL = "year month week day hour minute second millisecond terabyte gigabyte megabyte kilobyte"
_IN_SHORT = "yr mo wk d h min s ms TB GB MB KB"
_NAMES = {
    UNITS[full]: (full, short)
    for full, short in zip(_IN_FULL.split(), _IN_SHORT.split(), strict=True)
}
_SCALE = regex(r"(?:[kKM]| +(?i:thousand|million|billion))$")
_SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "billion": 1e9}
_LAST_WORD = regex(r"[^\W\d]+(?=\+?$)")
_REGULAR_PLURAL = regex(r"(?:[^aeiou]ie|[^sxzhie]|[^sxzhio]e)s$")
_NEXT_WORD = regex(r" +([A-Za-z]+)")
_OPENS_A_RANGE = regex(r"(?i)\b(?:between|from|range(?: of|:)?) +$")
_CONVERSIONS = (24, 60, 1000, 1024, 3600, 86400)
_RETRIES = {"retri", "attempt"}


def amount_rewritten(target: Quantity, source: Quantity) -> Pieces | None:
    if isinstance(target, Frequency) or isinstance(source, Frequency):
        # `Hourly` cannot stand where `2 hours` does.
        return [(target, source.written)] if type(target) is type(source) else None
    if family_of(target) != family_of(source) or {target.dimension, source.dimension} == _RETRIES:
        return None
    if isinstance(target, End):
        low, high = target.of
        is_in_order = source.low < high if target.low == low else low < source.low
        pieces = _figure(target, source, source.low) if source.low == source.high else None
        return pieces if is_in_order else None
    if target.low < target.high or source.low < source.high:
        return _range(target, source)
    if target.digits[0] == target.digits[1]:  # `half an hour`, or `1 hour 30 minutes`
        unit = _unit_for(target, source)
        figure = unit and source.low / unit.size
        if not (unit and figure and unit in _NAMES):
            return None
        is_tight = target.written[0].isdigit() and " " not in target.written
        name = _NAMES[unit][1] if is_tight else f" {_NAMES[unit][0]}{'s' * (figure != 1)}"
        is_readable = not (target.name or is_in_code(target))
        return [(target, as_written(figure, "") + name)] if is_readable else None
    unit = _unit_for(target, source)
    pieces = _figure(target, source, source.low, unit) if unit else None
    words = _unit_or_noun(target, unit, source.low / unit.size) if unit else None
    return None if pieces is None or words is None else pieces + words


def _is_whole(figure: float) -> bool:
    return math.isclose(figure, round(figure))


def _digits(amount: Quantity) -> Claim:
    return Claim(amount.statement, *amount.digits)


def _unit_for(target: Quantity, source: Quantity) -> Unit | None:
    """Code keeps its own. Prose takes the other's, or one in which the figure is whole."""
    has_own = target.name or is_in_code(target) or target.unit not in _NAMES
    is_binary = target.written.lower().endswith(("i", "ib"))
    if has_own or is_binary or family_of(target) == BARE:
        return target.unit if "/" not in target.dimension or target.unit == source.unit else None
    if source.unit in _NAMES and "." in _digits(source).written:
        return source.unit
    smaller = (u for u in _NAMES if u.dimension == source.dimension and u.size < source.unit.size)
    known = (unit for unit in (source.unit, target.unit, *smaller) if unit in _NAMES)
    return next((unit for unit in known if _is_whole(source.low / unit.size)), None)


def _figure(
    target: Quantity, source: Quantity, value: float, unit: Unit | None = None
) -> Pieces | None:
    place, theirs = _digits(target), _digits(source).written
    figure, like = value / (unit or target.unit).size, place.written
    is_code = bool(target.name) or is_in_code(target)
    if "*" in like:
        return _product(place, figure)
    if not math.isclose(figure, round(figure, 4)):
        return None
    if not _is_whole(figure) and "." not in like and (is_code or "." not in theirs):
        return None
    if scale := _SCALE.search(like):
        scaled = figure / _SCALES[scale[0].strip().lower()]
        if scaled >= 1 and _is_whole(scaled * 10):
            return [(place, as_written(scaled, like[: scale.start()]) + scale[0])]
        like = "1" if is_code else "1,000"
    elif target.low / target.unit.size < 1000 and "," in theirs and not is_code:
        like = like if like[0].isalpha() else "1,000"
    text = as_written(figure, like)
    # `30.0` stays a float, and a price keeps its cents.
    places = 2 if target.dimension in "$€£" and "." in like + text else int(like.endswith(".0"))
    if text[0].isdigit() and len(cents := text.partition(".")[2]) < places:
        text += "." * (not cents) + "0" * (places - len(cents))
    return [(place, text)]


def _product(place: Claim, figure: float) -> Pieces | None:
    """`10 * 1024 * 1024` keeps the factors that only convert, as far as they go into the figure."""
    factors = [each.strip() for each in place.written.split("*")]
    times = " * " if " " in place.written else "*"
    own = next((i for i, each in enumerate(factors) if number(each) not in _CONVERSIONS), 0)
    rest = factors[:own] + factors[own + 1 :]
    if any(number(each) not in _CONVERSIONS for each in rest) or not _is_whole(figure):
        return None
    while not _is_whole(left := figure / math.prod(map(number, rest))):
        rest.remove(min(rest, key=number))
    rest.insert(min(own, len(rest)), as_written(round(left), factors[own]))
    return [(place, times.join(rest))]


def _unit_or_noun(target: Quantity, unit: Unit, figure: float) -> Pieces | None:
    tail = Claim(target.statement, target.digits[1], target.end)
    found = _LAST_WORD.search(target.statement.text, tail.start, tail.end)
    was_one, is_one = math.isclose(target.high, target.unit.size), math.isclose(figure, 1)
    following = _NEXT_WORD.match(target.after)
    next_stems = word_list(following[1]) if following else []
    if not found or target.name:
        # `1 retry` has a noun that was not read.
        is_prose = target.statement.form is not Form.CODE and not is_in_code(target)
        return None if is_prose and next_stems and was_one != is_one else []
    place, word = Claim(target.statement, *found.span()), found[0]
    is_adjective = target.statement.text.startswith("-", tail.start)
    if family_of(target) == BARE or "/" in target.dimension:
        if was_one == is_one or is_adjective:
            return []
        # A verb or an article would have to follow the noun.
        if following or "/" in target.dimension or not _REGULAR_PLURAL.search(word):
            return None
        return [(place, f"{word[:-3]}y" if word.endswith("ies") else word[:-1])]
    singular = word.lower().removesuffix("s")
    is_full = {singular, f"{singular}s"} <= UNITS.keys() and len(singular) > 2
    is_full = is_full and singular not in ("sec", "min")
    if was_one:
        is_adjective |= not MEASURES.isdisjoint(next_stems) or target.before.endswith((" a ", "A "))
    else:
        is_adjective |= is_full and word.lower() == singular
    if unit != target.unit:
        is_full = is_full or target.written[0].isalpha()  # `one s` is nothing
        word = _NAMES[unit][0 if is_full else 1]
        word = word.capitalize() if is_full and found[0].istitle() else word
    elif is_full or (is_one and word in ("secs", "mins", "hrs")):
        word = word.removesuffix("s")
    return [(place, word + "s" * (is_full and not is_one and not is_adjective))]


def _range(target: Quantity, source: Quantity) -> Pieces | None:
    digits, unit = _digits(target), target.unit
    if ends := ends_of(target):
        if source.low < source.high:
            figures = [
                _figure(end, source, at)
                for end, at in zip(ends, (source.low, source.high), strict=True)
            ]
            return figures[0] + figures[1] if figures[0] and figures[1] else None
        # `Between 30 seconds` says nothing, unless the word can go too.
        cue = _OPENS_A_RANGE.search(target.before)
        if cue and not (target.statement.label and cue.start() == target.statement.body):
            return None
        figure, words = (
            _figure(ends[1], source, source.low),
            _unit_or_noun(target, unit, source.low / unit.size),
        )
        place = Claim(target.statement, cue.start() if cue else digits.start, digits.end)
        return None if figure is None or words is None else [(place, figure[0][1]), *words]
    is_plain = (
        target.bound is Bound.EXACT and target.low == target.high and digits.written.isdigit()
    )
    if not is_plain or target.name or is_in_code(target) or "-" in target.written:
        return None
    low, high = (_figure(target, source, at) for at in (source.low, source.high))
    words = _unit_or_noun(target, unit, source.high / unit.size)
    return (
        [(digits, f"{low[0][1]}-{high[0][1]}"), *words]
        if low and high and words is not None
        else None
    )
