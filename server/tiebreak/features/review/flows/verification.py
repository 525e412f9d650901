"""Holds what a model reports to the text: a side that cannot be found there is no side."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.quotes import essence, spans_of
from tiebreak.documents.spans import Span, locate
from tiebreak.features.review.excerpts import EDITED, GAP, Excerpt, with_context
from tiebreak.features.review.flows.verdict_schema import MAX_POSITIONS
from tiebreak.features.review.parser import Quoted, Reported
from tiebreak.features.review.pins import copies_of, pinned, places_of
from tiebreak.language.words import words
from tiebreak.text.escaping import one_line, shortened

MAX_SUBJECT = 80
MAX_VALUE = 100
MAX_EXPLANATION = 300
MAX_PASSAGES = 20  # for one side, after its first


class Unquoted(Exception):
    """`str()` says what a report lacks, so that whoever wrote it can correct it."""


def verified(
    said: Mapping[str, Any],
    dossier: Dossier,
    sent: Sequence[Excerpt],
    selection: Sequence[Excerpt],
    model: str,
) -> Reported:
    """Raises `Unquoted` unless each side quotes other words that were sent, and one a selection."""
    subject = shortened(one_line(said["subject"]), MAX_SUBJECT)
    if not subject or not 2 <= len(said["sides"]) <= MAX_POSITIONS:
        raise Unquoted(f"“{subject}” needs a subject, and from 2 to {MAX_POSITIONS} sides.")
    shown, spans = with_context(sent), list[Span]()
    about = words(" ".join([subject, said["explanation"], *(s["quote"] for s in said["sides"])]))

    def unlikeness(span: Span) -> tuple[bool, int]:
        """Where a file has the words twice, the place that speaks of this subject is meant."""
        around = words(" ".join([*span.section.titles, span.sentence]))
        return not holders_of(span, selection, dossier), -len(around & about)

    def take(passage: Mapping[str, Any]) -> Span | None:
        quote = passage["quote"].replace(GAP, "").replace(EDITED, "")
        found = sorted(_candidates(quote, passage["file"], shown, dossier), key=unlikeness)
        free = next((span for span in found if not any(map(span.overlaps, spans))), None)
        spans.extend([free] if free else ())
        return free

    for side in said["sides"]:
        if take(side) is None:
            quote, file = (shortened(one_line(side[key]), MAX_VALUE) for key in ("quote", "file"))
            raise Unquoted(f"“{subject}”: {file} has no separate passage “{quote}”.")
    if selection and not any(holders_of(span, selection, dossier) for span in spans):
        raise Unquoted(f"“{subject}” has no side in the selection.")
    values = [_value(side["value"], span) for side, span in zip(said["sides"], spans, strict=True)]
    if not _differ(values):
        values = [shortened(span.words, MAX_VALUE) for span in spans]
    sides = []
    for side, span, value in zip(said["sides"], [*spans], values, strict=True):
        others = filter(None, map(take, side.get("also", ())[:MAX_PASSAGES]))
        also = (_quoted(each, _value(value, each), dossier) for each in others)
        sides.append(replace(_quoted(span, value, dossier), also=(*also,)))
    explanation = shortened(one_line(said["explanation"]), MAX_EXPLANATION)
    today = date.today().isoformat()
    reported = Reported(said["kind"], subject, explanation, (*sides,), model, today)
    if not _differ(values) or not places_of(reported, dossier):
        raise Unquoted(f"“{subject}” has two sides with the same words, or a superseded one.")
    return reported


def requoted(report: Reported, dossier: Dossier) -> Reported:
    """With its passages as they now read. The values stay, since decisions go by them."""
    pins = pinned(report, dossier)
    if pins is None or not pins.is_changed:
        return report
    sides = []
    for side, (first, *others) in zip(report.sides, pins.sides, strict=True):
        whole = spans_of(first.span.sentence, first.span.section)
        is_as_quoted = essence(first.span.sentence) == essence(first.quoted.sentence)
        span = first.span if is_as_quoted else next(filter(first.span.overlaps, whole), first.span)
        also = tuple(each.quoted for each in others)
        sides.append(replace(_quoted(span, side.value, dossier), also=also))
    return replace(report, sides=(*sides,))


def _candidates(quote: str, file: str, shown: Sequence[Excerpt], dossier: Dossier) -> list[Span]:
    found = [
        span
        for section in dict.fromkeys(excerpt.section for excerpt in shown)
        for span in spans_of(quote, section)
        if holders_of(span, shown, dossier)
    ]
    name = "/" + file.strip().replace("\\", "/").removeprefix("./")
    if named := [span for span in found if f"/{span.section.path}".endswith(name)]:
        return named
    # Models muddle files' names. Words that only one file has leave no doubt.
    return found if len({span.section.path for span in found}) == 1 else []


def holders_of(span: Span, excerpts: Sequence[Excerpt], dossier: Dossier) -> list[Excerpt]:
    at = locate(dossier, span)
    in_its_file = (each for each in excerpts if each.path == at.path)
    return [each for each in in_its_file if each.line <= at.end_line and at.line <= each.end_line]


def _value(value: str, span: Span) -> str:
    """The model's choice of words, but only if the quote has them."""
    inside = (each for each in spans_of(value, span.section) if each.overlaps(span))
    return shortened(one_line(next(inside, span).words.replace("`", "")), MAX_VALUE)


def _differ(values: Sequence[str]) -> bool:
    return len(set(map(essence, values))) == len(values)


def _quoted(span: Span, value: str, dossier: Dossier) -> Quoted:
    side = Quoted(span.section.path, value, span.words, span.sentence)
    sections = {copy.section.home for copy in copies_of(side, dossier)}
    return replace(side, under=span.section.titles) if len(sections) > 1 else side
