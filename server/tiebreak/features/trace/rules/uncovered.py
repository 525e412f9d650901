"""No task serves a requirement.

The rule speaks only where citing is this dossier's habit: half of its tasks cite a requirement, and
most requirements of the series are cited. Kiro's and GSD's tasks do that, and most of spec-kit's do
not. A numbered requirement is served once any of its criteria is. A GSD phase answers for the
requirements that the roadmap gives it. One that is deferred or optional is left alone.

    - **FR-003**: Refund a ticket.

    - [ ] T001 Build selling (FR-001)
    - [ ] T002 Build printing (FR-002)

Once every task is ticked, the work will pass for complete without it.

Add a task, cite the requirement in the task that serves it, or say that it is deferred.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.roles import BINDING, Role
from tiebreak.documents.spans import Span
from tiebreak.documents.standing import story_of
from tiebreak.documents.task_ids import Key, Reference, is_roadmap
from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tasks.parser.requirements import NUMBERED, names_in
from tiebreak.features.tasks.parser.tasks import graphs_of, tasks_of
from tiebreak.features.tasks.rules.faults import Fault, findings_from
from tiebreak.features.trace.parser.coverage import citations_of, holds, homes_of, name_of
from tiebreak.findings import Finding, Severity
from tiebreak.text.patterns import regex

_FEWEST_SERVED = 2
_SERVED, _CITING = 0.6, 0.5  # the shares of requirements and of tasks that make a habit
# Qualities, measures of success and decisions hold for all the work, and need no task of their own.
_OF_WORK = regex(r"FR|REQ|R|requirement")
_PUT_OFF = regex(
    r"(?i:\b(?:defer\w*|postponed|descoped|dropped|withdrawn|won'?t (?:do|have|fix)|post-mvp"
    r"|out[- ]of[- ]scope|not in (?:scope|this)|no tasks? (?:is )?(?:needed|required)"
    r"|(?:future|later|next) (?:release|version|phase|milestone|work)|nice[- ]to[- ]have)\b"
    r"|[(\[](?:optional|future|later|removed|stretch|v2)\b)|\bMAY\b"
)


def check(dossier: Snapshot) -> list[Finding]:
    is_exempt = dossier.layout.is_archived or story_of(dossier.name)  # a story only quotes its own
    graphs = () if is_exempt else (*graphs_of(dossier),)
    if not graphs:
        return []
    names = tuple(document.collect(names_in) for document in dossier.documents)
    return findings_from(
        RULE, dossier, dossier.memo.under((RULE.name, graphs, names), _faults, dossier)
    )


def _faults(dossier: Snapshot) -> list[Fault]:
    with_tasks = {node.entry.at.section.path for each in graphs_of(dossier) for node in each.nodes}
    named = [each for document in dossier.documents for each in document.collect(names_in)]
    faults: list[Fault] = []
    for series in _series(dossier):
        # Beside the tasks, a table of coverage or a phase's heading may cite it for them.
        beside = [
            each
            for each in named
            if each.at.section.path in with_tasks and each.at.section.path not in dossier.parts
            if series.get(each.first) != each.at and each.at.role is not Role.OUT_OF_SCOPE
        ]
        served = _held_by(beside, series)
        left = {key: at for key, at in series.items() if key not in served}
        left = {key: at for key, at in left.items() if not _is_put_off(key, at, named)}
        is_mostly_served = len(served) >= max(_FEWEST_SERVED, _SERVED * (len(served) + len(left)))
        if left and is_mostly_served and _is_a_habit(dossier, series):
            # A phase answers for a line of the project's requirements only along with its own.
            cited = [each.at for each in beside if each.first in served][: bool(dossier.parts)]
            faults += (
                Fault(f"No task cites {name_of(k, at)}", (at, *cited)) for k, at in left.items()
            )
    return faults


def _series(dossier: Snapshot) -> Iterable[dict[Key, Span]]:
    homes = homes_of(dossier.documents)
    if dossier.layout.phase:
        given = [*_given_to_the_phase(dossier)]
        return [{key: at for key, at in homes.items() if any(holds(x, key) for x in given)}]
    series: dict[str, dict[Key, Span]] = defaultdict(dict)
    for key, at in homes.items():
        is_whole = key.kind != NUMBERED or len(key.number) == 1
        is_borrowed = at.section.path in dossier.layout.borrowed
        if is_whole and not is_borrowed and _OF_WORK.fullmatch(key.kind.partition("-")[0]):
            series[key.kind.partition("-")[0]][key] = at
    return series.values()


def _given_to_the_phase(dossier: Dossier) -> Iterator[Reference]:
    for path, sections in dossier.parts.items():
        for each in (x for section in sections if is_roadmap(path) for x in names_in(section)):
            if any(line.label.lower() == "requirements" for line in each.at.statements):
                yield each


def _held_by(references: list[Reference], keys: Iterable[Key]) -> set[Key]:
    distinct = {(each.first, each.last): each for each in references}.values()
    cited = {each.first for each in distinct}
    return {key for key in keys if key in cited or any(holds(each, key) for each in distinct)}


def _is_put_off(key: Key, home: Span, named: Iterable[Reference]) -> bool:
    places = [home, *(each.at for each in named if holds(each, key))]
    if home.role not in BINDING or any(at.role is Role.OUT_OF_SCOPE for at in places):
        return True
    return any(_PUT_OFF.search(" ".join((*at.section.titles, at.sentence))) for at in places)


def _is_a_habit(dossier: Snapshot, series: dict[Key, Span]) -> bool:
    """A task with subtasks leaves the citing to them, and a GSD plan cites for all its tasks."""
    kinds = {key.kind for key in series}
    citing = {each.task.at for each in citations_of(dossier) if each.cites.first.kind in kinds}
    tasks = tasks_of(dossier)
    parents = {(task.at.path, task.id.rpartition(".")[0]) for task in tasks}
    leaves = [task for task in tasks if (task.at.path, task.id) not in parents]
    if dossier.layout.phase:
        leaves = [*{task.at.path: task for task in tasks}.values()]
    return len(citing) >= max(1, _CITING * len(leaves))


RULE = Rule("trace/uncovered", Severity.INFO, __doc__, check)
