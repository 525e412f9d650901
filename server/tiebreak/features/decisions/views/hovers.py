"""A record's id: what it is about, and what was decided."""

from collections.abc import Iterator
from string import ascii_uppercase

from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.views.cursor import cited_at
from tiebreak.session.spot import Spot
from tiebreak.session.views import Card, words

RANK = 20


def cards(spot: Spot) -> Iterator[Card]:
    for at, record in cited_at(spot):
        yield Card(at, "\n\n".join(_paragraphs(record)))


def _paragraphs(record: Record) -> Iterator[str]:
    since = f" since {words(record.date.partition('T')[0])}" if record.date else ""
    status = "resolved" if record.is_decided else f"open{since}"
    yield f"**{record.id}** {words(record.title)} · {status}"
    if record.summary != record.title:
        yield words(record.summary)
    for letter, value in zip(ascii_uppercase, record.key.values, strict=False):
        if value:
            yield f"**{letter}.** {words(value)}"
    if record.is_decided:
        yield f"**Decision**: {words(record.decision)}"
        for label in ("Rationale", "Decided by"):
            if value := record.filled(label.lower()):
                yield f"**{label}**: {words(value)}"
