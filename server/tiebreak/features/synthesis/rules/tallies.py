"""Every account that a round gives of how many findings it has."""

import posixpath

from msgspec import Struct

from tiebreak.documents.document import Document, per_document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.spans import locate
from tiebreak.features.synthesis.parser.companions import Companion, Number, read_sidecar
from tiebreak.features.synthesis.parser.grades import BLOCKING
from tiebreak.features.synthesis.parser.rounds import Round
from tiebreak.features.synthesis.parser.tally import counts_in, listed_by_severity


class Tally(Struct, frozen=True):
    path: str
    counts: dict[str, Number]  # a severity that is left out is not known
    is_a_list: bool = False  # counted by us, where the others are stated
    is_in_text: bool = False

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)


def of_companion(companion: Companion) -> Tally:
    return Tally(companion.at.path, companion.counts, companion.name.endswith(".json"))


def tallies_of(dossier: Dossier, within: Round) -> list[Tally]:
    """The text's own first."""
    synthesis = within.synthesis
    in_text = _in_text(dossier, synthesis) if synthesis and within.is_review else []
    return [*in_text, *map(of_companion, within.companions)]


def _in_text(dossier: Dossier, synthesis: Document) -> list[Tally]:
    listed = {
        severity: Number(len(entries), locate(dossier, entries[0].span))
        for severity, entries in listed_by_severity(synthesis).items()
    }
    if listed:
        # A list may leave the lesser findings out, but never a P0 or P1.
        top = next(iter(listed.values())).at
        listed = dict.fromkeys(BLOCKING, Number(0, top)) | listed
    stated: dict[str, Number] = {}
    for count in synthesis.collect(counts_in):
        stated.setdefault(count.severity, Number(count.value, locate(dossier, count.span)))
    return [
        Tally(synthesis.path, listed, is_a_list=True, is_in_text=True),
        Tally(synthesis.path, stated, is_in_text=True),
        Tally(synthesis.path, block_in(synthesis).counts, is_in_text=True),
    ]


@per_document
def block_in(synthesis: Document) -> Companion:
    """A synthesis may end with the sidecar's block."""
    return read_sidecar(synthesis.path, synthesis.source.text)
