"""What an id or a name stands for, and the values that a subject is given."""

from collections.abc import Iterator

from tiebreak.documents.section import Statement
from tiebreak.engine.dispute import place_of
from tiebreak.features.subjects.names import entries_for, values_of
from tiebreak.features.subjects.views.cursor import OnId, OnName, cursor_at
from tiebreak.findings import Location
from tiebreak.language.spellings import Name
from tiebreak.session.spot import Spot
from tiebreak.session.views import Card, link, words

RANK = 60
_MAX_LISTED = 8


def cards(spot: Spot) -> Iterator[Card]:
    cursor = cursor_at(spot)
    if isinstance(cursor, OnId):
        (home,), statements = cursor.definitions, cursor.home.statements
        if home != cursor.at:
            said = _whole(statements[0]) if statements else _item_after(cursor)
            yield Card(cursor.at, _quoted(spot, said, home))
    elif cursor and isinstance(cursor.claim, Name) and (said := "\n\n".join(_known(spot, cursor))):
        yield Card(cursor.at, said)


def _known(spot: Spot, cursor: OnName) -> Iterator[str]:
    dossier, name = cursor.dossier, cursor.claim
    by_value: dict[str, list[Location]] = {}
    for each in values_of(name, dossier):
        by_value.setdefault(each.value, []).append(place_of(dossier, each))
    if by_value:
        yield f"**{words(name.written)}** is given as:"
        rows = []
        for value, places in list(by_value.items())[:_MAX_LISTED]:
            links = (link(spot.project, at.brief, at) for at in places[:_MAX_LISTED])
            rows.append(f"- {words(value)}, in {', '.join(links)}")
        yield "\n".join(rows)
        return
    for entry in entries_for(name, dossier)[:_MAX_LISTED]:
        if entry.statement is not name.statement:
            yield _quoted(spot, _whole(entry.statement), place_of(dossier, entry))


def _whole(first: Statement) -> str:
    """With the further sentences of its item or paragraph."""
    said = [first.written]
    for each in (s for s in first.section.statements if s.start > first.start):
        if each.block is not first.block or each.opens_block:
            break
        said.append(each.written)
    return " ".join(said)


def _item_after(cursor: OnId) -> str:
    """A criterion's id is only its number in a list."""
    following = (each for each in cursor.home.section.statements if each.start >= cursor.home.start)
    return next(map(_whole, following), "")


def _quoted(spot: Spot, said: str, at: Location) -> str:
    return f"> {words(said)}  \n> — {link(spot.project, at.brief, at)}"
