"""What this feature hands the engine and the front ends."""

import posixpath
from collections.abc import Iterator, Sequence

from tiebreak.documents.document import Document
from tiebreak.engine.feature import Companions, Feature, Views
from tiebreak.features.synthesis.parser.companions import FINDINGS, SIDECAR, is_companion
from tiebreak.features.synthesis.parser.membership import SYNTHESIS
from tiebreak.features.synthesis.parser.shape import is_synthesis, shape_of


def _companion_paths(documents: Sequence[Document]) -> Iterator[str]:
    """The files that would belong to these documents, if they exist."""
    for document in filter(shape_of, documents):
        yield posixpath.join(posixpath.dirname(document.path), FINDINGS)
        if is_synthesis(document):
            yield document.path + SIDECAR


FEATURE = Feature(
    rules=f"{__package__}.rules",
    families=("synthesis",),
    concerns=lambda snapshot: any(map(shape_of, snapshot.documents)),
    kinds=(SYNTHESIS,),
    companions=Companions(is_companion, _companion_paths),
    views=Views(offers=f"{__package__}.views.offers"),
    editor_commands=f"{__package__}.editor_commands",
    terminal_commands=f"{__package__}.terminal_commands",
)
