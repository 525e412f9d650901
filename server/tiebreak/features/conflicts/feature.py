"""What this feature hands the engine."""

from tiebreak.engine.feature import Feature

FEATURE = Feature(rules="tiebreak.features.conflicts", families=("conflict",))
