"""Stated counts of some of a file's tasks: those of a phase, of a range, or marked parallel."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.section import Form, Section, Statement, statements_where
from tiebreak.documents.task_ids import NUMBER, Key, Mention, key_of, mentions_in
from tiebreak.features.conflicts.counts.stated import Count, Tally
from tiebreak.features.tasks.parser.entries import Definition, EntryForm
from tiebreak.features.tasks.parser.graph import Graph, Node
from tiebreak.features.tasks.parser.relations import edges_of
from tiebreak.language.claim import Claim
from tiebreak.language.setting import is_binding
from tiebreak.text.patterns import regex

MAX_STATED = 100

_AMOUNT = r"(?<![\w.~/–-])(?P<number>\d{1,4})(?![\w/%+–-]|\.\d)"
_MARKED = tuple(
    regex(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_AMOUNT} (?:tasks )?(?:are )?marked (?:with |as )?`?\[P\]",
        rf"^parallel(?:i[sz]able)? tasks *: *{_AMOUNT}",
    )
)
_OF_PHASE = regex(
    rf"^phase (?P<phase>{NUMBER})(?: *\([^()]*\)| [-—–] [^:]*)? *: *{_AMOUNT} tasks\b", re.I
)
_OF_RANGE = regex(rf"{_AMOUNT} (?:parallel )?tasks\b")
_GAP = regex(r" *[(:] *")
_COUNT_COLUMN = regex(r"(?:# ?(?:of )?)?tasks|task count", re.IGNORECASE)
_PHASE_CELL = regex(rf"(?:phase )?({NUMBER})", re.IGNORECASE)


class Subtotal(Struct, frozen=True, eq=False):
    """With neither a phase nor ids, it counts the tasks marked parallel."""

    count: Count
    phase: Key | None = None
    ids: Mention = ()


@derived
def subtotals(section: Section) -> tuple[Subtotal, ...]:
    return tuple(each for statement in _counting(section) for each in _read(statement))


def _read(statement: Statement) -> Iterator[Subtotal]:
    text = statement.text
    if statement.form is Form.ROW:
        yield from _in_row(statement)
    elif statement.form is Form.CODE or not is_binding(statement) or "ask" not in text:
        return
    elif marked := next(filter(None, (pattern.search(text) for pattern in _MARKED)), None):
        yield Subtotal(_count(statement, *marked.span("number"), "parallel tasks"))
    elif found := _OF_PHASE.match(text):
        yield Subtotal(_count(statement, *found.span("number")), key_of("phase", found["phase"]))
    else:
        yield from _beside_ids(statement)


_counting = statements_where(lambda statement: any(_read(statement)))


def _in_row(row: Statement) -> Iterator[Subtotal]:
    is_by_phase = row.cells and row.cells[0].column.lower() == "phase"
    if is_by_phase and (phase := _PHASE_CELL.match(row.label)):
        for column, start, end in row.cells:
            digits = row.text[start:end].strip()
            if _COUNT_COLUMN.fullmatch(column) and re.fullmatch("[0-9]{1,4}", digits):
                start = row.text.index(digits, start)
                yield Subtotal(_count(row, start, start + len(digits)), key_of("phase", phase[1]))


def _beside_ids(statement: Statement) -> Iterator[Subtotal]:
    """`T010-T021 (12 tasks)`, and `12 tasks (T010-T021)`."""
    text = statement.text
    for found in _OF_RANGE.finditer(text):
        for ids in mentions_in(statement):
            start, end = edges_of(statement, ids)
            follows = _GAP.fullmatch(text, end, found.start()) and text[found.end() :][:1] == ")"
            precedes = _GAP.fullmatch(text, found.end(), start) and text[end : end + 1] == ")"
            if (follows or precedes) and all(each.first.kind == "task" for each in ids):
                yield Subtotal(_count(statement, *found.span("number")), ids=ids)


def _count(statement: Statement, start: int, end: int, things: str = "tasks") -> Count:
    return Count(statement, start, end, int(statement.text[start:end]), end, "tasks", things)


def wrong_subtotals(graph: Graph, stated: tuple[Subtotal, ...]) -> list[Tally]:
    tasks = [
        node
        for node in graph.nodes
        if node.bit and node.entry.key.kind == "task" and node.entry.layout is EntryForm.CHECKBOX
    ]
    # With subtasks, there are several fair ways to count.
    if any(len(node.entry.key.number) > 1 for node in tasks):
        return []
    placed = [each for each in stated if each.phase or each.ids]
    # Several counts of parallel tasks are each of some group.
    checked = stated if len(stated) - len(placed) == 1 else placed
    tallies = []
    for each in checked[:MAX_STATED]:
        if counted := _counted(each, graph, tasks):
            tallies += task_tally(each.count, counted[-1].entry, len(counted), is_certain=False)
    return tallies


def task_tally(count: Count, last: Definition, size: int, *, is_certain: bool) -> list[Tally]:
    """One, or none if the count is right or says nothing of these tasks."""
    at, statement = last.at, last.statement
    # Far from the count, the file lists only some of them, or the count is of something else.
    if statement is None or size < 2 or not 0 < abs(size - count.value) <= max(4, count.value // 3):
        return []
    listed = Claim(statement, at.start - statement.start, at.end - statement.start)
    return [Tally(count, listed, size, is_certain)]


def _counted(subtotal: Subtotal, graph: Graph, tasks: list[Node]) -> list[Node]:
    if subtotal.ids:
        named = graph.resolve(subtotal.ids, None)
        return [node for node in tasks if node.bit & named]
    if subtotal.phase is None:
        return [node for node in tasks if node.entry.parallel_mark]
    return [node for node in tasks if _is_in(node, subtotal.phase)]


def _is_in(node: Node, phase: Key) -> bool:
    """Phase 4.1 is a part of phase 4."""
    key = node.stage.entry.key if node.stage else None
    return key is not None and Key(key.kind, key.number[: len(phase.number)]) == phase
