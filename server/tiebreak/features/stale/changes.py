"""A dossier's edits since each of its baselines, and where its earlier statements are now."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import Indel

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.replacements import still_binding
from tiebreak.documents.roles import HISTORY
from tiebreak.documents.section import Section, Statement
from tiebreak.engine.file_rules.too_complex import limit_reached
from tiebreak.engine.updates import Holder
from tiebreak.features.stale.alignment import Alignment, Sections, Wording, align, changed_sections
from tiebreak.features.stale.echoes import Echo
from tiebreak.features.stale.leftovers import (
    MAX_REVISIONS,
    Left,
    Leftover,
    first_unfollowed,
    left_in,
)
from tiebreak.findings import Finding
from tiebreak.language.claim import Claim
from tiebreak.language.corpus import Corpus
from tiebreak.language.quantities import Quantity
from tiebreak.language.spellings import Name, occurrences
from tiebreak.language.ties import Tie
from tiebreak.language.values import Chain, amounts_in, chains_in
from tiebreak.language.vocabulary import vocabulary_with

MAX_HOLDERS = 200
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

    @cached_property
    def written(self) -> list[Statement]:
        """The statements that are new, and no earlier one moved or edited."""
        every = self.alignments.values()
        moved = {words for each in every for words in each.departed.values()}
        edited = {revision.new for each in every for revision in each.revisions.values()}
        return [s for words, s in self._arrived.items() if words not in moved and s not in edited]

    def unchanged(self, was: Statement) -> Statement | None:
        """The statement that has its words now, in its place or in another."""
        alignment = self.alignment_of[was.section]
        return alignment.successor.get(was) or self._arrived.get(alignment.departed.get(was, ()))


class Changes:
    """Made at every keystroke, from parts that last while their sections are unchanged."""

    def __init__(self, dossier: Dossier) -> None:
        self._dossier, memo = dossier, dossier.memo
        # An edit to a standing document counts, and a line of one is never left behind.
        self._binding = still_binding(dossier, dossier.standing.baselines)
        documents = (*dossier.documents, *(dossier.by_path[path] for path in self._binding))
        baselines = {**dossier.baselines, **dossier.standing.baselines}
        versions = [baselines.get(d.path) or (d,) for d in documents]
        self._oldest = tuple(each[0] for each in versions)
        latest = tuple(each[-1] for each in versions)
        self._differences: dict[str, list[_Difference]] = {}
        for index, document in enumerate(documents):
            for baseline in baselines.get(document.path, ()):
                if groups := memo(changed_sections, baseline, document):
                    corpus = memo(Corpus, (*latest[:index], baseline, *latest[index + 1 :]))
                    difference = _Difference(corpus, {g: memo(align, *g) for g in groups})
                    self._differences.setdefault(document.path, []).append(difference)

    @property
    def leftovers(self) -> list[Leftover]:
        """One for each change, however many lines or baselines show it. A line is lit once."""
        every = [self._in_todays_text(each) for each in self._left if isinstance(each, Leftover)]
        kept: dict[tuple[str, str], Leftover] = {}
        lit = set[tuple[Statement, int]]()
        leading = _leading(every)
        for tie, leftover in product(reversed(Tie), leading):
            own = (each for each in leftover.holders if each.tie is tie)
            if fresh := [h for h in own if (h.value.statement, h.value.start) not in lit]:
                lit.update((each.value.statement, each.value.start) for each in fresh)
                key = leftover.was.written, leftover.edited.written
                known = kept.get(key, replace(leftover, holders=()))
                kept[key] = replace(known, holders=(*known.holders, *fresh)[:MAX_HOLDERS])
        return list(kept.values())

    def _in_todays_text(self, leftover: Leftover) -> Leftover:
        # Whoever writes the old name again in a new line means two things by the two.
        old, new = leftover.was.written, leftover.edited.written
        written = (s for some in self._differences.values() for each in some for s in each.written)
        is_in_use = isinstance(leftover.was, Name) and any(
            old in each.text and new not in each.text and each.role not in HISTORY
            for each in written
        )
        holders = (
            each._replace(value=now)
            for each in leftover.holders
            if not is_in_use and (now := self._still_holding(each))
        )
        return replace(leftover, holders=tuple(holders))

    def echoes(self) -> Iterator[Echo]:
        """The passages that wording hints point to, with the edit that each is about."""
        lit = set[Statement]()
        for echo in (each for each in self._left if isinstance(each, Echo)):
            carried = filter(None, map(self._carried, echo.passages))
            if passages := tuple(each for each in carried if each.statement not in lit):
                lit.update(each.statement for each in passages)
                yield replace(echo, passages=passages)

    @cached_property
    def _left(self) -> list[Left]:
        """Their other places are in statements of earlier versions."""
        return list(self._find_left())

    def _find_left(self) -> Iterator[Left]:
        if not self._differences:
            return
        memo, known = self._dossier.memo, vocabulary_with(self._dossier.vocabulary)
        origin = memo(Corpus, self._oldest)
        for difference in (each for some in self._differences.values() for each in some):
            for alignment in difference.alignments.values():
                for was, left in memo(left_in, alignment, difference.corpus, origin, known):
                    if self._is_present(left.edited.statement) and not difference.unchanged(was):
                        yield left

    def unfollowed(self) -> Iterator[Finding]:
        """For each file, the first edit that the limit left out."""
        for differences in self._differences.values():
            alignments = (each for some in differences for each in some.alignments.values())
            found = filter(None, (self._dossier.memo(first_unfollowed, x) for x in alignments))
            if first := next(filter(self._is_present, found), None):
                yield limit_reached(_PAST_THE_LIMIT, self._dossier.locate(first))

    def _still_holding(self, holder: Holder) -> Claim | None:
        """A value can be followed through an edit of its own line, as a meaning cannot."""
        was = holder.value.statement
        now = self._carried(holder.value, even_if_edited=True)
        if now is None or now.statement.role in HISTORY:
            return None
        if now.statement.text == was.text or now.statement is holder.source.statement:
            return now
        # A line that gained the new value and kept the old one tells of the change.
        olds, news = (
            [len(occurrences(each.written, s)) for s in (was, now.statement)]
            for each in (now, holder.source)
        )
        return None if news[1] > news[0] and olds[1] >= olds[0] else now

    def _carried(self, claim: Claim, *, even_if_edited: bool = False) -> Claim | None:
        """The same words in today's text, if they are still there."""
        was = claim.statement
        if self._dossier.lies_outside(claim.path):
            return None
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
        for parts in (self._dossier.parts, self._binding):
            if section.path in parts:
                return section in parts[section.path]
        return section in self._dossier.by_path[section.path].first_line_of


