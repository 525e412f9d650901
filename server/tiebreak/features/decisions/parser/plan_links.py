"""Whether a dossier has been told of its records: their links, decisions and reasons."""

from tiebreak.documents.labelled import labelled
from tiebreak.engine.identity import letter_of
from tiebreak.features.decisions.parser.choice_names import index_of
from tiebreak.features.decisions.parser.choices import chosen
from tiebreak.features.decisions.parser.entry import TiebreakerEntry
from tiebreak.features.decisions.parser.record import Record

_OPENING = 80  # characters. A plan may have only the start of a long decision or reason


def states_decision(entry: TiebreakerEntry, record: Record) -> bool:
    lines = (words for label, words in labelled(entry.section.text) if label == "decision")
    return any(_agrees(words, entry, record) for words in (entry.decision, *lines))


def repeats(words: str, record: Record) -> bool:
    """True for the line that Tiebreak wrote for this record, which it may therefore replace."""
    return words.endswith(f", in {record.id}.")


def _agrees(words: str, entry: TiebreakerEntry, record: Record) -> bool:
    if repeats(words, record) and record.filled("rationale")[:_OPENING] not in words:
        return False
    winner, stated = index_of(record.choice), chosen(words, entry.key)
    if winner is None or winner >= len(record.key.values):
        return record.decision[:_OPENING].rstrip(". ") in words
    index = letter_of(entry.key, record.key.values[winner]) if any(entry.key.values) else None
    # An entry for a conflict that was put in words has no positions, and uses the record's.
    return chosen(words, record.key) == winner if index is None else stated == index
