"""The files that a conclusion, a synthesis or a record was made from, and so may quote."""

import posixpath
from collections.abc import Sequence
from urllib.parse import unquote

from tiebreak.documents.feature_kinds import FeatureKind
from tiebreak.documents.links import path_in
from tiebreak.text.patterns import regex

_RECORD = regex(r"(?i)(?:^|/)CON-\d[^/]*$")
_TARGET = regex(r"\]\(<?(?![A-Za-z][\w+.-]*:)([^()<>#\n]{1,1000})")
_INPUT = regex(r"(?im)^[-*+•>_ \t]{0,12}(?:report of [^:\n]{1,40}|(?:\w+ )?brief[*_ ]*):(.*)")


def sources_of(path: str, text: str, kinds: Sequence[FeatureKind]) -> list[str]:
    """They are those that it links to, so this also holds for a file that was edited since."""
    named = [name for kind in kinds if kind.source_of and (name := kind.source_of(path))]
    is_derived = any(kind.is_derived and kind.is_derived(text) for kind in kinds)
    if not named and (is_derived or _RECORD.search(path)):
        linked = (unquote(target.strip()) for target in _TARGET.findall(text))
        named = [*linked, *map(path_in, _INPUT.findall(text))]
    folder = posixpath.dirname(path)
    places = (
        name.lstrip("/") if name.startswith("/") else posixpath.join(folder, name)
        for name in (each.replace("\\", "/") for each in named)
        if name and "\0" not in name
    )
    return list(dict.fromkeys(map(posixpath.normpath, places)))
