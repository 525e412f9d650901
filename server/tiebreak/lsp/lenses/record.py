"""Above an open record's title: each way to decide it."""

from collections.abc import Iterator

from tiebreak.features.decisions.flows.offers import decisions_for
from tiebreak.features.decisions.store import record_at
from tiebreak.lsp.lenses import Lens
from tiebreak.lsp.steps import as_command
from tiebreak.session.project import Project


def lenses(project: Project, path: str) -> Iterator[Lens]:
    if record := record_at(project.workspace, path):
        for offer in decisions_for(record):
            # The record's id is right below, and the line is short.
            title = offer.title.replace(f" {record.id}", "", 1)
            yield Lens(record.title_at, as_command(project, path, offer) | {"title": title})
