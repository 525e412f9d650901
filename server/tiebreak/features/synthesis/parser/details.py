"""The body of a report: each finding's own passage, with its severity, place and fix."""

import re
import textwrap
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.documents.lines import Line
from tiebreak.documents.section import Form, Section
from tiebreak.features.synthesis.parser.entries import ReportEntry, entries_of
from tiebreak.features.synthesis.parser.grades import SEVERITY, severity_of_group
from tiebreak.text.patterns import regex

FENCE = "```"
FIX_LABEL = regex(
    r"(?:(?:suggested|recommended|proposed|minimal|smallest) )?"
    r"(?:fix|recommendations?|suggestion|remediation|remedy|solution) *(?::\s*|$)",
    re.IGNORECASE,
)
_SEVERITY_FIELD = regex(rf"(?i:severity|priority) *: *\W*({SEVERITY})\b")
_PLACE_FIELD = regex(r"(?:^|\| )(?:location|files?|section) *: *([^|]+)", re.IGNORECASE)
_OTHER_FIELD = regex(r"(?!Option|Alternativ|Step|Or\b|Before|After|Example)[A-Z][\w ]{0,24}:")
_HEADING = regex(r"(?m)^(#{1,6}) +[*\[]*([\w-]*)")
_INLINE = 7  # deeper than any heading


class Step(NamedTuple):
    """A paragraph, an item or a block of code in a fix."""

    text: str
    mark: str = ""  # an item's bullet or number, or a fence with its language


class Detail(Struct, eq=False):
    entry: ReportEntry
    level: int = _INLINE
    place: str = ""
    fix: list[Line] = field(default_factory=list)
    account: list[Line] = field(default_factory=list)  # the rest of its text

    @property
    def has_a_heading(self) -> bool:
        return self.level < _INLINE

    @property
    def is_a_finding(self) -> bool:
        return bool(self.entry.severity or self.entry.name or self.place)

    @property
    def steps(self) -> tuple[Step, ...]:
        steps = [*_steps(self.fix)]
        if steps and (label := FIX_LABEL.match(steps[0].text)):
            steps[0] = Step(steps[0].text[label.end() :])
        return tuple(step for step in steps if step.text)


def is_index(section: Section) -> bool:
    return section.heading is not None and "findings index" in section.heading.title.lower()


def details_of(document: Document, names: Collection[str]) -> list[Detail]:
    """`names` are the ids in the report's index."""
    details = _details(document, names)
    # A fence inside a fence turns code and prose about. What that hides is read on its own.
    hidden, text = {*names} - {each.entry.id for each in details}, document.source.text
    headings = [*_HEADING.finditer(text)] if hidden else []
    for index, found in enumerate(headings):
        if found[2] in hidden:
            hidden.remove(found[2])
            ends = (each.start() for each in headings[index + 1 :] if each[2] in names)
            passage = Document(document.path, text[found.start() : next(ends, None)])
            details += _details(passage, ())[:1]
    return details


def _details(document: Document, names: Collection[str]) -> list[Detail]:
    details: list[Detail] = []
    current: Detail | None = None
    fix_level = 0  # of the heading or label that opened the fix, if one is open
    for section in document.sections:
        if is_index(section):
            current = None
            continue
        group = next(filter(None, map(severity_of_group, reversed(section.titles))), "")
        for line, entry in entries_of(section).items():
            is_label = line.form is not Form.CODE and FIX_LABEL.match(line.text)
            if line.level and current and line.level > current.level and is_label:
                fix_level = line.level
            elif line.level:
                is_below = current and current.is_a_finding and line.level > current.level
                if not is_below or entry.severity or entry.name:
                    rated = entry.rated(group) if entry.id else entry
                    current = None if _names_a_group(line) else Detail(rated, line.level)
                    details += [current] if current else []
                    fix_level = 0
                elif current and 0 < fix_level < line.level:
                    current.fix.append(line)
                else:
                    fix_level = 0
            elif (
                line.form is Form.CODE
                and (found := _HEADING.match(line.text))
                and found[2] in names
            ):
                current = None
            elif _opens_a_finding(line, entry):
                title = entry.title[: len(line.bold.rstrip(":. ")) - line.text.find(entry.title)]
                current, fix_level = Detail(replace(entry, title=title or entry.title)), 0
                details.append(current)
            elif current:
                is_field = line.bold and not line.depth and _OTHER_FIELD.match(line.text)
                if fix_level in (0, _INLINE) and (is_label or is_field):
                    fix_level = _INLINE if is_label else 0
                if fix_level:
                    current.fix.append(line)
                elif line.form is not Form.CODE and not _read_fields(line, current):
                    current.account.append(line)
    return details


def _names_a_group(line: Line) -> bool:
    return bool(severity_of_group(line.text)) and not re.search(r"[:—–] *\w+ \w+ \w", line.text)


def _opens_a_finding(line: Line, entry: ReportEntry) -> bool:
    is_set_off = line.form is Form.PROSE and bool(line.bold)
    # `**High.** Three sources agree` rates something else.
    is_rated = bool(entry.severity) and not (entry.is_translated and " " not in line.bold)
    return is_set_off and bool(entry.name or (is_rated and not _names_a_group(line)))


def _read_fields(line: Line, detail: Detail) -> bool:
    if rated := _SEVERITY_FIELD.match(line.text):
        detail.entry = detail.entry.rated(rated[1])
    if place := None if detail.place else _PLACE_FIELD.search(line.text):
        detail.place = place[1].strip().replace("`", "")
    return bool(rated or place)


def _steps(lines: list[Line]) -> Iterator[Step]:
    for block, run in groupby(lines, lambda line: line.statement.block):
        own = [*run]
        if own[0].form is Form.CODE:
            section = own[0].span.section
            start, end = section.text.rfind("\n", 0, own[0].span.start) + 1, own[-1].span.end
            # As it is typed, but for the marks of a quotation around it.
            pairs = zip(section.parsed.visible[start:end], section.text[start:end], strict=True)
            code = "".join(" " if seen == " " else typed for seen, typed in pairs)
            yield Step(textwrap.dedent(code), FENCE + re.sub(r"[^\w+-]", "", block.language))
        else:
            yield from (Step(line.text, _mark(line)) for line in own)


def _mark(line: Line) -> str:
    listing = line.statement.listing
    if listing is None or not (line.is_item or line.cells):
        return ""
    is_numbered = listing.block.ordered and line.statement in listing.items
    return f"{listing.items.index(line.statement) + 1}. " if is_numbered else "- "
