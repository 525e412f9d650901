"""What a scholar does to one pair: confirm it, dispute it, or mark it resolved."""

from collections.abc import Iterable

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.features.decisions.flows.workflow import timestamp
from tiebreak.features.tensions.parser import pairs as fields
from tiebreak.features.tensions.parser.inventories import inventories, pairs
from tiebreak.features.tensions.parser.pair_edits import setting
from tiebreak.features.tensions.parser.pairs import CONFIRMATION, CONFIRMED, REASON, Pair
from tiebreak.features.tensions.parser.passages import HEADING, Unit, units_in
from tiebreak.features.tensions.parser.pointers import follow, pointer_to
from tiebreak.features.tensions.rules.earlier import past_of
from tiebreak.features.tensions.rules.states import rewritten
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


def find_pair(document: Document, named: Named) -> Pair:
    alike = [pair for pair in document.collect(pairs) if pair.entry.id == named.id]
    if not alike:
        raise ActionError(f"{named.id or 'That pair'} is no longer in a readable inventory.")
    return min(alike, key=lambda pair: abs(pair.lines(document).line - named.line))


def unit_at(document: Document, line: int) -> Unit | None:
    section = document.section_at(line)
    for unit in units_in(section) if section else ():
        at = unit.place(document)
        if at.line <= line <= at.end_line and unit.kind != HEADING:
            return unit
    return None


def cursor_in(document: Document, pair: Pair, name: str) -> Location:
    """At the start of a field's value, inside its quotes."""
    start, _ = fields.inside_quotes(pair.entry.fields[name][1])
    return pair.place(document, (start, start))


def confirm(workspace: Workspace, named: Named) -> Outcome:
    document = document_at(workspace, named.path)
    entry = find_pair(document, named).entry
    past = past_of(workspace, document, workspace.history.baselines([document]).get(named.path, ()))
    changes = [(CONFIRMATION, CONFIRMED)]
    saved = past.saved(entry.id, CONFIRMATION, (CONFIRMED, entry.text(fields.RECONFIRMED)))
    marked = past.marked(entry, CONFIRMATION) if entry.confirmation == CONFIRMED else []
    # Otherwise nothing would tell this confirmation from the one given for the old words.
    if rewritten(entry, saved) or rewritten(entry, marked):
        changes.append((fields.RECONFIRMED, timestamp()))
    edits = with_fields(document, named, changes)
    return Outcome(
        f"Confirmed {entry.name}." if edits else f"{entry.name} is already confirmed.", edits
    )


def dispute(workspace: Workspace, named: Named, why: str) -> Outcome:
    """With no reason, `show` is the place to type one."""
    document = document_at(workspace, named.path)
    entry = find_pair(document, named).entry
    reason = one_line(why) or entry.text(REASON)
    edits = with_fields(document, named, [(CONFIRMATION, fields.DISPUTED), (REASON, reason)])
    if one_line(why):
        return Outcome(f"Disputed {entry.name}.", edits)
    after = edited(document, edits)
    blank = cursor_in(after, find_pair(after, named), REASON)
    return Outcome(f"Disputed {entry.name}. Now say why, in {REASON}.", edits, blank)


def resolve(workspace: Workspace, named: Named, line: int) -> Outcome:
    """`line` is in the paragraph, row or item that resolves the pair."""
    document = document_at(workspace, named.path)
    pair, unit = find_pair(document, named), unit_at(document, line)
    entry = pair.entry
    if entry.state == "clear":
        raise ActionError(f"{entry.name} is {entry.assessment}, so there is nothing to resolve.")
    if unit is None:
        raise ActionError(f"Line {line} is in no paragraph, table row or list item.")
    pointer = pointer_to(unit, document)
    changes = [(fields.STATUS, fields.RESOLVED), (fields.POINTER, pointer)]
    message = f"{entry.name} is resolved at {pointer}."
    leads_there = any(unit in target.units for target in follow(pair, document))
    if entry.confirmation == CONFIRMED and not (leads_there and entry.state == "resolved"):
        changes.append((CONFIRMATION, fields.PENDING))
        message += " It was confirmed without this resolution, so it is pending again."
    return Outcome(message, with_fields(document, named, changes))


def with_fields(
    document: Document, named: Named, changes: Iterable[tuple[str, str]]
) -> tuple[Edit, ...]:
    """One edit that sets them all. Raises `ActionError` unless they then read back."""
    after = document
    for name, value in changes:
        pair = find_pair(after, named)
        if name in pair.entry.fields and value and pair.entry.text(name) == value:
            continue
        after = edited(after, [pair.edit(after, setting(pair.entry, name, value))])
        is_sound = _breaks(after) <= _breaks(document)
        if not is_sound or name not in find_pair(after, named).entry.fields:
            raise ActionError(f"Cannot find the place for {name} in this YAML. Type it by hand.")
    return difference(document, after)


def _breaks(document: Document) -> int:
    return sum(len(inventory.slips) for inventory in document.collect(inventories))
