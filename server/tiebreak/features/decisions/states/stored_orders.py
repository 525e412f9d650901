"""A stored conflict over an order, whose sentences a task rule reports, keeps its state."""

from collections.abc import Sequence

from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.markers import Key
from tiebreak.documents.quotes import essence
from tiebreak.engine.holders import statement_at
from tiebreak.features.decisions.parser.entry import entries_of
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.states.nearness import Source
from tiebreak.features.decisions.states.stored_states import dismissals_of
from tiebreak.features.tasks.rules.order import RULE
from tiebreak.findings import Conflict, Finding, Passage, Position
from tiebreak.language.likeness import successor_among


def as_stored(finding: Finding, dossier: Dossier, records: Sequence[Record]) -> Finding:
    """With the conflict that a record, entry or marker has stored on the same passages, if any."""
    if finding.rule != RULE.name or finding.conflict:
        return finding
    passages = [
        Passage(at, statement.written, statement.role, statement.section.titles)
        for at in finding.locations
        if (statement := statement_at(at, dossier))
    ]
    sources: list[Source] = [*records, *entries_of(dossier), *dismissals_of(dossier)]
    for source in sources:
        if positions := _positions(source.key, passages):
            return replace(finding, conflict=Conflict(dossier.name, source.key.subject, positions))
    return finding


def _positions(key: Key, passages: Sequence[Passage]) -> tuple[Position, ...]:
    """Each value is a sentence, or the start of one, and must have a passage of its own."""
    positions = []
    for value in key.values:
        holding = [p for p in passages if essence(value) in essence(p.statement)]
        reworded = successor_among(value, (p.statement for p in passages))
        if " " in value and (own := holding or [p for p in passages if p.statement == reworded]):
            positions.append(Position(value, (own[0],)))
    statements = {position.passages[0].statement for position in positions}
    return (*positions,) if len(statements) == len(key.values) > 1 else ()
