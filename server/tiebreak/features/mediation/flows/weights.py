"""Custom weights, as a user or a brief gives them."""

import re
from decimal import Decimal

from tiebreak.features.mediation.parser.arithmetic import WHOLE, in_full, is_whole
from tiebreak.features.mediation.parser.scoring import DIMENSIONS
from tiebreak.outcome import BadSettings
from tiebreak.text.patterns import regex

MAX_LENGTH = 1000
EQUAL = dict.fromkeys(DIMENSIONS, WHOLE / len(DIMENSIONS))

_WEIGHT = regex(r"([^\d;,]*?)[\s:=|(]*(-?\d{0,6}[.]?\d{1,6})\s*(?:%|(?![\d.]))")
_FORM = (
    "Give five, as in 30,20,20,20,10, or name some, as in evidence=40,originality=0. "
    "The dimensions are evidence, coherence, feasibility, risk and originality."
)


def read_weights(text: str) -> dict[str, Decimal]:
    """The dimensions that are not named share what is left."""
    text = re.sub(
        r"(?i)\btotal\W*100\b", "", re.sub(r"(?<![\d,])(\d+),(\d)(?=\s*%)", r"\1.\2", text)
    )
    if len(text) > MAX_LENGTH:
        raise BadSettings(f"The weights take up over {MAX_LENGTH:,} characters. {_FORM}")
    pairs = [(name, Decimal(number)) for name, number in _WEIGHT.findall(text)]
    if any(re.search(r"[^\W\d]", name) for name, _ in pairs):
        given = {_dimension(name): value for name, value in pairs}
    else:
        given = dict(zip(DIMENSIONS, (value for _, value in pairs), strict=False))
        given = given if len(pairs) == len(DIMENSIONS) else {}
    if not given or len(given) < len(pairs) or min(given.values()) < 0:
        raise BadSettings(f"The weights cannot be read. {_FORM}")
    if "%" not in text and max(given.values()) <= 1:
        given = {name: value * WHOLE for name, value in given.items()}
    rest, total = [name for name in DIMENSIONS if name not in given], sum(given.values(), Decimal())
    if total > WHOLE if rest else not is_whole([*given.values()]):
        raise BadSettings(f"The weights add up to {in_full(total)}%, not 100%.")
    share, odd = divmod(WHOLE - total, len(rest) or 1)
    for name in rest:
        extra = min(odd, Decimal(1))
        given[name], odd = share + extra, odd - extra
    return {name: given[name] for name in DIMENSIONS}


def _dimension(name: str) -> str:
    words = set(re.findall(r"[a-z]+", name.lower().replace("risks", "risk")))
    meant = [each for each in DIMENSIONS if words & {*each.lower().split(), each[:5].lower()}]
    if len(meant) != 1:
        raise BadSettings(f"“{name.strip(' -*|')}” is not a dimension. {_FORM}")
    return meant[0]
