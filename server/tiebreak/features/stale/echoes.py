"""After a rewording: the passages that said what the line used to, or rule out what it now names.

Words alone cannot tell whether such a passage is wrong now, so this is a reminder and no conflict.
"""

import heapq
from collections import defaultdict

from msgspec import Struct

from tiebreak.documents.roles import BINDING, Role
from tiebreak.documents.section import Form, Statement
from tiebreak.features.stale.revision import Revision, said_in
from tiebreak.language.claim import Claim
from tiebreak.language.corpus import Corpus
from tiebreak.language.data import table
from tiebreak.language.negation import is_negation
from tiebreak.language.rejections import rejections
from tiebreak.language.setting import all_words, are_siblings, surroundings
from tiebreak.language.words import COMMON, STRUCTURE, Words, stems, word_list, words

MAX_PASSAGES = 5
_CANDIDATES = 40
_MAX_REWORKED = 2  # with more of its neighbours changed too, the passage was written anew
_NEIGHBOURS = 2  # the words on each side of an edit that count double
_MUCH_THE_SAME = 0.33  # the share of a statement's words, by weight, that another repeats
_ONE_RARE_WORD = 0.6  # its weight
_A_PART = 0.15  # the share of what is ruled out that a line must name
_PROGRESS = stems(table("words")["progress"])
_SAYING = BINDING | {Role.PITFALL, Role.EXAMPLE, Role.OUT_OF_SCOPE}
_RULED_OUT = (Role.OUT_OF_SCOPE, Role.REJECTED)


class Echo(Struct, frozen=True, eq=False):
    edited: Claim
    passages: tuple[Claim, ...]  # in statements of the corpus, the closest first
    rules_out: bool = False  # what the edit wrote. If not, they said what it replaced


def echoes_of(revision: Revision, corpus: Corpus, *, is_followed: bool) -> list[Echo]:
    if revision.reworked > _MAX_REWORKED or revision.new.form is Form.HEADING:
        return []
    twins = [] if is_followed else _twins(revision, corpus)
    bans = [
        each
        for each in _bans(revision, corpus)
        if all(each.statement is not t.statement for t in twins)
    ]
    found = (Echo(revision.changed, (*twins,)), Echo(revision.changed, (*bans,), rules_out=True))
    return [each for each in found if each.passages]


def _twins(revision: Revision, corpus: Corpus) -> list[Claim]:
    old = revision.old
    lost = revision.removed - revision.beside - _PROGRESS - STRUCTURE
    was, now = (sum(map(is_negation, said_in(each))) for each in (old, revision.new))
    # With no word lost, only small words were exchanged, such as `before` and `after`.
    exchanged = (each for each in revision.hunks if each.old.written and each.is_exchange)
    is_replaced = any(lost or words(each.new.written) <= revision.kept for each in exchanged)
    is_moved = len(revision.hunks) > 1 and not revision.added and not revision.removed
    is_progress = bool(revision.added) and revision.added <= _PROGRESS
    if is_progress or not (
        is_moved or was != now or (is_replaced and (lost or not revision.removed))
    ):
        return []
    said, focus = all_words(old), set[str]()
    for gone, _ in revision.hunks:
        focus.update(word_list(gone.before)[-_NEIGHBOURS:], word_list(gone.written))
        focus.update(word_list(gone.after)[:_NEIGHBOURS])
    share = {}
    for other in corpus(_nearest, old):
        theirs = all_words(other)
        shared = said & (theirs | surroundings(other))
        if len(shared) > 1 and (shared & lost or shared & focus) and not are_siblings(old, other):
            weight = corpus.weight(shared) + 2 * corpus.weight(shared & focus)
            share[other] = weight / (corpus.weight(said) + 2 * corpus.weight(focus))
            share[other] *= 1 if not lost or shared & lost else 0.65
    closest = heapq.nlargest(MAX_PASSAGES, share, key=share.__getitem__)
    return [_whole(each) for each in closest if share[each] >= _MUCH_THE_SAME]


def _nearest(corpus: Corpus, old: Statement) -> list[Statement]:
    found = corpus.nearest(all_words(old), _CANDIDATES)
    return [
        each
        for each in found
        if each is not old and each.role in _SAYING and each.form is not Form.CODE
    ]


def _whole(statement: Statement) -> Claim:
    return Claim(statement, 0, len(statement.text.rstrip()))


def _bans(revision: Revision, corpus: Corpus) -> list[Claim]:
    new = revision.new
    written = revision.added - STRUCTURE - COMMON - _PROGRESS
    is_denied = any(is_negation(each) for each in said_in(new) if each.start < revision.changed.end)
    if new.role in _RULED_OUT:
        built = (each for each in corpus.nearest(written, _CANDIDATES) if each.role in BINDING)
        needed = max(_ONE_RARE_WORD, corpus.weight(written) * _MUCH_THE_SAME)
        found = (each for each in built if corpus.weight(all_words(each) & written) >= needed)
        return [_whole(each) for each in found if each.form is not Form.CODE][:MAX_PASSAGES]
    if new.role not in BINDING or is_denied:
        return []
    index, said = corpus(_ruled_out), all_words(new)
    share = {
        ban: corpus.weight(thing & said) / corpus.weight(thing)
        for word in sorted(written)
        for ban, thing in index.get(word, ())
        if ban.statement is not revision.old and corpus.weight(thing & written) >= _ONE_RARE_WORD
    }
    closest = heapq.nlargest(MAX_PASSAGES, share, key=share.__getitem__)
    return list({each.statement: each for each in closest if share[each] >= _A_PART}.values())


def _ruled_out(corpus: Corpus) -> dict[str, list[tuple[Claim, Words]]]:
    found = defaultdict(list)
    for section in (each for document in corpus.documents for each in document.sections):
        entries = (
            _whole(s)
            for s in section.statements
            if s.role in _RULED_OUT and s.form not in (Form.HEADING, Form.CODE)
        )
        for ban in (*entries, *rejections(section)):
            thing = words(ban.written) - STRUCTURE - COMMON
            for word in thing:
                found[word].append((ban, thing))
    return found
