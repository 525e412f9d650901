"""The scoring table, known by its shape: dimension, weight, two scores, delta, justification."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from itertools import takewhile

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.lines import cells_of, shown
from tiebreak.documents.section import Section
from tiebreak.documents.spans import Span
from tiebreak.features.mediation.parser.arithmetic import (
    MAX_SCORE,
    WHOLE,
    Number,
    as_text,
    is_whole,
    leader_of,
    number_in,
    weighted,
)
from tiebreak.features.mediation.parser.fields import is_filled
from tiebreak.text.blocks import Block
from tiebreak.text.patterns import regex

DIMENSIONS = (
    "Evidence Strength",
    "Logical Coherence",
    "Practical Feasibility",
    "Risk Coverage",
    "Originality",
)

_TOTAL = regex(r"\W*(?:weighted\b|total\W*(?:score\W*)?$|overall\W*(?:score\W*)?$|sum\W*$)")
_DELTA = regex(r"delta|δ|diff", re.IGNORECASE)
_PROSE = regex(r"justif|reason|rationale|comment|note|why", re.IGNORECASE)
_NO_NUMBER = regex(r"[-+/±\s]*x[.,]x", re.IGNORECASE)
_AROUND_A_NAME = regex(r"^team\s+|\s+(?:score|team)$|\s*[(\[].*", re.IGNORECASE)


class Cell(Struct, frozen=True):
    span: Span
    number: Number | None

    @property
    def is_blank(self) -> bool:
        words = self.span.words
        return not self.number and (not is_filled(words) or bool(_NO_NUMBER.fullmatch(words)))

    @property
    def is_a_score(self) -> bool:
        return bool(self.number and 0 <= self.number.value <= MAX_SCORE)


class Row(Struct, frozen=True):
    cells: Sequence[Span]
    end: Span  # of its line
    label: Span
    weight: Cell
    scores: tuple[Cell, Cell]
    delta: Cell | None
    notes: tuple[Span, ...]  # the columns after the numbers

    @property
    def difference(self) -> Decimal | None:
        first, second = (cell.number for cell in self.scores)
        return first.value - second.value if first and second else None


class Table(Struct, frozen=True, dict=True):
    header: Row
    rows: tuple[Row, ...]
    total: Row | None

    @property
    def teams(self) -> tuple[str, ...]:
        return tuple(team_name(cell.span.words) for cell in self.header.scores)

    @cached_property
    def scale(self) -> int:
        """100 where weights are written as fractions, such as 0.2."""
        cells = [row.weight for row in self.rows]
        are_small = all(cell.number.value <= 1 for cell in cells if cell.number)
        return 100 if are_small and not any("%" in cell.span.words for cell in cells) else 1

    @cached_property
    def weights(self) -> list[Decimal] | None:
        """In per cent. None unless each row has one that can be used."""
        given = [row.weight.number.value * self.scale for row in self.rows if row.weight.number]
        return given if len(given) == len(self.rows) and min(given) >= 0 < sum(given) else None

    @property
    def has_whole_weights(self) -> bool:
        return bool(self.weights and is_whole(self.weights))

    @cached_property
    def is_sound(self) -> bool:
        """False while a weight or a score is itself at fault, since sums of those mean little."""
        scores = (cell for row in self.rows for cell in row.scores if cell.number)
        return self.has_whole_weights and all(cell.is_a_score for cell in scores)

    def scores_of(self, team: int) -> list[Decimal] | None:
        given = [number.value for row in self.rows if (number := row.scores[team].number)]
        return given if len(given) == len(self.rows) else None

    def total_of(self, team: int) -> Decimal | None:
        scores = self.scores_of(team)
        return weighted(scores, self.weights) if scores and self.weights else None

    @cached_property
    def delta(self) -> Decimal | None:
        first, second = self.total_of(0), self.total_of(1)
        return None if first is None or second is None else first - second

    @property
    def favoured(self) -> str | None:
        """The team that the totals favour, or Parity. None where there are no totals."""
        return None if self.delta is None else leader_of(self.delta, self.teams)

    @cached_property
    def _has_commas(self) -> bool:
        return any(c.number and c.number.has_comma for row in self.rows for c in row.scores)

    def written(self, value: Decimal, places: int = 1, *, signed: bool = False) -> str:
        """With a decimal comma, if the scores have one."""
        text = as_text(value, places, signed=signed)
        return text.replace(".", ",") if self._has_commas else text

    @property
    def is_unmistakable(self) -> bool:
        """Outside a conclusion, any decision matrix has weights and scores, on its own scale."""
        scores = [cell.number.value for row in self.rows for cell in row.scores if cell.number]
        is_out_of_ten = 2 * sum(score <= 10 for score in scores) > len(scores)
        is_shares = all("%" in row.weight.span.words for row in self.rows)
        names = {row.label.words.lower() for row in self.rows} | {t.lower() for t in self.teams}
        is_named_so = len(names & {"alpha", "beta", *map(str.lower, DIMENSIONS)}) >= 2
        return bool(self.header.delta and is_shares and is_out_of_ten and is_named_so)


def team_name(words: str) -> str:
    return _AROUND_A_NAME.sub("", words).strip(" :") or words


@derived
def tables_in(section: Section) -> tuple[Table, ...]:
    grids = (listing.block for listing in section.listings if listing.columns)
    return tuple(filter(None, (_table(section, grid) for grid in grids)))


def _table(section: Section, grid: Block) -> Table | None:
    header, *lines = [(row, cells_of(section, row)) for row in grid.children if row.children]
    lines = [(row, cells) for row, cells in lines if any(cell.words for cell in cells)]
    titles = [cell.words for cell in header[1]]
    columns = [[cell_of(cells[at]) for _, cells in lines] for at in range(len(titles))]
    weight = next((at for at in range(1, len(titles)) if _is_weight(titles[at], columns[at])), None)
    if weight is None or len(lines) < 2 or len(titles) < weight + 3:
        return None
    after = range(weight + 1, len(titles))
    numeric = [*takewhile(lambda at: _is_numeric(titles[at], columns[at]), after)]
    if len(numeric) < 2 or _DELTA.match(titles[numeric[1]]):
        return None
    # Any other column of numbers is a third team's, or holds products. The sums are then unknown.
    has_delta = len(numeric) > 2 and _is_delta(
        titles[numeric[2]], *columns[weight + 1 : weight + 4]
    )
    if any(cell.number for at in numeric[2 + has_delta :] for cell in columns[at]):
        return None

    def row(block: Block, cells: Sequence[Span]) -> Row:
        share, first, second, *rest = map(cell_of, cells[weight:])
        notes = tuple(cell.span for cell in rest[has_delta:])
        delta, end = rest[0] if has_delta else None, len(section.text[: block.end].rstrip())
        return Row(
            cells, Span(section, end, end), cells[weight - 1], share, (first, second), delta, notes
        )

    rows = [row(*line) for line in lines]
    totals = (at for at in range(1, len(rows)) if _is_total(rows[at], at == len(rows) - 1))
    at = next(totals, len(rows))
    return Table(row(*header), (*rows[:at],), rows[at] if at < len(rows) else None)


def cell_of(span: Span) -> Cell:
    return Cell(span, number_in(shown(span)))


def _is_weight(title: str, cells: Sequence[Cell]) -> bool:
    shares = sum(bool(cell.number) and "%" in cell.span.words for cell in cells)
    fractions = sum(cell.number.value for cell in cells if cell.number and cell.number.value < 1)
    return bool(re.match(r"weights?\b", title, re.I)) or 2 * shares > len(cells) or fractions == 1


def _is_numeric(title: str, cells: Sequence[Cell]) -> bool:
    fitting = sum(c.is_blank or bool(c.number and len(c.span.words) < 24) for c in cells)
    return 2 * fitting > len(cells) and not _PROSE.match(title)


def _is_delta(title: str, *columns: Sequence[Cell]) -> bool:
    votes = [
        delta.span.words[0] in "+-−–±" or abs(a.number.value - b.number.value) == delta.number.value
        for a, b, delta in zip(*columns, strict=True)
        if a.number and b.number and delta.number
    ]
    return bool(_DELTA.match(title)) or 2 * sum(votes) > len(votes)


def _is_total(row: Row, is_last: bool) -> bool:
    if _TOTAL.match(row.label.words.lower()):
        return True
    weight, bold = row.weight.number, row.label.section.parsed.bold
    is_all = weight is not None and weight.value in (WHOLE, 1) and row.weight.span.words != "1%"
    return is_last and (is_all or (row.weight.is_blank and row.label.start - 2 in bold))
