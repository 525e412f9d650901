"""One finding on one line, however its severity, id, place and title are arranged."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.caches import derived
from tiebreak.documents.lines import Line, lines_of, words_of
from tiebreak.documents.section import Form, Section
from tiebreak.documents.spans import Span
from tiebreak.features.synthesis.parser.grades import SEVERITY, severity_of, severity_of_group
from tiebreak.text.patterns import regex

_ID = r"(?:[A-Z][A-Z\d]{0,7}(?:-[A-Z][A-Z\d]{0,5})?-\d{1,4}[a-z]?|(?!P[0-4]\b)[A-Z]{1,4}\d{1,3})"
_WHOLE_ID = regex(rf"{_ID}|#?\d{{1,4}}|[A-Za-z][\w-]{{0,24}}[-_.]\d{{1,4}}")
_ENDED = r"(?: *[:.|]| +[—–-]+) *"
_PREFIX = regex(
    r"[^\w\[(`\"<$.#/]*(?:"
    rf"[\[(](?P<boxed>{SEVERITY})(?:[ ,/→-][^\])]{{0,30}})?[\])](?:{_ENDED})?"
    rf"|\[(?P<boxed_id>{_ID})\](?:{_ENDED})?"
    rf"|(?P<id>{_ID})(?:{_ENDED}| (?=[\[(])|(?<=-\d) |(?<=-\d\d) |(?<=-\d{{3}}) )"
    rf"|(?P<word>{SEVERITY})(?: \w+ #?(?P<nth>\d+))?(?:{_ENDED}|(?<=\d) (?![a-z]))"
    r"|(?:(?:[A-Z][\w-]+ )?(?i:issue|finding) #?)(?P<named>\d{1,4})(?:[:.] *| )"
    r"|(?P<number>\d{1,4})[.)] "
    r")"
)
_SUFFIX = regex(
    rf" *(?:[\[(](?:(?i:severity): *)?(?P<word>{SEVERITY})(?:,[^\])]{{0,60}})?[\])]"
    r"|[—–] *(?P<bare>P\d))\W*$"
)
RATED_ID = regex(r"\b(P\d|IMP)-\d")
_BULLET = regex(r"^[-*+] +")
_QUOTED = regex(r'"(.*)"')
_COLUMNS = {
    "severity": regex(r"sev|priority|level"),
    "id": regex(r"(?:finding )?id$|#|no\.?$"),
    "place": regex(r"section|location|file|where|area|component"),
    "title": regex(r"title|finding|issue|summary|description|problem"),
}


class ReportEntry(Struct, frozen=True, eq=False):
    span: Span
    title: str
    severity: str = ""  # empty where none is given
    id: str = ""
    place: str = ""
    is_translated: bool = False  # rated in a word, such as Critical
    is_standard: bool = False  # `P1 | ID | "Section" | Title`

    @property
    def name(self) -> str:
        """Its id, unless that is a bare number."""
        return "" if self.id.isdigit() else self.id

    def rated(self, word: str) -> "ReportEntry":
        """With this severity, unless it has one."""
        severity = severity_of(word)
        if self.severity or not severity:
            return self
        return replace(self, severity=severity, is_translated=severity != word.upper())


@derived
def entries_of(section: Section) -> dict[Line, ReportEntry]:
    """Every line as a finding. Whether it is one is for the caller to say."""
    return {line: _entry(line) for line in lines_of(section)}


def listed_in(section: Section) -> Iterator[tuple[Line, ReportEntry]]:
    """The outermost items and rows, rated by their own words or by the group that they are in."""
    titles = (title for title in reversed(section.titles) if severity_of_group(title))
    outer = next(titles, "")
    group, group_depth = outer, -1
    for line, entry in entries_of(section).items():
        if line.is_item and line.depth <= group_depth:
            group, group_depth = outer, -1
        if line.form is not Form.ROW and _is_a_group(line):
            group, group_depth = line.text, line.depth if line.is_item else -1
        elif entry.is_standard or (
            line.depth == group_depth + 1 and (line.is_item or line.form is Form.ROW)
        ):
            yield line, _in_group(entry, group)


def _is_a_group(line: Line) -> bool:
    is_label = line.text.endswith(":") or line.bold == line.text or len(line.text.split()) == 1
    return is_label and len(line.text.split()) <= 6 and bool(severity_of_group(line.text))


def _in_group(entry: ReportEntry, group: str) -> ReportEntry:
    severity = severity_of_group(group)
    if entry.severity or not severity:
        return entry
    return replace(entry, severity=severity, is_translated=severity not in group.upper())


def _entry(line: Line) -> ReportEntry:
    if line.form is Form.ROW and (entry := _from_columns(line)):
        return entry
    text = _BULLET.sub("", line.text)
    return _from_cells(line.span, text) or _from_words(line.span, text)


def _from_columns(line: Line) -> ReportEntry | None:
    values: dict[str, str] = {}
    for column, cell in line.cells:
        name = next((name for name, cue in _COLUMNS.items() if cue.match(column)), "")
        values.setdefault(name, words_of(cell))
    if not values.get("title"):
        return None
    entry = _from_words(line.span, values["title"])
    entry = replace(entry, id=values.get("id", entry.id), place=values.get("place", "").strip('"`'))
    word = re.search(rf"\b{SEVERITY}\b", f"{values.get('severity', '')} {entry.id}")
    return entry.rated(word[0]) if word else entry


def _from_cells(span: Span, text: str) -> ReportEntry | None:
    cells = [cell.strip() for cell in text.strip("| ").split("|")]
    rated = next((cell for cell in cells[:2] if severity_of(cell)), None)
    if rated is None or len(cells) < 2 or (rated != cells[0] and " " in cells[0]):
        return None
    is_first = rated == cells[0]
    cells.remove(rated)
    has_id = len(cells) > 2 and " " not in cells[0] and not _QUOTED.fullmatch(cells[0])
    name = cells.pop(0) if has_id or (cells[1:] and _WHOLE_ID.fullmatch(cells[0])) else ""
    place = cells.pop(0).strip('"`') if len(cells) > 1 else ""
    entry = ReportEntry(span, " | ".join(cells), "", name, place).rated(rated.strip(" []()`*:"))
    return replace(entry, is_standard=is_first and bool(name) and not entry.is_translated)


def _from_words(span: Span, text: str) -> ReportEntry:
    entry, at, number = ReportEntry(span, text), 0, ""
    for _ in range(4):
        found = _PREFIX.match(text, at)
        if found is None:
            break
        at = found.end() + (text[found.end() : found.end() + 1] == " ")
        entry = entry.rated(found["boxed"] or found["word"] or "")
        entry = replace(entry, id=entry.id or found["id"] or found["boxed_id"] or "")
        if implied := RATED_ID.search(entry.id):
            entry = entry.rated(implied[1])
        number = number or found["nth"] or found["named"] or found["number"] or ""
    title = text[at:]
    if suffix := _SUFFIX.search(title, max(len(title) - 90, 0)):
        entry, title = entry.rated(suffix["word"] or suffix["bare"]), title[: suffix.start()]
    return replace(entry, title=title.strip() or text, id=entry.id or number)
