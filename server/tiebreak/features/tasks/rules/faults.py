"""What the task rules share: a finding with no line numbers yet, and how to word a dependency."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.spans import Span, locate
from tiebreak.engine.file_rules.too_complex import limit_reached
from tiebreak.engine.rule import Rule
from tiebreak.features.tasks.parser.graph import MAX_TASKS, Graph, Link
from tiebreak.features.tasks.parser.tasks import graphs_of
from tiebreak.findings import Finding, Severity
from tiebreak.text.escaping import one_line
from tiebreak.text.phrases import listed

T = TypeVar("T", bound=Hashable)

MAX_PLACES = 12
_MAX_NAMED = 4
_PAST_THE_LIMIT = (
    f"Only the first {MAX_TASKS:,} tasks of this file were checked for order and cycles"
)


class Fault(Struct, frozen=True):
    """Can be cached while lines move."""

    message: str
    places: tuple[Span, ...]
    severity: Severity | None = None  # where it is lower than the rule's


def findings_from(rule: Rule, dossier: Dossier, faults: Iterable[Fault]) -> list[Finding]:
    return [
        rule.finding(
            one_line(fault.message),
            *(locate(dossier, at) for at in [*dict.fromkeys(fault.places)][:MAX_PLACES]),
            severity=fault.severity,
        )
        for fault in faults
    ]


def in_graphs(rule: Rule, dossier: Dossier, find: Callable[[Graph], list[Fault]]) -> list[Finding]:
    faults = (fault for graph in graphs_of(dossier) for fault in dossier.memo(find, graph))
    return findings_from(rule, dossier, faults)


def along_dependencies(
    rule: Rule, dossier: Dossier, find: Callable[[Graph], list[Fault]]
) -> list[Finding]:
    """Like `in_graphs`, for a rule that the limit on tasks can stop."""
    left_out = filter(None, (graph.first_left_out for graph in graphs_of(dossier)))
    limits = [limit_reached(_PAST_THE_LIMIT, locate(dossier, node.entry.at)) for node in left_out]
    return in_graphs(rule, dossier, find) + limits


def as_one(faults: Sequence[Fault]) -> list[Fault]:
    """A mistake that is repeated is one finding, which names the first and points at the rest."""
    if len(faults) < 2:
        return list(faults)
    message = f"{faults[0].message} (and {len(faults) - 1} more like it)"
    return [replace(faults[0], message=message, places=tuple(p for f in faults for p in f.places))]


def circle_in(links: Iterable[tuple[T, T]]) -> list[tuple[T, T]]:
    """Links that lead back to where they began, if any do."""
    sorter: TopologicalSorter[T] = TopologicalSorter()
    for first, second in links:
        sorter.add(second, first)
    try:
        sorter.prepare()
    except CycleError as error:
        return list(pairwise(error.args[1]))
    return []


def a_few(names: Sequence[str]) -> str:
    if len(names) > _MAX_NAMED:
        names = [*names[: _MAX_NAMED - 1], f"{len(names) - _MAX_NAMED + 1} more"]
    return listed(names)


def by_way_of(path: Sequence[Link]) -> str:
    """Empty for a direct dependency."""
    between = [link.dependent.name for link in path[1:]]
    return f" through {a_few(between)}" if between else ""
