"""One reviewer's report, read as far as it can be."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.labelled import is_placeholder
from tiebreak.documents.roles import bare_title
from tiebreak.documents.section import Form, Section
from tiebreak.documents.spans import Span
from tiebreak.features.synthesis.parser.details import Detail, Step, details_of, is_index
from tiebreak.features.synthesis.parser.entries import ReportEntry, entries_of, listed_in
from tiebreak.features.synthesis.parser.grades import (
    IMPROVEMENT,
    Verdict,
    severity_of_group,
    verdict_of,
    verdicts_in,
)
from tiebreak.findings import Location
from tiebreak.language.pairing import paired, shares
from tiebreak.language.words import words
from tiebreak.text.escaping import one_line
from tiebreak.text.patterns import regex
from tiebreak.text.phrases import counted

MAX_FINDINGS = 1000  # in one folder
NO_FINDINGS = "no finding could be read in it"
NOTHING = regex(
    r"\W*(?:none|n/a|nothing|no (?:\w+ ){0,2}(?:findings|issues|conflicts?|disagreements?))\b"
    r"(?: (?:found|identified|detected|reported|to report)\b| *$| *[.,;:()—–-]| between| among)",
    re.IGNORECASE,
)
_FINDINGS_HEADING = regex(r"(?:\w+ )?(?:findings|issues|problems|concerns)(?: \w+)?")
_NOT_A_FINDING = regex(r"\W*(?:verdict|status|summary|total|findings\w*) *:", re.IGNORECASE)


class Issue(Struct, frozen=True, order=True, cache_hash=True):
    """A finding as one reviewer raised it."""

    agent: str
    number: int  # its place among the reviewer's findings
    title: str
    at: Location
    severity: str = ""  # empty where the reviewer gave none
    id: str = ""
    place: str = ""
    location: str = ""  # the place as the report's body gives it
    fix: tuple[Step, ...] = ()
    account: str = ""  # what else its passage says
    is_translated: bool = False  # rated in a word, such as Critical


class Report(Struct, frozen=True, eq=False):
    path: str
    issues: tuple[Issue, ...] = ()
    verdict: Verdict | None = None
    verdict_at: Location | None = None
    has_index: bool = False
    strays: tuple[str, ...] = ()  # how it departs from the format
    failure: str = ""  # why it gives no review at all

    @property
    def agent(self) -> str:
        return agent_of(self.path)

    @property
    def is_review(self) -> bool:
        return self.has_index or any(issue.severity for issue in self.issues)


def agent_of(path: str) -> str:
    return one_line(re.sub(r"(?i)\.md(?:\.partial)?$|\.markdown$", "", posixpath.basename(path)))


@lru_cache(maxsize=4096)
def place_key(place: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", place.lower()))


def may_be_one_place(one: str, other: str) -> bool:
    """`Uploads` holds `Uploads: retries`, and `api.py` may be `src/api.py:40`. None is any."""
    shorter, longer = sorted((place_key(one), place_key(other)), key=len)
    return not shorter or f" {shorter} " in f" {longer} "


@derived
def report_of(document: Document) -> Report:
    index = [*filter(is_index, document.sections)]
    findings = findings_in(document)
    issues = tuple(_issue(document, number, each) for number, each in enumerate(findings))
    verdict, at = _verdict(document)
    strays = tuple(_strays([each.entry for each in findings], bool(index), verdict))
    failure = _failure(document, verdict, index) if verdict is Verdict.ERROR or not issues else ""
    return Report(document.path, issues, verdict, at, bool(index), strays, failure)


@derived
def findings_in(document: Document) -> list[Detail]:
    """Each finding's entry, with its own passage if it has one."""
    listed = [*document.collect(_indexed), *_in_front_matter(document)]
    body = details_of(document, {entry.name for entry in listed} - {""})
    return [*_paired(listed, body)] if listed else _without_an_index(document, body)


def _issue(document: Document, number: int, detail: Detail) -> Issue:
    entry, account = detail.entry, " ".join(line.text for line in detail.account)
    named = agent_of(document.path), number, one_line(entry.title), entry.span.at(document)
    said = entry.place or detail.place, detail.place, detail.steps, account
    return Issue(*named, entry.severity, entry.id, *said, entry.is_translated)


def _verdict(document: Document) -> tuple[Verdict | None, Location | None]:
    key = document.front_matter.get("verdict")
    if key and (verdict := verdict_of(key.text)):
        return verdict, document.locate(document.sections[0], key.start, key.end)
    for word in document.collect(verdicts_in):
        return verdict_of(word.words), word.at(document)
    return None, None


def _failure(document: Document, verdict: Verdict | None, index: Sequence[Section]) -> str:
    if verdict is Verdict.ERROR:
        return "its verdict is error"
    if not document.source.text.strip():
        return "it is empty"
    says_none = any(NOTHING.match(line.text) for section in index for line in entries_of(section))
    is_clean = verdict is Verdict.SAFE or (says_none and not verdict)
    return "" if is_clean else NO_FINDINGS


def _strays(entries: Sequence[ReportEntry], has_index: bool, verdict: str | None) -> Iterator[str]:
    if not has_index:
        yield "it has no Findings Index"
    elif not all(entry.is_standard for entry in entries):
        yield "its index does not give each finding a severity, id, section and title"
    if unrated := sum(not entry.severity for entry in entries):
        yield f"it gives no severity for {counted(unrated, 'finding')}"
    if not verdict:
        yield "it has no verdict"


