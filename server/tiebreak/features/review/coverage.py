"""How much of a dossier a model has read."""

import math
from collections.abc import Collection, Sequence
from itertools import chain

from tiebreak.documents.caches import derived
from tiebreak.documents.replacements import still_binding
from tiebreak.documents.section import Section
from tiebreak.engine.coverage import Coverage
from tiebreak.engine.registry import owner_of
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.review.excerpts import lines_in, sections_to_read, size_of
from tiebreak.features.review.parser import Reported, Review
from tiebreak.features.review.pins import Pinned, pinned, sections_of
from tiebreak.features.review.receipts import (
    Account,
    Changes,
    accounts_of,
    changes_of,
    receipts_in,
)
from tiebreak.features.review.store import stored
from tiebreak.features.review.terms import Terms, terms_of
from tiebreak.features.tasks.finished import has_ended

_SHARE_THAT_BEARS = 0.25


def coverage_of(snapshot: Snapshot) -> Coverage | None:
    """None for what no review would read, such as the records."""
    if owner_of(snapshot.dialect) or not snapshot.layout.own:
        return None
    review = stored.of(snapshot)
    if isinstance(review, str) or not (review.sections or review.read or review.findings):
        # Most dossiers in most checks, so their lines are counted in the cheapest way.
        lines = sum(map(_written_lines, snapshot.sections))
        return (
            Coverage(snapshot.name, lines, lines, is_finished=is_done(snapshot)) if lines else None
        )
    accounts = accounts_in(snapshot, review)
    receipts = [each.receipt for each in accounts if each.receipt and each.receipt.model]
    latest = max(receipts, key=lambda receipt: receipt.date, default=None)
    return Coverage(
        snapshot.name,
        sum(size_of(each.lines) for each in accounts if each.path in snapshot.layout.paths),
        size_of(unread_in(snapshot, accounts)),
        len(awaiting_a_verdict(review, snapshot)),
        latest.model if latest else "",
        latest.date if latest else "",
        is_done(snapshot),
    )


def is_done(snapshot: Snapshot) -> bool:
    return not snapshot.layout.stays_open and has_ended(snapshot)


def accounts_in(
    snapshot: Snapshot, review: Review, withheld: Collection[str] = ()
) -> list[Account]:
    """A file that cannot be read or sent has not been deleted, so its receipts are left aside."""
    aside = {*withheld, *snapshot.layout.paths} - (snapshot.by_path.keys() - withheld)
    sections = [each for each in sections_to_read(snapshot) if each.path not in aside]
    standing = {} if is_done(snapshot) else still_binding(snapshot, snapshot.standing.parts)
    receipts = [
        each
        for each in receipts_in(review, sections)
        if (each.path in standing if each.is_standing else each.path not in aside)
    ]
    return accounts_of([*sections, *chain.from_iterable(standing.values())], receipts, standing)


def unread_in(snapshot: Snapshot, accounts: Sequence[Account]) -> Changes:
    """A change to a file that many dossiers share counts only for those that it bears on."""
    layout, others = snapshot.layout, {*snapshot.layout.borrowed, *snapshot.standing.documents}
    own = [each for each in accounts if each.path not in others]
    if not any(each.receipt for each in own):
        return changes_of(each for each in accounts if each.path in layout.paths)
    if shared := changes_of(each for each in accounts if each.path in others):
        texts = {terms for each in own for line in each.lines if (terms := terms_of(line.wording))}
        shared = {x: old for x, old in shared.items() if _bears(terms_of(x.wording) | old, texts)}
    return shared | changes_of(own)


def awaiting_a_verdict(review: Review, snapshot: Snapshot) -> list[tuple[Reported, Pinned]]:
    """In an order that a later edit is unlikely to change, since an answer goes by it."""
    standing = [(each, pins) for each in review.reports if (pins := pinned(each, snapshot))]
    due = [(each, pins) for each, pins in standing if each.due != "no"]
    return due + [
        (each, pins)
        for each, pins in standing
        if each.due == "no" and each.second and each.second.sections != sections_of(pins)
    ]


def _bears(terms: Terms, texts: Collection[Terms]) -> bool:
    enough = min(len(terms), max(2, math.ceil(len(terms) * _SHARE_THAT_BEARS)))
    return bool(terms) and any(len(terms & each) >= enough for each in texts)


@derived
def _written_lines(section: Section) -> int:
    if "tiebreak" in section.text.lower():  # a marker or a verdict, which is not sent
        return size_of(lines_in(section))
    return sum(1 for line in section.text.split("\n") if line.strip())
