"""What this feature hands the engine and the front ends."""

from tiebreak.engine.feature import Feature, Views
from tiebreak.features.mediation.parser import MEDIATION
from tiebreak.features.mediation.parser.grouping import mediation_layouts
from tiebreak.features.mediation.parser.membership import CONCLUSION

FEATURE = Feature(
    rules=f"{__package__}.rules",
    families=("mediation",),
    dialect=MEDIATION,
    kinds=(CONCLUSION,),
    layouts_of=mediation_layouts,
    views=Views(
        hovers=f"{__package__}.views.open_case",
        lenses=f"{__package__}.views.open_case",
        offers=f"{__package__}.views.offers",
        status=f"{__package__}.views.status",
    ),
    editor_commands=f"{__package__}.editor_commands",
    terminal_commands=f"{__package__}.terminal_commands",
)