@derived
def _indexed(section: Section) -> list[ReportEntry]:
    titles = section.titles
    is_below = len(titles) > 1 and "findings index" in titles[-2].lower()
    is_part = is_below and severity_of_group(titles[-1]) and "suggested" not in titles[-1].lower()
    if not is_index(section) and not is_part:
        return []
    listed, entries, has_ended = dict(listed_in(section)), [], False
    for line, own in entries_of(section).items():
        entry = listed.get(line, own)
        has_ended = has_ended or line.text.lower().startswith("verdict")
        is_rated = bool(own.severity) and not line.depth and own.title != line.text
        is_finding = is_rated or (line in listed and (entry.severity or not has_ended))
        if is_finding and line.form is not Form.HEADING and _says_something(entry):
            entries.append(entry)
    return entries


def _says_something(entry: ReportEntry) -> bool:
    is_empty = NOTHING.match(entry.title) or (len(entry.title) < 12 and is_placeholder(entry.title))
    is_header = entry.title.lower() == "title" or entry.title.isdigit()
    return not (is_empty or is_header or _NOT_A_FINDING.match(entry.title))


def _in_front_matter(document: Document) -> Iterator[ReportEntry]:
    for key, default in (("issues", ""), ("findings", ""), ("improvements", IMPROVEMENT)):
        listed = document.front_matter.get(key)
        for item in listed.children if listed and listed.kind == "sequence" else ():
            values = {name.text.lower(): value for name, value in item.entries()}
            title = values.get("title") or values.get("description") or item
            severity, name, place = (
                values[each].text if each in values else ""
                for each in ("severity", "id", "section")
            )
            span = Span(document.sections[0], title.start, title.end)
            if title.text:
                yield ReportEntry(span, title.text, "", name, place).rated(severity or default)


def _paired(listed: Sequence[ReportEntry], details: Sequence[Detail]) -> Iterator[Detail]:
    """Each line of the index with its passage; then what only the body holds."""
    by_name = {detail.entry.name: detail for detail in reversed(details) if detail.entry.name}
    own = {at: by_name.pop(e.name) for at, e in enumerate(listed) if e.name in by_name}
    # With no id to go by, a passage is an entry's if the entry has half the words of its heading.
    rest = [d for d in details if not d.entry.name and (d.fix or d.is_a_finding)]
    titles = [words("" if at in own else entry.title) for at, entry in enumerate(listed)]
    if len(listed) <= MAX_FINDINGS:
        headings = [named if len(named := words(d.entry.title)) > 1 else words("") for d in rest]
        own |= {at: rest[index] for index, at in paired(shares(headings, titles)).items()}
    for at, entry in enumerate(listed):
        detail = own.get(at) or Detail(entry)
        rated = entry if entry.severity else detail.entry
        graded = replace(entry, severity=rated.severity, is_translated=rated.is_translated)
        yield replace(detail, entry=graded)
    if all(entry.id for entry in listed):
        for detail in reversed(by_name.values()):
            if detail.entry.severity and not detail.entry.is_translated:
                yield detail


def _without_an_index(document: Document, details: Sequence[Detail]) -> list[Detail]:
    rated = [detail for detail in details if detail.entry.severity]
    inside = {detail.entry.span.section for detail in rated if detail.has_a_heading}
    listed = [each for each in document.collect(_rated_items) if each.span.section not in inside]
    if rated or listed:
        known = {detail.entry.id for detail in rated} | {d.entry.title for d in rated}
        more = [Detail(each) for each in listed if (each.id or each.title) not in known]
        return [each for each in (*rated, *more) if _says_something(each.entry)]
    has_index = any(map(is_index, document.sections))
    return [] if has_index else [*map(Detail, document.collect(points_under_findings))]


@derived
def _rated_items(section: Section) -> list[ReportEntry]:
    """Elsewhere, `High` may rate anything, such as confidence."""
    titles = [bare_title(title) for title in section.titles[-1:]]
    is_of_findings = any(_FINDINGS_HEADING.fullmatch(t) or severity_of_group(t) for t in titles)
    return [
        entry
        for line, entry in listed_in(section)
        if entry.severity and line.form is not Form.CODE
        if is_of_findings or not entry.is_translated
    ]


@derived
def points_under_findings(section: Section) -> list[ReportEntry]:
    """Under a Findings heading: its subheadings, else its bold openings, else its items."""
    titles = [bare_title(title) for title in section.titles[-2:]]
    if not any(map(_FINDINGS_HEADING.fullmatch, titles)) or not (lines := entries_of(section)):
        return []
    if not _FINDINGS_HEADING.fullmatch(titles[-1]):
        return [next(iter(lines.values()))]
    openings = [
        replace(entry, title=line.bold)
        for line, entry in lines.items()
        if line.form is Form.PROSE and len(line.bold.split()) > 1 and not _is_a_field(line.bold)
    ]
    numbered = [
        replace(entry, id=found[1], title=found[2])
        for entry in openings
        if (found := re.match(r"(\d+)[.)] (.+)", entry.title))
    ]
    items = [entry for _, entry in listed_in(section)]
    paragraphs = [entry for line, entry in lines.items() if line.form is Form.PROSE]
    return list(filter(_says_something, numbered or openings or items or paragraphs))


def _is_a_field(bold: str) -> bool:
    return bold.endswith(":") or bold.lower().startswith("confidence")
