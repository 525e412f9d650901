"""What this feature hands the engine."""

from tiebreak.engine.feature import Feature
from tiebreak.features.trace.reviewed import files_named, layouts_naming

FEATURE = Feature(outside=files_named, visitors=layouts_naming)
