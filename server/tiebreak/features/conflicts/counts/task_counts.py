"""Stated totals of tasks and phases, against those that the file defines."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.roles import BINDING
from tiebreak.documents.section import Form, Section, Statement, statements_where
from tiebreak.documents.task_ids import key_of, mentions_in
from tiebreak.features.conflicts.counts.stated import Count, Tally
from tiebreak.features.conflicts.counts.task_subtotals import subtotals, task_tally, wrong_subtotals
from tiebreak.features.tasks.parser.entries import Definition, EntryForm
from tiebreak.features.tasks.parser.graph import Graph
from tiebreak.features.tasks.parser.tasks import graphs_of
from tiebreak.language.numbers import SPELLED, number
from tiebreak.text.patterns import regex, sieve

_AMOUNT = rf"(?<![\w.~/–-])(?P<number>\d{{1,4}}|{SPELLED})(?![\w/%+–-]|\.\d)"
_NOUN = r"(?P<noun>tasks|phases|units)\b"
_THINGS = rf"{_AMOUNT} +(?:(?:total|numbered|implementation|sequential) +)?{_NOUN}"
_NOT_SOME = r"(?= *(?:$|[.,:;(—]|(?:across|over|total|in total|organi[sz]ed)\b|in +\w+ +phases))"
_OF_FILE = tuple(
    regex(pattern, re.IGNORECASE)
    for pattern in (
        rf"^total(?: number of)? {_NOUN} *: *{_AMOUNT}",
        rf"^total *: *{_THINGS}{_NOT_SOME}",
        rf"^this (?:\w+ )?(?:plan|list|document|roadmap) (?:has|contains|consists of|comprises"
        rf"|is (?:split|divided|organi[sz]ed) into) +{_THINGS}{_NOT_SOME}",
        rf"(?:^|\b(?:all|these) +){_AMOUNT} +(?P<noun>phases)\b",
        rf"^(?:total|this)\b[^.(]*\btasks +(?:across|over|in) +{_THINGS}",
    )
)
_may_be_a_total = sieve(r"^ *(?:total|this)\b| (?<=\w )(?:phases\b|tasks[), ])")
_OF_ROW = regex(rf"^ *total {_NOUN} +{_AMOUNT} *$", re.IGNORECASE)
_OF_HEADING = regex(rf"\({_AMOUNT} +(?P<noun>tasks)(?=\)|,| [-—–] )", re.IGNORECASE)


class _Total(Struct, frozen=True, eq=False):
    count: Count
    of_heading: bool


def task_miscounts(dossier: Dossier) -> list[Tally]:
    tallies: list[Tally] = []
    for graph in graphs_of(dossier):
        if statement := graph.nodes[0].entry.statement:  # a phase's plans have none
            document = dossier.by_path[statement.section.path]
            tallies += dossier.memo(_miscounts, graph, document.collect(_totals))
            if stated := document.collect(subtotals):
                tallies += dossier.memo(wrong_subtotals, graph, stated)
    return tallies


@derived
def _totals(section: Section) -> tuple[_Total, ...]:
    return tuple(total for statement in _totalling(section) for total in _totals_in(statement))


def _totals_in(statement: Statement) -> Iterator[_Total]:
    if statement.role not in BINDING or statement.form is Form.CODE:
        return
    if not _may_be_a_total(statement.text):
        return
    is_heading = statement.form is Form.HEADING
    patterns = (_OF_ROW,) if statement.cells else _OF_FILE
    for pattern in (_OF_HEADING,) if is_heading else patterns:
        if found := pattern.search(statement.text):
            start, digits = found.span("number")
            value, noun = int(number(found["number"])), found["noun"].lower()
            end = max(digits, found.end("noun"))
            yield _Total(Count(statement, start, end, value, digits, noun, noun), is_heading)


_totalling = statements_where(lambda statement: any(_totals_in(statement)))


def _miscounts(graph: Graph, totals: tuple[_Total, ...]) -> list[Tally]:
    if not totals:
        return []
    # The entries of each kind, in the file and under each heading.
    under: dict[tuple[str, object], list[Definition]] = {}
    for node in graph.nodes:
        entry, trail = node.entry, node.entry.at.section.trail
        if graph.by_key.get(entry.key, node) is node and entry.layout <= EntryForm.CHECKBOX:
            for depth in range(len(trail) + 1):
                under.setdefault((entry.key.kind, trail[:depth]), []).append(entry)
    tallies = []
    for total in totals:
        count, trail = total.count, total.count.statement.section.trail
        kind = key_of(count.noun, "").kind
        # A total that is written among some of the tasks may be theirs alone.
        scopes = [trail] if total.of_heading else [trail[:n] for n in range(len(trail) + 1)]
        readings = [under[kind, scope] for scope in scopes if (kind, scope) in under]
        if readings and all(count.value not in _sizes(entries) for entries in readings):
            tallies += _tally(count, readings[0])
    return tallies


def _sizes(entries: list[Definition]) -> set[int]:
    """Every way in which an author might fairly have counted: with or without subtasks."""
    numbers = [entry.key.number for entry in entries]
    parents = {each[:-1] for each in numbers}
    return {
        len(numbers),
        len(set(numbers)),
        len(_outermost(entries)),
        sum(each not in parents for each in numbers),
        sum(each != (0,) for each in numbers),
    }


def _outermost(entries: list[Definition]) -> list[Definition]:
    numbers = {entry.key.number for entry in entries}
    return [entry for entry in entries if entry.key.number[:-1] not in numbers]


def _lists_several(item: Statement) -> bool:
    """`T002-T005 Build the pages` is one entry for four tasks."""
    opening = (each for each in mentions_in(item)[:1] if each[0].at.start == item.start)
    return any(len(each) > 1 or each[0].first != each[0].last for each in opening)


def _tally(count: Count, entries: list[Definition]) -> list[Tally]:
    listings = {each.statement.listing for each in entries if each.statement}
    items = (item for each in listings if each for item in each.items if item.checked is not None)
    if any(map(_lists_several, items)):
        return []
    size = min(len(entries), len(_outermost(entries)), key=lambda n: abs(n - count.value))
    return task_tally(count, entries[-1], size, is_certain=True)
