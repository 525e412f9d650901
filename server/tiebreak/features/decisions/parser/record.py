"""A CON-NNN record, whether Tiebreak, a person or another tool wrote it."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.labelled import Field, fields_in, is_placeholder, without_comments
from tiebreak.documents.markers import Key, markers_in
from tiebreak.features.decisions.parser.choice_names import BOX, choice_of_box
from tiebreak.features.decisions.parser.evidence import Evidence, evidence_in
from tiebreak.findings import Location
from tiebreak.text.escaping import escape_markdown
from tiebreak.text.inline import unescaped
from tiebreak.text.patterns import regex
from tiebreak.text.source import plain

_MAX_FIELD = 2000
_FLAGS = re.MULTILINE | re.IGNORECASE
_ID = regex(r"CON-(\d{1,9})(?!\d)", re.IGNORECASE)
_TITLE = regex(r"^#[ \t]+(?:(?:conflict:? +)?(?P<id>CON-\d{1,9})\b[ :.—–-]*)?(?P<name>.*)", _FLAGS)
_HEADING = regex(r"^(#{1,6}) +(.*)|^={7}$|^>{7} ", re.MULTILINE)
_POSITION = regex(r"^(?:#{2,4}|[-*+])? *[*_]*Position [A-Z]\b[ *_:.—–-]*(.*)", _FLAGS)
_SUBHEADING = regex(r"^#{3,4}[ \t]+(.*)", re.MULTILINE)
_ITEM = regex(r"^(?:[-*+]|\d+[.)]) +(?:\*\*[^*\n]+\*\*:? *)?(.*)", re.MULTILINE)
_SET_APART = regex(
    r"^(?:#{2,4} +(?P<heading>status|date)[ :]*\n\s*+"
    r"|\|[ *_]*+(?P<cell>status|date|workflow|phase)[ *_:]*+\| *+)"
    r"(?P<value>[^\s|#](?:[^\n|]*[^\s|])?)",
    _FLAGS,
)
_FILE = regex(r"(?<![\w./%-])[\w./%-]{1,300}\.md\b", re.IGNORECASE)
_DECISION_LABELS = ("decision", "outcome", "resolution")


class Box(NamedTuple):
    choice: str
    is_ticked: bool
    mark: Location  # what stands between the brackets
    at: Location


class Record(Struct, frozen=True, eq=False):
    document: Document
    number: int  # by its file's name
    key: Key
    title: str
    title_at: Location
    titled: tuple[Location, ...]  # each id that heads the file. A merge can leave two
    has_marker: bool
    pair: str  # the id of the tension pair that it is about, if it is about one
    files: tuple[str, ...]  # the Markdown files that it names, from the root where it links them
    evidence: tuple[Evidence, ...]
    summary: str
    workflow: str
    phase: str
    date: str
    status: Field | None
    boxes: tuple[Box, ...]
    resolution_end: int | None  # an offset; None where it has no such section
    resolution: tuple[Field, ...]
    written: Field | None  # its decision, where that is more than a placeholder
    # These three take a reading of its words, which `choices.with_choice` adds.
    said: str = ""  # the choice that its words make
    choice: str = ""  # the one that counts
    decision: str = ""  # that choice in words

    @property
    def words(self) -> str:
        return self.written.value if self.written else ""

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def id(self) -> str:
        return record_id(self.number)

    @property
    def says_resolved(self) -> bool:
        return _says_resolved(self.status)

    @property
    def is_decided(self) -> bool:
        """Any other record is open, whatever its status says."""
        return self.says_resolved and bool(self.choice)

    @property
    def contradicts_itself(self) -> bool:
        """Its box counts, but is copied to no other file until a person has said which is meant."""
        return self.said not in ("", self.choice)

    @property
    def own_titles(self) -> list[Location]:
        return [at for at in self.titled if number_of(at.quote) == self.number]

    @property
    def ticked(self) -> list[Box]:
        return [box for box in self.boxes if box.is_ticked]

    @property
    def status_at(self) -> Location:
        return self.place_of(self.status) if self.status else self.title_at

    def part(self, label: str) -> Field | None:
        """One of the resolution's fields, filled in or not."""
        return next((each for each in self.resolution if each.label == label), None)

    def filled(self, label: str) -> str:
        """A reason may open as a placeholder does: `To do that we would need a queue`."""
        part = self.part(label)
        return part.value if part and not part.is_blank_in(self.document.source.text) else ""

    def place_of(self, part: Field) -> Location:
        return place_in(self.document, part.start, part.end)


def record_id(number: int) -> str:
    return f"CON-{number:03}"


def number_of(name: str) -> int | None:
    """The number in a record's id or file name."""
    found = _ID.match(name)
    return int(found[1]) if found else None


