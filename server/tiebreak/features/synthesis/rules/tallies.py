"""Every account that a round gives of how many findings it has."""

import posixpath
from collections import Counter

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.spans import locate
from tiebreak.features.synthesis.parser.companions import Companion, Number, read_sidecar
from tiebreak.features.synthesis.parser.grades import BLOCKING, TOTAL
from tiebreak.features.synthesis.parser.rounds import Round
from tiebreak.features.synthesis.parser.tally import counts_in, findings_listed


class Tally(Struct, frozen=True):
    path: str
    counts: dict[str, Number]  # a severity that is left out is not known
    is_a_list: bool = False  # counted by us, where the others are stated

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)


def of_companion(companion: Companion) -> Tally:
    return Tally(companion.at.path, companion.counts, companion.name.endswith(".json"))


def tallies_of(dossier: Dossier, within: Round) -> list[Tally]:
    """The text's own first."""
    synthesis, tallies = within.synthesis, [*map(of_companion, within.companions)]
    if synthesis is None or not within.is_review:
        return tallies
    entries, listed, stated = findings_listed(synthesis), {}, dict[str, Number]()
    if entries and all(entry.severity for entry in entries):
        counts = Counter(entry.severity for entry in entries)
        first = {entry.severity: entry.span for entry in reversed(entries)}
        # A list may leave the lesser findings out, but never a P0 or P1.
        for severity, number in {
            **dict.fromkeys(BLOCKING, 0),
            **counts,
            TOTAL: len(entries),
        }.items():
            listed[severity] = Number(number, locate(dossier, first.get(severity, entries[0].span)))
    for count in synthesis.collect(counts_in):
        stated.setdefault(count.severity, Number(count.value, locate(dossier, count.span)))
    in_text = (listed, stated, block_in(synthesis).counts)
    return [*(Tally(synthesis.path, each, each is listed) for each in in_text), *tallies]


@derived
def block_in(synthesis: Document) -> Companion:
    """A synthesis may end with the sidecar's block."""
    return read_sidecar(synthesis.path, synthesis.source.text)
