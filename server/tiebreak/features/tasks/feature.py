"""What this feature hands the engine."""

from tiebreak.engine.feature import Feature
from tiebreak.rules.tasks.unknown_reference import earlier_documents

FEATURE = Feature(rules="tiebreak.rules.tasks", families=("tasks",), inputs=(earlier_documents,))
