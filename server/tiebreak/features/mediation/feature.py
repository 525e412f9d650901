"""What this feature hands the engine."""

from tiebreak.engine.feature import Feature
from tiebreak.features.mediation.parser import MEDIATION
from tiebreak.features.mediation.parser.grouping import mediation_layouts

FEATURE = Feature(
    rules="tiebreak.features.mediation.rules",
    families=("mediation",),
    dialect=MEDIATION,
    layouts_of=mediation_layouts,
)
