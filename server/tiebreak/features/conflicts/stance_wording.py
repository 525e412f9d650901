"""One clause forbids, in nearly the same words, what another requires."""

from collections.abc import Iterator, Sequence

from tiebreak.claims.parallel import may_differ
from tiebreak.claims.propositions import Force, Proposition, propositions, refusals
from tiebreak.findings import Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.language.setting import all_words, surroundings
from tiebreak.language.words import COMMON, Words, contrasted, spelled, word_list
from tiebreak.rules.dispute import Dispute, Side, shortened
from tiebreak.rules.probe import search

MIN_SHARE = 0.55
MAX_MATCHES = 20


def opposed_clauses(dossier: Dossier) -> Iterator[Dispute]:
    denied = dossier.collect(refusals)
    alike = search(dossier, (refusal.words for refusal in denied), propositions, MIN_SHARE)
    for refusal in denied:
        matches = alike.get(refusal.words, ())
        if 1 < len(matches) <= MAX_MATCHES and (found := dossier.memo(_dispute, refusal, matches)):
            yield found


def _dispute(refusal: Proposition, alike: Sequence[Proposition]) -> Dispute | None:
    opposed = tuple(other for other in alike if _opposes(refusal, other))
    if not opposed:
        return None
    subject = shortened(" ".join(spelled(refusal.written, refusal.words & opposed[0].words)))
    reads = (
        ("optional", "required") if refusal.force is Force.OPTIONAL else ("ruled out", "called for")
    )
    sides = (
        Side(shortened(refusal.written), (refusal,), reads[0]),
        Side(shortened(opposed[0].written), opposed, reads[1]),
    )
    return Dispute(subject, sides, Severity.INFO, about=f'"{subject}"')


def _opposes(refusal: Proposition, other: Proposition) -> bool:
    a, b = refusal.statement, other.statement
    if not refusal.is_opposed_by(other) or may_differ(a, b):
        return False
    shared = refusal.words & other.words
    if len(shared - COMMON) < 2 or contrasted(all_words(a), all_words(b)):
        return False
    # Words that only one side has may be just what tells the two cases apart.
    mine = refusal.words - all_words(b) - surroundings(b) - COMMON
    theirs = other.words - all_words(a) - surroundings(a) - COMMON
    if refusal.force in (Force.OPTIONAL, Force.PREVENTED):
        # Here both sides have a word for their stance, so less is asked of the rest.
        return not mine or (len(shared) > 2 and len(mine) < len(shared) - 1 and len(theirs) <= 2)
    if b.checked is not None and not mine and _has_run(other, refusal.governed):
        return True  # a task does the very thing, whatever else it names
    is_near_copy = len(shared) > 2 and 2 * len(shared) >= len(other.words)
    # Whatever does the refusing, or does without, must be the subject on the other side too.
    is_same_actor = mine <= {*refusal.governed} and _actor(refusal) & other.words == _actor(refusal)
    return is_near_copy and is_same_actor and not (mine and theirs) and len(mine | theirs) <= 2


def _has_run(clause: Proposition, run: tuple[str, ...]) -> bool:
    return len(run) > 2 and f" {' '.join(run)} " in f" {' '.join(word_list(clause.written))} "


def _actor(clause: Proposition) -> Words:
    """The first words, where they come before the cue."""
    return Words(word_list(clause.written)[:1]).difference(clause.governed) & clause.words
