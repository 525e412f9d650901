"""What this feature hands the engine and the front ends."""

from tiebreak.engine.feature import Feature, Views

FEATURE = Feature(
    rules="tiebreak.features.conflicts",
    families=("conflict",),
    views=Views(
        hovers=f"{__package__}.views.hovers",
    ),
)
