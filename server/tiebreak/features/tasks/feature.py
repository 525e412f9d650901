"""What this feature hands the engine."""

from tiebreak.engine.feature import Feature
from tiebreak.features.tasks.finished import is_finished

FEATURE = Feature(
    rules="tiebreak.features.tasks.rules",
    families=("tasks",),
    is_finished=is_finished,
)
