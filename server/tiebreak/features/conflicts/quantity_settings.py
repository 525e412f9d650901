"""A constant or setting against the prose that spells it out: `PAGE_SIZE = 20`, `page size 50`."""

import math
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tiebreak.claims.measured import Measured, measured
from tiebreak.claims.parallel import may_differ
from tiebreak.findings import Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.section import Section, Statement, per_section
from tiebreak.language.numbers import UNITS
from tiebreak.language.quantities import BARE, Quantity, can_both_hold, family_of
from tiebreak.language.setting import all_words, is_test_data
from tiebreak.language.words import COMMON, MEASURES, STRUCTURE, contrasted, stems, word_list
from tiebreak.rules.amounts import rewrite_amount
from tiebreak.rules.dispute import Dispute, Side
from tiebreak.text.patterns import regex

MAX_COMPARED = 10

_NAME_BEFORE = regex(r"([A-Za-z]+ [A-Za-z]+)(?: +(?:of|is|to|at)|\s*[:=])? +`?$")
_IS_CODE = regex(r"`?[A-Za-z]+(?:_\w+|[a-z][A-Z]\w+)`?")
_UNIT_WORDS = stems(" ".join(UNITS)) - MEASURES
_VAGUE = COMMON | MEASURES | STRUCTURE
_SCALES = (1, 60, 100, 1000, 1024, 60_000, 2**20)  # between a bare number and an amount


class _Named(Struct, eq=False):
    claim: Measured
    name: str
    is_code: bool

    @property
    def statement(self) -> Statement:
        return self.claim.statement


def rival_settings(dossier: Dossier) -> list[Dispute]:
    return dossier.index(_by_name).judged(_one_setting)


@per_section
def _by_name(section: Section) -> list[tuple[tuple[str, ...], _Named]]:
    """Under its last two words, which must be a topic and what is measured of it."""
    keyed = []
    for claim in measured(section):
        quantity = claim.quantity
        before = quantity.statement.text[max(0, quantity.start - 50) : quantity.start]
        spelled = _NAME_BEFORE.search(before)
        name = quantity.name or claim.label or (spelled[1] if spelled else "")
        key = tuple([word for word in word_list(name) if word not in _UNIT_WORDS][-2:])
        is_topic = len(key) == 2 and key[0] not in _VAGUE
        if is_topic and key[1] in MEASURES and not is_test_data(claim.statement):
            keyed.append((key, _Named(claim, name.strip("`"), bool(_IS_CODE.fullmatch(name)))))
    return keyed


def _one_setting(group: Sequence[_Named]) -> Iterator[Dispute]:
    constant = next((each for each in group if each.is_code), None)
    if constant is None or len(group) > MAX_COMPARED:
        return
    same = [each for each in group if _agree(each.claim.quantity, constant.claim.quantity)]
    others = [each for each in group if each not in same]
    # Code tries one setting at several values. And with a third value, there are several things.
    if not others or all(any(e.claim.quantity.name for e in side) for side in (same, others)):
        return
    if not all(_agree(each.claim.quantity, others[0].claim.quantity) for each in others):
        return
    if not any(_are_two_things(one, other) for one in same for other in others):
        sides = tuple(
            Side(side[0].claim.quantity.written, tuple(each.claim.quantity for each in side))
            for side in (same, others)
        )
        is_comparable = len({family_of(side[0].claim.quantity) for side in (same, others)}) == 1
        rewrite = rewrite_amount if is_comparable else None
        yield Dispute(constant.name, sides, Severity.INFO, rewrite, about=constant.name)


def _agree(one: Quantity, other: Quantity) -> bool:
    families = {family_of(one), family_of(other)}
    if len(families) == 1:
        return can_both_hold(one, other)
    if BARE not in families:
        return True
    bare, amount = (one, other) if family_of(one) == BARE else (other, one)
    figures = amount.low, amount.low / amount.unit.size
    scales = (*_SCALES, *(1 / scale for scale in _SCALES))
    return any(math.isclose(bare.low, figure * scale) for figure in figures for scale in scales)


def _are_two_things(one: _Named, other: _Named) -> bool:
    a, b = one.statement, other.statement
    return may_differ(a, b) or contrasted(all_words(a), all_words(b))
