"""The body of a report: each finding's own passage, with its severity, place and fix."""

import re

from msgspec import Struct, field
from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.documents.lines import Line, trimmed
from tiebreak.documents.section import Form, Section, per_section
from tiebreak.documents.spans import Span
from tiebreak.features.synthesis.parser.entries import ListedFinding, entries_of
from tiebreak.features.synthesis.parser.grades import SEVERITY, severity_of_group
from tiebreak.text.patterns import regex

MAX_FIX_SENTENCES = 6
_FIX = (
    r"(?:(?:suggested|recommended|proposed|minimal|smallest) )?"
    r"(?:fix|recommendations?|suggestion|remediation|remedy|solution)"
)
_FIX_LABEL = regex(rf"{_FIX} *(?::\s*|$)", re.IGNORECASE)
_SEVERITY_FIELD = regex(rf"(?i:severity|priority) *: *\W*({SEVERITY})\b")
_PLACE_FIELD = regex(r"(?:^|\| )(?:location|files?|section) *: *([^|]+)", re.IGNORECASE)
_OTHER_FIELD = regex(r"[A-Z][\w ]{0,24}:")
_INLINE = 7  # deeper than any heading


class Detail(Struct, eq=False):
    entry: ListedFinding
    level: int
    place: str = ""
    fix: list[Span] = field(default_factory=list)

    @property
    def has_a_heading(self) -> bool:
        return self.level < _INLINE


class _Part(Struct, frozen=True):
    """What one section adds: to the passage that was open before it, or to those it opens."""

    before: Detail
    opened: tuple[Detail, ...]


def is_index(section: Section) -> bool:
    return section.heading is not None and "findings index" in section.heading.title.lower()


def details_of(document: Document) -> list[Detail]:
    """Those with a severity or an id."""
    details: list[Detail] = []
    current: Detail | None = None
    for part in document.collect(_parts):
        if current and current.level < part.before.level and not _stands_alone(part.before):
            current.place = current.place or part.before.place
            current.fix = [*current.fix, *part.before.fix][:MAX_FIX_SENTENCES]
        else:
            current = replace(part.before) if _stands_alone(part.before) else None
            details += [current] if current else []
        details += part.opened
    return details


def _stands_alone(detail: Detail) -> bool:
    entry = detail.entry
    is_numbered = entry.id.isdigit() and not detail.fix and not detail.place
    return bool(entry.severity or (entry.id and not is_numbered))


@per_section
def _parts(section: Section) -> list[_Part]:
    heading = section.heading
    if is_index(section):
        return [_Part(Detail(ListedFinding(Span(section, 0, 0), ""), 0), ())]
    details = [Detail(ListedFinding(Span(section, 0, 0), ""), heading.level if heading else 0)]
    groups = map(severity_of_group, reversed(section.titles))
    group, in_fix = next(filter(None, groups), ""), False
    for line, entry in entries_of(section).items():
        label = _FIX_LABEL.match(section.parsed.visible, line.span.start, line.span.end)
        if line.form is Form.HEADING:
            in_fix = bool(label)
            if not in_fix and not _names_a_group(line):
                details[0].entry = entry.rated(group) if entry.id else entry
        elif line.form in (Form.CODE, Form.ROW):
            continue
        elif _opens_a_finding(line, entry):
            bold = line.bold.rstrip(":. ")
            title = entry.title[: len(bold) - line.text.find(entry.title)] if bold else ""
            details.append(Detail(replace(entry, title=title or entry.title), _INLINE))
            in_fix = False
        else:
            _read_fields(line, details[-1])
            is_field = bool(line.bold and _OTHER_FIELD.match(line.text) and not line.is_item)
            in_fix = bool(label) or (in_fix and not is_field)
            if in_fix:
                details[-1].fix += _sentences(line, label.end() if label else 0)
                del details[-1].fix[MAX_FIX_SENTENCES:]
    return [_Part(details[0], tuple(details[1:]))]


def _names_a_group(line: Line) -> bool:
    return bool(severity_of_group(line.text)) and not re.search(r"[:—–] *\w+ \w+ \w", line.text)


def _opens_a_finding(line: Line, entry: ListedFinding) -> bool:
    has_name = bool(entry.id) and not entry.id.isdigit()
    is_set_off = bool(line.bold) and line.form is Form.PROSE
    # `**High.** Three sources agree` rates something else.
    is_rated = bool(entry.severity) and not (entry.is_translated and " " not in line.bold)
    return is_set_off and (has_name or (is_rated and not _names_a_group(line)))


def _read_fields(line: Line, detail: Detail) -> None:
    if rated := _SEVERITY_FIELD.match(line.text):
        detail.entry = detail.entry.rated(rated[1])
    if not detail.place and (place := _PLACE_FIELD.search(line.text)):
        detail.place = place[1].strip().replace("`", "")


def _sentences(line: Line, start: int) -> list[Span]:
    spans = (
        trimmed(Span(each.section, max(each.start, start), each.start + len(each.text)))
        for each in line.span.statements
    )
    return [span for span in spans if span.end > span.start]
