"""What the tension rules share: faults that are cached with their pair, and placed afterwards."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Section
from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.inventories import inventories, pairs
from tiebreak.features.tensions.parser.pair_edits import Change, removing, setting
from tiebreak.features.tensions.parser.pairs import POINTER, Pair, PairText, Span
from tiebreak.findings import Edit, Finding, Fix, Location
from tiebreak.text.escaping import shortened

_MAX_WORDS_LENGTH = 80


class Remedy(NamedTuple):
    """Sets a field, or with no value removes it."""

    title: str
    field: str
    value: str | None
    safe: bool = False
    renames: Span | None = None  # a key to write the field's name over, instead


class Fault(NamedTuple):
    span: Span
    message: str
    remedies: tuple[Remedy, ...] = ()


def brief(text: str) -> str:
    return shortened(text, _MAX_WORDS_LENGTH)


def reports_in(dossier: Dossier) -> list[Document]:
    """The documents that hold an inventory."""
    return [document for document in dossier.documents if document.collect(inventories)]


def in_each_pair(
    rule: Rule, dossier: Dossier, faults_of: Callable[[PairText], Iterable[Fault]]
) -> Iterator[Finding]:
    for document in reports_in(dossier):
        # Most entries are known to have none.
        for pair in [p for p in document.collect(pairs) if p.entry.derived.get(faults_of, True)]:
            faults = pair.entry.derived.get(faults_of)
            if faults is None:
                faults = pair.entry.derived[faults_of] = tuple(faults_of(pair.entry))
            if faults:
                yield from _placed(rule, document, pair, faults)


def _placed(rule: Rule, document: Document, pair: Pair, faults: tuple[Fault, ...]) -> list[Finding]:
    """A pair that stays in its place keeps its findings. Fixes depend on more, and are redone."""
    section, entry = pair.section, pair.entry
    where = document.path, document.first_line_of[section], section.line_and_column(pair.offset)
    was_at, findings = entry.derived.get(rule.name, (None, []))
    if was_at != where:
        findings = [
            rule.finding(
                fault.message,
                place(document, pair, fault.span),
                fixes=[fix_for(document, pair, remedy) for remedy in fault.remedies],
            )
            for fault in faults
        ]
        # A quote of several lines holds their margins, which are no part of the entry.
        if not any(each.fixes or "\n" in each.locations[0].quote for each in findings):
            entry.derived[rule.name] = where, findings
    return findings  # type: ignore[no-any-return]


def place(document: Document, pair: Pair, span: Span | None = None) -> Location:
    return document.locate(pair.section, *pair.placed(span or pair.entry.head))


def span_in_pointer(pair: Pair, span: Span) -> Span | None:
    """Of the whole pointer, where escapes or line breaks make its parts hard to place."""
    whole = pair.entry.span(POINTER)
    if whole and pair.section.text[slice(*pair.placed(whole))] == pair.entry.pointer:
        return whole[0] + span[0], whole[0] + span[1]
    return whole


def fix_for(document: Document, pair: Pair, remedy: Remedy) -> Fix:
    if remedy.renames:
        change = pair.placed(remedy.renames), remedy.field
    elif remedy.value is None:
        change = removing(pair, remedy.field)
    else:
        change = setting(pair, remedy.field, remedy.value)
    return Fix(remedy.title, (edit_of(document, pair.section, change),), safe=remedy.safe)


def edit_of(document: Document, section: Section, change: Change) -> Edit:
    return Edit(document.locate(section, *change[0]), change[1])
