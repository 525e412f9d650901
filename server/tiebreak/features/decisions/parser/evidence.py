"""Where each position stood when a record or an entry was written, as its links and quotes say."""

import posixpath
import re
from typing import NamedTuple
from urllib.parse import unquote

from tiebreak.text.inline import unescaped
from tiebreak.text.patterns import regex

_POSITION = regex(r"(?:#{2,4}|[-*+]) +(?:\[.\] +)?[*_]*Position ([A-Z])\b")
_CITED = regex(
    r"\]\((?P<link>[^()\s#]+)(?:#L(?P<line>\d{1,9}))?\)(?:, under (?P<heading>[^“]*?)|\)[^“]*?)?"
    r"[:.] [“\"](?P<words>.*)[”\"]\s*$"
)
_WRAPPED = regex(r"\n[ \t]+(?![-*+] )")


class Evidence(NamedTuple):
    position: int
    path: str
    heading: str  # empty where it is not known
    statement: str
    line: int = 0  # where the link gives one


def evidence_in(text: str, path: str) -> tuple[Evidence, ...]:
    found, position = [], None
    for line in _WRAPPED.sub(" ", text).split("\n"):
        if opening := _POSITION.match(line):
            position = ord(opening[1]) - ord("A")
        elif re.match("#{1,3} ", line):
            position = None
        if position is not None and (cited := _CITED.search(line[:2000])):
            file = posixpath.normpath(
                posixpath.join(posixpath.dirname(path), unquote(cited["link"]))
            )
            heading, words = unescaped(cited["heading"] or ""), unescaped(cited["words"])
            found.append(Evidence(position, file, heading, words, int(cited["line"] or 0)))
    return tuple(found)
