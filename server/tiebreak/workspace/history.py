"""Where earlier versions of a file come from."""

import os
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

from tiebreak.documents.document import Document
from tiebreak.workspace.git import Repository, blob_of
from tiebreak.workspace.marks import Marks


class History:
    """`before` has the text that each changed file had, which is empty for a new one."""

    def __init__(self, before: Mapping[str, str] | None = None) -> None:
        self._before = before or {}
        self.marks = Marks()

    def is_new(self, path: str) -> bool:
        """True for a file that was not there where this history begins."""
        return self._before.get(path) == ""

    def baselines(self, documents: Sequence[Document]) -> Mapping[str, tuple[Document, ...]]:
        """Earlier versions of each document that has any, oldest first."""
        edited = (each for each in documents if self._before.get(each.path))
        return {each.path: (Document(each.path, self._before[each.path], each),) for each in edited}


class Since(History):
    """A commit, and those after it. Raises `GitError` where git cannot give them."""

    def __init__(self, root: Path, revision: str) -> None:
        super().__init__()
        self._repository = Repository(root)
        self._first = self._repository.blobs_at(commit := self._repository.commit_of(revision))
        self._blobs = self._repository.blobs_since(commit, self._first)
        present = (blobs for path, blobs in self._blobs.items() if os.path.lexists(root / path))
        self._repository.require(chain.from_iterable(present))

    def is_new(self, path: str) -> bool:
        return path not in self._first

    def baselines(self, documents: Sequence[Document]) -> Mapping[str, tuple[Document, ...]]:
        changed = {
            document: blobs
            for document in documents
            if (blobs := self._blobs.get(document.path))
            and blobs != (blob_of(document.source.raw),)
        }
        texts = self._repository.texts_of(chain.from_iterable(changed.values()))
        return {
            each.path: tuple(Document(each.path, texts[blob], each) for blob in readable)
            for each, blobs in changed.items()
            if (readable := [blob for blob in blobs if blob in texts])
        }
