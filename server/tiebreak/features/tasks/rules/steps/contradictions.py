"""What is said of named steps, held against itself, against schedules and against the tasks."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from tiebreak.documents.caches import derived
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Section, statements_where
from tiebreak.documents.spans import locate
from tiebreak.documents.task_ids import Key
from tiebreak.engine.file_rules.too_complex import limit_reached
from tiebreak.engine.rule import Rule
from tiebreak.features.tasks.parser.customs import Custom, customs_in
from tiebreak.features.tasks.parser.entries import entries_in, plans_work
from tiebreak.features.tasks.parser.graph import Graph, Node
from tiebreak.features.tasks.parser.tasks import graphs_of
from tiebreak.features.tasks.rules.faults import Fault, circle_in, findings_from
from tiebreak.features.tasks.rules.steps.names import Name
from tiebreak.features.tasks.rules.steps.schedules import Schedules, turns_in
from tiebreak.features.tasks.rules.steps.settings import hold_together, in_one_setting, may_repeat
from tiebreak.features.tasks.rules.steps.wording import ORDERS, Said, Tie, may_say, said_in
from tiebreak.findings import Finding
from tiebreak.language.words import Words
from tiebreak.text.patterns import sieve

MAX_SAID = 1000
_speaks_of_a_circle = sieve(r"circular|cyclic|dependency cycle|import cycle")
_BOTH_WAYS = " in one place, and after it in another"

_Steps = dict[Said, tuple[Hashable, Hashable]]  # for each, its two tasks or else their words


def named_steps(rule: Rule, dossier: Dossier) -> list[Finding]:
    every = dossier.collect(_said_in)
    said, schedules = every[:MAX_SAID], dossier.memo(Schedules, dossier.collect(turns_in))
    listed = tuple(each for each in said if each.second.words <= schedules.words)
    scheduled = *dossier.memo(_against, listed, schedules), *dossier.memo(_among, schedules)
    faults = [each for each in scheduled if not _is_out_of_turn(each, dossier)]
    if contested := _contested(said):
        faults = dossier.memo(_stated, contested, (*graphs_of(dossier),)) + faults
    what = f"Only the first {MAX_SAID:,} statements of order in this dossier were compared"
    limits = [limit_reached(what, locate(dossier, each.at)) for each in every[MAX_SAID:][:1]]
    return findings_from(rule, dossier, _once_a_line(faults)) + limits


def _contested(said: tuple[Said, ...]) -> tuple[Said, ...]:
    """Most orders cannot be turned round, since nothing puts their later step first."""
    if any(each.tie is Tie.LAST for each in said):
        return said
    earlier = set[str]().union(*[each.first.words for each in said])
    return tuple(x for x in said if x.second.id or not earlier.isdisjoint(x.second.words))


def _is_out_of_turn(fault: Fault, dossier: Dossier) -> bool:
    """The schedule's file may say that its lists are in no order."""
    sections = dossier.by_path[fault.places[-1].section.path].sections
    return any(Custom.OUT_OF_TURN in customs_in(each) for each in filter(plans_work, sections))


def _once_a_line(faults: Sequence[Fault]) -> Iterator[Fault]:
    seen = set[tuple[Section, int]]()
    for fault in faults:
        lines = {(at.section, at.section.line_and_column(at.start)[0]) for at in fault.places}
        if seen.isdisjoint(lines):
            yield fault
        seen |= lines


_saying = statements_where(may_say)


@derived
def _said_in(section: Section) -> list[Said]:
    lines = () if section.is_front_matter else _saying(section)
    said = [each for line in lines if plans_work(section) for each in said_in(line)]
    # A passage that speaks of a circle describes one, as a plan to untangle imports does.
    if not said or _speaks_of_a_circle(section.text):
        return []
    defined = {entry.key for entry in entries_in(section)}
    # A task's dependencies by id are in its graph.
    return [
        each
        for each in said
        if not (each.tie is Tie.NEEDED_BY and each.first.id and each.second.id in defined)
    ]


def _stated(said: Sequence[Said], graphs: Sequence[Graph]) -> list[Fault]:
    defining: dict[Key, list[Node]] = {}
    for node in (node for graph in graphs for node in graph.nodes):
        defining.setdefault(node.entry.key, []).append(node)
    steps: _Steps = {}
    for each in said:
        first, second = _step(each.first, defining), _step(each.second, defining)
        if first and second and (first != second or each.tie not in ORDERS):
            steps[each] = first, second
    ours = {each: two for each, two in steps.items() if not _is_for_the_graph(each, *two)}
    against_tasks = (
        fault for graph in graphs if graph.needs for fault in _against_tasks(ours, graph)
    )
    return [*_against_each_other(ours, steps), *against_tasks, *_in_circles(ours)]


