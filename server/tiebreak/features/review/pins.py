"""Finds a stored finding's passages in today's text."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.quotes import essence, spans_of
from tiebreak.documents.roles import Role
from tiebreak.documents.section import Section
from tiebreak.documents.spans import Span, locate
from tiebreak.features.review.excerpts import lines_in
from tiebreak.features.review.parser import Quoted, Reported
from tiebreak.findings import Location
from tiebreak.language.likeness import successor_among, words_kept
from tiebreak.text.digest import digest_of


class Pin(NamedTuple):
    quoted: Quoted
    span: Span


class Pinned(NamedTuple):
    sides: Sequence[Sequence[Pin]]  # in the model's order, each with the passages that are left
    is_changed: bool  # a side's first passage was reworded, or is gone
    is_reworded: bool  # so that it may no longer say the same

    @property
    def firsts(self) -> list[Span]:
        return [own[0].span for own in self.sides]


def pinned(reported: Reported, dossier: Dossier) -> Pinned | None:
    """None once some side has no passage left."""
    taken: list[Span] = []

    def pin(quoted: Quoted, *, loosely: bool) -> list[Pin]:
        free = (s for s in _copies(quoted, dossier, loosely) if not any(map(s.overlaps, taken)))
        span = next((each for each in free if quoted.under in (None, each.section.titles)), None)
        taken.extend([span] if span else ())
        return [Pin(quoted, span)] if span else []

    sides = [pin(side, loosely=False) for side in reported.sides]
    is_changed, exact = not all(sides), len(taken)
    for side, pins in zip(reported.sides, sides, strict=True):
        pins.extend(() if pins else pin(side, loosely=True))
    is_reworded = len(taken) > exact
    for side, pins in zip(reported.sides, sides, strict=True):
        pins.extend(each for more in side.also for each in pin(more, loosely=False))
    return Pinned(sides, is_changed, is_reworded) if all(sides) else None


def places_of(reported: Reported, dossier: Dossier) -> list[Location]:
    """The first of each side, in the model's order. Empty once a side is gone."""
    found = pinned(reported, dossier)
    return [locate(dossier, span) for span in found.firsts] if found else []


def sections_of(pins: Pinned, earlier_paths: Mapping[str, str] | None = None) -> str:
    """A digest of those that hold the sides, as it was if their files had `earlier_paths`."""
    digests = []
    for section in (span.section for span in pins.firsts):
        path = (earlier_paths or {}).get(section.path, section.path)
        digests.append(digest_of(f"{path}\n{_content_of(section)}"))
    return digest_of("".join(digests), 8)


@derived
def _content_of(section: Section) -> str:
    return " ".join(line.content for line in lines_in(section))


def copies_of(side: Quoted, dossier: Dossier) -> list[Span]:
    """Each place in the side's file that has its quote, in its sentence."""
    return [
        span
        for section in _sections(side.path, dossier)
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


def _sections(path: str, dossier: Dossier) -> Sequence[Section]:
    document = dossier.by_path.get(path)
    return dossier.parts.get(path, document.sections) if document else ()


def _copies(side: Quoted, dossier: Dossier, loosely: bool) -> list[Span]:
    sections = _sections(side.path, dossier)
    if loosely:
        return dossier.memo(reworded_copies, side.value, side.sentence, sections)
    return dossier.memo.under((copies_of, side, sections), copies_of, side, dossier)
