"""The tasks that serve a requirement, and how far each has come."""

from collections.abc import Iterator

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.grouping import Layout
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import Key
from tiebreak.features.tasks.parser.requirements import ids_in, names_in
from tiebreak.features.tasks.parser.tasks import Task
from tiebreak.features.trace.parser.coverage import citations_of, homes_of, name_of, serving
from tiebreak.findings import Location
from tiebreak.session.spot import Spot
from tiebreak.session.views import Card, link, words
from tiebreak.text.escaping import shortened
from tiebreak.text.phrases import counted
from tiebreak.workspace.surroundings import layouts_bound_by
from tiebreak.workspace.workspace import Workspace

RANK = 70
_MAX_LISTED, _MAX_TITLE = 20, 100


def cards(spot: Spot) -> Iterator[Card]:
    found = _id_at(spot)
    analyses = (each for each in spot.project.analyses.values() if spot.path in each.layout.paths)
    dossier = next((each.dossier for each in analyses), None) if found else None
    if not (found and dossier):
        return
    key, at = found
    home = homes_of(dossier.documents).get(key) or homes_of(
        dossier.standing.documents.values()
    ).get(key)
    if home is None:
        return
    tasks, cites_any = _tasks_for(key, home, spot.project.workspace)
    name = words(name_of(key, home))
    if tasks:
        done = sum(task.is_done for task in tasks)
        lines = [
            f"- {link(spot.project, task.id, task.at)} ({'done' if task.is_done else 'open'}) "
            f"{words(shortened(task.title, _MAX_TITLE))}".rstrip()
            for task in tasks[:_MAX_LISTED]
        ]
        more = [f"- and {len(tasks) - _MAX_LISTED} more"] if tasks[_MAX_LISTED:] else []
        heading = f"**{name}** is served by {counted(len(tasks), 'task')}, {done} done:"
        yield Card(at, "\n".join([heading, "", *lines, *more]))
    elif cites_any:
        yield Card(at, f"No task cites **{name}**.")


def _id_at(spot: Spot) -> tuple[Key, Location] | None:
    """The id under the cursor, else the one that this line sets out."""
    document, line = spot.document, spot.start[0]
    section = document.section_at(line)
    if section is None:
        return None

    def place(span: Span) -> Location:
        return document.locate(section, span.start, span.end)

    named = [(each.first, place(each.at)) for each in names_in(section) if each.first == each.last]
    homes = [(key, place(at)) for ids in ids_in(section) for key, at in ids.homes.items()]
    here = [each for each in named if spot.touches(each[1])]
    return next(iter(here or [each for each in homes if each[1].line == line]), None)


def _tasks_for(key: Key, home: Span, workspace: Workspace) -> tuple[list[Task], bool]:
    """Also those of the phases and stories under its file, and whether any cites its series."""
    path, tasks, cites_any = home.section.path, dict[Location, Task](), False
    for layout in dict.fromkeys((*workspace.layouts_of(path), *layouts_bound_by(workspace, path))):
        if path in layout.own or _may_cite(key, layout, workspace):
            documents = tuple(filter(None, map(workspace.document, layout.own)))
            dossier = Dossier(layout.name, layout.dialect, documents, layout.home)
            has_its_own = (
                path not in layout.own and len(documents) > 1 and key in homes_of(documents)
            )
            citations = [] if has_its_own and not layout.phase else citations_of(dossier)
            tasks |= {each.task.at: each.task for each in serving(key, citations)}
            cites_any |= any(each.cites.first.kind == key.kind for each in citations)
    return [*tasks.values()], cites_any


def _may_cite(key: Key, layout: Layout, workspace: Workspace) -> bool:
    """It spares parsing hundreds of files."""
    texts = map(workspace.files.content, layout.own)
    return any(isinstance(text, str) and key.kind in text for text in texts)
