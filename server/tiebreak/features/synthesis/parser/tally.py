"""The findings that a review's synthesis lists, and the counts that it states."""

import re
from collections import defaultdict

from msgspec import Struct

from tiebreak.documents.document import Document, per_document
from tiebreak.documents.lines import lines_of
from tiebreak.documents.section import Form, Section, per_section
from tiebreak.documents.spans import Span
from tiebreak.features.synthesis.parser.entries import ListedFinding, entries_of, listed_in
from tiebreak.features.synthesis.parser.grades import severity_of_group
from tiebreak.features.synthesis.parser.report import NOTHING
from tiebreak.text.patterns import regex

_LISTS = regex(r"\b(?:findings|issues)\b", re.IGNORECASE)
# These repeat some of the findings, or hold those that do not count.
_EXTRACTS = regex(
    r"\b(?:key|top|contested|timeline|conflicts?|summary$|aside|discarded|dismissed|excluded"
    r"|rejected|resolved|convergen\w+|false|previous|prior)\b",
    re.IGNORECASE,
)
_COUNT = regex(
    r"\b(?P<first>P[0-3])(?: \w+| \(\w+\))? *[:=] *(?P<then>\d{1,4})"
    r"(?= *(?:$|[,;|)·(]|P\d|findings?))"
    r"|(?<![\w./-])(?P<number>\d{1,4}) +(?:[x×] *)?(?P<last>P[0-3])s?\b(?![/-]| (?:or|and) P)"
)
_OF_THE_WHOLE = regex(
    r"\W*(?:(?:(?:total|merged|unique|overall) )?"
    r"(?:findings|issues|totals?|counts?|severit\w+|verdict)"
    r"(?: \w+| \([^)]*\))? *:|P0 *:|\d+ +(?:P0|(?:\w+ )?(?:findings|issues))|totals? \|)",
    re.IGNORECASE,
)
_IN_A_HEADING = regex(r"\((\d{1,4})(?: (?:findings?|issues?))?\)")
_COUNT_COLUMN = regex(r"count|total|number|findings|#")
_RATED_ID = regex(r"P\d-")


class Count(Struct, frozen=True):
    severity: str
    value: int
    span: Span


@per_document
def listed_by_severity(document: Document) -> dict[str, list[ListedFinding]]:
    """Only those rated P0 to P3 in so many words, each once."""
    found = document.collect(_listed)
    with_details = {entry.span.section for entry, is_heading in found if is_heading}
    entries = [
        entry
        for entry, is_heading in found
        if entry.severity.startswith("P") and not entry.is_translated
        if is_heading or entry.span.section not in with_details
        if _RATED_ID.match(entry.id) or not _is_a_count(entry.title)
    ]
    numbered = [entry for entry in entries if _RATED_ID.match(entry.id)]
    # Numbered findings may be repeated, as in a checklist. Any others then restate them.
    distinct = {(e.id if numbered else e.title): e for e in reversed(numbered or entries)}
    by_severity = defaultdict(list)
    for entry in entries:
        if distinct.get(entry.id if numbered else entry.title) is entry:
            by_severity[entry.severity].append(entry)
    return dict(by_severity)


def _is_a_count(title: str) -> bool:
    return bool(NOTHING.match(title) or re.match(r"\d+(?:$| *[|,(]| (?:finding|issue))", title))


@per_section
def _listed(section: Section) -> list[tuple[ListedFinding, bool]]:
    titles, lines = section.titles, entries_of(section)
    own = next((entry for line, entry in lines.items() if line.form is Form.HEADING), None)
    is_group = bool(titles and severity_of_group(titles[-1]))
    is_finding = own is not None and not is_group and bool(own.severity or own.id)
    above = titles[:-1] if is_finding else titles
    is_inside = any(_LISTS.search(title) or severity_of_group(title) for title in above)
    # The outermost heading may be the document's title.
    if any(map(_EXTRACTS.search, above[len(above) > 1 and not _LISTS.search(above[0]) :])) or not (
        is_inside or (own and is_finding and own.severity)
    ):
        return []
    if own and not is_group:
        group = next((t for t in reversed(titles[:-1]) if severity_of_group(t)), "")
        rated = own.rated(severity_of_group(group)) if re.search(r"\bP\d", group) else own
        if rated.severity:
            return [(rated, True)]
    openings = [
        entry
        for line, entry in lines.items()
        if line.form is Form.PROSE and line.bold and (entry.severity or entry.id)
        if not severity_of_group(line.text) or len(line.text.split()) > 6
    ]
    group = severity_of_group(titles[-1]) if is_group and re.search(r"\bP\d", titles[-1]) else ""
    items = [entry.rated(group) for entry in openings] or [e for _, e in listed_in(section)]
    return [(entry, False) for entry in items]


@per_section
def counts_in(section: Section) -> list[Count]:
    """Those that speak for the whole review, and not for one reviewer or one theme."""
    counts, visible = [], section.parsed.visible
    for line in lines_of(section) if "P" in section.text else ():
        start, end = line.span.start, line.span.end
        if line.form is Form.HEADING:
            severity, found = (
                severity_of_group(line.text),
                _IN_A_HEADING.search(visible, start, end),
            )
            if found and severity in line.text and severity.startswith("P"):
                counts.append(Count(severity, int(found[1]), Span(section, *found.span(1))))
        elif line.form is Form.ROW and re.match(r"\W*P[0-3]\b(?![/-])", line.text):
            cells = [cell for column, cell in line.cells[1:] if _COUNT_COLUMN.fullmatch(column)]
            if len(cells) == 1 and re.fullmatch(r"[0-9]{1,4}", cells[0].words):
                severity = line.text[line.text.index("P") :][:2]
                counts.append(Count(severity, int(cells[0].words), cells[0]))
        elif _OF_THE_WHOLE.match(line.text) and not line.depth and line.form is not Form.CODE:
            counts += [
                Count(
                    found["first"] or found["last"],
                    int(found["then"] or found["number"]),
                    Span(section, *found.span()),
                )
                for found in _COUNT.finditer(visible, start, end)
            ]
    return counts
