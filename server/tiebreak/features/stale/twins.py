"""Statements that said what the edited one said, and now do not."""

from collections.abc import Iterator
from typing import NamedTuple

from tiebreak.documents.roles import BINDING, Role
from tiebreak.documents.section import Form, Statement
from tiebreak.features.stale.doubt import doubt
from tiebreak.features.stale.leftover import Evidence, Leftover, clause_with, readable, subject_of
from tiebreak.features.stale.reversal import PROGRESS, Reversal, is_double_turn, reversal_in
from tiebreak.features.stale.revision import Revision
from tiebreak.features.stale.subject import is_another_case, lead_up
from tiebreak.language.corpus import Corpus
from tiebreak.language.setting import all_words, are_siblings, is_prose, surroundings
from tiebreak.language.words import COMMON, STRUCTURE, Words, words
from tiebreak.text.patterns import regex

MAX_CANDIDATES = 40
MAX_TWINS = 6
NEEDED = 3.4  # by the closest twin: see `doubt`
RUNNER_UP = 2.9  # by the others, once the closest has shown that the edit matters
MAX_TURNED = 10  # where more words changed, a negation came or went with its sentence
ASIDE = 0.5  # what a word counts for, away from the edit

_SAYING = BINDING | {Role.PITFALL, Role.EXAMPLE, Role.OUT_OF_SCOPE}
_REMARK = regex(r" \([^()]*(?:\)|$)")


class _Neighbour(NamedTuple):
    statement: Statement
    words: Words
    shared: Words  # with the old statement
    merit: float  # the part that does not depend on the edit


def stale_twins(revision: Revision, corpus: Corpus) -> Iterator[Leftover]:
    if revision.old.form is Form.HEADING or is_double_turn(revision):
        return
    reversal = reversal_in(revision)
    lost = revision.removed - revision.beside - PROGRESS - STRUCTURE
    if not reversal and not _replaces_words(revision, lost):
        return
    neighbours = corpus(_neighbours, revision.old)
    is_remark = bool(lost) and lost.isdisjoint(words(_REMARK.sub("", revision.old.text)))
    is_rewritten = len(revision.added) + len(revision.removed) > MAX_TURNED
    start = (
        (1.9 - 1.5 * is_rewritten if reversal else 1.2 * revision.gains_only)
        - 0.8 * is_remark
        - 1.0 * (not is_prose(revision.new))
        - 0.07 * min(len(all_words(revision.old)), 24)
        - 4 * _agreement(revision, lost, neighbours, corpus)
        - doubt(revision)
    )
    merit = {
        each.statement: start + _merit(each, revision, lost, reversal, corpus)
        for each in neighbours
        if reversal or _holds_old_words(each, revision, lost)
    }
    ranked = sorted(
        (s for s in merit if merit[s] >= RUNNER_UP), key=merit.__getitem__, reverse=True
    )
    if ranked and merit[ranked[0]] >= NEEDED:
        # Copies of one sentence must not crowd out the others.
        texts = list(dict.fromkeys(twin.text for twin in ranked))[:MAX_TWINS]
        twins = [twin for twin in ranked if twin.text in texts][: MAX_TWINS + 4]
        evidence = Evidence.REVERSAL if reversal else Evidence.WORDING
        edited = readable(revision.changed)
        subject = subject_of(edited, revision.kept & all_words(twins[0]), corpus)
        holders = (clause_with(twin, revision.focus, revision.kept) for twin in twins)
        yield Leftover(evidence, subject, edited, tuple(map(readable, holders)))


def _replaces_words(revision: Revision, lost: Words) -> bool:
    """False for words that were only added or deleted, and for a change of status."""
    exchanges = (hunk for hunk in revision.hunks if hunk.old.written and hunk.is_exchange)
    written = words(" ".join(hunk.new.written for hunk in exchanges))
    is_narrowed = bool(lost) and revision.gains_only
    is_changed = bool(lost or (revision.lost_pairs and revision.removed <= STRUCTURE))
    return is_narrowed or (is_changed and bool(written & revision.added - PROGRESS))


def _holds_old_words(neighbour: _Neighbour, revision: Revision, lost: Words) -> bool:
    if lost & neighbour.words:
        return True
    other = neighbour.statement
    return revision.added.isdisjoint(all_words(other)) and revision.has_lost_pair(other)


def _neighbours(corpus: Corpus, old: Statement) -> list[_Neighbour]:
    said, found = all_words(old), []
    around = (surroundings(old) | lead_up(old)) - said - STRUCTURE
    for other in corpus.nearest(said, MAX_CANDIDATES):
        if other is old or other.role not in _SAYING:
            continue
        theirs = all_words(other)
        wide = theirs | surroundings(other)
        if len(wide & said) < 2:
            continue
        context = corpus.weight(wide & around | (wide - theirs) & said)
        merit = (
            corpus.weight(said & theirs) / corpus.weight(theirs)
            + (0 if other.section.home == old.section.home else min(context, 1.5))
            - 1.6 * are_siblings(old, other)
            - 0.6 * (other.form is Form.HEADING)
            - 1.2 * (other.form is Form.CODE)
            - 0.6 * is_another_case(old, other)
        )
        found.append(_Neighbour(other, wide, said & theirs, merit))
    return found


def _merit(
    other: _Neighbour, revision: Revision, lost: Words, reversal: Reversal | None, corpus: Corpus
) -> float:
    def weight(some: Words) -> float:
        return corpus.weight(some & revision.focus) + ASIDE * corpus.weight(some - revision.focus)

    held = corpus.weight(other.shared & lost)
    merit = (
        other.merit
        + 3.7 * weight(other.shared) / weight(all_words(revision.old))
        + min(corpus.weight(other.words & revision.kept - STRUCTURE - COMMON), 2)
        + (0.7 + min(held, 1.5) + 0.5 * held / corpus.weight(lost) if held else 0)
    )
    if reversal is None:
        return merit
    text = other.statement.text
    return merit + (1.3 if reversal.is_marked_old(text) else 0 if reversal.may_be_old(text) else -1)


def _agreement(revision: Revision, lost: Words, others: list[_Neighbour], corpus: Corpus) -> float:
    """From 0 to 1: how nearly some line says the new thing already, so that this one caught up."""
    added, kept = max(corpus.weight(revision.added), 0.6), corpus.weight(revision.kept) or 1
    shares = (
        gained / added * corpus.weight(other.shared & revision.kept) / kept
        for other in others
        if other.statement.role in BINDING and not are_siblings(revision.old, other.statement)
        for gained in [corpus.weight(all_words(other.statement) & revision.added)]
        if gained > corpus.weight(other.shared & lost)
    )
    return max(shares, default=0)
