"""A synthesis against its reports, and against the files beside it."""

from tiebreak.documents.dossier import Dossier
from tiebreak.features.synthesis.parser.shape import shape_of

FAMILY = "synthesis"


def concerns(dossier: Dossier) -> bool:
    return any(map(shape_of, dossier.documents))
