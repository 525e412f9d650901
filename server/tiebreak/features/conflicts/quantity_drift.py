"""Counts that all but agree: a total that has drifted, or a limit that is off by one."""

import re
from collections.abc import Iterator, Sequence

from tiebreak.claims.gauges import likeness
from tiebreak.claims.measured import Measured
from tiebreak.claims.parallel import are_different_cases, stand_in_parallel
from tiebreak.findings import Severity
from tiebreak.language.quantities import BARE, Bound
from tiebreak.language.setting import are_siblings, is_test_data
from tiebreak.language.words import COMMON, STRUCTURE, longest_run, words
from tiebreak.rules.dispute import Dispute, Side
from tiebreak.text.patterns import regex

MIN_TOTAL = 10  # smaller counts lie close together by chance
MAX_DRIFT = 0.1
MAX_COMPARED = 20

_TOTAL = regex(r"\btotal\b", re.IGNORECASE)
_EDGE = regex(
    r"(?:(?P<inclusive>(?:[<>]=|[≤≥]|\b(?:at least|at most|up to|(?:no|not) more than|after)))"
    r"|(?P<strict>(?<![-=])[<>]|\b(?:exceed(?:s|ing)?|(?:more|fewer|less) than|over|under))) *$",
    re.IGNORECASE,
)


def near_misses(claims: Sequence[Measured]) -> Iterator[Dispute]:
    """The claims have one noun."""
    if claims[0].gauge.is_count and claims[0].gauge.noun != BARE:
        yield from _drifted_totals([claim for claim in claims if _is_whole(claim)])
        yield from _edges(claims)


def _is_whole(claim: Measured) -> bool:
    quantity = claim.quantity
    is_exact = quantity.bound is Bound.EXACT and quantity.low == quantity.high
    return is_exact and quantity.low >= MIN_TOTAL and not quantity.low % 1


def _drifted_totals(claims: Sequence[Measured]) -> Iterator[Dispute]:
    totals = [claim for claim in claims if _TOTAL.search(claim.statement.text)]
    if len({total.quantity.low for total in totals}) != 1:
        return
    total = totals[0]
    near = [c for c in claims if 0 < abs(c.quantity.low / total.quantity.low - 1) <= MAX_DRIFT]
    if any(are_siblings(claim.statement, total.statement) for claim in near):
        return
    drifted = [claim for claim in near if _counts_the_whole(claim, total)][:MAX_COMPARED]
    if len({claim.quantity.low for claim in drifted}) == 1:
        things = longest_run((total.statement.text,), words(total.gauge.noun) | {total.gauge.noun})
        sides = tuple(
            Side(f"{side[0].quantity.low:.0f}", tuple(claim.quantity for claim in side))
            for side in ([total], drifted)
        )
        yield Dispute(f"number of {things.lower()}", sides, Severity.INFO)


def _counts_the_whole(claim: Measured, total: Measured) -> bool:
    """False for `Completed: 40 tasks`, and for `40 contract tests`."""
    statement = claim.statement
    own = claim.gauge.things | (
        words(statement.label) - COMMON - STRUCTURE if claim.label else set()
    )
    is_qualified = own - total.gauge.around - {claim.gauge.noun} or claim.label
    return not (is_qualified or is_test_data(statement) or _are_apart(claim, total))


def _edges(claims: Sequence[Measured]) -> Iterator[Dispute]:
    """`more than 200 lines` against `at least 200 lines`: what happens at 200?"""
    limits: dict[tuple[float, bool], dict[str, list[tuple[Measured, str]]]] = {}
    for claim in claims:
        quantity, text = claim.quantity, claim.statement.text
        if claim.gauge.is_limit and quantity.low > 1 and claim.gauge.sets_a_value:
            edge = _EDGE.search(text[max(0, quantity.start - 20) : quantity.start])
            limit = limits.setdefault((quantity.low, quantity.bound is Bound.AT_MOST), {})
            if edge and edge.lastgroup:
                limit.setdefault(edge.lastgroup, []).append((claim, edge[0] + quantity.written))
    for limit in limits.values():
        pairs = (
            (one, other)
            for one in limit.get("strict", [])[:MAX_COMPARED]
            for other in limit.get("inclusive", [])[:MAX_COMPARED]
            if likeness(one[0].gauge, other[0].gauge) > 0.5 and not _are_apart(one[0], other[0])
        )
        if pair := next(pairs, None):
            sides = tuple(Side(" ".join(said.split()), (claim.quantity,)) for claim, said in pair)
            subject = f"the limit at {pair[0][0].quantity.written}"
            yield Dispute(subject, sides, Severity.INFO, about="The limit")


def _are_apart(one: Measured, other: Measured) -> bool:
    a, b = one.statement, other.statement
    is_template = stand_in_parallel(a, b) and a.label == b.label != ""
    return are_siblings(a, b) or are_different_cases(a, b) or is_template
