"""A dossier's edits since each of its baselines, and where its earlier statements are now."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Section, Statement
from tiebreak.engine.file_rules.too_complex import limit_reached
from tiebreak.features.stale.alignment import Alignment, Sections, Wording, align, changed_sections
from tiebreak.features.stale.evidence import MAX_REVISIONS, first_unfollowed, left_in
from tiebreak.features.stale.leftover import Leftover
from tiebreak.features.stale.revision import occurrences, overlap
from tiebreak.findings import Finding
from tiebreak.language.claim import Claim
from tiebreak.language.corpus import Corpus
from tiebreak.language.quantities import Quantity, quantities_in
from tiebreak.language.vocabulary import vocabulary_with

_PAST_THE_LIMIT = (
    f"Only the first {MAX_REVISIONS} edits under this heading were checked for stale lines"
)


class _Difference(Struct, dict=True):
    """Between one baseline and its file."""

    corpus: Corpus
    alignments: dict[tuple[Sections, Sections], Alignment]

    @cached_property
    def alignment_of(self) -> dict[Section, Alignment]:
        return {section: each for (old, _), each in self.alignments.items() for section in old}

    @cached_property
    def _arrived(self) -> dict[Wording, Statement]:
        return {k: v for each in self.alignments.values() for k, v in each.arrived.items()}

    def unchanged(self, was: Statement) -> Statement | None:
        """The statement that has its words now, in its place or in another."""
        alignment = self.alignment_of[was.section]
        return alignment.successor.get(was) or self._arrived.get(alignment.departed.get(was, ()))


class Changes:
    """Made at every keystroke, from parts that last while their sections are unchanged."""

    def __init__(self, dossier: Dossier) -> None:
        self._dossier, memo = dossier, dossier.memo
        versions = [dossier.baselines.get(d.path) or (d,) for d in dossier.documents]
        self._oldest = tuple(each[0] for each in versions)
        latest = tuple(each[-1] for each in versions)
        self._differences: dict[str, list[_Difference]] = {}
        for index, document in enumerate(dossier.documents):
            for baseline in dossier.baselines.get(document.path, ()):
                if groups := memo(changed_sections, baseline, document):
                    corpus = memo(Corpus, (*latest[:index], baseline, *latest[index + 1 :]))
                    difference = _Difference(corpus, {g: memo(align, *g) for g in groups})
                    self._differences.setdefault(document.path, []).append(difference)

    def leftovers(self) -> Iterator[Leftover]:
        """Their holders are statements of earlier versions: see `carried`."""
        if not self._differences:
            return
        memo, known = self._dossier.memo, vocabulary_with(self._dossier.vocabulary)
        origin = memo(Corpus, self._oldest)
        for difference in (each for some in self._differences.values() for each in some):
            for alignment in difference.alignments.values():
                for was, leftover in memo(left_in, alignment, difference.corpus, origin, known):
                    if self._is_present(leftover.edited.statement) and not difference.unchanged(
                        was
                    ):
                        yield leftover

    def unfollowed(self) -> Iterator[Finding]:
        """For each file, the first edit that the limit left out."""
        for differences in self._differences.values():
            alignments = (each for some in differences for each in some.alignments.values())
            found = filter(None, (self._dossier.memo(first_unfollowed, x) for x in alignments))
            if first := next(filter(self._is_present, found), None):
                yield limit_reached(_PAST_THE_LIMIT, self._dossier.locate(first))

    def carried(self, claim: Claim, *, even_if_edited: bool) -> Claim | None:
        """The same words in today's text, if they are still there."""
        was = claim.statement
        if self._is_present(was):
            return claim
        for difference in self._differences.get(claim.path, ()):
            if alignment := difference.alignment_of.get(was.section):
                now = difference.unchanged(was)
                if not now and even_if_edited and was in alignment.revisions:
                    now = alignment.revisions[was].new
                return _found_again(claim, now) if now and self._is_present(now) else None
        return None

    def _is_present(self, statement: Statement) -> bool:
        section = statement.section
        if section.path in self._dossier.parts:
            return section in self._dossier.parts[section.path]
        return section in self._dossier.by_path[section.path].first_line_of


def _found_again(claim: Claim, now: Statement) -> Claim | None:
    if now.text == claim.statement.text:
        return replace(claim, statement=now)
    places = occurrences(claim.written, now)
    place = min(places, key=lambda each: abs(each.start - claim.start), default=None)
    if place and isinstance(claim, Quantity):
        return next((each for each in quantities_in(now) if overlap(each, place)), None)
    return place
