"""A model's stored findings, added to the rules' own."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.quotes import essence
from tiebreak.documents.roles import HISTORY
from tiebreak.documents.spans import Span, locate
from tiebreak.features.review.parser import KINDS, Reported
from tiebreak.features.review.pins import Pin, Pinned, pinned
from tiebreak.findings import Conflict, Finding, Location, Passage, Position, Severity, Verdict
from tiebreak.text.escaping import one_line, shortened
from tiebreak.text.phrases import capitalised

_MAX_WORDS = 100
_SEVERITIES = {Verdict.UPHELD: Severity.WARNING, Verdict.DOUBTFUL: Severity.HINT}


def with_reviewed(
    findings: Sequence[Finding], reported: Iterable[Reported], dossier: Dossier
) -> list[Finding]:
    """Where a rule reports the same words, the rule speaks, and a model may make it surer."""
    result = list(findings)
    standing = ((each, pins) for each in reported if (pins := pinned(each, dossier)))
    for each, pins in sorted(standing, key=lambda pair: pair[1].is_changed):
        new = _finding(each, pins, dossier)
        places = new.locations[: len(pins.sides)]
        index = next((n for n, known in enumerate(result) if covers(known, places)), None)
        if index is None:
            result.append(new)
        elif new.verdict is Verdict.UPHELD and not result[index].severity.reaches(new.severity):
            surer = {"severity": new.severity, "model": new.model, "verdict": new.verdict}
            result[index] = replace(result[index], **surer)
    return result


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


def _finding(reported: Reported, pins: Pinned, dossier: Dossier) -> Finding:
    positions = [
        Position(one_line(side.value), tuple(_passage(pin.span, dossier) for pin in own))
        for side, own in zip(reported.sides, pins.sides, strict=True)
    ]
    positions.sort(key=lambda position: position.passages[0].at)
    conflict = Conflict(dossier.name, one_line(reported.subject), tuple(positions))
    second, model = reported.second, one_line(reported.model) or "unnamed"
    verdict = second.verdict if second else None
    if pins.is_reworded and verdict is Verdict.UPHELD:
        verdict = None  # the edit may have mended it
    said = {locate(dossier, pin.span): _words(pin) for own in pins.sides for pin in own}
    ending = f"{reported.explanation.rstrip('.')}. {_credit(reported, verdict)} {model}"
    messages = tuple(
        one_line(f"{_disagreement(conflict, at, said)}. {ending}") for at in conflict.locations
    )
    return Finding(
        f"conflict/{reported.kind}" if reported.kind in KINDS else "conflict/behaviour",
        _SEVERITIES.get(verdict, Severity.INFO) if verdict else Severity.INFO,
        messages[0],
        conflict.locations,
        conflict,
        side_messages=messages,
        model=model,
        verdict=verdict,
        reason=one_line(second.reason) if second and verdict else "",
        explanation=one_line(reported.explanation),
        sources=reported.sources,
    )


def _passage(span: Span, dossier: Dossier) -> Passage:
    at = locate(dossier, span)
    return Passage(at, span.sentence, span.role, span.section.titles, span.role in HISTORY)


def _words(pin: Pin) -> str:
    is_there = essence(pin.quoted.value.rstrip("…")) in essence(pin.span.sentence)
    return pin.quoted.value if is_there else shortened(pin.span.words, _MAX_WORDS)


def _disagreement(conflict: Conflict, here: Location, said: dict[Location, str]) -> str:
    rivals = (x.passages for x in conflict.positions if all(p.at != here for p in x.passages))
    others = " and ".join(f"“{said[first.at]}” in {_named(first.at, here)}" for first, *_ in rivals)
    return f"{capitalised(conflict.subject)}: “{said[here]}” here but {others}"


def _named(at: Location, here: Location) -> str:
    """With its folder, if that is another."""
    folder = at.path.rpartition("/")[0]
    is_beside = folder == here.path.rpartition("/")[0]
    return at.brief if is_beside else f"{folder.rpartition('/')[2]}/{at.brief}".lstrip("/")


def _credit(reported: Reported, verdict: Verdict | None) -> str:
    if verdict is None:
        return "Not confirmed yet; found by"
    if verdict is not Verdict.UPHELD:
        stance = "doubts" if verdict is Verdict.DOUBTFUL else "denies"
        return f"A second reading {stance} this; found by"
    is_its_own = reported.second and reported.second.same_context
    return f"Found and confirmed{' in one context' if is_its_own else ''} by"
