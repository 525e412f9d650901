"""The id, name or value under the cursor, and its other places."""

from typing import NamedTuple

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.spans import Span, locate
from tiebreak.documents.task_ids import Key
from tiebreak.engine.dispute import place_of
from tiebreak.features.subjects.ids import home_seen_from, homes_of, written_ids
from tiebreak.features.subjects.names import entries_for, named_at, values_of
from tiebreak.findings import Location
from tiebreak.language.claim import Claim
from tiebreak.language.corpus import Corpus
from tiebreak.language.restatements import Restatement, restatements
from tiebreak.language.spellings import Name
from tiebreak.language.vocabulary import vocabulary_with
from tiebreak.session.spot import Spot
from tiebreak.workspace.surroundings import layouts_bound_by
from tiebreak.workspace.workspace import Workspace


class OnId(NamedTuple):
    dossier: Dossier
    at: Location
    key: Key
    home: Span

    @property
    def definitions(self) -> list[Location]:
        return [locate(self.dossier, self.home)]

    def citing(self, workspace: Workspace) -> list[Document]:
        """The files in which the id means this one, in every dossier that its own file binds."""
        path, found = self.home.section.path, dict[str, Document]()
        layouts = dict.fromkeys((*workspace.layouts_of(path), *layouts_bound_by(workspace, path)))
        others = (workspace.snapshot(each) for each in layouts if each.name != self.dossier.name)
        for dossier in (self.dossier, *others):
            homes = [each.section.path for each in homes_of(self.key, dossier)]
            is_ours = homes[:1] == [path]
            found |= {
                each.path: each
                for each in dossier.documents
                if each.path == path or (is_ours and each.path not in homes)
            }
        return [*({path: self.dossier.by_path[path]} | found).values()]


class OnName(NamedTuple):
    """Or on a value."""

    dossier: Dossier
    at: Location
    claim: Claim

    @property
    def definitions(self) -> list[Location]:
        if not isinstance(self.claim, Name):
            return []
        found = entries_for(self.claim, self.dossier) or values_of(self.claim, self.dossier)
        return [place_of(self.dossier, each) for each in found]

    def others(self) -> list[Restatement]:
        dossier, live = self.dossier, set(self.dossier.sections)
        found = restatements(
            self.claim, Corpus(dossier.documents), vocabulary_with(dossier.vocabulary)
        )
        return [each for each in found if each.value.statement.section in live]


def cursor_at(spot: Spot) -> OnId | OnName | None:
    document, (line, column) = spot.document, spot.start
    section, dossier = document.section_at(line), next(iter(spot.dossiers), None)
    if not (section and dossier) or line - document.first_line_of[section] >= len(
        section.line_starts
    ):
        return None
    offset = section.line_starts[line - document.first_line_of[section]] + column - 1
    for key, span in written_ids(section):
        if span.start <= offset <= span.end:
            home = home_seen_from(spot.path, key, dossier)
            return OnId(dossier, locate(dossier, span), key, home) if home else None
    for statement in document.statements_at(line):
        if claim := named_at(statement, offset - statement.start, dossier):
            return OnName(dossier, place_of(dossier, claim), claim)
    return None
