"""What an edit left behind, by the strongest evidence that it gives."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tiebreak.documents.roles import BINDING, HISTORY, Role, bare_title
from tiebreak.documents.section import Form, Statement
from tiebreak.features.stale.alignment import Alignment
from tiebreak.features.stale.figures import stale_figures
from tiebreak.features.stale.leftover import Evidence, Leftover
from tiebreak.features.stale.literals import stale_literals
from tiebreak.features.stale.names import only_renames, stale_names
from tiebreak.features.stale.revision import Revision
from tiebreak.features.stale.scope import crossed_scope
from tiebreak.features.stale.twins import stale_twins
from tiebreak.features.stale.values import stale_amounts, stale_options
from tiebreak.language.claim import Claim
from tiebreak.language.corpus import Corpus
from tiebreak.language.quantities import Quantity
from tiebreak.language.setting import is_prose
from tiebreak.language.vocabulary import Vocabulary
from tiebreak.text.patterns import regex

MAX_ALIKE = 12  # after a search and replace, further lines with the same edit tell nothing new
MAX_REVISIONS = 100  # under one heading
MAX_REWORKED = 4  # with more of its neighbours changed, only an edit's values are followed

_CODE = regex(r"[;{}]$| = ")
_COMMENT = regex(r"(?:^| )(?:#|//|--) ")
_SAYING = BINDING | {Role.QUESTION, Role.OUT_OF_SCOPE, Role.PITFALL}
_BOOKKEEPING = frozenset(
    ("status", "progress", "date", "created", "updated", "last updated", "completed")
) | {"last activity"}


def left_in(
    alignment: Alignment, corpus: Corpus, origin: Corpus, known: Vocabulary
) -> list[tuple[Statement, Leftover]]:
    """Each with the earlier statement whose edit left it.

    `origin` is the oldest corpus. A value that it has too was not brought by any edit.
    """
    found: list[tuple[Statement, Leftover]] = []
    seen: Counter[object] = Counter()
    for was, revision, is_past_limit in _edits_in(alignment):
        if is_past_limit:
            continue
        seen[revision.exchange] += 1
        if seen[revision.exchange] <= MAX_ALIKE:
            find = partial(_detached, revision, corpus, origin, known)
            for each in corpus.latest(was, (revision.outcome, origin, known), find):
                found.append((was, _at(each, revision.new)))
    return found


def first_unfollowed(alignment: Alignment) -> Statement | None:
    """The first edit past the limit that does not just repeat one within it."""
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
        if _is_about_the_plan(revision):
            seen[was.section] += 1
            yield was, revision, seen[was.section] > MAX_REVISIONS


def _detached(edit: Revision, corpus: Corpus, origin: Corpus, known: Vocabulary) -> list[Leftover]:
    """Without the new statement, through which a cache would keep its whole section alive."""
    return [_at(each, edit.old) for each in _left_by(edit, corpus, origin, known)]


def _at(leftover: Leftover, statement: Statement) -> Leftover:
    return replace(leftover, edited=replace(leftover.edited, statement=statement))


def _is_about_the_plan(revision: Revision) -> bool:
    old, new = revision.old, revision.new
    return (
        (old.form is Form.CODE) == (new.form is Form.CODE)  # else a fence is not closed yet
        and new.role not in HISTORY - {Role.CURRENT}
        and bare_title(new.label) not in _BOOKKEEPING
    )


def _is_in_words(revision: Revision) -> bool:
    """True for an edit to a comment, or to text in a fence that names no language."""
    line, start = revision.new, revision.changed.start
    is_text = line.block.language in ("", "text", "txt") and not _CODE.search(line.text)
    return is_text or bool(_COMMENT.search(line.text, 0, start))


def _left_by(
    revision: Revision, corpus: Corpus, origin: Corpus, known: Vocabulary
) -> list[Leftover]:
    values = _values_left_by(revision, corpus, origin, known)
    if revision.leaves_open("`", "`"):
        return values
    is_unclear = revision.reworked > MAX_REWORKED or revision.leaves_open("(", ")")
    if revision.new.role not in _SAYING:  # an example or an option binds nothing else
        return [replace(each, is_sure=False) for each in values]
    if values or is_unclear or only_renames(revision):
        return values
    if not is_prose(revision.new):
        return [*stale_twins(revision, corpus)] if _is_in_words(revision) else []
    found = [*stale_twins(revision, corpus), *crossed_scope(revision, corpus)]
    if len(found) > 1:  # one edit is one disagreement
        twins, scope = found
        taken = {holder.statement for holder in twins.holders}
        if more := tuple(holder for holder in scope.holders if holder.statement not in taken):
            twins = replace(twins, evidence=Evidence.SCOPE, holders=twins.holders + more)
        return [twins]
    return found


def _values_left_by(
    revision: Revision, corpus: Corpus, origin: Corpus, known: Vocabulary
) -> list[Leftover]:
    if not any(old.written for old, _ in revision.hunks):
        return []  # nothing gave way, as at most keystrokes
    values = [
        *stale_amounts(revision, corpus, origin),
        *stale_options(revision, corpus, origin, known),
    ]
    if not values and not revision.leaves_open("`", "`"):
        values = [*stale_names(revision, corpus, origin)]
        values = values or [*stale_literals(revision, corpus, origin)]
    # One edit is one disagreement, unless the amount is a range and the figure one end of it.
    figures = stale_figures(revision, corpus)
    return [*values, *(each for each in figures if not values or _is_a_range(values[0].edited))]


def _is_a_range(value: Claim) -> bool:
    return isinstance(value, Quantity) and value.low < value.high
