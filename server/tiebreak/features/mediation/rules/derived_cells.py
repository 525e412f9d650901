"""What each derived cell of a scoring table should hold, and the fix that writes them all."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct

from tiebreak.documents.spans import Span
from tiebreak.features.mediation.parser.arithmetic import (
    WHOLE,
    in_full,
    places_for,
    standing_in_words,
)
from tiebreak.features.mediation.parser.conclusion import Case
from tiebreak.features.mediation.parser.scoring import Cell, Row, Table
from tiebreak.features.mediation.parser.standing import Claimed, claims_about
from tiebreak.findings import Edit, Fix
from tiebreak.text.escaping import escape_markdown


class Wrong(Struct, frozen=True):
    row: Row
    cell: Cell
    right: str

    @property
    def correction(self) -> str:
        return f"{self.right}, not {self.cell.span.words}" if self.cell.number else self.right


def wrong_totals(table: Table) -> Iterator[tuple[int, Wrong]]:
    for team, cell in enumerate(table.total.scores if table.total else ()):
        exact = table.total_of(team)
        if table.total and exact is not None and not _holds(cell, exact):
            yield team, Wrong(table.total, cell, table.written(exact, _places(table, cell)))


def wrong_deltas(table: Table) -> Iterator[Wrong]:
    for row in table.rows:
        if row.delta and row.difference is not None and not _holds(row.delta, row.difference):
            places = max(cell.number.places for cell in row.scores if cell.number)
            yield Wrong(row, row.delta, table.written(row.difference, max(places, 1), signed=True))
    total, deltas = table.total, _deltas(table)
    if total and total.delta and deltas and not any(_holds(total.delta, each) for each in deltas):
        right = table.written(deltas[0], _places(table, total.delta), signed=True)
        yield Wrong(total, total.delta, right)


def wrong_claims(table: Table) -> Iterator[Claimed]:
    deltas = _deltas(table)
    return (c for c in claims_about(table) if deltas and not any(map(c.fits, deltas)))


def restated(case: Case, table: Table, claim: Claimed) -> Edit:
    """Replaces whole runs of bold, so that no mark is left without its partner."""
    section, start, end = claim.span.section, claim.span.start, claim.span.end
    words = standing_in_words(table.delta or Decimal(), [*map(escape_markdown, table.teams)])
    cut = [(a, b) for a, b in section.parsed.bold.items() if start < a < end or start < b < end]
    start, end = min([start, *(a for a, _ in cut)]), max([end, *(b for _, b in cut)])
    return case.edit(Span(section, start, end), f"**{words}**" if cut else words)


def recomputed(case: Case, table: Table) -> list[Edit]:
    wrongs = [*(wrong for _, wrong in wrong_totals(table)), *wrong_deltas(table)]
    edits = [number_edit(case, wrong.cell, wrong.right) for wrong in wrongs]
    stated = table.total.weight if table.total else None
    if stated and misstates_whole(table):
        edits.append(number_edit(case, stated, in_full(WHOLE / table.scale)))
    return [*edits, *(restated(case, table, each) for each in wrong_claims(table) if each.is_all)]


def recompute(case: Case, table: Table) -> Fix:
    return Fix("Recompute the table", (*recomputed(case, table),), safe=table.is_sound)


def new_totals(case: Case, table: Table, delta: Decimal) -> Edit:
    last, places = table.rows[-1], places_for(delta)
    cells = ["Weighted Total", in_full(WHOLE / table.scale) + "%" * (table.scale == 1)]
    cells += [table.written(table.total_of(team) or Decimal(), places) for team in (0, 1)]
    if last.delta:
        cells.append(table.written(delta, places, signed=True))
    before = [""] * last.cells.index(last.label)
    row = " | ".join([*before, *(f"**{cell}**" for cell in cells), *[""] * len(last.notes)])
    return Edit(case.at(last.end), f"\n| {row} |")


def misstates_whole(table: Table) -> bool:
    stated = table.total.weight.number if table.total else None
    allowed = (WHOLE, sum(table.weights or ()))
    return bool(stated and table.has_whole_weights and stated.value * table.scale not in allowed)


def number_edit(case: Case, cell: Cell, number: str) -> Edit:
    span = cell.span
    if cell.number:
        span = Span(span.section, span.start, span.start + cell.number.length)
    return case.edit(span, number)


def _holds(cell: Cell, exact: Decimal) -> bool:
    """Words that are no number, such as `Beta by a point`, are the author's own affair."""
    return cell.number.rounds(exact) if cell.number else not cell.is_blank


def _deltas(table: Table) -> list[Decimal]:
    """The exact one and, where the totals are right, the one that their rounding gives."""
    if table.delta is None:
        return []
    shown = table.total.difference if table.total and not any(wrong_totals(table)) else None
    stated = table.total.delta.number if table.total and table.total.delta else None
    near = [stated.value] if stated and stated.rounds(table.delta) else []
    return [table.delta, *([] if shown is None else [shown]), *near]


def _places(table: Table, cell: Cell) -> int:
    return places_for(table.delta or Decimal(), max(cell.number.places if cell.number else 1, 1))
