"""An edit put in something that the dossier rules out, or ruled out something that it builds."""

import heapq
from collections.abc import Iterator

from tiebreak.documents.section import Form, Statement
from tiebreak.features.stale.doubt import doubt
from tiebreak.features.stale.exclusions import RULED_OUT, Strength, builds, disclaims, exclusions
from tiebreak.features.stale.leftover import Evidence, Leftover, readable, subject_of
from tiebreak.features.stale.reversal import PROGRESS
from tiebreak.features.stale.revision import Revision, word_pairs
from tiebreak.language.claim import Claim
from tiebreak.language.corpus import Corpus
from tiebreak.language.setting import all_words, are_siblings, surroundings
from tiebreak.language.words import COMMON, STRUCTURE, Words, words

MAX_CANDIDATES = 60
MAX_HOLDERS = 5
NEEDED = 2.9  # see `doubt`

_STRENGTHS = {Strength.LISTED: 2.6, Strength.FORBIDDEN: 1.2}

_Phrases = list[tuple[Claim, Words, Strength]]


def crossed_scope(revision: Revision, corpus: Corpus) -> Iterator[Leftover]:
    written = words(" ".join(new.written for _, new in revision.hunks))
    inserted, excludes = (
        written & revision.added - STRUCTURE - PROGRESS,
        revision.new.role in RULED_OUT,
    )
    if not inserted or (not excludes and disclaims(revision.changed)):
        return
    start = -doubt(revision) - 0.7 * min(corpus.weight(revision.removed), 2) - 0.3 * excludes
    merit: dict[Claim, float] = {}
    for other in corpus.nearest(inserted, MAX_CANDIDATES):
        if other is not revision.old and other.form is not Form.CODE:
            found = {
                phrase: _STRENGTHS[strength] + _merit(phrase, said, inserted, revision, corpus)
                for phrase, said, strength in corpus(_built if excludes else _excluded, other)
                if said & inserted
            }
            if found and start + max(found.values()) >= NEEDED:
                phrase = max(found, key=found.__getitem__)
                merit[phrase] = found[phrase]
    if holders := heapq.nlargest(MAX_HOLDERS, merit, key=merit.__getitem__):
        subject = subject_of(revision.changed, inserted & all_words(holders[0].statement), corpus)
        yield Leftover(Evidence.SCOPE, subject, revision.changed, tuple(map(readable, holders)))


def _excluded(_corpus: Corpus, statement: Statement) -> _Phrases:
    return [(each, words(each.written) - STRUCTURE, how) for each, how in exclusions(statement)]


def _built(_corpus: Corpus, statement: Statement) -> _Phrases:
    return [(each, words(each.written) - STRUCTURE, Strength.LISTED) for each in builds(statement)]


def _merit(phrase: Claim, said: Words, inserted: Words, edit: Revision, corpus: Corpus) -> float:
    matched, new, other = said & inserted, edit.new, phrase.statement
    context = (all_words(other) | surroundings(other)) & (all_words(new) | surroundings(new))
    return (
        1.4 * min(corpus.weight(matched), 1.5)
        + 1.5 * max(map(corpus.rarity, matched))
        + corpus.weight(said & all_words(new)) / corpus.weight(said)
        + 0.8 * min(corpus.weight(context - matched - STRUCTURE - COMMON), 1.5)
        + 0.6 * (not edit.new_pairs.isdisjoint(word_pairs(phrase.written)))
        - are_siblings(edit.old, other)
        - 0.7 * corpus.weight(matched) / corpus.weight(inserted)
    )
