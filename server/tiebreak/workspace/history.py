"""Where earlier versions of a file come from."""

import os
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Protocol

from tiebreak.documents.document import Document
from tiebreak.workspace.git import Repository, blob_of


class History(Protocol):
    def baselines(self, documents: Sequence[Document], /) -> Mapping[str, tuple[Document, ...]]:
        """Earlier versions of each document that has any, oldest first."""

    def is_new(self, path: str, /) -> bool:
        """True for a file that was not there where this history begins."""


class NoHistory:
    def baselines(self, _documents: Sequence[Document], /) -> Mapping[str, tuple[Document, ...]]:
        return {}

    def is_new(self, _path: str, /) -> bool:
        return False


class Since:
    """A commit, and those after it. Raises `GitError` where git cannot give them."""

    def __init__(self, root: Path, revision: str) -> None:
        self._repository = Repository(root)
        commit = self._repository.commit_of(revision)
        self._blobs, self._first = (
            self._repository.blobs_since(commit),
            self._repository.blobs_at(commit),
        )
        present = (blobs for path, blobs in self._blobs.items() if os.path.lexists(root / path))
        self._repository.require(chain.from_iterable(present))

    def is_new(self, path: str, /) -> bool:
        return path not in self._first

    def baselines(self, documents: Sequence[Document], /) -> Mapping[str, tuple[Document, ...]]:
        changed = {
            document: blobs
            for document in documents
            if (blobs := self._blobs.get(document.path))
            and blobs != (blob_of(document.source.raw),)
        }
        texts = self._repository.texts_of(blob for blobs in changed.values() for blob in blobs)
        return {
            document.path: tuple(
                Document(document.path, texts[blob], document) for blob in readable
            )
            for document, blobs in changed.items()
            if (readable := [blob for blob in blobs if blob in texts])
        }
