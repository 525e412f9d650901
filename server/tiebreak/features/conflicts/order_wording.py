"""Two sentences put the same two things in opposite orders."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tiebreak.claims.parallel import may_differ
from tiebreak.claims.sequences import Sequencing, Steps, sequencings
from tiebreak.findings import Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.language.words import COMMON, STRUCTURE, contrasted, longest_run
from tiebreak.rules.dispute import Dispute, Side, shortened

MAX_POSTINGS = 30
MIN_EVIDENCE = 3


def reversed_orders(dossier: Dossier) -> Iterator[Dispute]:
    claims = dossier.collect(sequencings)
    reported: set[Sequencing] = set()
    for place, others in _reversals(tuple([claim.steps for claim in claims])):
        claim = claims[place]
        opposed = [
            claims[o] for o in others if not may_differ(claim.statement, claims[o].statement)
        ]
        if opposed and reported.isdisjoint((claim, *opposed)):
            reported.update((claim, *opposed))
            yield _dispute(claim, opposed)


@lru_cache(maxsize=64)
def _reversals(steps: Sequence[Steps]) -> list[tuple[int, list[int]]]:
    """Each place that others reverse, those with most against them first."""
    as_later: dict[str, list[int]] = defaultdict(list)
    for place, each in enumerate(steps):
        for word in each.later:
            as_later[word].append(place)
    found = []
    for place, each in enumerate(steps):
        postings = (as_later[word] for word in each.earlier)
        near = sorted({other for some in postings if len(some) <= MAX_POSTINGS for other in some})
        if others := [other for other in near if _evidence(each, steps[other]) >= MIN_EVIDENCE]:
            found.append((place, others))
    return sorted(found, key=lambda pair: -len(pair[1]))


def _evidence(one: Steps, other: Steps) -> float:
    if one.later.isdisjoint(other.earlier):
        return 0
    swapped = (one.earlier, other.later), (one.later, other.earlier)
    shared = [mine & theirs for mine, theirs in swapped]
    if not (shared[0] | shared[1]) - COMMON or contrasted(one.around, other.around):
        return 0
    covered = min(len(mine & theirs) / min(len(mine), len(theirs)) for mine, theirs in swapped)
    in_step = len(one.earlier & other.earlier) + len(one.later & other.later)
    context = one.around & other.around - shared[0] - shared[1] - COMMON - STRUCTURE
    named = sum(min(len(words), 2) for words in shared)
    return named + covered + 0.3 * min(len(context), 3) - 1.5 * in_step


def _dispute(claim: Sequencing, opposed: Sequence[Sequencing]) -> Dispute:
    mine, theirs = claim.steps, opposed[0].steps
    texts = claim.statement.text, opposed[0].statement.text
    first = longest_run(texts, mine.earlier & theirs.later)
    second = longest_run(texts, mine.later & theirs.earlier)
    sides = (
        Side(shortened(claim.written), (claim,), f'before "{second}"'),
        Side(shortened(opposed[0].written), (*opposed,), f'after "{second}"'),
    )
    return Dispute(
        shortened(f"order of {first} and {second}"), sides, Severity.INFO, about=f'"{first}"'
    )
