"""A model's stored findings, pinned to today's text and added to the rules' own."""

from collections.abc import Iterable, Sequence

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.quotes import essence, spans_of
from tiebreak.documents.roles import HISTORY, Role
from tiebreak.documents.section import Section
from tiebreak.documents.spans import Span, locate
from tiebreak.features.review.parser import KINDS, Quoted, Reported
from tiebreak.findings import Conflict, Finding, Location, Passage, Position, Severity
from tiebreak.language.likeness import successor_among, words_kept
from tiebreak.text.escaping import one_line


def with_reviewed(
    findings: Sequence[Finding], reported: Iterable[Reported], dossier: Dossier
) -> list[Finding]:
    """Where a rule reports the same words, the rule speaks."""
    result = list(findings)
    pinned = ((each, not _pinned(each, dossier)) for each in reported)
    for each, is_reworded in sorted(pinned, key=lambda pair: pair[1]):
        places = places_of(each, dossier, loosely=is_reworded)
        if places and not any(covers(known, places) for known in result):
            result.append(_finding(each, dossier, is_reworded))
    return result


def places_of(reported: Reported, dossier: Dossier, *, loosely: bool = False) -> list[Location]:
    """One for each side, in the model's order. Empty once any side has changed.

    `loosely`, a side lasts for as long as its value stands in a rewording of its sentence.
    """
    return [locate(dossier, span) for span in _pinned(reported, dossier, loosely)]


def covers(finding: Finding, places: Sequence[Location]) -> bool:
    """True when two of the places hold different positions of this conflict."""
    if finding.conflict is None:
        return False
    return len({position_at(finding.conflict, at) for at in places} - {None}) >= 2


def position_at(conflict: Conflict, at: Location) -> int | None:
    held = (
        index
        for index, position in enumerate(conflict.positions)
        if any(overlap(at, passage.at) for passage in position.passages)
    )
    return next(held, None)


def overlap(one: Location, other: Location) -> bool:
    return (
        one.path == other.path
        and (one.line, one.column) < (other.end_line, other.end_column)
        and (other.line, other.column) < (one.end_line, one.end_column)
    )


def copies_of(side: Quoted, dossier: Dossier) -> list[Span]:
    """Each place in the side's file that has its quote, in its sentence."""
    document = dossier.by_path.get(side.path)
    return [
        span
        for section in (dossier.parts.get(side.path, document.sections) if document else ())
        for span in spans_of(side.quote, section)
        if essence(span.sentence) == essence(side.sentence) and span.role is not Role.SUPERSEDED
    ]


def reworded_copies(value: str, sentence: str, sections: Sequence[Section]) -> list[Span]:
    """The value, in what has become of its sentence."""
    spans = [s for x in sections for s in spans_of(value, x) if s.role is not Role.SUPERSEDED]
    successor = successor_among(sentence, (span.sentence for span in spans))
    if successor is None:
        return []
    # Once the sentence itself is corrected or superseded, a parallel one must not stand in for it.
    kept = words_kept(sentence, value, successor)
    others = (each.written for x in sections for each in x.statements)
    if essence(successor) != essence(sentence) and any(
        words_kept(sentence, value, each) > kept for each in others
    ):
        return []
    return [span for span in spans if span.sentence == successor]


def _pinned(reported: Reported, dossier: Dossier, loosely: bool = False) -> tuple[Span, ...]:
    spans: list[Span] = []
    for side in reported.sides:
        document = dossier.by_path.get(side.path)
        copies = document.derived.get(side) if document else []
        if document and (copies is None or side.path in dossier.parts):
            copies = document.derived[side] = copies_of(side, dossier)
        if loosely and document and not copies:
            sections = dossier.parts.get(side.path, document.sections)
            copies = dossier.memo(reworded_copies, side.value, side.sentence, sections)
        free = (span for span in copies or () if not any(map(span.overlaps, spans)))
        found = next((span for span in free if side.under in (None, span.section.titles)), None)
        if found is None:
            return ()
        spans.append(found)
    return tuple(spans)


def _finding(reported: Reported, dossier: Dossier, is_reworded: bool) -> Finding:
    positions = sorted(
        (
            Position(one_line(side.value), (_passage(span, dossier),))
            for side, span in zip(
                reported.sides, _pinned(reported, dossier, is_reworded), strict=True
            )
        ),
        key=lambda position: position.passages[0].at,
    )
    conflict = Conflict(dossier.name, one_line(reported.subject), tuple(positions))
    messages = tuple(_message(reported, conflict, position) for position in positions)
    return Finding(
        f"conflict/{reported.kind}" if reported.kind in KINDS else "conflict/behaviour",
        Severity.INFO,
        messages[0],
        conflict.locations,
        conflict,
        side_messages=messages,
        model=one_line(reported.model) or "unnamed",
        is_reworded=is_reworded,
    )


def _passage(span: Span, dossier: Dossier) -> Passage:
    at = locate(dossier, span)
    return Passage(at, span.sentence, span.role, span.section.titles, span.role in HISTORY)


def _message(reported: Reported, conflict: Conflict, here: Position) -> str:
    others = " and ".join(
        f"“{other.value}” in {other.passages[0].at.brief}"
        for other in conflict.positions
        if other is not here
    )
    return one_line(
        f"A model's finding on {conflict.subject}: “{here.value}” here but {others}. "
        f"{reported.explanation}"
    ).rstrip(".")
