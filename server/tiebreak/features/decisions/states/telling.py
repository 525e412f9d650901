"""Whether a dossier has been told of its records: their links, decisions and reasons."""

from collections.abc import Iterator, Sequence

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.labelled import labelled
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.rules.state import MEND
from tiebreak.features.decisions.rules.unlinked import RULE
from tiebreak.features.decisions.states.choices import chosen
from tiebreak.features.decisions.states.matching import letter_of
from tiebreak.features.tiebreaker.choices import index_of
from tiebreak.features.tiebreaker.parser import Entry, entries_in
from tiebreak.findings import Finding, Fix, Location

_OPENING = 80  # characters. A plan may have only the start of a long decision or reason


def untold(dossier: Dossier, records: Sequence[Record], home: str) -> Iterator[Finding]:
    entries = dossier.collect(entries_in)
    for record in records:
        own = [entry for entry in entries if record.number in entry.records]
        is_told = any(not record.is_decided or states_decision(entry, record) for entry in own)
        # A question that was put to no plan in particular owes none a link until it is decided.
        is_owed = record.has_marker and bool(record.key.dossier or record.is_decided)
        if (
            is_owed
            and not (is_told or record.pair or record.contradicts_itself)
            and home in dossier.by_path
        ):
            title = dossier.by_path[home].title
            at = dossier.locate(title) if title else Location(home, 1, 1, 1, 1)
            what = f"the decision of {record.id}" if record.is_decided else record.id
            action, message = f"Add a line for {what}", f"This plan does not mention {what}"
            if stale := next((each for each in own if each.decided_in == record.number), None):
                heading = stale.section.text.partition("\n")[0]
                at = dossier.by_path[stale.section.path].locate(stale.section, 0, len(heading))
                action, message = f"Restate {what}", f"This is no longer {what}, or not its reason"
            fix = Fix(action, (), MEND, (record.path,))
            yield RULE.finding(f"{message}: {record.title}", at, fixes=[fix])


def states_decision(entry: Entry, record: Record) -> bool:
    lines = (words for label, words in labelled(entry.section.text) if label == "decision")
    return any(_agrees(words, entry, record) for words in (entry.decision, *lines))


def repeats(words: str, record: Record) -> bool:
    """True for the line that Tiebreak wrote for this record, which it may therefore replace."""
    return words.endswith(f", in {record.id}.")


def _agrees(words: str, entry: Entry, record: Record) -> bool:
    if repeats(words, record) and record.filled("rationale")[:_OPENING] not in words:
        return False
    winner, stated = index_of(record.choice), chosen(words, entry.key)
    if winner is None or winner >= len(record.key.values):
        return record.decision[:_OPENING].rstrip(". ") in words
    index = letter_of(entry.key, record.key.values[winner]) if any(entry.key.values) else None
    # An entry for a conflict that was put in words has no positions, and uses the record's.
    return chosen(words, record.key) == winner if index is None else stated == index
