"""What a scholar does to one pair: confirm it, dispute it, or mark it resolved."""

from collections.abc import Iterable

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.features.decisions.flows.workflow import timestamp
from tiebreak.features.tensions.parser.inventories import inventories, pairs
from tiebreak.features.tensions.parser.pair_edits import setting
from tiebreak.features.tensions.parser.pairs import (
    CLEAR,
    CONFIRMATION,
    CONFIRMED,
    DISPUTED,
    PENDING,
    POINTER,
    REASON,
    RECONFIRMED,
    RESOLVED,
    STATUS,
    Pair,
)
from tiebreak.features.tensions.parser.passages import HEADING, Unit, units_in
from tiebreak.features.tensions.parser.pointers import follow, pointer_to
from tiebreak.features.tensions.rules.stale_confirmation import rewritten
from tiebreak.findings import Edit, Location
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.document_edits import difference, document_at, edited
from tiebreak.text.escaping import one_line
from tiebreak.workspace.workspace import Workspace


class Named(Struct, frozen=True):
    """Finds a pair again after edits. The line tells apart pairs that share an id."""

    path: str
    id: str
    line: int


def place_of(document: Document, pair: Pair) -> Location:
    return document.locate(pair.section, *pair.whole)


def name_of(document: Document, pair: Pair) -> Named:
    return Named(document.path, pair.entry.id, place_of(document, pair).line)


def find_pair(document: Document, named: Named) -> Pair:
    alike = [pair for pair in document.collect(pairs) if pair.entry.id == named.id]
    if not alike:
        raise ActionError(f"{named.id or 'That pair'} is no longer in a readable inventory.")
    return min(alike, key=lambda pair: abs(place_of(document, pair).line - named.line))


def unit_at(document: Document, line: int) -> Unit | None:
    section = document.section_at(line)
    for unit in units_in(section) if section else ():
        at = document.locate(unit.section, *unit.span)
        if at.line <= line <= at.end_line and unit.kind != HEADING:
            return unit
    return None


def needs_confirming(workspace: Workspace, document: Document, pair: Pair) -> bool:
    return pair.entry.confirmation != CONFIRMED or _was_rewritten(workspace, document, pair)


def confirm(workspace: Workspace, named: Named) -> Outcome:
    document = document_at(workspace, named.path)
    pair = find_pair(document, named)
    if not needs_confirming(workspace, document, pair):
        return Outcome(f"{pair.entry.name} is already confirmed.")
    edits = with_fields(document, named, [(CONFIRMATION, CONFIRMED)])
    after = edited(document, edits)
    # Otherwise nothing would tell this confirmation from the one given for the old words.
    if _was_rewritten(workspace, after, find_pair(after, named)):
        fields = [(CONFIRMATION, CONFIRMED), (RECONFIRMED, timestamp())]
        edits = with_fields(document, named, fields)
    return Outcome(f"Confirmed {pair.entry.name}.", edits)


def dispute(workspace: Workspace, named: Named, why: str) -> Outcome:
    """With no reason, `show` is the place to type one."""
    document = document_at(workspace, named.path)
    entry = find_pair(document, named).entry
    reason = one_line(why) or entry.text(REASON)
    edits = with_fields(document, named, [(CONFIRMATION, DISPUTED), (REASON, reason)])
    if one_line(why):
        return Outcome(f"Disputed {entry.name}.", edits)
    after = edited(document, edits)
    pair = find_pair(after, named)
    value = pair.entry.fields[REASON][1]
    blank = after.locate(pair.section, *pair.placed((value.start + 1, value.start + 1)))
    return Outcome(f"Disputed {entry.name}. Now say why, in {REASON}.", edits, blank)


def resolve(workspace: Workspace, named: Named, line: int) -> Outcome:
    """`line` is in the paragraph, row or item that resolves the pair."""
    document = document_at(workspace, named.path)
    entry, unit = find_pair(document, named).entry, unit_at(document, line)
    if entry.assessment in CLEAR:
        raise ActionError(f"{entry.name} is {entry.assessment}, so there is nothing to resolve.")
    if unit is None:
        raise ActionError(f"Line {line} is in no paragraph, table row or list item.")
    pointer = pointer_to(unit, document)
    fields = [(STATUS, RESOLVED), (POINTER, pointer)]
    message = f"{entry.name} is resolved at {pointer}."
    leads_there = any(unit in target.units for target in follow(entry, document))
    if entry.confirmation == CONFIRMED and not (leads_there and entry.status == RESOLVED):
        fields.append((CONFIRMATION, PENDING))
        message += " It was confirmed without this resolution, so it is pending again."
    return Outcome(message, with_fields(document, named, fields))


def with_fields(
    document: Document, named: Named, fields: Iterable[tuple[str, str]]
) -> tuple[Edit, ...]:
    """One edit that sets them all. Raises `ActionError` unless they then read back."""
    after = document
    for name, value in fields:
        pair = find_pair(after, named)
        if name in pair.entry.fields and value and pair.entry.text(name) == value:
            continue
        span, text = setting(pair, name, value)
        after = edited(after, [Edit(after.locate(pair.section, *span), text)])
        is_sound = _breaks(after) <= _breaks(document)
        if not is_sound or name not in find_pair(after, named).entry.fields:
            raise ActionError(f"Cannot find the place for {name} in this YAML. Type it by hand.")
    return difference(document, after)


def _breaks(document: Document) -> int:
    return sum(len(inventory.breaks) for inventory in document.collect(inventories))


def _was_rewritten(workspace: Workspace, document: Document, pair: Pair) -> bool:
    baselines = workspace.history.baselines([document]).get(document.path, ())
    return bool(rewritten(pair.entry, baselines))
