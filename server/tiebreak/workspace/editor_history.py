"""An editor's baselines: the commits of the branch, and each file as the editor first saw it."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct, field

from tiebreak.documents.document import Document
from tiebreak.workspace.file_text import read_text
from tiebreak.workspace.git import GitError, Repository
from tiebreak.workspace.history import History


class Branch(Struct, frozen=True):
    checkout: str = ""
    start: str = ""  # the commit where it began, as of the checkout
    texts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by path, oldest first
    new: frozenset[str] = frozenset()  # the paths that its start did not have


def read_branch(root: Path, paths: Sequence[str], known: Branch | None) -> Branch:
    """Slow, so not for the thread that answers the editor. Without git, the branch is empty."""
    repository, empty = Repository(root), Branch(known.checkout if known else "")
    try:
        checkout = repository.checkout()
        # On the trunk, the branch point follows each commit, and a commit must end no finding.
        is_same = known is not None and known.checkout == checkout
        start = (known.start if known and is_same else "") or repository.branch_point()
        if not start:
            return empty
        blobs = repository.blobs_since(start, first := repository.blobs_at(start))
        wanted = {path: blobs[path] for path in paths if path in blobs}
        new = frozenset(paths).difference(first)
        found = repository.texts_of(blob for ids in wanted.values() for blob in ids)
    except GitError:
        return empty
    texts = {path: tuple(found[i] for i in ids if i in found) for path, ids in wanted.items()}
    return Branch(checkout, start, texts, new)


class EditorHistory(History):
    """Asks neither git nor the disk while a dossier is analysed."""

    def __init__(self, root: Path) -> None:
        super().__init__()
        self.root = root
        self.branch: Branch | None = None
        self.is_due = False  # for `read_branch`, whose result goes to `follow`
        self._first: dict[str, str] = {}
        self._settled: dict[str, str] = {}
        self._baselines: dict[str, dict[str, Document]] = {}

    @property
    def paths(self) -> tuple[str, ...]:
        return tuple(self._first)

    def saw(self, path: str, text: str) -> None:
        if path not in self._first:
            self._first[path], self.is_due = text, True

    def settle(self, documents: Iterable[Document]) -> None:
        """These have no stale line. Later edits are compared with them too, so that what was
        written since the file was opened can go stale."""
        self._settled.update((document.path, document.source.raw) for document in documents)

    def follow(self, branch: Branch) -> bool:
        """True if that changes any baseline."""
        known, self.branch = self.branch, branch
        if known and known.checkout and known.checkout != branch.checkout:
            # From the disk, because the editor may not have reloaded its own text yet.
            texts = {path: read_text(self.root / path, path) for path in self._first}
            self._first = {path: text for path, text in texts.items() if isinstance(text, str)}
            self._settled.clear()
            self.marks.forget()
        return branch != (known or Branch())

    def is_new(self, path: str) -> bool:
        return self.branch is not None and path in self.branch.new

    def baselines(self, documents: Sequence[Document]) -> Mapping[str, tuple[Document, ...]]:
        return {document.path: self._baselines_of(document) for document in documents}

    def _baselines_of(self, document: Document) -> tuple[Document, ...]:
        path = document.path
        self.saw(path, document.source.raw)
        committed = self.branch.texts.get(path, ()) if self.branch else ()
        first, known = self._first[path], self._baselines.get(path, {})
        self._baselines[path] = {
            text: known.get(text) or Document(path, text, document)
            for text in dict.fromkeys((*committed, first, self._settled.get(path, first)))
        }
        return tuple(self._baselines[path].values())
