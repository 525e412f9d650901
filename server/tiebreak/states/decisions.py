"""A dossier's decisions, and which position each is for."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from msgspec import Struct

from tiebreak.findings import Location
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.markers import Key
from tiebreak.formats.record import Record
from tiebreak.formats.tiebreaker import Entry
from tiebreak.states.matching import Fit
from tiebreak.states.stored import Stored, entries_of
from tiebreak.states.wording import Extra, same_value, stems
from tiebreak.text.patterns import regex

_VERB = r"(?:we(?: will|'ll)? )?(?:accept(?:ed)?|use|keep|choose|chose|take|adopt|go with)"
_CLAUSE_END = r"\s*(?:$|[.,;:!](?!\d)|[(—–]|- |\b(?:because|since|as|wins|for)\b)"
_LETTER = regex(
    rf"(?:{_VERB} )?(?:(?:position|option) ([a-z])|([a-z]))\b(?={_CLAUSE_END})", re.IGNORECASE
)
_FIRST_CLAUSE = regex(rf"(?:{_VERB} )?(.+?){_CLAUSE_END}", re.IGNORECASE)
_REFUSAL = regex(r"^(?:do not use|don't use|no|drop|avoid|without) ", re.IGNORECASE)


class Decision(Struct, frozen=True):
    key: Key
    words: str
    winner: int | None  # an index in the key's values. None for a synthesis or another direction
    at: Location
    record: str = ""  # its id

    @property
    def where(self) -> str:
        return self.record or self.at.brief


def chosen(words: str, key: Key, extra: Extra = ()) -> int | None:
    """The position that a verdict opens with, by letter or by value. Nothing is guessed."""
    if found := _LETTER.match(words):
        index = ascii_uppercase.find((found[1] or found[2]).upper())
        if 0 <= index < len(key.values):
            return index
    if not (found := _FIRST_CLAUSE.match(words)):
        return None
    clause = _REFUSAL.sub("not ", found[1])
    named = [index for index, value in enumerate(key.values) if same_value(value, clause, extra)]
    return named[0] if len(named) == 1 else None


def advice_on(stored: Stored) -> tuple[Entry, int] | None:
    """The entry in which a model advises one of today's positions, and that position."""
    for entry, fit in stored.entries:
        if fit is Fit.SAME and (winner := chosen(entry.advice, entry.key)) is not None:
            return entry, winner
    return None


def decision_of(
    source: Record | Entry, dossier: Dossier, records: Sequence[Record]
) -> Decision | None:
    """A line that repeats a record's decision yields to the record, which may be open again."""
    if isinstance(source, Record):
        if not source.is_decided:
            return None
        at, name = source.title_at, source.id
    elif source.decision and all(record.number != source.decided_in for record in records):
        at, name = place_of_entry(source, dossier), ""
    else:
        return None
    winner = chosen(source.decision, source.key, dossier.vocabulary)
    return Decision(source.key, source.decision, winner, at, name)


def standing_decisions(dossier: Dossier, records: Sequence[Record]) -> list[Decision]:
    """The latest on each subject. Entries are added at the end, so they give the order."""
    by_number = {record.number: record for record in records}
    sources: list[Record | Entry] = [by_number[number] for number in sorted(by_number)]
    for entry in entries_of(dossier):
        sources += [entry, *(by_number[n] for n in entry.records if n in by_number)]
    decisions = filter(None, (decision_of(source, dossier, records) for source in sources))
    return list({frozenset(stems(each.key.subject)): each for each in decisions}.values())


def place_of_entry(entry: Entry, dossier: Dossier) -> Location:
    return dossier.by_path[entry.section.path].locate(entry.section, 0, 0)
