"""What this feature hands the engine."""

from tiebreak.engine.feature import Feature

FEATURE = Feature(
    rules="tiebreak.features.stale.rule", families=("conflict",), rules_on_edits=("conflict/stale",)
)
