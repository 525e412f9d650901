"""Every account that a round gives of how many findings it has: those listed, and those stated."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.lines import found_in, lines_of
from tiebreak.documents.section import Form, Section
from tiebreak.documents.spans import Span
from tiebreak.features.synthesis.parser.companions import Companion, Number, Tally, read_sidecar
from tiebreak.features.synthesis.parser.entries import RATED_ID, ReportEntry, entries_of, listed_in
from tiebreak.features.synthesis.parser.grades import (
    BLOCKING,
    IMPROVEMENT,
    TOTAL,
    severity_of_group,
)
from tiebreak.features.synthesis.parser.report import NOTHING
from tiebreak.features.synthesis.parser.rounds import Round, title_of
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
_TOTAL = regex(
    r"^\W*(?:total(?: findings| issues)?|findings) *: *(\d{1,4})"
    r"(?: findings| issues)? *(?:$|[(:—–])",
    re.IGNORECASE,
)
_OF_THE_WHOLE = regex(
    r"\W*(?:(?:(?:total|merged|unique|overall) )?"
    r"(?:findings|issues|totals?|counts?|severit\w+|verdict)"
    r"(?: \w+| \([^)]*\))? *:|P0 *:|\d+ +(?:P0|(?:\w+ )?(?:findings|issues))|totals? \|)",
    re.IGNORECASE,
)
_IN_A_HEADING = regex(r"\((\d{1,4})(?: (?:findings?|issues?))?\)")
_COUNT_COLUMN = regex(r"count|total|number|findings|#")
_ONLY_A_NUMBER = regex(r"\d+(?:$| *[|,(]| (?:finding|issue))")
_RATING = regex(r"\bP[0-3]\b")
_Count = tuple[str, int, Span]  # a severity, its number, and where that is stated


def tallies_of(within: Round) -> list[Tally]:
    """The text's own first."""
    own = _in_text(within.synthesis) if within.synthesis and within.is_review else []
    return [*own, *(each for each in (within.findings, within.sidecar) if each)]


@derived
def block_in(synthesis: Document) -> Companion:
    """A synthesis may end with the sidecar's block."""
    return read_sidecar(synthesis.path, synthesis.source.text)


@derived
def _in_text(synthesis: Document) -> list[Tally]:
    entries, listed, stated = findings_listed(synthesis), {}, dict[str, Number]()
    if entries and all(entry.severity for entry in entries):
        # A list may leave the lesser findings out, but never a P0 or P1.
        counts = dict.fromkeys(BLOCKING, 0) | Counter(entry.severity for entry in entries)
        first = {entry.severity: entry for entry in reversed(entries)}
        for severity, number in (counts | {TOTAL: len(entries)}).items():
            listed[severity] = Number(number, first.get(severity, entries[0]).span.at(synthesis))
    for severity, number, span in synthesis.collect(_stated):
        stated.setdefault(severity, Number(number, span.at(synthesis)))
    at = title_of(synthesis)
    improvements = sum(entry.severity == IMPROVEMENT for entry in synthesis.collect(_listed))
    return [Tally(at, listed, True, improvements), Tally(at, stated), block_in(synthesis)]


@derived
def findings_listed(document: Document) -> list[ReportEntry]:
    """Each once. One that has no severity stands for entries that could not be read."""
    entries = document.collect(_listed)
    # Numbered findings may be restated elsewhere, in a checklist or an overview.
    homes = {entry.span.section for entry in entries if RATED_ID.search(entry.id)}
    distinct: dict[tuple[str, str], ReportEntry] = {}
    for entry in (each for each in entries if not homes or each.span.section in homes):
        name = entry.id if RATED_ID.search(entry.id) else f"{entry.name} {entry.title}"
        distinct.setdefault((entry.severity, name), entry)
    return [entry for entry in distinct.values() if entry.severity != IMPROVEMENT]


def _group_of(section: Section) -> str:
    """The severity in a heading such as `P1` or `Important Findings (P1)`, at or above it."""
    rated = (title for title in reversed(section.titles) if _RATING.search(title))
    return next(filter(None, map(severity_of_group, rated)), "")


@derived
def _listed(section: Section) -> list[ReportEntry]:
    lines, titles = entries_of(section), section.titles
    own = next((entry for line, entry in lines.items() if line.level), None)
    is_finding = own and (own.severity or own.name) and not any(map(severity_of_group, titles[-1:]))
    above = titles[:-1] if is_finding else titles
    lists = [at for at, t in enumerate(above) if _LISTS.search(t) or severity_of_group(t)]
    # The outermost heading may be the document's title.
    if any(map(_EXTRACTS.search, above[len(above) > 1 and not _LISTS.search(above[0]) :])):
        return []
    if own and is_finding:
        return [_rated(own)] if lists or own.severity else []
    # Below a finding's own heading are its details.
    if not lists or any(RATED_ID.search(t) or _RATING.search(t) for t in above[lists[-1] + 1 :]):
        return []
    body = [x for x in lines if not (x.level or NOTHING.match(x.text) or any(_counts(x.span)))]
    said = {line for line in body if line.form is not Form.CODE}
    openings = [
        lines[line]
        for line in body
        if line.form is Form.PROSE and line.bold and not severity_of_group(line.bold)
        if lines[line].severity or lines[line].name or (_group_of(section) and not line.label)
    ]
    items = [entry for line, entry in listed_in(section) if line in said and line.depth < 2]
    found = [_rated(e) for e in openings or items if not _is_no_finding(e)]
    if _group_of(section) and lists[-1] + 1 < len(above):  # a finding or a theme: who can tell?
        return [ReportEntry(each.span, "") for each in lines][:1]
    has_some = _group_of(section) or any(_RATING.search(line.text) for line in body)
    return found or [ReportEntry(line.span, "") for line in body[:1] if has_some and not items]


def _rated(entry: ReportEntry) -> ReportEntry:
    """The group that it stands in counts before its id, which may be a reviewer's own."""
    is_sure = not entry.is_translated or entry.severity == IMPROVEMENT
    return replace(entry, severity=_group_of(entry.span.section) or entry.severity * is_sure)


def _is_no_finding(entry: ReportEntry) -> bool:
    is_a_count = NOTHING.match(entry.title) or _ONLY_A_NUMBER.match(entry.title)
    return bool(is_a_count) and not entry.name


def _stated(section: Section) -> Iterator[_Count]:
    """Those that speak for the whole review, and not for one reviewer or one theme."""
    for line in lines_of(section):
        if line.level:
            number = found_in(line.span, _IN_A_HEADING, 1)
            if number and _RATING.search(line.text) and (rated := severity_of_group(line.text)):
                yield rated, int(number.words), number
        elif row := line.cells and re.match(r"\W*(P[0-3])\b(?![/-])", line.text):
            cells = [cell for column, cell in line.cells[1:] if _COUNT_COLUMN.fullmatch(column)]
            if len(cells) == 1 and re.fullmatch(r"[0-9]{1,4}", cells[0].words):
                yield row[1], int(cells[0].words), cells[0]
        elif not line.depth and line.form is not Form.CODE:
            yield from _counts(line.span)


def _counts(span: Span) -> Iterator[_Count]:
    if not _OF_THE_WHOLE.match(span.words):
        return
    if total := found_in(span, _TOTAL, 1):
        yield TOTAL, int(total.words), total
    for found in _COUNT.finditer(span.section.parsed.visible, span.start, span.end):
        number = int(found["then"] or found["number"])
        yield found["first"] or found["last"], number, Span(span.section, *found.span())
