"""One subject has two values.

Units are understood, so 60 s agrees with 1 minute, and a value agrees with a range or limit that
it lies in. The subject comes from a label, a table's row and column, a constant's name, or the
words around the number. One label with two values is a warning. These are info: a match on the
surrounding words, a constant against the prose that spells out its name, two versions of one
product, a total beside a count that all but equals it, and a limit that includes its edge in one
place and excludes it in another.

    **Upload timeout**: 30 seconds
    **Upload timeout**: 5 seconds

Whoever builds from the plan will pick one of them, and may not see the other.

Use one value everywhere. If both are right, say in each label which case it is for.
"""

from collections.abc import Sequence
from itertools import combinations

from tiebreak.claims.measured import Measured, measured
from tiebreak.claims.parallel import are_different_cases, fill_one_template
from tiebreak.features.conflicts.quantity_context import rivals_by_context
from tiebreak.features.conflicts.quantity_drift import near_misses
from tiebreak.features.conflicts.quantity_settings import rival_settings
from tiebreak.features.conflicts.quantity_versions import rival_versions
from tiebreak.findings import Finding, Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.section import Form, Section
from tiebreak.language.quantities import BARE, Quantity, can_both_hold, same_amount
from tiebreak.rules.amounts import rewrite_amount
from tiebreak.rules.dispute import MAX_SIDES, Dispute, Side, findings_from, shortened
from tiebreak.rules.rule import Rule


def check(dossier: Dossier) -> list[Finding]:
    disputes = [
        *dossier.index(_by_label).judged(_one_label),
        *dossier.index(_by_noun).judged(_by_context),
        *dossier.index(_by_noun).judged(near_misses),
        *rival_settings(dossier),
        *rival_versions(dossier),
    ]
    return findings_from(RULE, dossier, disputes)


def _by_label(section: Section) -> list[tuple[object, Measured]]:
    return [(claim.subject, claim) for claim in measured(section) if claim.label and claim.meaning]


def _by_noun(section: Section) -> list[tuple[str, Measured]]:
    return [(claim.gauge.noun, claim) for claim in measured(section)]


def _by_context(claims: Sequence[Measured]) -> list[Dispute]:
    return [_dispute(*found, Severity.INFO) for found in rivals_by_context(claims)]


def _one_label(group: Sequence[Measured]) -> list[Dispute]:
    values = _by_value(group)
    rivals = [
        (one, other)
        for one, other in combinations(values, 2)
        if not can_both_hold(one[0].quantity, other[0].quantity)
        and any(_speak_of_one_thing(a, b) for a in one[:5] for b in other[:5])
    ]
    disputed = [value for value in values if any(value is side for pair in rivals for side in pair)]
    return [_dispute(disputed[0][0].label, disputed, Severity.WARNING)] if disputed else []


def _by_value(group: Sequence[Measured]) -> list[list[Measured]]:
    values: list[list[Measured]] = []
    for claim in group:
        same = next((v for v in values if same_amount(v[0].quantity, claim.quantity)), None)
        if same is not None:
            same.append(claim)
        elif len(values) < MAX_SIDES:
            values.append([claim])
    return values


def _speak_of_one_thing(one: Measured, other: Measured) -> bool:
    a, b = one.statement, other.statement
    if len({one.quantity.dimension, other.quantity.dimension} - {BARE}) > 1:
        return False
    if one.quantity.name and other.quantity.name and Form.CODE not in (a.form, b.form):
        return False  # prose tries a setting at several values
    if a is b or (a.block is b.block and a.form is Form.CODE):
        return False
    if a.cells and a.listing is b.listing and a.listing and len(a.listing.columns) > 2:
        return False  # another column may tell the rows apart
    return not (are_different_cases(a, b) or fill_one_template(a, b))


def _dispute(subject: str, values: list[list[Measured]], severity: Severity) -> Dispute:
    sides = tuple(
        Side(first.written, tuple(claim.quantity for claim in value), _reads(subject, first))
        for value in values
        for first in [value[0].quantity]
    )
    return Dispute(shortened(subject), sides, severity, rewrite_amount)


def _reads(subject: str, quantity: Quantity) -> str:
    """`Number of tables is 5`, without the noun again."""
    start, end = quantity.digits
    return quantity.statement.text[start:end] if subject.startswith("number of ") else ""


RULE = Rule("conflict/quantity", Severity.WARNING, __doc__, check)
