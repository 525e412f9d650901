"""What this feature hands the engine and the front ends."""

from tiebreak.engine.feature import Feature, Views

FEATURE = Feature(
    views=Views(offers=f"{__package__}.views.offers"),
    editor_commands=f"{__package__}.editor_commands",
    terminal_commands=f"{__package__}.terminal_commands",
)
