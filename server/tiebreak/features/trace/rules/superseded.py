"""A superseded ADR is cited as if it still held.

The record's status says that it is superseded or deprecated, or an accepted record says that it
supersedes it. A live document cites it by number or by link, in a paragraph that neither says so
nor cites its successor. Finished work, history and records older than the successor are left alone.

    Jobs go through RabbitMQ, as ADR-0004 decides.

    (ADR-0004 has the status "Superseded by ADR-0009")

The plan rests on a decision that was taken back.

Read the successor, and cite that. If the old record is meant, say that it is superseded.
"""

from collections.abc import Iterator, Mapping

from tiebreak.documents.caches import derived
from tiebreak.documents.roles import BINDING
from tiebreak.documents.section import Form, Section
from tiebreak.documents.shelves import ADR, record_number
from tiebreak.documents.spans import Span
from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tasks.finished import is_over
from tiebreak.features.tasks.rules.faults import Fault, findings_from
from tiebreak.features.trace.parser.numbers import Ended, ended_records
from tiebreak.findings import Finding, Severity
from tiebreak.text.patterns import regex

_CITATION = regex(
    r"(?i)\[[^\[\]\n]{0,200}\]\((?:[^()\s]*/)?(?P<file>[^()\s/]+\.md)(?:#[^()\s]*)?\)"
    r"|(?<![\w/-])ADR[-_ #]{0,2}(?P<number>\d{1,6})(?![^\W_]|\.\d)"
)
_LOOKS_BACK = regex(
    r"(?i)\b(?:super[sc]ed|replac|deprecat|obsolet|revers|overrid|amend|revisit|retir|withdr|histor"
    r"|previous|former|original|earlier|old\b|prior\b|legacy|no longer|instead|unlike|was\b|were\b)"
)


def check(dossier: Snapshot) -> list[Finding]:
    ended = ended_records.of(dossier)
    own = [each for each in dossier.documents if each.path in dossier.layout.own] if ended else []
    cited = [x for document in own for x in _ended_among(document.collect(_cited_in), ended)]
    replaced = {each.path for each, at in cited if _says_it_replaces(at)}
    own_number = record_number(dossier.name) if dossier.dialect == ADR else None
    places: dict[Ended, list[Span]] = {}
    for record, at in cited:
        is_older = own_number is not None and own_number <= (record.successor or own_number)
        if not is_older and record.path not in replaced and _takes_as_current(at, record):
            places.setdefault(record, []).append(at)
    if not places or is_over(dossier):
        return []
    return findings_from(RULE, dossier, (Fault(_message(x), (*at,)) for x, at in places.items()))


@derived
def _cited_in(section: Section) -> list[tuple[int, str, Span]]:
    """Each number, with the file's name where it is a link."""
    return [
        (number, found["file"] or "", Span(section, *found.span()))
        for found in _CITATION.finditer(section.text)
        for number in [record_number(found["file"]) if found["file"] else int(found["number"])]
        if number is not None
    ]


def _ended_among(
    cited: tuple[tuple[int, str, Span], ...], ended: Mapping[int, Ended]
) -> Iterator[tuple[Ended, Span]]:
    for number, file, at in cited:
        if (record := ended.get(number)) and (not file or record.path.endswith(f"/{file}")):
            yield record, at


def _says_it_replaces(at: Span) -> bool:
    return "supersedes" in at.sentence.lower()


def _takes_as_current(at: Span, record: Ended) -> bool:
    section, statements = at.section, at.statements
    if not statements or at.role not in BINDING or statements[0].form is Form.CODE:
        return False
    block = statements[0].block
    around = {number for number, _, x in _cited_in(section) if block.start <= x.start < block.end}
    leads = (each.text for each in statements[0].ancestors())
    text = " ".join((*section.titles, *leads, section.text[block.start : block.end]))
    return record.successor not in around and not _LOOKS_BACK.search(text)


def _message(record: Ended) -> str:
    by = f" by ADR {record.successor}" if record.successor else ""
    return f"{record.path.rpartition('/')[2]} is cited as current, but it is {record.how}{by}"


RULE = Rule("trace/superseded", Severity.WARNING, __doc__, check)