def means_resolved(status: str) -> bool:
    return bool(re.match(r"\W*(?:resolved|closed|decided)", status, re.IGNORECASE))


def as_read(words: str) -> str:
    """What a record gives back once these words are written into it, for comparing."""
    return unescaped(plain(escape_markdown(words))[:_MAX_FIELD])


def place_in(document: Document, start: int, end: int) -> Location:
    """The place of a range of offsets in a whole file's text."""
    text = document.source.text
    (line, column), (end_line, end_column) = (
        (text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)) for at in (start, end)
    )
    return Location(document.path, line, column, end_line, end_column, text[start:end])


@derived
def read_record(document: Document) -> Record:
    text = without_comments(document.source.text)
    titles = list(_TITLE.finditer(text))
    title = unescaped(titles[0]["name"]) if titles else ""
    fields = list(fields_in(text))
    head = {each.label: each for each in reversed([*fields, *_set_apart(text)])}
    said = {label: each.value for label, each in head.items() if each.is_filled}
    marker = next(markers_in(document.source.text, "conflict"), None)
    key = marker.key if marker else Key(title, ())
    span = _section(text, r"resolution\b(?! +(?:options|attempt))") or _section(
        text, r"decision\W*$"
    )
    if span:
        resolution = [each for each in fields if span[0] <= each.start <= span[1]]
    else:
        resolution = [each for each in fields if each.label in (*_DECISION_LABELS, "decided by")]
    decisions = [each for each in resolution if each.label in _DECISION_LABELS]
    if span and not decisions and _says_resolved(head.get("status")):
        start = span[1] - len(text[span[0] : span[1]].lstrip())
        words = _opening(text[start : span[1]], unless_labelled=True)
        decisions = [Field("", words, start, start + len(text[start:].partition("\n")[0]))]
    about = _section(text, r"summary\b")
    return Record(
        document,
        number_of(posixpath.basename(document.path)) or 0,
        key if key.values else replace(key, values=_positions(text), is_prose=True),
        title,
        place_in(document, *(titles[0].span() if titles else (0, 0))),
        tuple(place_in(document, *found.span("id")) for found in titles if found["id"]),
        marker is not None,
        marker.attributes.get("pair", "") if marker else "",
        tuple(_from_root(name, document.path) for name in dict.fromkeys(_FILE.findall(text))),
        evidence_in(document.source.text, document.path),
        (_opening(text[about[0] : about[1]]) if about else "") or title,
        said.get("workflow", ""),
        said.get("phase", ""),
        said.get("date", ""),
        head.get("status"),
        tuple(_box(document, found) for found in BOX.finditer(text)),
        span[1] if span else None,
        tuple(resolution),
        next((each for each in decisions if each.is_filled), None),
    )


def _set_apart(text: str) -> Iterator[Field]:
    """Fields that are a heading with a line under it, or a row of a table."""
    for found in _SET_APART.finditer(text):
        label = (found["heading"] or found["cell"]).lower()
        yield Field(label, unescaped(found["value"]), *found.span("value"))


def _says_resolved(status: Field | None) -> bool:
    return bool(status and means_resolved(status.value))


def _section(text: str, title: str) -> tuple[int, int] | None:
    """From the end of the first such heading to the last word under it."""
    headings = list(_HEADING.finditer(text))
    for index, found in enumerate(headings):
        if found[1] and len(found[1]) > 1 and re.match(rf"[\W\d]*{title}", found[2], re.I):
            ends = (h.start() for h in headings[index + 1 :] if len(h[1] or "") <= len(found[1]))
            return found.end(), max(found.end(), len(text[: next(ends, None)].rstrip()))
    return None


def _opening(text: str, *, unless_labelled: bool = False) -> str:
    paragraph = text.strip().split("\n\n")[0][:_MAX_FIELD]
    return "" if unless_labelled and paragraph.startswith("**") else unescaped(paragraph)


def _positions(text: str) -> tuple[str, ...]:
    found = list(_POSITION.finditer(text))
    names = [each[1] for each in found if each[0].startswith("#")] or [each[1] for each in found]
    if not names and (span := _section(text, r"(?:conflicting )?positions\b")):
        names = _SUBHEADING.findall(text, *span) or _ITEM.findall(text, *span)
    return tuple("" if is_placeholder(name) else unescaped(name) for name in names)


def _box(document: Document, found: re.Match[str]) -> Box:
    mark, line = place_in(document, *found.span("mark")), place_in(document, *found.span())
    return Box(choice_of_box(found), bool(found["mark"].strip()), mark, line)


def _from_root(name: str, record: str) -> str:
    folder = posixpath.dirname(record) if name.startswith("../") else ""
    return posixpath.normpath(posixpath.join(folder, unquote(name)))
