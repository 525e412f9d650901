"""No task serves a requirement.

This is reported only if the plan makes a habit of citing: half of its tasks cite a requirement, and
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
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.roles import BINDING, Role
from tiebreak.documents.section import Section
from tiebreak.documents.spans import Span
from tiebreak.documents.standing import story_of
from tiebreak.documents.task_ids import STAGES, Key, Reference, is_roadmap
from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tasks.parser.requirements import NUMBERED, names_in
from tiebreak.features.tasks.parser.tasks import graphs_of
from tiebreak.features.tasks.rules.faults import Fault, findings_from
from tiebreak.features.trace.parser.coverage import holds, homes_of, name_of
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
    graphs = () if is_exempt else graphs_of(dossier)
    paths = {graph.nodes[0].entry.at.section.path for graph in graphs if graph.nodes}
    plans = (each for each in dossier.documents if each.path.endswith("-PLAN.md"))
    with_tasks = {*(dossier.by_path[path] for path in paths - dossier.parts.keys()), *plans}
    faults = (
        x
        for series in (_series(dossier) if graphs else ())
        for x in _faults(series, with_tasks, dossier)
    )
    return findings_from(RULE, dossier, faults)


def _faults(series: dict[Key, Span], with_tasks: set[Document], dossier: Snapshot) -> list[Fault]:
    # Beside the tasks, a table of coverage or a phase's heading may cite it for them.
    kinds = {key.kind for key in series}
    cited = [
        each
        for document in dossier.documents
        for each in (document.collect(names_in) if document in with_tasks else ())
        if each.first.kind in kinds and series.get(each.first) != each.at
    ]
    left = _not_held_by(cited, series)
    served = len(series) - len(left)
    if not left or served < _FEWEST_SERVED or not _is_a_habit(cited, dossier):
        return []
    put_off = [each for document in dossier.documents for each in document.collect(_put_off_in)]
    left = {k: at for k, at in _not_held_by(put_off, left).items() if dossier.memo(_is_wanted, at)}
    if served < _SERVED * (served + len(left)):
        return []
    # A phase answers for a line of the project's requirements only along with one of its own.
    own = [cited[0].at] if dossier.parts else []
    return [Fault(f"No task cites {name_of(key, at)}", (at, *own)) for key, at in left.items()]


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


def _not_held_by(references: Sequence[Reference], series: dict[Key, Span]) -> dict[Key, Span]:
    cited = {each.first for each in references}
    wholes = {Key(kind, number[:1]) for kind, number in cited}
    ranges = [each for each in references if each.first != each.last]
    return {
        key: at
        for key, at in series.items()
        if not (key in cited or key in wholes or Key(key.kind, key.number[:1]) in cited)
        if not any(holds(each, key) for each in ranges)
    }


@derived
def _put_off_in(section: Section) -> list[Reference]:
    """The ids that it speaks of as deferred."""
    if not names_in(section):
        return []
    is_all = _PUT_OFF.search(" ".join(section.titles))
    lines = [
        range(each.start, each.start + len(each.text))
        for each in section.statements
        if is_all or each.role is Role.OUT_OF_SCOPE or _is_put_off(each.text)
    ]
    return [each for each in names_in(section) if any(each.at.start in line for line in lines)]


_is_put_off = lru_cache(maxsize=4096)(lambda text: bool(_PUT_OFF.search(text)))


def _is_wanted(home: Span) -> bool:
    return home.role in BINDING and not _is_put_off(" ".join((*home.section.titles, home.sentence)))


def _is_a_habit(cited: list[Reference], dossier: Snapshot) -> bool:
    """A task with subtasks leaves the citing to them, and a GSD plan cites for all its tasks."""
    if dossier.layout.phase:
        plans = sum(path.endswith("-PLAN.md") for path in dossier.layout.own)
        return len({each.at.section.path for each in cited}) >= _CITING * plans
    lines = {(x.at.section, x.at.section.text.rfind("\n", 0, x.at.start)) for x in cited}
    keys = {key for graph in graphs_of(dossier) for key in graph.by_key if key.kind not in STAGES}
    parents = {Key(kind, number[:-1]) for kind, number in keys}
    return len(lines) >= _CITING * len(keys - parents)


RULE = Rule("trace/uncovered", Severity.INFO, __doc__, check)
