"""Two rows of steps name the same steps, and two of them have changed places."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from tiebreak.claims.chains import MIN_STEPS, Chain, Steps, chains_in
from tiebreak.claims.parallel import may_differ
from tiebreak.findings import Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.rules.dispute import Dispute, Side, shortened

MAX_CHAINS = 100
MIN_SHARE = 0.7  # of the shorter row's steps, which the other must have too


def reordered_chains(dossier: Dossier) -> Iterator[Dispute]:
    chains = dossier.collect(chains_in)[:MAX_CHAINS]
    reported: set[Chain] = set()
    for place, swaps in _swaps(tuple([chain.steps for chain in chains])):
        chain = chains[place]
        opposed = [
            swap for swap in swaps if not may_differ(chain.statement, chains[swap[0]].statement)
        ]
        others = [chains[other] for other, _, _ in opposed]
        if others and reported.isdisjoint((chain, *others)):
            reported.update((chain, *others))
            yield _dispute(chain, others, *opposed[0][1:])


@lru_cache(maxsize=32)
def _swaps(rows: Sequence[Steps]) -> list[tuple[int, list[tuple[int, int, int]]]]:
    """Each row that others contradict, those with most against them first."""
    found = [
        (place, [(other, *swap) for other, row in enumerate(rows) if (swap := _swap(own, row))])
        for place, own in enumerate(rows)
    ]
    return sorted((each for each in found if each[1]), key=lambda each: -len(each[1]))


@lru_cache(maxsize=16_384)
def _swap(one: Steps, other: Steps) -> tuple[int, int] | None:
    """Two steps of `one`, which `other` has the other way round."""
    pairs = [
        (mine, theirs)
        for mine, step in enumerate(one)
        for theirs, twin in enumerate(other)
        if (shared := step & twin)
        if shared in (step, twin) or 2 * len(shared) >= max(len(step), len(twin))
    ]
    is_one_to_one = len(pairs) == len(dict(pairs)) == len({theirs for _, theirs in pairs})
    if not is_one_to_one or len(pairs) < max(MIN_STEPS, MIN_SHARE * min(len(one), len(other))):
        return None
    return next(((a[0], b[0]) for a, b in pairwise(pairs) if a[1] > b[1]), None)


def _dispute(chain: Chain, others: list[Chain], earlier: int, later: int) -> Dispute:
    first, second = shortened(chain.names[earlier]), shortened(chain.names[later])
    sides = (
        Side(shortened(chain.written), (chain,), f'before "{second}"'),
        Side(shortened(others[0].written), (*others,), f'after "{second}"'),
    )
    subject = shortened(f"order of {first} and {second}")
    return Dispute(subject, sides, Severity.INFO, about=f'"{first}"')
