"""The tasks of a dossier, in every dialect. Other features start here."""

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Section
from tiebreak.documents.spans import locate
from tiebreak.documents.task_ids import STAGES, is_roadmap
from tiebreak.features.tasks.parser.entries import Definition, EntryForm, entries_in
from tiebreak.features.tasks.parser.graph import Graph, Node
from tiebreak.features.tasks.parser.notes import Notes, notes_in, plan_notes, roadmap_notes
from tiebreak.findings import Location


class Task(Struct, frozen=True):
    id: str  # as a message names it, and unique only in its file: "T014", "Task 3", "Plan 02-01"
    title: str
    at: Location  # of its id
    extent: Location  # all that is written under it; the quote is left empty
    is_done: bool
    files: tuple[str, ...]
    dependencies: tuple[Location, ...]  # the `at` of each task that it directly depends on


def tasks_of(dossier: Dossier) -> list[Task]:
    """By file and line, without phases, waves and epics. Made on request, and not cached."""
    tasks = [
        Task(
            node.name,
            node.entry.title,
            locate(dossier, node.entry.at),
            extent,
            _is_done(dossier, node.entry, extent),
            tuple(dict.fromkeys(path for path, _ in node.files)),
            tuple(locate(dossier, n.entry.at) for n in graph.members(node.direct) if _is_task(n)),
        )
        for graph in graphs_of(dossier)
        for node in graph.nodes
        if _is_task(node) and graph.by_key.get(node.entry.key, node) is node
        for extent in [_extent(dossier.by_path[node.entry.at.section.path], node.entry)]
    ]
    return sorted(tasks, key=lambda task: task.at)


def tasks_at(tasks: list[Task], at: Location) -> list[Task]:
    """The tasks in whose text a place lies."""
    return [t for t in tasks if t.extent.path == at.path and t.extent.contains(at.line, at.column)]


def with_dependents(tasks: list[Task], chosen: list[Task]) -> list[Task]:
    """The chosen tasks, and all that wait for one of them, however indirectly."""
    dependents: dict[Location, list[Location]] = {}
    for task in tasks:
        for dependency in task.dependencies:
            dependents.setdefault(dependency, []).append(task.at)
    waiting = [task.at for task in chosen]
    found = set(waiting)
    while waiting:
        onward = set(dependents.get(waiting.pop(), ())) - found
        found |= onward
        waiting += onward
    return [task for task in tasks if task.at in found]


@derived
def graphs_of(dossier: Dossier) -> list[Graph]:
    """One for each file with tasks, since ids are a file's own, and one for a phase's plans."""
    own = [document for document in dossier.documents if document.path not in dossier.parts]
    plans = tuple(notes for d in own for section in d.sections[:1] for notes in plan_notes(section))
    for path, sections in dossier.parts.items() if plans else ():
        if is_roadmap(path):
            plans += tuple(notes for section in sections for notes in roadmap_notes(section))
    return [dossier.memo(Graph, notes) for notes in (*map(_notes, own), plans) if notes]


@derived
def _notes(document: Document) -> tuple[Notes, ...]:
    return document.collect(notes_in) if document.collect(entries_in) else ()


def _is_task(node: Node) -> bool:
    entry = node.entry
    is_user_story = entry.key.kind == "story" and len(entry.key.number) == 1
    is_only_listed = entry.key.kind == "plan" and entry.statement is not None  # in a roadmap
    return entry.key.kind not in STAGES and not is_user_story and not is_only_listed


def _sections(document: Document, entry: Definition) -> list[Section]:
    first = entry.at.section
    if entry.statement is None:
        return list(document.sections)
    found = [first]
    while entry.heads:
        line = document.first_line_of[found[-1]] + found[-1].text.count("\n")
        section = document.section_at(line)
        if (
            section is None
            or section is found[-1]
            or section.trail[: -1 if section.heading else None][: len(entry.heads)] != entry.heads
        ):
            break
        found.append(section)
    return found


def _extent(document: Document, entry: Definition) -> Location:
    last = _sections(document, entry)[-1]
    text = last.text if entry.layout is EntryForm.HEADING else last.text[: entry.end]
    end = document.locate(last, len(text.rstrip()), len(text.rstrip()))
    line = document.locate(entry.at.section, entry.at.start, entry.at.start).line
    return replace(end, line=line if entry.statement else 1, column=1)


def _is_done(dossier: Dossier, entry: Definition, extent: Location) -> bool:
    """A GSD plan is done once it has a summary, and a heading once all its boxes are ticked."""
    if entry.is_done or entry.layout is not EntryForm.HEADING:
        return entry.is_done
    if extent.path.endswith("-PLAN.md"):
        return f"{extent.path.removesuffix('PLAN.md')}SUMMARY.md" in dossier.by_path
    sections = _sections(dossier.by_path[extent.path], entry)
    boxes = {statement.checked for section in sections for statement in section.statements}
    return boxes - {None} == {True}
