"""A dossier's decisions, and which position each is for."""

from collections.abc import Sequence

from msgspec import Struct

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.markers import Key
from tiebreak.features.decisions.parser.choice_names import choice_named, choices_on, index_of
from tiebreak.features.decisions.parser.choices import choice_in, chosen
from tiebreak.features.decisions.parser.entry import TiebreakerEntry, entries_of, record_repeated_by
from tiebreak.features.decisions.parser.evidence import Evidence
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.states.stored_states import Stored
from tiebreak.findings import Location
from tiebreak.language.sameness import stems


class Decision(Struct, frozen=True):
    key: Key
    words: str
    winner: int | None  # an index in the key's values. None for a synthesis or another direction
    at: Location
    record: str = ""  # its id
    reason: str = ""  # where the words do not have it
    evidence: tuple[Evidence, ...] = ()

    @property
    def note(self) -> str:
        return f"decided in {self.record or self.at.brief}"


def advice_on(stored: Stored) -> tuple[TiebreakerEntry, int] | None:
    """The entry in which a model advises one of today's positions, and that position."""
    for entry in stored.exact_entries:
        if (winner := chosen(entry.advice, entry.key)) is not None:
            return entry, winner
    return None


def decision_of(
    source: Record | TiebreakerEntry, dossier: Dossier, records: Sequence[Record]
) -> Decision | None:
    """A line that repeats a record's decision yields to the record, which may be open again."""
    key, evidence = source.key, source.evidence
    if isinstance(source, Record):
        if not source.is_decided:
            return None
        winner, reason = _winner(source.choice, key), source.filled("rationale")
        return Decision(key, source.decision, winner, source.title_at, source.id, reason, evidence)
    at = place_of_entry(source, dossier)
    if source.ticked in choices_on(key):
        words = choice_named(source.ticked, key)
        return Decision(key, words, index_of(source.ticked), at, "", source.decision, evidence)
    for line in source.decisions:
        if any(record.number == record_repeated_by(line.value) for record in records):
            break
        if choice := choice_in(line.value, key, dossier.vocabulary):
            return Decision(key, line.value, index_of(choice), at, evidence=evidence)
    return None


def _winner(choice: str, key: Key) -> int | None:
    """A record may have a box for a position that it does not name."""
    index = index_of(choice)
    return index if index is not None and index < len(key.values) else None


def standing_decisions(dossier: Dossier, records: Sequence[Record]) -> list[Decision]:
    """The latest on each subject. Entries are added at the end, so they give the order."""
    by_number = {record.number: record for record in records}
    sources: list[Record | TiebreakerEntry] = [by_number[number] for number in sorted(by_number)]
    for entry in entries_of(dossier):
        sources += [entry, *(by_number[n] for n in entry.records if n in by_number)]
    decisions = filter(None, (decision_of(source, dossier, records) for source in sources))
    return list({frozenset(stems(each.key.subject)): each for each in decisions}.values())


def place_of_entry(entry: TiebreakerEntry, dossier: Dossier) -> Location:
    return dossier.by_path[entry.section.path].locate(entry.section, 0, 0)
