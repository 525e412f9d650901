"""Chooses the passages of standing documents and other live dossiers that bear on a dossier."""

import posixpath
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain

from tiebreak.documents.document import Document
from tiebreak.documents.links import files_named_in
from tiebreak.documents.section import Form, Section
from tiebreak.documents.statuses import status_of
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.review.excerpts import Excerpt, excerpts_in
from tiebreak.features.review.flows.portions import Part, likeness_to, pieces_of, tokens_of
from tiebreak.models.gate import Gate
from tiebreak.workspace.surroundings import binding_on, other_live_layouts
from tiebreak.workspace.workspace import Workspace

# With two readings of the dossier itself, this keeps a review under three times its size.
_SHARE, _LEAST_TOKENS = 0.4, 1500
_PIECE_TOKENS = 200
_SAME_SUBJECTS = 0.25  # the likeness from which another dossier's passage is worth sending
_BINDING = 1.5  # how much more a standing document's likeness counts


class Background:
    """All that could be sent along with a dossier."""

    def __init__(
        self, workspace: Workspace, gate: Gate, dossier: Snapshot, *, with_neighbours: bool
    ) -> None:
        standing = binding_on(workspace, dossier)
        others = other_live_layouts(workspace, dossier.layout) if with_neighbours else ()
        neighbours = map(workspace.document, (path for each in others for path in each.own))
        found = {**dossier.outside, **{x.path: x for x in neighbours if x}, **standing.documents}
        closed = {*gate.withheld(found), *dossier.layout.paths}
        self.documents: Mapping[str, Document] = {
            path: found[path] for path in sorted(found.keys() - closed)
        }
        self._binding: set[Section] = set(chain.from_iterable(standing.parts.values()))
        self._linked = _linked(dossier, self.documents.values())
        self.excerpts = [
            excerpt
            for path, document in self.documents.items()
            for excerpt in excerpts_in(document)
            if path not in standing.parts or excerpt.section in self._binding
        ]

    def for_all_of(self, own: Sequence[Excerpt]) -> list[Excerpt]:
        return self.bearing_on(own, max(int(tokens_of(own) * _SHARE), _LEAST_TOKENS))

    def bearing_on(self, own: Sequence[Excerpt], room: int) -> list[Excerpt]:
        """In order. What binds is sent while there is room, even if it shares no word."""
        pieces = [*filter(self._says_something, pieces_of(self.excerpts, _PIECE_TOKENS))]
        ranked: list[tuple[float, Part]] = []
        for score, piece in zip(likeness_to(own, pieces, _PIECE_TOKENS), pieces, strict=True):
            binds = piece[0].section in self._binding or piece[0].path in self._linked
            if binds or score >= _SAME_SUBJECTS:
                ranked.append((score * _BINDING if binds else score, piece))
        chosen: set[Excerpt] = set()
        for _, piece in sorted(ranked, key=lambda each: -round(each[0], 9)):
            if (cost := tokens_of(piece)) <= room:
                room -= cost
                chosen.update(piece)
        return [excerpt for excerpt in self.excerpts if excerpt in chosen]

    def _says_something(self, piece: Part) -> bool:
        """A title or a status is much like the dossier's own, and would crowd out what is said."""
        status = status_of(self.documents[piece[0].path])
        return any(
            each.opening is None
            or not (
                each.opening.form is Form.HEADING
                or (status and each.opening in status.at.statements)
            )
            for each in piece
        )


def _linked(dossier: Snapshot, others: Collection[Document]) -> set[str]:
    """Those that the dossier names, and those that name it, which count as standing ones do."""
    own = [each for each in dossier.documents if each.path in dossier.layout.own]
    bare = Counter(posixpath.basename(each.path) for each in (*own, *others))

    def names(one: Document, other: Document) -> bool:
        name, named = posixpath.basename(other.path), files_named_in(one)
        return other.path in named or (name in named and bare[name] == 1)

    return {x.path for x in others if any(names(each, x) or names(x, each) for each in own)}


def beside(excerpts: Collection[Excerpt], background: Sequence[Excerpt]) -> list[Excerpt]:
    """The background in the sections of these."""
    sections = {each.section for each in excerpts}
    return [each for each in background if each.section in sections]
