"""One reviewer's report, read as far as it can be."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from tiebreak.documents.document import Document, per_document
from tiebreak.documents.labelled import is_placeholder
from tiebreak.documents.lines import words_of
from tiebreak.documents.roles import bare_title
from tiebreak.documents.section import Form, Section, per_section
from tiebreak.documents.spans import Span
from tiebreak.features.synthesis.parser.details import Detail, details_of, is_index
from tiebreak.features.synthesis.parser.entries import ListedFinding, entries_of, listed_in
from tiebreak.features.synthesis.parser.grades import (
    ERROR,
    IMPROVEMENT,
    SAFE,
    severity_of_group,
    verdict_of,
    verdicts_in,
)
from tiebreak.text.escaping import one_line
from tiebreak.text.patterns import regex

NOTHING = regex(
    r"\W*(?:none|n/a|nothing|no (?:\w+ ){0,2}(?:findings|issues|conflicts?|disagreements?))\b"
    r"(?: (?:found|identified|detected|reported|to report)\b| *$| *[.,;:()—–-]| between| among)",
    re.IGNORECASE,
)
_FINDINGS_HEADING = regex(r"(?:\w+ )?(?:findings|issues|problems|concerns)(?: \w+)?")
_NOT_A_FINDING = regex(r"\W*(?:verdict|status|summary|total|findings\w*) *:", re.IGNORECASE)
_WORD = regex(r"\w{3,}")


class Issue(Struct, frozen=True, order=True):
    """A finding as one reviewer raised it. Equal wherever in the report it stands."""

    agent: str
    number: int  # its place among the reviewer's findings
    title: str
    severity: str = ""  # empty where the reviewer gave none
    id: str = ""
    place: str = ""
    location: str = ""  # the place as the report's body gives it
    fix: str = ""


class Report(Struct, frozen=True, eq=False):
    path: str
    issues: tuple[Issue, ...] = ()
    verdict: str = ""
    has_index: bool = False
    strays: tuple[str, ...] = ()  # how it departs from the format
    failure: str = ""  # why it gives no review at all
    entries: dict[Issue, ListedFinding] = field(default_factory=dict)
    fixes: dict[Issue, tuple[Span, ...]] = field(default_factory=dict)

    @property
    def agent(self) -> str:
        return agent_of(self.path)

    @property
    def is_review(self) -> bool:
        return self.has_index or any(issue.severity for issue in self.issues)


def agent_of(path: str) -> str:
    return one_line(re.sub(r"(?i)\.md(?:\.partial)?$|\.markdown$", "", posixpath.basename(path)))


@per_document
def report_of(document: Document) -> Report:
    has_index = any(map(is_index, document.sections))
    details = details_of(document)
    listed = [*document.collect(_indexed), *_in_front_matter(document)]
    paired = _paired(listed, details) if listed else _without_an_index(document, details, has_index)
    entries, fixes = {}, {}
    for number, (found, detail) in enumerate(paired):
        entry = found if found.severity else found.rated(_severity_in_text(document, found.id))
        fix, place = (tuple(detail.fix), detail.place) if detail else ((), "")
        title, advice = one_line(entry.title), " ".join(map(words_of, fix))
        issue = Issue(
            agent_of(document.path),
            number,
            title,
            entry.severity,
            entry.id,
            entry.place or place,
            place,
            advice,
        )
        entries[issue], fixes[issue] = entry, fix
    verdict = _verdict(document)
    strays = tuple(_strays(list(entries.values()), has_index, verdict))
    failure = _failure(document, verdict, has_index) if verdict == ERROR or not entries else ""
    return Report(document.path, (*entries,), verdict, has_index, strays, failure, entries, fixes)


def _severity_in_text(document: Document, name: str) -> str:
    """Reviewers nest fences, and one left open hides the passages that follow it."""
    if not name or name.isdigit():
        return ""
    passage = rf"\n#+ \W*{re.escape(name)}\b.*\n+\W*Severity\W+(\w+)"
    return found[1] if (found := re.search(passage, document.source.text)) else ""


def _verdict(document: Document) -> str:
    key = document.front_matter.get("verdict")
    stated = (each.verdict for each in document.collect(verdicts_in))
    return (verdict_of(key.text) if key else "") or next(stated, "")


def _failure(document: Document, verdict: str, has_index: bool) -> str:
    if verdict == ERROR:
        return "its verdict is error"
    if not document.source.text.strip():
        return "it is empty"
    says_so = has_index and any(document.collect(_says_there_are_none))
    return "" if verdict == SAFE or (says_so and not verdict) else "no finding could be read in it"


def _says_there_are_none(section: Section) -> Iterator[bool]:
    return (bool(NOTHING.match(line.text)) for line in entries_of(section) if is_index(section))


def _strays(entries: Sequence[ListedFinding], has_index: bool, verdict: str) -> Iterator[str]:
    if not has_index:
        yield "it has no Findings Index"
    elif odd := sum(not entry.is_standard for entry in entries):
        yield f"{odd} of its findings are not in the index's form"
    if unrated := sum(not entry.severity for entry in entries):
        yield f"{unrated} of its findings have no severity"
    if not verdict:
        yield "it has no verdict"


@per_section
def _indexed(section: Section) -> list[ListedFinding]:
    titles = section.titles
    is_part = len(titles) > 1 and "findings index" in titles[-2].lower()
    if not is_index(section) and not (is_part and _is_a_group_of_the_index(titles[-1])):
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


def _is_a_group_of_the_index(title: str) -> bool:
    return bool(severity_of_group(title)) and "suggested" not in title.lower()


def _says_something(entry: ListedFinding) -> bool:
    is_empty = NOTHING.match(entry.title) or (len(entry.title) < 12 and is_placeholder(entry.title))
    is_header = entry.title.lower() == "title" or entry.title.isdigit()
    return not (is_empty or is_header or _NOT_A_FINDING.match(entry.title))


def _in_front_matter(document: Document) -> Iterator[ListedFinding]:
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
                yield ListedFinding(span, title.text, "", name, place).rated(severity or default)


def _paired(
    listed: Sequence[ListedFinding], details: Sequence[Detail]
) -> Iterator[tuple[ListedFinding, Detail | None]]:
    """Each line of the index with its passage; then what only the body holds."""
    by_name = defaultdict(list)
    for detail in details:
        by_name[detail.entry.id or detail.entry.title.lower()].append(detail)
    for number, entry in enumerate(listed, start=1):
        named = None if entry.id.isdigit() else by_name.pop(entry.id, None)
        named = named or by_name.pop(entry.title.lower(), None)
        # A bare number may count something else, so the titles must have something in common.
        numbered = by_name.get(entry.id or str(number), ())
        nth = (each for each in numbered if _share_words(entry, each.entry))
        own = named[0] if named else next(nth, None)
        if own and not entry.severity:
            entry = replace(
                entry, severity=own.entry.severity, is_translated=own.entry.is_translated
            )
        yield entry, own
    if all(entry.id for entry in listed):
        for name, (first, *_) in by_name.items():
            is_named = name == first.entry.id and not name.isdigit()
            if is_named and first.entry.severity and not first.entry.is_translated:
                yield first.entry, first


def _share_words(one: ListedFinding, other: ListedFinding) -> bool:
    return bool({*_WORD.findall(one.title.lower())} & {*_WORD.findall(other.title.lower())})


def _without_an_index(
    document: Document, details: Sequence[Detail], has_index: bool
) -> list[tuple[ListedFinding, Detail | None]]:
    rated = [detail for detail in details if detail.entry.severity]
    inside = {detail.entry.span.section for detail in rated if detail.has_a_heading}
    listed = [each for each in document.collect(_rated_items) if each.span.section not in inside]
    if rated or listed:
        known = {detail.entry.id for detail in rated} | {d.entry.title for d in rated}
        more = [each for each in listed if (each.id or each.title) not in known]
        found = [*((detail.entry, detail) for detail in rated), *((each, None) for each in more)]
        return [pair for pair in found if _says_something(pair[0])]
    unrated = () if has_index else document.collect(points_under_findings)
    return [(entry, None) for entry in unrated]


@per_section
def _rated_items(section: Section) -> list[ListedFinding]:
    """Elsewhere, `High` may rate anything, such as confidence."""
    titles = [bare_title(title) for title in section.titles[-1:]]
    is_of_findings = any(_FINDINGS_HEADING.fullmatch(t) or severity_of_group(t) for t in titles)
    return [
        entry
        for line, entry in listed_in(section)
        if entry.severity and line.form is not Form.CODE
        if is_of_findings or not entry.is_translated
    ]


@per_section
def points_under_findings(section: Section) -> list[ListedFinding]:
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
