"""BMAD's `sprint-status.yaml`, which keeps a second status for each story."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tiebreak.documents.document import Document
from tiebreak.documents.grouping import upwards
from tiebreak.documents.kinds import stem_of
from tiebreak.documents.standing import story_of
from tiebreak.findings import Location
from tiebreak.text.patterns import regex
from tiebreak.text.source import Source, plain

_NAMES = ("sprint-status.yaml", "sprint-status.yml")
# Line by line, so that a fault elsewhere in the file hides no status.
_ENTRY = regex(
    r"""(?i)[ \t]+["']?(?P<key>(?:story-)?\d[\w.-]*)["']?[ \t]*:[ \t]*["']?"""
    r"""(?P<value>[a-z](?:[\w -]*\w)?)?\.?["']?[ \t]*(?:#.*)?"""
)
_NESTED = regex(r"""(?i)[ \t]+status[ \t]*:[ \t]*["']?(?P<value>[a-z](?:[\w -]*\w)?)""")


class Listed(NamedTuple):
    words: frozenset[str]  # of its name
    at: Location  # of its status


def is_sprint_status(path: str) -> bool:
    return posixpath.basename(path) in _NAMES


def sprint_files(documents: Sequence[Document]) -> Iterator[str]:
    """Beside a story, or in the folder above."""
    for story in (each.path for each in documents if story_of(each.path)):
        folders = upwards(posixpath.dirname(story))[:2]
        yield from (posixpath.join(folder, name) for folder in folders for name in _NAMES)


def listed_status(story: str, path: str, text: str) -> Location | None:
    """Two products may each have a story of one number, so the names must be alike too."""
    words = _words(stem_of(story))
    alike = _entries(path, text).get(story_of(story), [])
    found = [each for each in alike if each.words == words] or [
        each for each in alike if _is_alike(each.words, words)
    ]
    return found[0].at if len(found) == 1 else None


def _is_alike(listed: frozenset[str], named: frozenset[str]) -> bool:
    """A report on a story has its name and a word more."""
    return (
        not listed or not named or (2 * len(listed & named) >= len(listed) and not listed < named)
    )


def _words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]{2,}", name.lower())) - {"story"}


@lru_cache(maxsize=4)
def _entries(path: str, text: str) -> dict[tuple[int, ...] | None, list[Listed]]:
    entries: dict[tuple[int, ...] | None, list[Listed]] = {}
    waiting = ""  # a key whose fields follow
    for number, line in enumerate(Source(plain(text)).lines, 1):
        found = _ENTRY.fullmatch(line)
        key = found["key"] if found else waiting
        found = found or _NESTED.match(line)
        waiting = key if not (found and found["value"]) and line[:1] in " \t" else ""
        if key and found and found["value"]:
            start, end = found.span("value")
            at = Location(path, number, start + 1, number, end + 1, found["value"])
            entries.setdefault(story_of(f"stories/{key}.md"), []).append(Listed(_words(key), at))
    return entries
