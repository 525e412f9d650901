"""Reads the files that are not Markdown, and belong to the documents beside them."""

import os
from collections.abc import Sequence

from tiebreak.documents.document import Document
from tiebreak.engine.registry import features
from tiebreak.findings import Finding
from tiebreak.workspace.files import Files


def read_companions(
    files: Files, documents: Sequence[Document]
) -> tuple[dict[str, str], list[Finding]]:
    """Their texts, and why some cannot be read."""
    kinds = (each.companions for each in features() if each.companions)
    paths = (path for kind in kinds for path in kind.paths_beside(documents))
    contents = {
        path: files.content(path)
        for path in dict.fromkeys(paths)
        if files.disk.ask(os.path.lexists, path) and not files.listing.is_excluded(path)
    }
    texts = {path: content for path, content in contents.items() if isinstance(content, str)}
    return texts, [content for content in contents.values() if isinstance(content, Finding)]
