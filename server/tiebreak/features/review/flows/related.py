"""Chooses what to send after an edit: the changed excerpts, and those most like them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from rapidfuzz import process
from rapidfuzz.distance import Indel

from tiebreak.documents.document import Document
from tiebreak.features.review.excerpts import Excerpt, excerpts_in, with_context
from tiebreak.features.review.flows.ranking import Index

LINES = 150  # in the whole prompt for one change, not counting blank ones
LINES_FOR_EACH_MORE = 25
_INSTRUCTIONS = 13  # the lines of a prompt that are not the documents'
_FENCE = 3  # and those that a further dossier adds
_WINDOW = 40  # of the best matches left, the one that is worth its lines most goes next
_THRIFT = 0.25
# Each dossier is a call of its own, which only a good match is worth.
MAX_DOSSIERS, _GOOD = 4, 0.6

Changes = Mapping[Excerpt, str]  # each with the text that it replaced


def changes_in(excerpts: Sequence[Excerpt], earlier: Mapping[str, Document | None]) -> Changes:
    """A file that `earlier` lacks is unchanged, and one that it gives as None is new."""
    changes: dict[Excerpt, str] = {}
    for path, own in groupby(excerpts, lambda excerpt: excerpt.path):
        if path not in earlier:
            continue
        now, before = list(own), earlier[path]
        old = [excerpt.wording for excerpt in excerpts_in(before)] if before else []
        steps = Indel.opcodes(old, [excerpt.wording for excerpt in now])
        for is_same, run in groupby(steps, lambda step: step.tag == "equal"):
            first, last = (together := list(run))[0], together[-1]
            if not is_same:
                replaced = old[first.src_start : last.src_end]
                for excerpt in now[first.dest_start : last.dest_end]:
                    changes[excerpt] = _closest(excerpt, replaced)
    return changes


def with_related(changes: Changes, excerpts: Sequence[Excerpt]) -> list[Excerpt]:
    return related_across([(changes, excerpts)])[0]


def related_across(dossiers: Sequence[tuple[Changes, Sequence[Excerpt]]]) -> list[list[Excerpt]]:
    """What to send of each dossier.

    A change to a file that they share, such as a roadmap, has one budget for them all, so that it
    does not cost a call for each. It is read with the first, and with those that match it best.
    """
    chosen: list[set[Excerpt]] = [set() for _ in dossiers]
    taken: set[tuple[str, int]] = set()
    for number, (changes, excerpts) in enumerate(dossiers):
        own = {change: old for change, old in changes.items() if _place(change) not in taken}
        places, seen = set(map(_place, own)), set(map(_place, excerpts))
        taken |= places
        shares = {number: _Share(excerpts, own)}
        for other, (theirs, text) in enumerate(dossiers[number + 1 :], number + 1):
            if copies := [change for change in theirs if _place(change) in places]:
                shares[other] = _Share([e for e in text if _place(e) not in seen], copies)
                seen.update(map(_place, text))
        if own:
            _fill(list(shares.values()), own)
            for other, share in shares.items():
                chosen[other] |= share.chosen
    return [
        [excerpt for excerpt in excerpts if excerpt in wanted]
        for (_, excerpts), wanted in zip(dossiers, chosen, strict=True)
    ]


class _Share:
    """What is chosen from one dossier. The changes come with the first that is."""

    def __init__(self, excerpts: Sequence[Excerpt], changes: Iterable[Excerpt]) -> None:
        self.excerpts, self.changes = excerpts, with_context(changes)
        self.chosen: set[Excerpt] = set()
        self._paths: set[str] = set()

    def cost_of(self, excerpts: Iterable[Excerpt]) -> int:
        more = self._more(excerpts)
        files = {excerpt.path for excerpt in more} - self._paths
        return sum(excerpt.size for excerpt in more) + len(files) + (0 if self.chosen else _FENCE)

    def take(self, excerpts: Sequence[Excerpt]) -> int:
        cost, more = self.cost_of(excerpts), self._more(excerpts)
        self.chosen |= more
        self._paths.update(excerpt.path for excerpt in more)
        return cost

    def _more(self, excerpts: Iterable[Excerpt]) -> set[Excerpt]:
        more = {each for excerpt in excerpts for each in (*excerpt.context, excerpt)}
        return more - self.chosen if self.chosen else more.union(self.changes)


def _fill(shares: Sequence[_Share], changes: Changes) -> None:
    """Every change, and then each one's best matches in turn, while there is room."""
    used = shares[0].take(()) - _FENCE
    limit = LINES - _INSTRUCTIONS + LINES_FOR_EACH_MORE * (len(changes) - 1)
    room = max(limit - used, used)
    if len(shares) <= MAX_DOSSIERS and sum(s.cost_of(s.excerpts) for s in shares) <= room:
        for share in shares:
            if share.excerpts:
                share.take(share.excerpts)
        return
    share_of = {excerpt: share for share in shares for excerpt in share.excerpts}
    index = Index(list(share_of))

    def worth(match: tuple[float, Excerpt]) -> float:
        score, excerpt = match
        return float(score / max(1, share_of[excerpt].cost_of([excerpt])) ** _THRIFT)

    rankings = [index.ranked(change, old)[: 2 * LINES] for change, old in changes.items()]
    while room > 0 and (rankings := [ranking for ranking in rankings if ranking]):
        for ranking in rankings:
            score, excerpt = match = max(ranking[:_WINDOW], key=worth)
            ranking.remove(match)
            share = share_of[excerpt]
            is_wanted = share.chosen or (
                score >= _GOOD and sum(bool(each.chosen) for each in shares) < MAX_DOSSIERS
            )
            if is_wanted and share.cost_of([excerpt]) <= room:
                room -= share.take([excerpt])


def _place(excerpt: Excerpt) -> tuple[str, int]:
    return excerpt.path, excerpt.line


def _closest(excerpt: Excerpt, replaced: Sequence[str]) -> str:
    best = process.extractOne(excerpt.wording, replaced, scorer=Indel.normalized_similarity)
    return best[0] if best else ""
