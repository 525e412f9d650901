"""What this feature hands the engine."""

from tiebreak.engine.feature import Feature
from tiebreak.features.tasks.finished import is_finished
from tiebreak.features.tasks.rules.unknown_reference import earlier_documents

FEATURE = Feature(
    rules="tiebreak.features.tasks.rules",
    families=("tasks",),
    inputs=(earlier_documents,),
    is_finished=is_finished,
)
