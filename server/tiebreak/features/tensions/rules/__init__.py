"""Rules about tension inventories. They speak of the record, never of who is right."""

from tiebreak.documents.dossier import Dossier
from tiebreak.features.tensions.parser.inventories import inventories

FAMILY = "tension"


def concerns(dossier: Dossier) -> bool:
    return any(document.collect(inventories) for document in dossier.documents)
