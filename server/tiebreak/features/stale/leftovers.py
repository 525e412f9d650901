"""What an edit left behind: the other places of a value that it replaced."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.roles import BINDING, HISTORY, Role, bare_title
from tiebreak.documents.section import Form, Statement
from tiebreak.engine.updates import Holder
from tiebreak.features.stale.alignment import Alignment
from tiebreak.features.stale.echoes import Echo, echoes_of
from tiebreak.features.stale.exchanges import Exchange, exchanges_in, parts_of
from tiebreak.features.stale.revision import Revision
from tiebreak.language.claim import Claim
from tiebreak.language.corpus import Corpus
from tiebreak.language.quantities import BARE, Quantity, family_of
from tiebreak.language.restatements import is_distinctive, restatements, support_for
from tiebreak.language.rewriting import rewritten
from tiebreak.language.spellings import Name, occurrences
from tiebreak.language.subjects import LIGHT
from tiebreak.language.ties import Tie, subject_of_value
from tiebreak.language.titles import title_of
from tiebreak.language.values import Pick, amounts_in
from tiebreak.language.vocabulary import Vocabulary
from tiebreak.language.words import STRUCTURE, Words, words

MAX_ALIKE = 12  # after a search and replace, further lines with the same edit tell nothing new
MAX_REVISIONS = 100  # under one heading

_SAYING = BINDING | {Role.QUESTION, Role.OUT_OF_SCOPE, Role.PITFALL}
_BOOKKEEPING = frozenset(
    ("status", "progress", "date", "created", "updated", "last updated", "completed", "version")
) | {"last activity"}


class Leftover(Struct, frozen=True, eq=False):
    subject: str
    was: Claim
    edited: Claim  # the new value
    holders: tuple[Holder, ...]  # of the old one, in statements of the corpus
    reach: dict[Statement, list[Claim]]  # the likely ones among those, whatever became of them


Left = Leftover | Echo


def left_in(
    alignment: Alignment, corpus: Corpus, origin: Corpus, known: Vocabulary
) -> list[tuple[Statement, Left]]:
    """Each with the earlier statement whose edit left it.

    `origin` is the oldest corpus. A value that it has too was not brought by any edit.
    """
    found: list[tuple[Statement, Left]] = []
    seen: Counter[object] = Counter()
    for was, revision, is_past_limit in _edits_in(alignment):
        kind = revision.exchange if len(alignment.revisions) > MAX_ALIKE else None
        seen[kind] += 1
        if seen[kind] <= MAX_ALIKE and not is_past_limit:
            find = partial(_detached, revision, corpus, origin, known)
            for each in corpus.latest(was, (revision.outcome, origin, known), find):
                found.append((was, _at(each, revision.new)))
    return found


def first_unfollowed(alignment: Alignment) -> Statement | None:
    """The first edit past the limit that does not just repeat one within it."""
    if len(alignment.revisions) <= MAX_REVISIONS:
        return None
    followed = set[object]()
    for _, revision, is_past_limit in _edits_in(alignment):
        if not is_past_limit:
            followed.add(revision.exchange)
        elif revision.exchange not in followed:
            return revision.new
    return None


def _edits_in(alignment: Alignment) -> Iterator[tuple[Statement, Revision, bool]]:
    seen: Counter[object] = Counter()
    for was, revision in alignment.revisions.items():
        new = revision.new
        is_fenced_alike = (was.form is Form.CODE) == (new.form is Form.CODE)  # else one is open
        is_live = new.role not in HISTORY - {Role.CURRENT}
        if is_fenced_alike and is_live and bare_title(new.label) not in _BOOKKEEPING:
            seen[was.section] += 1
            yield was, revision, seen[was.section] > MAX_REVISIONS


def _detached(edit: Revision, corpus: Corpus, origin: Corpus, known: Vocabulary) -> list[Left]:
    """Without the new statement, through which a cache would keep its whole section alive."""
    return [_at(each, edit.old) for each in _left_by(edit, corpus, origin, known)]


def _at(left: Left, statement: Statement) -> Left:
    edited = left.edited.moved_to(statement)
    if isinstance(left, Echo):
        return replace(left, edited=edited)
    sources = {each.source: each.source.moved_to(statement) for each in left.holders}
    holders = tuple(each._replace(source=sources[each.source]) for each in left.holders)
    return replace(left, edited=edited, holders=holders)


def _left_by(
    revision: Revision, corpus: Corpus, origin: Corpus, known: Vocabulary
) -> Sequence[Left]:
    exchanges = exchanges_in(revision, known)
    amounts = amounts_in(revision.old)
    values = (*(each.was for each in exchanges), *amounts)
    lost = revision.removed - STRUCTURE - LIGHT - words(" ".join(each.written for each in values))
    # Where most of a statement is new, so may be the thing that it gives a value to.
    is_same_thing = len(lost) <= len(revision.kept - STRUCTURE) // 2
    leftovers: list[Leftover] = []
    for exchange in exchanges if is_same_thing else ():
        # Names and counts come and go in any rewording. A measure seldom does.
        is_a_count = isinstance(exchange.was, Quantity) and family_of(exchange.was) == BARE
        if lost and (is_a_count or isinstance(exchange.was, Name)):
            continue
        parts, subject = parts_of(exchange), subject_of_value(exchange.was)
        own = (each.old.written for each in revision.hunks if each.old.overlaps(exchange.was))
        spare = words(" ".join(own)) if isinstance(exchange.was, Pick) else Words()
        is_sure = revision.new.role in _SAYING | {Role.EXAMPLE} and not lost - spare
        holders = tuple(
            holder if is_sure else holder._replace(tie=Tie.MAYBE)
            for part in parts
            for holder in _holders(part, corpus, origin, known)
        )
        if leftovers and leftovers[-1].edited.overlaps(exchange.now):  # a name with an option in it
            holders += leftovers.pop().holders
        if holders:
            is_named = isinstance(exchange.was, Name)
            title = title_of(subject, exchange.was.statement.text)
            name = f"the name of {exchange.was.written}" if is_named else title
            name = (
                name or revision.new.label or next(reversed(revision.new.section.titles), "a value")
            )
            reach: dict[Statement, list[Claim]] = {}
            for value in (each.value for each in holders if each.tie >= Tie.LIKELY):
                reach.setdefault(value.statement, []).append(value)
            leftovers.append(Leftover(name, *parts[0], holders, reach))
    if revision.is_unfinished or revision.new.role not in _SAYING:
        return leftovers
    is_of_amounts = all(any(map(h.old.overlaps, amounts)) for h in revision.hunks)
    is_followed = bool(leftovers) or (not lost and bool(exchanges or is_of_amounts))
    return [*leftovers, *echoes_of(revision, corpus, is_followed=is_followed)]


def _holders(
    exchange: Exchange, corpus: Corpus, origin: Corpus, known: Vocabulary
) -> Iterator[Holder]:
    was, now = exchange
    found = corpus.latest(
        (was.statement, was.start, was.end, type(was)),
        known,
        partial(restatements, was, corpus, known),
    )
    if not found:
        return
    if isinstance(was, Name) and is_distinctive(now):
        # A name that has been there all along is another thing's, and no new one.
        if all(
            any(occurrences(now.written, s) for s in c.containing(now.written))
            for c in (origin, corpus)
        ):
            return
        support = Tie.NONE
    else:
        support = support_for(was, now, corpus, origin, known)
    # An edit towards what the dossier already said is a correction. It says nothing of lines that
    # are less like its own.
    for each in found:
        if each.tie >= support and rewritten(each.value, now, was) != []:
            yield Holder(each.value, now, was, each.tie if _has_one_shape(was, now) else Tie.MAYBE)


def _has_one_shape(was: Claim, now: Claim) -> bool:
    """`strings.Contains` in place of `contains` is more likely another thing than a new name."""
    shapes = ({mark for mark in ("/", ".", "--", " ") if mark in c.written} for c in (was, now))
    return not isinstance(was, Name) or len({"/" in s or frozenset(s) for s in shapes}) == 1
