"""A dossier's requirements, and the tasks that cite each."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.kinds import stem_of
from tiebreak.documents.roles import HISTORY
from tiebreak.documents.section import Section
from tiebreak.documents.spans import Span, locate
from tiebreak.documents.standing import story_of
from tiebreak.documents.task_ids import Key, Reference
from tiebreak.features.tasks.finished import is_over
from tiebreak.features.tasks.parser.requirements import NUMBERED, ids_in, names_in
from tiebreak.features.tasks.parser.tasks import Task, graphs_of, tasks_of
from tiebreak.findings import Location
from tiebreak.text.patterns import regex

_A_HOME = regex(r"(?:^|-)(?:spec|requirements|prd|context)(?:-|$)")


class Citation(NamedTuple):
    task: Task
    at: Location
    cites: Reference


def homes_of(documents: Iterable[Document]) -> dict[Key, Span]:
    """Where each id is defined. A spec's word counts before a plan's, which only repeats it."""
    homes: dict[Key, Span] = {}
    for document in sorted(documents, key=lambda each: not _A_HOME.search(stem_of(each.path))):
        homes = {**defined_in(document), **homes}
    return homes


@derived
def defined_in(document: Document) -> Mapping[Key, Span]:
    found: dict[Key, Span] = {}
    for ids in () if document.role in HISTORY else document.collect(ids_in):
        for key, at in ids.homes.items():
            found.setdefault(key, at)
    return found


def name_of(key: Key, at: Span) -> str:
    return f"Requirement {'.'.join(map(str, key.number))}" if key.kind == NUMBERED else at.written


def holds(reference: Reference, key: Key) -> bool:
    """Criterion 2.1 is part of requirement 2, so to cite either is to cite the other."""
    first, last = reference.first, reference.last
    if first.kind != key.kind or not first.number[0] <= key.number[0] <= last.number[0]:
        return False
    depth = min(len(first.number), len(last.number), len(key.number))
    return first.number[:depth] <= key.number[:depth] <= last.number[:depth]


def citations_of(dossier: Dossier) -> list[Citation]:
    """A story that is a file of its own is one task."""
    paths = {node.entry.at.section.path for graph in graphs_of(dossier) for node in graph.nodes}
    own = [each for each in dossier.documents if each.path not in dossier.parts]
    own = [each for each in own if each.path in paths or story_of(each.path)]
    key = _citations, *own, *(each.path for each in dossier.documents)  # a summary ticks a plan
    return dossier.memo.under(key, _citations, dossier, own)


def _citations(dossier: Dossier, documents: list[Document]) -> list[Citation]:
    by_line: dict[tuple[str, int], Task] = {}
    for task in _story(dossier) or sorted(tasks_of(dossier), key=lambda each: each.extent):
        lines = range(task.extent.line, task.extent.end_line + 1)
        by_line |= {(task.extent.path, line): task for line in lines}  # the innermost comes last
    return [
        Citation(by_line[at.path, at.line], at, reference)
        for document in documents
        for reference in document.collect(names_in)
        for at in [locate(dossier, reference.at)]
        if (at.path, at.line) in by_line and not _defines(reference)
    ]


def serving(key: Key, citations: Iterable[Citation]) -> Iterator[Citation]:
    """The first of each task."""
    seen = set[Location]()
    for each in citations:
        if holds(each.cites, key) and each.task.at not in seen:
            seen.add(each.task.at)
            yield each


def _defines(reference: Reference) -> bool:
    section: Section = reference.at.section
    return any(entry.at == reference.at for ids in ids_in(section) for entry in ids.defined)


def _story(dossier: Dossier) -> list[Task]:
    document, number = dossier.by_path.get(dossier.name), story_of(dossier.name)
    if not (document and number and document.title):
        return []
    whole = Location(document.path, 1, 1, len(document.source.lines) + 1, 1)
    name, title = f"Story {number[0]}.{number[1]}", document.title.written.partition(": ")[2]
    return [Task(name, title, dossier.locate(document.title), whole, is_over(dossier), (), ())]
