"""From the places that hold a value to the edits that give them another, as one action."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from tiebreak.documents.anchors import following_links
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.roles import HISTORY
from tiebreak.documents.section import Statement
from tiebreak.documents.standing import is_a_constitution
from tiebreak.findings import Edit, Fix, Location
from tiebreak.language.claim import Claim
from tiebreak.language.rewriting import leaves_a_rest, rewritten
from tiebreak.language.ties import Tie
from tiebreak.text.phrases import counted

LEAVES = " (leaves "


class Holder(NamedTuple):
    """A place that should say what `source` does."""

    value: Claim
    source: Claim
    was: Claim | None = None  # what `source` took the place of, and `value` restates
    tie: Tie = Tie.PROVED  # to the same subject

    @property
    def is_sure(self) -> bool:
        return self.tie is Tie.PROVED


class Update(Struct, frozen=True):
    """Each of its places has the edits that it needs, the links to its heading included."""

    sure: dict[Location, tuple[Edit, ...]]
    doubtful: dict[Location, tuple[Edit, ...]]  # for a person to tick
    unwritable: tuple[Location, ...]

    @property
    def left(self) -> list[Location]:
        return sorted((*self.doubtful, *self.unwritable))


def update_of(dossier: Dossier, holders: Iterable[Holder]) -> Update:
    """History is never changed, and no statement is changed in part."""
    by_statement: dict[Statement, list[Holder]] = {}
    for each in holders:
        beside = by_statement.setdefault(each.value.statement, [])
        is_new = not any(each.value.overlaps(other.value) for other in beside)
        beside += [each] if is_new and each.value.statement.role not in HISTORY else []
    sure: dict[Location, tuple[Edit, ...]] = {}
    doubtful: dict[Location, tuple[Edit, ...]] = {}
    unwritable = []
    for own in by_statement.values():
        pieces = [rewritten(each.value, each.source, each.was) for each in own]
        changing = [each.value for each in own if each.is_sure]
        changing += (h.source for h in own if h.source.statement is h.value.statement)
        is_whole = all(
            some is not None for each, some in zip(own, pieces, strict=True) if each.is_sure
        )
        for each, some in zip(own, pieces, strict=True):
            at, edits = (
                _place(dossier, each.value),
                tuple(Edit(_place(dossier, p), t) for p, t in some or ()),
            )
            if some is None:
                unwritable.append(at)
            elif edits:
                is_ticked = each.is_sure and is_whole and not leaves_a_rest(each.value, changing)
                # A constitution binds other features too, so one feature's change is not its own.
                is_above = is_a_constitution(at.path) and each.was and each.was.path != at.path
                (sure if is_ticked and not is_above else doubtful)[at] = edits
    return Update(sure, doubtful, tuple(unwritable))


def _place(dossier: Dossier, claim: Claim) -> Location:
    return dossier.locate(claim.statement, claim.start, claim.end)


def fix_of(dossier: Dossier, title: str, update: Update) -> Fix:
    """Its title says what it leaves."""
    edits = with_links(dossier, [each for some in update.sure.values() for each in some])
    taken = {edit.at for edit in edits}
    more = with_links(dossier, [each for some in update.doubtful.values() for each in some])
    if left := len(update.left):
        title += f"{LEAVES}{counted(left, 'place')} for you to check)"
    return Fix(title, edits, doubtful=tuple(each for each in more if each.at not in taken))


def with_links(dossier: Dossier, edits: Sequence[Edit]) -> tuple[Edit, ...]:
    return (*edits, *following_links(dossier, edits))
