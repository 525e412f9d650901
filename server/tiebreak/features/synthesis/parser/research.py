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
from tiebreak.features.synthesis.parser.grades import ERROR
from tiebreak.features.synthesis.parser.report import (
    Issue,
    Report,
    agent_of,
    points_under_findings,
    report_of,
)
from tiebreak.text.escaping import one_line
from tiebreak.text.patterns import regex

LEVELS = ("high", "medium", "low")
_SOURCES = regex(r"(?:\w+ )?(?:sources|references|bibliography)\b.*")
_CONFIDENCE = regex(r"(?:overall )?confidence\b.*")
_GAPS = regex(r"(?:\w+ )?gaps|open questions|unknowns|limitations")
_LEVEL = regex(r"\b(high|medium|low)\b", re.IGNORECASE)
_ADDRESS = regex(r"https?://[^\s<>)\]]*[\w/]")


class Source(Struct, frozen=True):
    title: str
    address: str  # empty for one inside the project


class Research(Struct, frozen=True):
    report: Report
    sources: tuple[Source, ...]
    confidence: tuple[str, ...]  # each level that it gives, in order
    gaps: tuple[str, ...]


def is_research(document: Document) -> bool:
    """Has two of the parts that a review lacks."""
    return sum(any(_under(document, part)) for part in (_SOURCES, _CONFIDENCE, _GAPS)) > 1


@derived
def research_of(document: Document) -> Research:
    as_review = report_of(document)
    points = list(document.collect(points_under_findings))
    strays: tuple[str, ...] = ()
    if as_review.has_index or (as_review.is_review and not points):
        points = list(as_review.entries.values())
    elif not points:
        points, strays = list(_main_points(document)), ("it has no Findings section",)
    agent, points = agent_of(document.path), points if as_review.verdict != ERROR else []
    entries = {
        Issue(
            agent,
            at,
            one_line(e.title),
            place=e.place,
            account=_account(e, points[at + 1 : at + 2]),
        ): e
        for at, e in enumerate(points)
    }
    failure = "" if entries else as_review.failure or "no finding could be read in it"
    rated = (line for line in _under(document, _CONFIDENCE) if line.form is not Form.HEADING)
    return Research(
        Report(document.path, (*entries,), strays=strays, failure=failure, entries=entries),
        tuple(_source(line) for line in _under(document, _SOURCES) if _is_listed(line)),
        tuple(found[1].lower() for line in rated if (found := _level_in(line))),
        tuple(_gaps(document)),
    )


def _under(document: Document, heading: re.Pattern[str]) -> Iterator[Line]:
    for section in document.sections:
        if any(heading.fullmatch(bare_title(title)) for title in section.titles):
            yield from lines_of(section)


def _is_listed(line: Line) -> bool:
    return (line.is_item and not line.depth) or line.form is Form.ROW


def _main_points(document: Document) -> Iterator[ReportEntry]:
    """Each section's first paragraph, and all that it recommends."""
    for section in filter(_may_hold_findings, document.sections):
        lines = [
            (line, entry)
            for line, entry in entries_of(section).items()
            if line.form in (Form.PROSE, Form.ITEM) and not line.depth
        ]
        for index, (line, entry) in enumerate(lines):
            is_advice = line.statement.role in (Role.RECOMMENDED, Role.DECIDED)
            if (is_advice or line.is_item or not index) and not line.text.endswith(":"):
                yield replace(entry, title=line.text)


def _may_hold_findings(section: Section) -> bool:
    titles = map(bare_title, section.titles)
    return not any(part.fullmatch(t) for t in titles for part in (_SOURCES, _CONFIDENCE, _GAPS))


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
