"""The file that a piece of Markdown points to."""

import posixpath
from urllib.parse import unquote

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.text.patterns import regex

_LINK = regex(r"(?i)\]\(<?([^()<>#\n]++)[^()\n]*+\)|(?<![\w.%/-])([\w.%/-]+\.(?:md|markdown))\b")


@derived
def files_named_in(document: Document) -> frozenset[str]:
    """Each name as it is written, and as a path from the document's folder."""
    names = {unquote("".join(found).strip()) for found in _LINK.findall(document.source.text)}
    folder = posixpath.dirname(document.path)
    return frozenset(names).union(posixpath.normpath(posixpath.join(folder, x)) for x in names)


def path_in(markdown: str) -> str:
    """Where its link leads, else the Markdown file that it names."""
    paths = sorted(_LINK.findall(markdown[:1000]), key=lambda found: not found[0])
    return unquote("".join(paths[0]).strip()).replace("\\", "/") if paths else ""
