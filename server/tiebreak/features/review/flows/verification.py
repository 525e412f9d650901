"""Holds what a model reports to the text: a side that cannot be found there is no side."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.quotes import essence, spans_of
from tiebreak.documents.spans import Span, locate
from tiebreak.features.review.excerpts import Excerpt, with_context
from tiebreak.features.review.findings import copies_of, places_of
from tiebreak.features.review.flows.verdict_schema import MAX_POSITIONS
from tiebreak.features.review.parser import Quoted, Reported
from tiebreak.language.words import words
from tiebreak.text.escaping import one_line, shortened

MAX_SUBJECT = 80
MAX_VALUE = 100
MAX_EXPLANATION = 300


def verified(
    said: Mapping[str, Any],
    dossier: Dossier,
    sent: Sequence[Excerpt],
    selection: Sequence[Excerpt],
    model: str,
) -> Reported | None:
    """None unless each side quotes other words of what was sent, and one any selection."""
    subject = shortened(one_line(said["subject"]), MAX_SUBJECT)
    if not subject or not 2 <= len(said["sides"]) <= MAX_POSITIONS:
        return None
    shown, spans = with_context(sent), list[Span]()
    about = words(" ".join([subject, said["explanation"], *(s["quote"] for s in said["sides"])]))

    def unlikeness(span: Span) -> tuple[bool, int]:
        """Where a file has the words twice, the place that speaks of this subject is meant."""
        around = words(" ".join([*span.section.titles, span.sentence]))
        return not _lies_in(span, selection, dossier), -len(around & about)

    for side in said["sides"]:
        found = sorted(_candidates(side["quote"], side["file"], shown, dossier), key=unlikeness)
        free = next((span for span in found if not any(map(span.overlaps, spans))), None)
        if free is None:
            return None
        spans.append(free)
    if selection and not any(_lies_in(span, selection, dossier) for span in spans):
        return None
    values = [_value(side["value"], span) for side, span in zip(said["sides"], spans, strict=True)]
    if not _differ(values):
        values = [shortened(span.words, MAX_VALUE) for span in spans]
    sides = tuple(_quoted(span, value, dossier) for span, value in zip(spans, values, strict=True))
    explanation = shortened(one_line(said["explanation"]), MAX_EXPLANATION)
    reported = Reported(said["kind"], subject, explanation, sides, model, date.today().isoformat())
    return reported if _differ(values) and places_of(reported, dossier) else None


def _candidates(quote: str, file: str, shown: Sequence[Excerpt], dossier: Dossier) -> list[Span]:
    found = [
        span
        for section in dict.fromkeys(excerpt.section for excerpt in shown)
        for span in spans_of(quote, section)
        if _lies_in(span, shown, dossier)
    ]
    name = "/" + file.strip().replace("\\", "/").removeprefix("./")
    if named := [span for span in found if f"/{span.section.path}".endswith(name)]:
        return named
    # Models muddle files' names. Words that only one file has leave no doubt.
    return found if len({span.section.path for span in found}) == 1 else []


def _lies_in(span: Span, excerpts: Sequence[Excerpt], dossier: Dossier) -> bool:
    at = locate(dossier, span)
    return any(
        e.path == at.path and e.line <= at.end_line and at.line <= e.end_line for e in excerpts
    )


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
