"""What this feature hands the engine and the front ends."""

from collections.abc import Iterable, Sequence

from tiebreak.documents.document import Document
from tiebreak.engine.feature import Companions, Feature, Views
from tiebreak.features.synthesis.parser.companions import is_companion
from tiebreak.features.synthesis.parser.membership import SYNTHESIS
from tiebreak.features.synthesis.parser.shape import shape_of


def _companion_paths(documents: Sequence[Document]) -> Iterable[str]:
    if not any(map(shape_of, documents)):
        return ()
    # A plan need not load it.
    from tiebreak.features.synthesis.parser.rounds import companion_paths

    return companion_paths(documents)


FEATURE = Feature(
    rules=f"{__package__}.rules",
    families=("synthesis",),
    concerns=lambda snapshot: any(map(shape_of, snapshot.documents)),
    kinds=(SYNTHESIS,),
    companions=Companions(is_companion, _companion_paths),
    views=Views(
        offers=f"{__package__}.views.offers",
    ),
    editor_commands=f"{__package__}.editor_commands",
    terminal_commands=f"{__package__}.terminal_commands",
)
