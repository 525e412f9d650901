"""Reads `findings.json` and the verdict sidecar, which belong to the Markdown beside them."""

import os
from collections.abc import Sequence

from tiebreak.documents.document import Document
from tiebreak.features.synthesis.parser.shape import shape_of
from tiebreak.findings import Finding
from tiebreak.workspace.files import Files


def read_companions(
    files: Files, documents: Sequence[Document]
) -> tuple[dict[str, str], list[Finding]]:
    """Their texts, and why some cannot be read."""
    if not any(map(shape_of, documents)):
        return {}, []
    from tiebreak.features.synthesis.parser.rounds import companion_paths  # a plan need not load it

    contents = {
        path: files.content(path)
        for path in dict.fromkeys(companion_paths(documents))
        if os.path.lexists(files.root / path) and not files.listing.is_excluded(path)
    }
    texts = {path: content for path, content in contents.items() if isinstance(content, str)}
    return texts, [content for content in contents.values() if isinstance(content, Finding)]
