"""Two open OpenSpec changes alter the same requirement.

Both modify, remove or rename it, or both add it, and not in the same words. A change that builds on
what another adds is left alone, and so is one that names the other change.

    openspec/changes/longer:   Seat hold timeout: 30 minutes
    openspec/changes/shorter:  Seat hold timeout: 5 minutes

A delta replaces the whole requirement, so the change that is archived last will undo the other.

Merge the two, or write one on top of the other and name that one in its proposal. This is one
conflict, which can be dismissed, escalated or put to a tiebreaker from either change.
"""

import posixpath
from collections.abc import Iterator, Sequence

from tiebreak.documents.deltas import Operation
from tiebreak.documents.quotes import essence
from tiebreak.documents.spans import locate
from tiebreak.engine.dispute import MAX_SIDES, shortened
from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tasks.rules.faults import a_few
from tiebreak.features.trace.parser.changes import Touch, overlaps
from tiebreak.findings import Conflict, Finding, Passage, Position, Severity


def check(dossier: Snapshot) -> Iterator[Finding]:
    return (_finding(sides[:MAX_SIDES], dossier) for sides in overlaps.of(dossier))


def _finding(sides: Sequence[Touch], dossier: Snapshot) -> Finding:
    subject = shortened(sides[0].at.written)
    positions = tuple(_position(side, sides, dossier) for side in sides)
    conflict = Conflict(dossier.name, subject, positions)
    said = {
        passage.at: f"{side.name} is {_done_by(side)} here, and also {_others(side, sides)}"
        for side, position in zip(sides, positions, strict=True)
        for passage in position.passages
    }
    messages = tuple(said[at] for at in conflict.locations)
    return Finding(
        RULE.name, RULE.severity, messages[0], conflict.locations, conflict, (), messages
    )


def _position(side: Touch, sides: Sequence[Touch], dossier: Snapshot) -> Position:
    """Its name, and the first thing that it says which another side does not."""
    shared = set.intersection(*(set(each.wording) for each in sides))
    own = [each for each in side.statements if essence(each.written) not in shared][:1]
    section = side.at.section
    named = f"{side.name} is {_done_by(side)}"
    passages = [
        Passage(locate(dossier, side.at), named, section.role, section.titles),
        *(Passage(dossier.locate(s), s.written, s.role, s.section.titles) for s in own),
    ]
    return Position(posixpath.basename(side.change), (*passages,))


def _done_by(side: Touch) -> str:
    return "added" if side.operation is Operation.NAMED else str(side.operation)


def _others(side: Touch, sides: Sequence[Touch]) -> str:
    others = (each for each in sides if each is not side)
    return a_few([f"{_done_by(x)} by the change {posixpath.basename(x.change)}" for x in others])


RULE = Rule("trace/overlap", Severity.WARNING, __doc__, check)