def _leading(leftovers: Sequence[Leftover]) -> list[Leftover]:
    """Without the edits that only carry another through, so that an update sets off no more.

    The edit that leads is the one that accounts for most of the others, and leaves least.
    """
    edited = {each.was.statement for each in leftovers}

    def rank(each: Leftover) -> tuple[int, int, int]:
        left = sum(holder.tie >= Tie.LIKELY for holder in each.holders)
        return -len(edited & {each.was.statement, *each.reach}), left, len(each.holders)

    leading: list[Leftover] = []
    for each in sorted(leftovers, key=rank):
        places = (place for lead in leading for place in lead.reach.get(each.was.statement, ()))
        if not any(map(each.was.overlaps, places)):
            leading.append(each)
    return leading


def _found_again(claim: Claim, now: Statement) -> Claim | None:
    if now.text == claim.statement.text:
        return claim.moved_to(now)
    steps = Indel.opcodes(claim.statement.text, now.text)
    kept = (s for s in steps if s.tag == "equal" and s.src_start <= claim.start < s.src_end)
    start = next((claim.start - s.src_start + s.dest_start for s in kept), None)
    places: Sequence[Claim]
    if isinstance(claim, Quantity):
        places = [each for each in amounts_in(now) if each.written == claim.written]
        places = [each for each in places if type(each) is type(claim)]
    else:
        found = [] if isinstance(claim, Chain) else occurrences(claim.written, now)
        places = [replace(claim, statement=now, start=each.start, end=each.end) for each in found]
        places += [each for each in chains_in(now) if each.written == claim.written]
    return next((each for each in places if each.start == start), None)
