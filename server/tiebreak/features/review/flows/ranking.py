"""Ranks a dossier's excerpts by how likely they are to disagree with one that changed."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from tiebreak.documents.roles import Role
from tiebreak.documents.section import Form
from tiebreak.features.review.excerpts import Excerpt
from tiebreak.features.review.terms import Terms, terms_of

# What a shared term counts for, beside 1 for one that the edit left alone. The other side most
# likely still has the terms that the edit took away, or rules out the ones that it brought in.
_REMOVED, _ADDED, _SURROUNDING = 1.75, 1.5, 0.3
_RARITY, _LENGTH = 1.25, 0.2  # exponents

# What an excerpt gains, beside 1 for the best match of the whole line.
_EDITED_TERMS = 0.3  # for having the removed terms alone, or the added ones
_ECHOES, _ECHO = 5, 0.3
_NEIGHBOUR, _UNDER = 0.25, 0.2  # of the score of the line beside it, and of its heading
_REACH, _NEARBY = 12, 0.3
_RULED_OUT, _RULED_OUT_FACTOR = 0.1, 1.3  # exclusions are often in other words than what they bar
_CODE_FACTOR = 0.85

Scores = dict[int, float]  # by an excerpt's place


class Index:
    """Which excerpts have which words and numbers. A rare one counts for more."""

    def __init__(self, excerpts: Sequence[Excerpt]) -> None:
        self._excerpts = excerpts
        self._place = {excerpt: place for place, excerpt in enumerate(excerpts)}
        self._terms = [terms_of(excerpt.wording) for excerpt in excerpts]
        self._having: dict[str, list[int]] = defaultdict(list)
        for place, terms in enumerate(self._terms):
            for term in terms:
                self._having[term].append(place)

    def rarity(self, term: str) -> float:
        return math.log(1 + len(self._excerpts) / (1 + len(self._having.get(term, ()))))

    def ranked(self, change: Excerpt, before: Terms) -> list[tuple[float, Excerpt]]:
        """With their scores, the best first. `before` is empty for new text."""
        here = self._place[change]
        now = self._terms[here]
        added, removed = now - before if before else frozenset(), before - now
        around = (*change.context[-2:], *self._excerpts[max(here - 1, 0) : here + 2])
        direct = self._matching(
            dict.fromkeys((t for each in around for t in terms_of(each.wording)), _SURROUNDING)
            | dict.fromkeys(now, 1.0)
            | dict.fromkeys(added, _ADDED)
            | dict.fromkeys(removed, _REMOVED),
            here,
        )
        # The best matches say the same thing in other words, which the other side may use.
        best = _best_first(direct)[:_ECHOES]
        echoed = Counter(term for place in best for term in self._terms[place] - now - before)
        scores: Scores = defaultdict(float, direct)
        for weight, more in (
            (_ECHO, self._matching(echoed, here)),
            (_EDITED_TERMS, self._leading_in(added, here, direct)),
            (_EDITED_TERMS, self._leading_in(removed, here, direct)),
            (1, self._spread(direct)),
            (_NEARBY, self._near(here)),
            (_RULED_OUT, dict.fromkeys(self._ruling_out, 1.0)),
        ):
            for place, score in more.items():
                scores[place] += weight * score
        scores = {place: score * self._factors[place] for place, score in scores.items()}
        return [(scores[place], self._excerpts[place]) for place in _best_first(scores)]

    def _matching(self, query: Mapping[str, float], but: int) -> Scores:
        """From 0 to 1."""
        sums: Scores = defaultdict(float)
        for term in sorted(query):
            weight = query[term] * self.rarity(term) ** _RARITY
            for place in self._having.get(term, ()):
                sums[place] += weight
        sums.pop(but, None)
        scores = {place: sums[place] / len(self._terms[place]) ** _LENGTH for place in sums}
        top = max(scores.values(), default=1)
        return {place: score / top for place, score in scores.items()}

    def _leading_in(self, terms: Iterable[str], but: int, direct: Scores) -> Scores:
        """It falls off by rank, so that a common term does not crowd everything else out."""
        scores = self._matching(dict.fromkeys(terms, 1.0), but)
        order = sorted(scores, key=lambda place: (-scores[place], -direct[place], place))
        return {place: scores[place] / (1 + rank / 8) for rank, place in enumerate(order[:40])}

    def _spread(self, direct: Scores) -> Scores:
        scores: Scores = defaultdict(float)
        for place, score in direct.items():
            for beside in (place - 1, place + 1):
                if self._share_a_section(place, beside):
                    scores[beside] += _NEIGHBOUR * score
            for below in self._under.get(self._excerpts[place], ()):
                scores[below] += _UNDER * score
        return scores

    def _near(self, here: int) -> Scores:
        return {
            place: 1 / math.sqrt(abs(place - here))
            for place in range(here - _REACH, here + _REACH + 1)
            if place != here and self._share_a_section(here, place)
        }

    def _share_a_section(self, place: int, other: int) -> bool:
        is_there = 0 <= other < len(self._excerpts)
        return is_there and self._excerpts[other].section.home == self._excerpts[place].section.home

    @cached_property
    def _under(self) -> dict[Excerpt, list[int]]:
        """What each heading, lead-in or table header stands directly over."""
        under = defaultdict(list)
        for place, excerpt in enumerate(self._excerpts):
            if above := [each for each in excerpt.context if each is not excerpt]:
                under[above[-1]].append(place)
        return under

    @cached_property
    def _ruling_out(self) -> set[int]:
        return {
            place
            for place, excerpt in enumerate(self._excerpts)
            if excerpt.opening and excerpt.opening.role in (Role.OUT_OF_SCOPE, Role.REJECTED)
        }

    @cached_property
    def _factors(self) -> list[float]:
        return [
            bool(self._terms[place])
            * (_RULED_OUT_FACTOR if place in self._ruling_out else 1)
            * (_CODE_FACTOR if excerpt.opening and excerpt.opening.form is Form.CODE else 1)
            for place, excerpt in enumerate(self._excerpts)
        ]


def _best_first(scores: Scores) -> list[int]:
    return sorted(scores, key=lambda place: (-round(scores[place], 9), place))
