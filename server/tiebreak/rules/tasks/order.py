"""A task is scheduled before one that it depends on.

The schedule may be an execution order, a list of waves, a plan's `wave`, or the phase or epic that
a task is written under. The last is only worth a look, since phases may overlap. So are a story
that needs a later one of its epic, and two stated orders that reverse each other.

    ### Task 2: Write the importer
    **Depends on:** Task 3

    ## Execution Order
    Task 1 → Task 2 → Task 3

Whoever follows the schedule starts a task before what it needs exists.

Move the task, or correct the dependency.
"""

from collections.abc import Iterator
from itertools import combinations

from tiebreak.findings import Finding, Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.spans import Span
from tiebreak.formats.task_graph import Graph, Node
from tiebreak.formats.task_ids import Mention, span_of
from tiebreak.formats.task_relations import Order
from tiebreak.rules.rule import Rule
from tiebreak.rules.tasks.faults import Fault, along_dependencies, as_one, by_way_of

MAX_ORDERS = 200
MAX_STEPS = 20


def check(dossier: Dossier) -> list[Finding]:
    return along_dependencies(RULE, dossier, _faults)


def _faults(graph: Graph) -> list[Fault]:
    return _against_needs(graph) or as_one([*_against_each_other(graph)])


def _against_each_other(graph: Graph) -> Iterator[Fault]:
    """Two stated orders, where no dependency is declared."""
    firm = [(owner, order) for owner, order in graph.orders if not order.may_point_back]
    said: dict[tuple[int, int], Span] = {}
    for owner, order in firm[:MAX_ORDERS]:
        steps = [(graph.resolve(step, owner), step) for step in order.steps[:MAX_STEPS]]
        lone = [(tasks, step) for tasks, step in steps if tasks.bit_count() == 1]
        if len(dict(lone)) < len(lone):
            continue  # a task that is listed twice is done in parts
        for (first, one), (second, other) in combinations(lone, 2):
            at = span_of(one or other)
            if reverse := said.get((second, first)):
                names = graph.first(first).name, graph.first(second).name
                message = "{} comes before {} in one place, and after it in another".format(*names)
                yield Fault(message, (at, reverse), Severity.INFO)
            said.setdefault((first, second), at)


def _against_needs(graph: Graph) -> list[Fault]:
    if not graph.needs:
        return []
    agreeing = {_home(order) for owner, order in graph.orders if _agrees(graph, owner, order)}
    stated = [
        fault
        for owner, order in graph.orders
        if not order.may_point_back or _home(order) in agreeing
        for fault in _in_order(graph, owner, order)
    ]
    return as_one(stated) + as_one([*_in_waves(graph)]) or as_one(
        [*_in_stages(graph), *_among_stories(graph)]
    )


def _home(order: Order) -> object:
    return next(step[0].at.section.home for step in order.steps if step)


def _agrees(graph: Graph, owner: Node | None, order: Order) -> bool:
    """True if some step needs an earlier one, which shows the way that the arrows point."""
    earlier = 0
    for step in order.steps:
        tasks = graph.resolve(step, owner)
        if earlier and any(node.reach & earlier for node in graph.members(tasks)):
            return True
        earlier |= tasks
    return False


def _in_order(graph: Graph, owner: Node | None, order: Order) -> Iterator[Fault]:
    steps = [graph.resolve(step, owner) for step in order.steps]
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
    return next(
        (each.at for each in step if graph.resolve((each,), None) & node.bit), node.entry.at
    )


def _in_waves(graph: Graph) -> Iterator[Fault]:
    waves = {node: int(node.wave.written) for node in graph.nodes if node.wave and node.bit}
    after = _later_than({node: (wave,) for node, wave in waves.items()})
    for node, wave in waves.items():
        if (late := node.direct & after[wave,]) and not graph.meets_a_cycle(node):
            needed = graph.first(late)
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
        if (late := node.direct & after[stage.entry.key.number]) and not graph.meets_a_cycle(node):
            needed = graph.first(late)
            other = homes[needed]
            (kind, number), (other_kind, other_number) = stage.entry.key, other.entry.key
            is_inside = other_number[: len(number)] == number
            if kind == other_kind and not is_inside and not stage.reach & other.bit:
                where = "" if needed is other else f" in {other.name}"
                yield Fault(
                    f"{node.name} is in {stage.name} but depends on {needed.name}{where}",
                    (graph.link(node, needed).at, node.entry.at, needed.entry.at),
                    Severity.WARNING if kind == "wave" else Severity.INFO,
                )


def _among_stories(graph: Graph) -> Iterator[Fault]:
    """An epic's stories are taken by number, unless the file gives another order."""
    stories = [node for node in graph.nodes if node.entry.key.kind == "story" and node.direct]
    ordered = 0
    for owner, order in graph.orders if stories else ():
        for step in order.steps:
            ordered |= graph.resolve(step, owner)
    for node in stories:
        own = node.entry.key
        if len(own.number) != 2 or node.bit & ordered or graph.meets_a_cycle(node):
            continue
        for needed in graph.members(node.direct):
            kind, number = needed.entry.key
            if kind == own.kind and number[0] == own.number[0] and number[:2] > own.number:
                places = graph.link(node, needed).at, node.entry.at, needed.entry.at
                message = f"{node.name} comes before {needed.name} but depends on it"
                yield Fault(message, places, Severity.INFO)


def _later_than(ranks: dict[Node, tuple[int, ...]]) -> dict[tuple[int, ...], int]:
    """For each rank, the tasks of all higher ranks."""
    later: dict[tuple[int, ...], int] = {}
    tasks = 0
    for node in sorted(ranks, key=ranks.__getitem__, reverse=True):
        later.setdefault(ranks[node], tasks)
        tasks |= node.bit
    return later


RULE = Rule("tasks/order", Severity.WARNING, __doc__, check)
