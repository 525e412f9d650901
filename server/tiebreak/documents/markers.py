"""Comments that say which conflict a passage is about, and do not render.

<!-- tiebreak: conflict "upload timeout" "30 seconds" "5 seconds" in="specs/001-files" -->
"""

import json
import re
from collections.abc import Iterator, Mapping

from msgspec import Struct, field

from tiebreak.documents.section import Section
from tiebreak.text.blocks import blank
from tiebreak.text.escaping import one_line
from tiebreak.text.patterns import regex

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_PART = regex(rf"(?:([a-z]+)=)?({_STRING})")
_MARKER = regex(
    rf"^[ \t]*<!--\s*tiebreak:\s*([a-z]+)((?:\s+(?:[a-z]+=)?{_STRING})++)\s*-->[ \t]*\n?",
    re.MULTILINE | re.IGNORECASE,
)
_OPENING = regex(r"\s*<!--\s*tiebreak:", re.IGNORECASE)
_ENDS_A_COMMENT = regex(r"[<>]|(?<=-)-")


class Key(Struct, frozen=True):
    """A conflict in plain words. The order of the values gives the positions their letters."""

    subject: str
    values: tuple[str, ...]
    dossier: str = ""  # empty where the key is stored in the dossier itself
    # True for a key taken from a person's headings, whose values may be whole sentences.
    is_prose: bool = False
    # The subjects of other conflicts with these values, which are thus no rewording of this one.
    unlike: str = ""


class Marker(Struct, frozen=True):
    kind: str
    key: Key
    attributes: Mapping[str, str] = field(default_factory=dict)
    span: tuple[int, int] = (0, 0)

    @property
    def written(self) -> str:
        named = {"in": self.key.dossier, "unlike": self.key.unlike, **self.attributes}
        parts = [
            *(_quoted(one_line(word)) for word in (self.key.subject, *self.key.values)),
            *(
                f"{name}={_quoted(value)}"
                for name, value in named.items()
                if value or name == "why"
            ),
        ]
        return f"<!-- tiebreak: {self.kind} {' '.join(parts)} -->"


def markers_in(text: str, kind: str) -> Iterator[Marker]:
    for found in _MARKER.finditer(text):
        try:
            parts = [(name, json.loads(value)) for name, value in _PART.findall(found[2])]
        except ValueError:
            continue
        words = [one_line(value) for name, value in parts if not name]
        named = {name: value for name, value in parts if name}
        if found[1].lower() == kind and words:
            key = Key(
                words[0], tuple(words[1:]), named.pop("in", ""), unlike=named.pop("unlike", "")
            )
            yield Marker(kind, key, named, found.span())


def without_markers(section: Section) -> str:
    """A marker quotes other files. All else keeps its line and column."""
    text = section.text
    for start, end in section.parsed.comments:
        if _OPENING.match(text, start):
            text = text[:start] + blank(text[start:end]) + text[end:]
    return text


def _quoted(text: str) -> str:
    string = json.dumps(text, ensure_ascii=not text.isprintable())
    return _ENDS_A_COMMENT.sub(lambda found: f"\\u{ord(found[0]):04x}", string)
