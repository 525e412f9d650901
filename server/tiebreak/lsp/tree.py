"""The rows of the Conflicts view. Every text is plain, and a client shows it as such.

A row has a `kind`, a `label` and `children`, and may have a `description`, a `tooltip`, a
`location` and `commands`. One with `waiting` counts as something that needs a person.
"""

from collections.abc import Iterable

from tiebreak.documents.grouping import Layout
from tiebreak.engine.coverage import Coverage
from tiebreak.engine.pipeline import coverage_of
from tiebreak.engine.registry import is_a_store, views
from tiebreak.findings import Location
from tiebreak.lsp.diagnostics import Json
from tiebreak.session.project import Project
from tiebreak.session.views import Offer, Row, place
from tiebreak.text.escaping import one_line, shortened
from tiebreak.workspace.workspace import Analysis

_MAX_LABEL, _MAX_TOOLTIP = 120, 600


def row(
    kind: str,
    label: str,
    description: str = "",
    tooltip: str = "",
    children: Iterable[Json] = (),
    **more: object,
) -> Json:
    return {
        "kind": kind,
        "label": shortened(one_line(label), _MAX_LABEL),
        "description": shortened(one_line(description), _MAX_LABEL),
        "tooltip": shortened(one_line(tooltip), _MAX_TOOLTIP),
        "children": [*children],
        **more,
    }


def dossier_node(project: Project, analysis: Analysis) -> Json | None:
    """None for a dossier with nothing to list."""
    layout = analysis.layout
    listed = [
        row(kind, label, f"{len(rows)}", children=(_translated(project, each) for each in rows))
        for view in views(lambda each: each.overview)
        for kind, label, rows in view.groups(project, analysis)
        if rows
    ]
    if listed and is_a_store(layout):  # it is no dossier, so its group stands alone
        return listed[0] | {"description": "", "tooltip": one_line(layout.name)}
    if coverage := coverage_of(analysis.dossier):
        listed.append(_review_row(project, layout, coverage))
    if not listed:
        return None
    name, folder = _named(project, layout)
    brief = coverage.brief if coverage else ""
    return row("dossier", name, folder, layout.name, listed, review=brief)


def _review_row(project: Project, layout: Layout, coverage: Coverage) -> Json:
    at = Location(layout.home or layout.own[0], 1, 1, 1, 1)
    kind = "read" if coverage.is_complete or coverage.is_finished else "unread"
    offers = () if coverage.is_complete else (Offer("Review with a model", "review"),)
    label, detail = coverage.headline
    return _translated(
        project, Row(kind, label, detail, f"{layout.name} {coverage.words}.", at, offers)
    )


def finished_node(project: Project, layout: Layout) -> Json:
    start = {"line": 0, "character": 0}
    where = {
        "uri": project.uri_of(layout.home or layout.own[0]),
        "range": {"start": start, "end": start},
    }
    return row("finishedDossier", *_named(project, layout), layout.name, location=where)


def _named(project: Project, layout: Layout) -> tuple[str, str]:
    folder, _, name = layout.name.rpartition("/")
    return (project.root.name if name == "." else name), folder


def _translated(project: Project, given: Row) -> Json:
    children = (_translated(project, each) for each in given.children)
    node = row(given.kind, given.label, given.description, given.tooltip, children)
    return node | {
        "location": place(project, given.at),
        "commands": [as_command(project, given.at.path, offer) for offer in given.offers],
        "severity": given.severity,
        "waiting": given.is_waiting,
    }


def as_command(project: Project, path: str, offer: Offer) -> Json:
    if not offer.action:
        return {"title": one_line(offer.title), "command": ""}
    return {
        "title": one_line(offer.title),
        "command": f"tiebreak.{offer.action}",
        "arguments": [project.uri_of(offer.path or path), *offer.arguments],
    }
