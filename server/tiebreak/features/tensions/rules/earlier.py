"""A pair as it was in earlier versions of its report."""

from collections.abc import Callable, Sequence

from tiebreak.documents.document import Document, per_document
from tiebreak.features.tensions.parser.inventories import pairs
from tiebreak.features.tensions.parser.pairs import Pair, PairText


def versions_of(
    entry: PairText, baselines: Sequence[Document], is_unchanged: Callable[[PairText], bool]
) -> list[tuple[Document, PairText]]:
    """Oldest first, since the author last changed what `is_unchanged` looks at."""
    found = []
    for baseline in reversed(baselines):
        earlier = _by_id(baseline).get(entry.id)
        if earlier is None:
            continue  # it was half typed then, or not yet written
        if not is_unchanged(earlier):
            break
        found.append((baseline, earlier))
    return found[::-1]


def edited_pairs(document: Document, baselines: Sequence[Document]) -> list[Pair]:
    """Those that some earlier version has in other words."""
    listed = document.collect(pairs)
    edited = {
        pair
        for earlier in map(_by_id, baselines)
        for pair in listed
        if earlier.get(pair.entry.id) not in (pair.entry, None)
    }
    return [pair for pair in listed if pair in edited]


@per_document
def _by_id(document: Document) -> dict[str, PairText | None]:
    """A reused id names nothing."""
    found: dict[str, PairText | None] = {"": None}
    for pair in document.collect(pairs):
        found[pair.entry.id] = None if pair.entry.id in found else pair.entry
    return found
