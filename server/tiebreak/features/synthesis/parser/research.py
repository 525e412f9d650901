"""One researcher's report: its findings, sources, confidence and gaps."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.lines import Line, lines_of
from tiebreak.documents.roles import Role, bare_title
from tiebreak.documents.section import Form, Section
from tiebreak.features.synthesis.parser.entries import ReportEntry, entries_of
from tiebreak.features.synthesis.parser.grades import Verdict
from tiebreak.features.synthesis.parser.report import (
    NO_FINDINGS,
    Issue,
    Report,
    findings_in,
    points_under_findings,
    report_of,
)
from tiebreak.text.escaping import one_line
from tiebreak.text.patterns import regex

LEVELS = ("high", "medium", "low")
_SOURCES = regex(r"(?:\w+ )?(?:sources|references|bibliography)\b.*")
_CONFIDENCE = regex(r"(?:overall )?confidence\b.*")
_GAPS = regex(r"(?:\w+ )?gaps|open questions|unknowns|limitations")
_PARTS = _SOURCES, _CONFIDENCE, _GAPS
_LEVEL = regex(r"\b(high|medium|low)\b", re.IGNORECASE)
_ADDRESS = regex(r"https?://[^\s<>)\]]*[\w/]")


class Source(Struct, frozen=True):
    title: str
    address: str  # empty for one inside the project


class Research(Report, frozen=True):
    sources: tuple[Source, ...] = ()
    confidence: tuple[str, ...] = ()  # each level that it gives, in order
    gaps: tuple[str, ...] = ()


def is_research(document: Document) -> bool:
    """Has two of the parts that a review lacks."""
    return sum(any(_under(document, part)) for part in _PARTS) > 1


@derived
def research_of(document: Document) -> Research:
    as_review = report_of(document)
    points = list(document.collect(points_under_findings))
    strays: tuple[str, ...] = ()
    if as_review.verdict is Verdict.ERROR:
        points = []
    elif as_review.has_index or (as_review.is_review and not points):
        points = [each.entry for each in findings_in(document)]
    elif not points:
        points, strays = list(_main_points(document)), ("it has no Findings section",)
    issues = []
    for number, entry in enumerate(points):
        named = as_review.agent, number, one_line(entry.title), entry.span.at(document)
        account = _account(entry, points[number + 1 : number + 2])
        issues.append(Issue(*named, place=entry.place, account=account))
    rated = (line for line in _under(document, _CONFIDENCE) if line.form is not Form.HEADING)
    return Research(
        document.path,
        tuple(issues),
        strays=strays,
        failure="" if issues else as_review.failure or NO_FINDINGS,
        sources=tuple(_source(line) for line in _under(document, _SOURCES) if _is_listed(line)),
        confidence=tuple(found[1].lower() for line in rated if (found := _level_in(line))),
        gaps=tuple(_gaps(document)),
    )


def _under(document: Document, heading: re.Pattern[str]) -> Iterator[Line]:
    for section in document.sections:
        if _is_under(section, heading):
            yield from lines_of(section)


def _is_under(section: Section, *headings: re.Pattern[str]) -> bool:
    return any(each.fullmatch(bare_title(title)) for title in section.titles for each in headings)


def _is_listed(line: Line) -> bool:
    return (line.is_item and not line.depth) or line.form is Form.ROW


def _main_points(document: Document) -> Iterator[ReportEntry]:
    """Each section's first paragraph, and all that it recommends."""
    for section in (each for each in document.sections if not _is_under(each, *_PARTS)):
        lines = [
            (line, entry)
            for line, entry in entries_of(section).items()
            if line.form in (Form.PROSE, Form.ITEM) and not line.depth
        ]
        for index, (line, entry) in enumerate(lines):
            is_advice = line.statement.role in (Role.RECOMMENDED, Role.DECIDED)
            if (is_advice or line.is_item or not index) and not line.text.endswith(":"):
                yield replace(entry, title=line.text)


def _account(entry: ReportEntry, following: list[ReportEntry]) -> str:
    """What follows its title."""
    section, start = entry.span.section, entry.span.start
    later = (p.span.start for p in following if p.span.section is section and p.span.start > start)
    end = min(later, default=len(section.text))
    own = (line for line in lines_of(section) if start <= line.span.start < end)
    text = " ".join(line.text for line in own if line.form is not Form.CODE)
    return text.partition(entry.title)[2].lstrip(" .:—–")


def _source(line: Line) -> Source:
    # A link's address is not among the visible words, and may lie just past them.
    text = line.span.section.text
    end = text.find("\n", line.span.end) % (len(text) + 1)
    address = _ADDRESS.search(text, line.span.start, end)
    title = line.bold or re.split(r" [—–] ", _ADDRESS.sub("", line.text))[0].replace("()", "")
    link = address[0] if address else ""
    return Source(title.strip(" :-—–|") or link, link)


def _level_in(line: Line) -> re.Match[str] | None:
    cells = (cell.words for column, cell in line.cells if "confidence" in column)
    return _LEVEL.search(next(cells, line.text[:40]))


def _gaps(document: Document) -> list[str]:
    lines = [line for line in _under(document, _GAPS) if line.form in (Form.PROSE, Form.ITEM)]
    return [line.text for line in list(filter(_is_listed, lines)) or lines]