def _step(name: Name, defining: dict[Key, list[Node]]) -> Node | Words | None:
    """None for an id that several tasks have."""
    if not (name.id and (nodes := defining.get(name.id))):
        return name.words
    own = [node for node in nodes if node.entry.at.section.path == name.at.section.path]
    known = [node for node in own or nodes if node.bit]
    return known[0] if len(known) == 1 else None


def _is_for_the_graph(said: Said, *steps: Hashable) -> bool:
    """The order in which a file puts its own tasks is the other checks' work."""
    path = said.at.section.path
    are_own = (isinstance(step, Node) and step.entry.at.section.path == path for step in steps)
    return said.tie in ORDERS and all(are_own)


def _against_each_other(ours: _Steps, steps: _Steps) -> Iterator[Fault]:
    orders: dict[Hashable, dict[Hashable, list[Said]]] = {}
    for each, two in steps.items():
        for key in (each.words, *two) if each.tie in ORDERS else ():
            orders.setdefault(key, {}).setdefault(two, []).append(each)
    for each, two in ours.items():
        near = orders.get(each.words if each.tie in ORDERS else two[0], {})
        # A long plan says the same many times, and those are passed over at once.
        for other in (other for its, alike in near.items() if its != two for other in alike):
            if _denies(each, other, steps) and hold_together(each, other):
                rest = _BOTH_WAYS if each.tie in ORDERS else f", but {other.claim}"
                yield Fault(each.claim + rest, (each.at, other.at))
                break


def _denies(said: Said, order: Said, steps: _Steps) -> bool:
    (first, second), (earlier, later) = steps[said], steps[order]
    match said.tie:
        case Tie.FIRST:
            return first == later
        case Tie.LAST:
            return first == earlier
        case Tie.NEEDS_NOTHING:
            return first == later and order.tie is Tie.NEEDED_BY
    if said.first.id or said.second.id:
        is_reversed = (first, second) == (later, earlier)
    else:
        is_reversed = first != earlier and _swaps(said, order)
    return is_reversed and not may_repeat(said, order)


def _swaps(one: Said, other: Said) -> bool:
    """In `paint A before B` and `paint B before A`, the verb belongs to both steps."""
    a, b, c, d = one.first.words, one.second.words, other.first.words, other.second.words
    shared = (a & c) | (b & d)
    return (a - shared, b - shared) == (d - shared, c - shared) and (
        (a, b) == (d, c) or bool(a - shared and b - shared)
    )


def _against_tasks(steps: _Steps, graph: Graph) -> Iterator[Fault]:
    """A task's declared dependencies against what else is said of it."""
    own = set(graph.nodes)
    for each, (first, second) in steps.items():
        if not (isinstance(first, Node) and isinstance(second, Node)):
            continue
        if each.drawing or not (first in own and second in own):
            continue
        if each.tie in ORDERS:
            pairs = [(first, second)] if first.reach & second.bit else []
        elif each.tie is Tie.LAST:
            pairs = [(node, first) for node in graph.nodes if node.direct & first.bit]
        else:
            pairs = [(first, needed) for needed in graph.members(first.direct)]
        for node, needed in pairs[:1]:
            if not graph.meets_a_cycle(node):
                message = f"{each.claim}, but {node.name} depends on {needed.name}"
                yield Fault(message, (each.at, *(link.at for link in graph.path(node, needed))))


def _in_circles(steps: _Steps) -> Iterator[Fault]:
    """Three or more statements, no two of which disagree."""
    by_drawing: dict[Hashable, dict[tuple[Hashable, Hashable], Said]] = {}
    for each, two in steps.items():
        if each.tie in ORDERS:
            by_drawing.setdefault(each.drawing, {}).setdefault(two, each)
    for links in by_drawing.values():
        ring = [links[link] for link in circle_in(k for k in links if k[::-1] not in links)]
        if ring and all(hold_together(*two) for two in pairwise(ring)):
            message = f"{ring[0].claim}, which leads back to it through {ring[-1].first.shown}"
            yield Fault(message, tuple(each.at for each in ring))


def _against(said: Sequence[Said], schedules: Schedules) -> list[Fault]:
    return [
        Fault(
            f"{first.name.shown} has to come before {second.name.shown}, but is scheduled after it",
            (each.at, second.name.at, first.name.at),
        )
        for each in said
        if each.tie in ORDERS and not (each.drawing or each.is_of_tasks)
        for first, second in schedules.reversing(each.first, each.second)
        # A numbered list of parts says nothing of which depends on which.
        if first.is_declared or each.tie is Tie.BEFORE
        if in_one_setting(each.statement, first.statement, each.words)
    ]


def _among(schedules: Schedules) -> list[Fault]:
    """Two declared orders of the very same steps."""
    return [
        Fault(
            f"{one.name.shown} comes before {other.name.shown}{_BOTH_WAYS}",
            (one.name.at, other.name.at, second.name.at, first.name.at),
        )
        for named, (one, other), (first, second) in schedules.rivals()
        if in_one_setting(one.statement, first.statement, named)
    ]
