"""Tasks that are to run in parallel depend on each other, or change the same file.

Tasks are parallel if a sentence says so, if GSD or Kiro has them in one wave, or if they follow one
another with the mark `[P]` or `(P)`. Marked tasks that share a file are only worth a look, since
small additions to one file often merge. A shared file is fine where the plan says so, as in
`(same file, different functions)`.

    - [ ] T004 [P] Add the Order model in src/models.py
    - [ ] T005 [P] Add the Invoice model in src/models.py (depends on T004)

Agents that take these at the same time overwrite each other's work, or build on what is not there.

Run them one after the other, or split the file between them.
"""

from collections.abc import Iterator

from msgspec import Struct

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import Mention
from tiebreak.engine.rule import Rule
from tiebreak.features.tasks.parser.customs import Custom
from tiebreak.features.tasks.parser.entries import Definition
from tiebreak.features.tasks.parser.graph import Graph, Node
from tiebreak.features.tasks.parser.relations import admits_sharing
from tiebreak.features.tasks.rules.faults import Fault, a_few, along_dependencies, as_one, by_way_of
from tiebreak.findings import Finding, Severity


class _Group(Struct, frozen=True):
    """Each of `tasks` runs beside each of `others`. Often they are the same set."""

    tasks: int
    others: int
    how: str  # completes "T1 and T2 are …"
    at: Span | None = None  # None where each task carries its own mark
    at_once: bool = True
    shared_file: Severity = Severity.WARNING
    listed: Mention = ()  # where a schedule names each task

    def beside(self, node: Node) -> int:
        tasks = self.others if node.bit & self.tasks else 0
        return (tasks | (self.tasks if node.bit & self.others else 0)) & ~node.bit

    def places(self, *nodes: Node) -> Iterator[Span]:
        if self.listed:
            keys = [node.entry.key for node in nodes]
            return (at for key in keys for first, last, at in self.listed if first <= key <= last)
        marks = (node.entry.parallel_mark or node.wave for node in nodes)
        return filter(None, [self.at] if self.at else marks)


def check(dossier: Dossier) -> list[Finding]:
    return along_dependencies(RULE, dossier, _faults)


def _faults(graph: Graph) -> list[Fault]:
    groups = [*_waves(graph), *_stated(graph), *_marked(graph)]
    dependent: list[Fault] = []
    sharing: list[Fault] = []
    reported = 0
    excused = _knowingly_sharing(graph)
    with_files = sum(node.bit for node in graph.nodes if node.files)
    for group in groups:
        if not graph.cycles and not reported & (group.tasks | group.others):
            for tasks, fault in _dependent(graph, group):
                reported |= tasks
                dependent.append(fault)
    for group in groups:
        if group.at_once:
            for tasks, fault in _sharing(graph, group, with_files & ~reported):
                if not any(tasks & some == tasks for some in excused):
                    reported |= tasks
                    sharing.append(fault)
    dependent = dependent or [*_ordered(graph, groups)]
    return as_one(dependent) + as_one(sharing)


def _knowingly_sharing(graph: Graph) -> list[int]:
    """Each set of tasks of which the author says that they share a file."""
    sets = [tasks | others for said, tasks, others in graph.groups if said.shares_files]
    if Custom.MARKS_SHARE_FILES in graph.customs:
        sets.append(sum(node.bit for node in graph.nodes if node.entry.parallel_mark))
    return sets


def _stated(graph: Graph) -> Iterator[_Group]:
    for said, tasks, others in graph.groups:
        how = "said to run in parallel" if said.at_once else "called independent"
        if said.is_a_step:
            yield _Group(tasks, others, "scheduled to run at once", listed=said.tasks)
        else:
            yield _Group(tasks, others, how, said.at, said.at_once)


def _waves(graph: Graph) -> Iterator[_Group]:
    waves: dict[int, int] = {}
    for node in graph.nodes:
        if node.wave:
            wave = int(node.wave.written)
            waves[wave] = waves.get(wave, 0) | node.bit
    return (_Group(tasks, tasks, f"in wave {wave} together") for wave, tasks in waves.items())


def _marked(graph: Graph) -> Iterator[_Group]:
    """A task with no mark, or a new list, ends a run of marked tasks."""
    runs: list[int] = []
    before: Definition | None = None
    for node in graph.nodes:
        entry = node.entry if node.entry.parallel_mark else None
        if entry and before and _are_in_one_list(before, entry):
            runs[-1] |= node.bit
        elif entry:
            runs.append(node.bit)
        before = entry
    for tasks in runs:
        if tasks.bit_count() > 1:
            yield _Group(tasks, tasks, "marked parallel", shared_file=Severity.INFO)


def _are_in_one_list(first: Definition, second: Definition) -> bool:
    one, other = (entry.statement and entry.statement.listing for entry in (first, second))
    if not (one and other):
        return one is other and first.heads[:-1] == second.heads[:-1]
    # A long section may be cut between two items.
    above, below = first.at.section, second.at.section
    goes_on = not below.heading and not other.block.start and above.trail == below.trail
    return one.block is other.block or (goes_on and above.parsed.blocks[-1] is one.block)


def _dependent(graph: Graph, group: _Group) -> Iterator[tuple[int, Fault]]:
    for node in graph.members(group.tasks | group.others if graph.needs else 0):
        if node.reach and (blocking := node.reach & group.beside(node)):
            needed = graph.first(node.direct & blocking or blocking)
            path = graph.path(node, needed)
            message = (
                f"{needed.name} and {node.name} are {group.how},"
                f" but {node.name} depends on {needed.name}{by_way_of(path)}"
            )
            places = (*group.places(node, needed), *(link.at for link in path))
            yield node.bit | needed.bit, Fault(message, places)


def _ordered(graph: Graph, groups: list[_Group]) -> Iterator[Fault]:
    """`T1 must finish before T2`, where a sentence has the two run at once."""
    stated = [group for group in groups if group.at and group.at_once]
    for first, second, at in graph.said_in_turn():
        for group in [each for each in stated if each.beside(first) & second.bit][:1]:
            message = (
                f"{first.name} and {second.name} are {group.how},"
                f" but {first.name} is to come before {second.name}"
            )
            yield Fault(message, (*group.places(first, second), at))


def _sharing(graph: Graph, group: _Group, among: int) -> Iterator[tuple[int, Fault]]:
    writers: dict[str, dict[Node, Span]] = {}
    for node in graph.members((group.tasks | group.others) & among):
        for path, at in node.files:
            writers.setdefault(path, {}).setdefault(node, at)
    for path, places in writers.items():
        tasks = sum(node.bit for node in places) if len(places) > 1 else 0
        is_shared = tasks & group.tasks and tasks & group.others
        if is_shared and not (_says_so([*places]) or _names_the_file(group, path)):
            names = a_few([node.name for node in places])
            message = f"{names} are {group.how}, but each changes {path}"
            marks = group.places(*places) if group.shared_file is Severity.WARNING else ()
            yield tasks, Fault(message, (*places.values(), *marks), group.shared_file)


def _names_the_file(group: _Group, path: str) -> bool:
    """`T5 and T6 can go on together in depot.py, if coordinated`."""
    if group.at is None:
        return False
    rest = group.at.section.text[group.at.start :].partition("\n")[0].partition(";")[0]
    return path.rpartition("/")[2] in rest


def _says_so(nodes: list[Node]) -> bool:
    """Each task but one admits it on its own line."""
    lines = (node.entry.statement for node in nodes)
    return sum(not (line and admits_sharing(line)) for line in lines) < 2


RULE = Rule("tasks/parallel", Severity.WARNING, __doc__, check)
