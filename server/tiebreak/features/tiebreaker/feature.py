"""What this feature hands the engine and the front ends."""

from tiebreak.engine.feature import Feature, Views
from tiebreak.features.tiebreaker.parser import VERDICTS

FEATURE = Feature(
    kinds=(VERDICTS,),
    views=Views(
        offers=f"{__package__}.views.offers",
    ),
    editor_commands=f"{__package__}.editor_commands",
    terminal_commands=f"{__package__}.terminal_commands",
)
