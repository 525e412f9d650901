"""The files that a conclusion, a synthesis or a record was made from, and so may quote."""

import posixpath
from urllib.parse import unquote

from tiebreak.documents.conclusion_membership import path_in
from tiebreak.documents.conclusion_outline import opens_as_conclusion
from tiebreak.documents.history import SEAL_OPENING
from tiebreak.text.patterns import regex

_RECORD = regex(r"(?i)(?:^|/)CON-\d[^/]*$")
_BESIDE_A_SYNTHESIS = regex(r"(?:^|/)(?:findings\.json|synthesis\.md\.verdict)$")
_TARGET = regex(r"\]\(<?(?![A-Za-z][\w+.-]*:)([^()<>#\n]{1,1000})")
_INPUT = regex(r"(?im)^[-*+•>_ \t]{0,12}(?:report of [^:\n]{1,40}|(?:\w+ )?brief[*_ ]*):(.*)")


def sources_of(path: str, text: str) -> list[str]:
    """They are those that it links to, so this also holds for a file that was edited since."""
    if _BESIDE_A_SYNTHESIS.search(path):
        named = ["synthesis.md"]
    elif SEAL_OPENING in text or _RECORD.search(path) or opens_as_conclusion(text) is not None:
        linked = (unquote(target.strip()) for target in _TARGET.findall(text))
        named = [*linked, *map(path_in, _INPUT.findall(text))]
    else:
        return []
    folder = posixpath.dirname(path)
    places = (
        name.lstrip("/") if name.startswith("/") else posixpath.join(folder, name)
        for name in named
        if name and "\0" not in name
    )
    return list(dict.fromkeys(map(posixpath.normpath, places)))
