"""A task is scheduled before one that it depends on.

The schedule may be an execution order, a list or headings of waves or sprints, a plan's `wave`, the
phase that a task is written under, or the file itself where it says that its tasks run in order.
Two stated orders that reverse each other are reported too.

It is only an info where the order may not be meant: for phases that are said to overlap, for epics
and their stories, and for a task that needs a later one in a file that gives no order.

    ### Task 2: Write the importer
    **Depends on:** Task 3

    ## Execution Order
    Task 1 → Task 2 → Task 3

Steps need no ids. Where both go by the same words in both places, `Back up the orders before the
migration` is held against `Migrate first, then back up the orders`, a numbered list, a table of
sprints or dates, and a claim that a step is first, last or free of dependencies. Steps that are
worded differently, are in long sentences, or stand under a condition or under different headings,
are left to `tiebreak review`.

Whoever follows the schedule starts a task before what it needs exists.

Move the task, or correct the dependency.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import chain, pairwise
from operator import or_

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import STAGES, Mention, span_of
from tiebreak.engine.rule import Rule
from tiebreak.features.tasks.parser.customs import Custom
from tiebreak.features.tasks.parser.graph import Graph, Node
from tiebreak.features.tasks.parser.relations import Order
from tiebreak.features.tasks.rules.faults import (
    Fault,
    along_dependencies,
    as_one,
    by_way_of,
    circle_in,
)
from tiebreak.features.tasks.rules.steps.contradictions import named_steps
from tiebreak.findings import Finding, Severity

_DEPENDS = "depends on it"


def check(dossier: Dossier) -> list[Finding]:
    by_id = along_dependencies(RULE, dossier, _faults)
    taken = {line for finding in by_id for line in _lines(finding)}
    return by_id + [each for each in named_steps(RULE, dossier) if taken.isdisjoint(_lines(each))]


def _lines(finding: Finding) -> set[tuple[str, int]]:
    return {(at.path, at.line) for at in finding.locations}


def _faults(graph: Graph) -> list[Fault]:
    return _against_needs(graph) or _against_each_other(graph) or as_one([*_in_the_text(graph)])


def _against_each_other(graph: Graph) -> list[Fault]:
    """Stated orders that lead in a circle, alone or with the dependencies between their tasks."""
    links: dict[tuple[Node, Node], Span] = {}
    for order, steps in graph.orders:
        written = zip(steps, order.steps, strict=True)
        lone = [(graph.first(tasks), step) for tasks, step in written if tasks.bit_count() == 1]
        # A task that is listed twice is done in parts.
        if not order.may_point_back and len(dict(lone)) == len(lone):
            for (first, one), (second, other) in pairwise(lone):
                links.setdefault((first, second), span_of(one or other))
    named = {node: None for link in links for node in link if not graph.meets_a_cycle(node)}
    links = {link: at for link, at in links.items() if link[0] in named and link[1] in named}
    among = sum(node.bit for node in named)
    for node in named:
        for needed in graph.members(node.direct & among):
            links.setdefault((needed, node), graph.link(node, needed).at)
    if not (circle := circle_in(links)):
        return []
    places = [links[link] for link in circle]
    lines = {(at.section, at.section.line_and_column(at.start)[0]) for at in places}
    if len(places) == 2 and len(lines) == 1 and "or" in _between(*places).split():
        return []  # a line that gives both orders offers a choice
    names = (node.name for node in circle[0])
    message = "{} comes before {} in one place, and after it in another".format(*names)
    return [Fault(message, tuple(places))]


def _between(one: Span, other: Span) -> str:
    first, last = sorted((one.start, other.start))
    return one.section.text[first:last]


def _in_the_text(graph: Graph) -> Iterator[Fault]:
    """Where no schedule has a task, its place in the file is its turn."""
    if Custom.OUT_OF_TURN in graph.customs:
        return
    scheduled = _all_of(steps for order, steps in graph.orders if not order.at)
    places = {node: place for place, node in enumerate(graph.nodes)}
    for node, needed, at, how in _waits(graph, places):
        (kind, number), (other_kind, other_number) = node.entry.key, needed.entry.key
        rule = graph.customs.get(Custom.STAGES_IN_TURN if kind in STAGES else Custom.TASKS_IN_TURN)
        is_peer = kind == other_kind and other_number[: len(number)] != number
        is_placed = node.bit & scheduled or node.wave or _are_apart(node, needed)
        # Without the rule, only a task that is still to do and has an earlier number says much.
        is_plain = kind in ("task", "unit") and number < other_number and not needed.entry.is_done
        if is_peer and not is_placed and (rule or (is_plain and how == _DEPENDS)):
            yield Fault(
                f"{node.name} comes before {needed.name} but {how}",
                (at, node.entry.at, needed.entry.at),
                Severity.WARNING if rule else Severity.INFO,
            )


def _waits(graph: Graph, places: dict[Node, int]) -> Iterator[tuple[Node, Node, Span, str]]:
    """Each task that waits for one further down, and the words that say so."""
    later = _later_than({node: (place,) for node, place in places.items()})
    for node, place in places.items():
        is_listed = node.entry.statement is not None  # a GSD plan has a file of its own
        if is_listed and (needed := graph.waits_for(node, later[place,])):
            yield node, needed, graph.link(node, needed).at, _DEPENDS
    for needed, node, at in graph.said_in_turn():
        if places[node] < places[needed]:
            yield node, needed, at, "is said to follow it"


def _all_of(orders: Iterable[list[int]]) -> int:
    return reduce(or_, chain.from_iterable(orders), 0)


def _are_apart(node: Node, needed: Node) -> bool:
    """Their phases decide, where the task's own phase waits for the other's."""
    mine, theirs = node.stage, needed.stage
    return bool(mine and theirs and mine.reach & theirs.bit)


def _against_needs(graph: Graph) -> list[Fault]:
    if not graph.needs:
        return []
    agreeing = {_home(order) for order, steps in graph.orders if _agrees(graph, steps)}
    stated = [
        fault
        for order, steps in graph.orders
        if not order.may_point_back or _home(order) in agreeing
        for fault in _in_order(graph, order, steps)
    ]
    return as_one(stated) + as_one([*_in_waves(graph)]) or as_one(
        [*_in_stages(graph), *_among_stories(graph)]
    )


def _home(order: Order) -> object:
    return next(step[0].at.section.home for step in order.steps if step)


def _agrees(graph: Graph, steps: list[int]) -> bool:
    """True if some step needs an earlier one, which shows the way that the arrows point."""
    earlier = 0
    for tasks in steps:
        if earlier and any(node.reach & earlier for node in graph.members(tasks)):
            return True
        earlier |= tasks
    return False


def _in_order(graph: Graph, order: Order, steps: list[int]) -> Iterator[Fault]:
    later = repeated = 0
    for tasks in steps:
        repeated |= later & tasks  # a task that is listed twice is done in parts
        later |= tasks
    for step, tasks in zip(order.steps, steps, strict=True):
        later &= ~tasks
        for node in graph.members(tasks & ~repeated if later else 0):
            if (late := node.reach & later) and not graph.meets_a_cycle(node):
                needed = graph.first(node.direct & late or late)
                its_step = next(
                    s for s, t in zip(order.steps, steps, strict=True) if t & needed.bit
                )
                path = graph.path(node, needed)
                message = f"{node.name} comes before {needed.name} but depends on it"
                places = _naming(graph, step, node), path[0].at, _naming(graph, its_step, needed)
                yield Fault(message + by_way_of(path), (*places, *(link.at for link in path)))


def _naming(graph: Graph, step: Mention, node: Node) -> Span:
    return next((each.at for each in step if graph.resolve((each,)) & node.bit), node.entry.at)


def _in_waves(graph: Graph) -> Iterator[Fault]:
    waves = {node: int(node.wave.written) for node in graph.nodes if node.wave and node.bit}
    after = _later_than({node: (wave,) for node, wave in waves.items()})
    for node, wave in waves.items():
        if needed := graph.waits_for(node, after[wave,]):
            yield Fault(
                f"{node.name} is in wave {wave} but depends on {needed.name}"
                f" in wave {waves[needed]}",
                tuple(filter(None, (node.wave, graph.link(node, needed).at, needed.wave))),
            )


def _in_stages(graph: Graph) -> Iterator[Fault]:
    stages = {node: stage for node in graph.nodes if (stage := node.stage) and node.bit}
    # A task may wait for the whole of a later stage.
    homes = {stage: stage for stage in stages.values() if stage.bit} | stages
    after = _later_than({node: stage.entry.key.number for node, stage in homes.items()})
    for node, stage in stages.items():
        if needed := graph.waits_for(node, after[stage.entry.key.number]):
            other = homes[needed]
            (kind, number), (other_kind, other_number) = stage.entry.key, other.entry.key
            is_inside = other_number[: len(number)] == number
            if kind == other_kind and not is_inside and not stage.reach & other.bit:
                where = "" if needed is other else f" in {other.name}"
                yield Fault(
                    f"{node.name} is in {stage.name} but depends on {needed.name}{where}",
                    (graph.link(node, needed).at, node.entry.at, needed.entry.at),
                    Severity.WARNING if _are_in_turn(graph, kind) else Severity.INFO,
                )


def _are_in_turn(graph: Graph, kind: str) -> bool:
    if kind == "wave":
        return True
    may_overlap = graph.customs.keys() & {Custom.STAGES_OVERLAP, Custom.OUT_OF_TURN}
    return not may_overlap and (kind == "phase" or Custom.STAGES_IN_TURN in graph.customs)


def _among_stories(graph: Graph) -> Iterator[Fault]:
    """An epic's stories are taken by number, unless the file gives another order."""
    stories = [node for node in graph.nodes if node.entry.key.kind == "story" and node.direct]
    ordered = _all_of(steps for _, steps in graph.orders)
    for node in stories:
        own = node.entry.key
        if len(own.number) != 2 or node.bit & ordered or graph.meets_a_cycle(node):
            continue
        for needed in graph.members(node.direct):
            kind, number = needed.entry.key
            if kind == own.kind and number[0] == own.number[0] and number[:2] > own.number:
                places = graph.link(node, needed).at, node.entry.at, needed.entry.at
                message = f"{node.name} comes before {needed.name} but depends on it"
                in_turn = Custom.TASKS_IN_TURN in graph.customs
                yield Fault(message, places, Severity.WARNING if in_turn else Severity.INFO)


def _later_than(ranks: dict[Node, tuple[int, ...]]) -> dict[tuple[int, ...], int]:
    """For each rank, the tasks of all higher ranks."""
    later: dict[tuple[int, ...], int] = {}
    tasks = 0
    for node in sorted(ranks, key=ranks.__getitem__, reverse=True):
        later.setdefault(ranks[node], tasks)
        tasks |= node.bit
    return later


RULE = Rule("tasks/order", Severity.WARNING, __doc__, check)
