"""Chooses what to send with some excerpts: those that are most likely to disagree with them."""

from collections.abc import Iterable, Mapping, Sequence

from tiebreak.features.review.excerpts import Excerpt, files_of, size_of
from tiebreak.features.review.flows.prompts import FIRST_LINES
from tiebreak.features.review.flows.ranking import Index
from tiebreak.features.review.terms import Terms

LINES = 150  # in the whole prompt for one change, not counting blank ones
LINES_FOR_EACH_MORE = 25
_WINDOW = 40  # of the best matches left, the one that is worth its lines most goes next
_THRIFT = 0.25


def with_related(
    changes: Mapping[Excerpt, Terms], excerpts: Sequence[Excerpt], lines: int = 0
) -> list[Excerpt]:
    """Every change, and then each one's best matches in turn, while there is room in `lines`.

    A change comes with the terms that stood there before.
    """
    choice = _Choice()
    used = choice.take(changes)
    lines = lines or LINES - FIRST_LINES + LINES_FOR_EACH_MORE * (len(changes) - 1)
    room = lines - used
    if not changes or choice.cost_of(excerpts) <= room:
        return list(excerpts) if changes else []
    index = Index(excerpts)

    def worth(match: tuple[float, Excerpt]) -> float:
        return float(match[0] / max(1, choice.cost_of([match[1]])) ** _THRIFT)

    rankings = [index.ranked(change, before)[: 2 * LINES] for change, before in changes.items()]
    while room > 0 and (rankings := [ranking for ranking in rankings if ranking]):
        for ranking in rankings:
            ranking.remove(match := max(ranking[:_WINDOW], key=worth))
            if choice.cost_of([match[1]]) <= room:
                room -= choice.take([match[1]])
    return [excerpt for excerpt in excerpts if excerpt in choice.chosen]


class _Choice:
    """An excerpt costs its own lines, and those of its headings and its file's name if new."""

    def __init__(self) -> None:
        self.chosen: set[Excerpt] = set()
        self._paths: set[str] = set()

    def cost_of(self, excerpts: Iterable[Excerpt]) -> int:
        more = self._more(excerpts)
        return size_of(more) + len({*files_of(more)} - self._paths)

    def take(self, excerpts: Iterable[Excerpt]) -> int:
        cost = self.cost_of(more := self._more(excerpts))
        self.chosen |= more
        self._paths.update(files_of(more))
        return cost

    def _more(self, excerpts: Iterable[Excerpt]) -> set[Excerpt]:
        return {each for excerpt in excerpts for each in (*excerpt.context, excerpt)} - self.chosen
