"""The tasks of one file, or the plans of one phase, and what each of them waits for.

A set of tasks is an integer with one bit for each. `Tasks 1-200 depend on Tasks 201-400` then
costs 200 steps and not 40,000.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct, field

from tiebreak.documents.caches import derived
from tiebreak.documents.section import Heading, Section
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import STAGES, Key, Mention, key_of
from tiebreak.features.tasks.parser.customs import Custom
from tiebreak.features.tasks.parser.entries import Definition
from tiebreak.features.tasks.parser.notes import Details, Notes
from tiebreak.features.tasks.parser.orders import NUMBERED_STEP, Step, gathered, scheduled
from tiebreak.features.tasks.parser.relations import Need, Order, Together
from tiebreak.features.tasks.parser.rounds import Round
from tiebreak.text.patterns import regex

MAX_TASKS = 5000  # in one file; the dependencies of later ones are not followed
_STORY = regex(r"\b(?:User Story |US)(\d{1,3})\b")


class Node(Struct, eq=False):
    entry: Definition
    parent: "Node | None"  # the task or phase whose heading it stands under
    bit: int = 0  # none if its id is ambiguous, or it only sums up another entry
    files: Sequence[tuple[str, Span]] = ()
    wave: Span | None = None
    needs: list[tuple[int, Span]] = field(default_factory=list)
    direct: int = 0  # the tasks that it depends on
    reach: int = 0  # those, and all that they depend on

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def stage(self) -> "Node | None":
        """The phase, wave or epic that holds it."""
        outer = self.parent
        while outer is not None and outer.entry.key.kind not in STAGES:
            outer = outer.parent
        return outer


class Link(NamedTuple):
    dependent: Node
    dependency: Node
    at: Span


class Graph:
    def __init__(self, notes: tuple[Notes, ...]) -> None:
        self.nodes: list[Node] = []  # as they stand in the text
        self.needs: list[Need] = []
        self.orders: list[tuple[Order, list[int]]] = []  # each with the tasks of its steps
        self.groups: list[tuple[Together, int, int]] = []  # each with its tasks and the others
        self.cycles: list[list[Link]] = []
        self.customs = {what: at for each in reversed(notes) for what, at in each.customs.items()}
        self._in_cycles = 0
        described = self._place(notes)
        self.by_key = _identified(self.nodes)
        stories = _phases_of_stories(self.by_key)
        own = [node for node in self.nodes if self.by_key.get(node.entry.key) is node]
        own = [node for node in own if node.entry.key not in stories] if stories else own
        self.first_left_out = own[MAX_TASKS] if len(own) > MAX_TASKS else None
        self._keys = sorted((node.entry.key for node in own[:MAX_TASKS]), key=_rank)
        self.by_key |= stories
        self._by_bit = [self.by_key[key] for key in self._keys]
        for index, node in enumerate(self._by_bit):
            node.bit = 1 << index
        rounds = gathered(self._rounds([each.round for each in notes if each.round]))
        for owner, details in (*described, (None, Details([*rounds]))):
            self._describe(owner, details)
        self._follow()

    def members(self, tasks: int) -> Iterator[Node]:
        while tasks:
            lowest = tasks & -tasks
            yield self._by_bit[lowest.bit_length() - 1]
            tasks ^= lowest

    def first(self, tasks: int) -> Node:
        return self._by_bit[(tasks & -tasks).bit_length() - 1]

    def resolve(self, mention: Mention, owner: Node | None = None) -> int:
        if not mention:
            return owner.bit if owner else 0
        tasks = 0
        for first, last, _ in mention:
            if first == last:
                node = self.by_key.get(first)
                tasks |= node.bit if node else 0
            elif len(first.number) == len(last.number) and first < last:
                low = bisect_left(self._keys, _rank(first), key=_rank)
                tasks |= (1 << bisect_right(self._keys, _rank(last), key=_rank)) - (1 << low)
        return tasks

    def said_in_turn(self) -> Iterator[tuple[Node, Node, Span]]:
        """Each task that a sentence puts before another, that other, and the words."""
        for order, steps in self.orders:
            if order.at and all(tasks.bit_count() == 1 for tasks in steps):
                yield self.first(steps[0]), self.first(steps[1]), order.at

    def waits_for(self, node: Node, tasks: int) -> Node | None:
        """One of them that it depends on directly, unless a cycle is to blame."""
        late = node.direct & tasks
        return self.first(late) if late and not self.meets_a_cycle(node) else None

    def meets_a_cycle(self, node: Node) -> bool:
        """No order can satisfy such a task. The cycle has a rule of its own."""
        return bool((node.bit | node.reach) & self._in_cycles)

    def link(self, dependent: Node, dependency: Node) -> Link:
        at = next(at for tasks, at in dependent.needs if tasks & dependency.bit)
        return Link(dependent, dependency, at)

    def path(self, dependent: Node, dependency: Node) -> list[Link]:
        """The dependencies that lead from one task to another in its `reach`."""
        links: list[Link] = []
        seen = dependent.bit
        while not dependent.direct & dependency.bit:
            onward = (n for n in self.members(dependent.direct & ~seen) if n.reach & dependency.bit)
            if (step := next(onward, None)) is None:
                return links  # only inside a cycle
            links.append(self.link(dependent, step))
            dependent, seen = step, seen | step.bit
        return [*links, self.link(dependent, dependency)]

    def _place(self, notes: tuple[Notes, ...]) -> list[tuple[Node | None, Details]]:
        described: list[tuple[Node | None, Details]] = []
        headed: list[tuple[tuple[Heading, ...], Node]] = []
        numbered: list[tuple[tuple[Heading, ...], list[Step], Details]] = []
        for each in notes:
            trail = each.section.trail
            opens = each.entries[0].heads if each.entries else None
            headed = [x for x in headed if x[0] != opens and trail[: len(x[0])] == x[0]]
            for entry in each.entries:
                node = Node(entry, headed[-1][1] if headed else None)
                self.nodes.append(node)
                if entry.heads:
                    headed.append((entry.heads, node))
                if entry in each.details:
                    described.append((node, each.details[entry]))
            owner = headed[-1][1] if headed else None
            if None in each.details:
                described.append((owner, each.details[None]))
            if each.steps:
                if each.section.heading or not numbered or numbered[-1][0] != trail:
                    numbered.append((trail, [], Details()))
                    described.append((owner, numbered[-1][2]))
                numbered[-1][1].extend(each.steps)
        for _, steps, details in numbered:
            details.relations += scheduled(steps)
        return described

    def _rounds(self, rounds: list[Round]) -> Iterator[tuple[Hashable, Step]]:
        """Tasks that are defined under a phase or wave have their `stage` instead."""
        defined = {node.entry.at for node in self.by_key.values()} if rounds else ()
        for above, word, rank, tasks, at_once in rounds:
            at_once |= word in ("wave", "batch") and Custom.WAVES_AT_ONCE in self.customs
            if word in STAGES and not at_once:
                tasks = tuple(each for each in tasks if each.at not in defined)
            if tasks:
                yield (above, word), Step(rank, tasks, at_once)

    def _describe(self, node: Node | None, details: Details) -> None:
        if node is not None:
            node = self.by_key.get(node.entry.key, node)
            node.files = [*node.files, *details.files]
            node.wave = details.wave or node.wave
        for relation in details.relations:
            if isinstance(relation, Need):
                self.needs.append(relation)
                self._depend(node, relation)
            elif isinstance(relation, Order):
                self.orders.append((relation, [self.resolve(x, node) for x in relation.steps]))
            else:
                tasks = self.resolve(relation.tasks, node)
                others = tasks if relation.others is None else self.resolve(relation.others, node)
                self.groups.append((relation, tasks, others))

    def _depend(self, owner: Node | None, need: Need) -> None:
        if not (dependencies := self.resolve(need.dependencies, owner)):
            return
        dependents = self.resolve(need.dependents, owner)
        # `Task 7: depends on Tasks 1-7` and `Tasks 2-5 need Task 2` are loose talk, not cycles.
        if dependents.bit_count() > 1:
            dependents &= ~dependencies
        elif dependents & dependencies and any(x.first != x.last for x in need.dependencies):
            dependencies &= ~dependents
        for node in self.members(dependents if dependencies else 0):
            node.needs.append((dependencies, need.at))
            node.direct |= dependencies

    def _follow(self) -> None:
        """A depth-first walk that fills in `reach`, and keeps cycles that share no task."""
        waiting = sum(node.bit for node in self._by_bit if node.direct)
        while waiting:
            stack = [self.first(waiting)]
            on_stack = stack[0].bit
            waiting ^= on_stack
            while stack:
                node = stack[-1]
                if onward := node.direct & waiting:
                    stack.append(self.first(onward))
                    on_stack |= stack[-1].bit
                    waiting ^= stack[-1].bit
                    continue
                if (back := node.direct & on_stack) and not self._in_cycles & (back | node.bit):
                    ring = stack[stack.index(self.first(back)) :]
                    self._in_cycles |= sum(member.bit for member in ring)
                    self.cycles.append(list(map(self.link, ring, [*ring[1:], ring[0]])))
                on_stack ^= stack.pop().bit
                node.reach = self._reach(node.direct)

    def _reach(self, direct: int) -> int:
        reach = left = direct
        while left:
            # Later tasks tend to need the earlier ones, which then need no visit of their own.
            node = self._by_bit[left.bit_length() - 1]
            reach |= node.reach
            left &= ~(node.reach | node.bit)
        return reach


def _identified(nodes: list[Node]) -> dict[Key, Node]:
    """An id that two entries define alike names neither: numbers may restart in each phase."""
    best: dict[Key, Node] = {}
    ambiguous: set[Key] = set()
    for node in nodes:
        key = node.entry.key
        known = best.setdefault(key, node)
        if known is node:
            continue
        standing, known_standing = map(_standing, (node, known))
        if standing < known_standing:
            best[key] = node
            ambiguous.discard(key)
        elif standing == known_standing:
            ambiguous.add(key)
    return {key: node for key, node in best.items() if key not in ambiguous}


def _standing(node: Node) -> tuple[bool, int, bool]:
    """Of two like lists, the one under `Wave 1` only schedules the other's tasks."""
    entry = node.entry
    return entry.sums_up, entry.layout, not entry.heads and _is_a_round(entry.at.section)


@derived
def _is_a_round(section: Section) -> bool:
    rounds = filter(None, map(NUMBERED_STEP.match, section.titles[-1:]))
    return any(found["word"].lower() != "phase" for found in rounds)


def _phases_of_stories(by_key: dict[Key, Node]) -> dict[Key, Node]:
    """In spec-kit, `US2` is also the name of the phase that builds that story."""
    phases: dict[Key, list[Node]] = {}
    for key, node in by_key.items():
        if key.kind == "phase" and len(told := set(_STORY.findall(node.entry.title))) == 1:
            phases.setdefault(key_of("story", told.pop()), []).append(node)
    return {key: nodes[0] for key, nodes in phases.items() if len(nodes) == 1}


def _rank(key: Key) -> tuple[str, int, tuple[int, ...]]:
    """Puts a range's tasks side by side, apart from their subtasks."""
    return key.kind, len(key.number), key.number
