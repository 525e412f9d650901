"""What this feature hands the front ends."""

from tiebreak.engine.feature import Feature, Views

_VIEWS = f"{__package__}.views"

FEATURE = Feature(
    views=Views(
        hovers=f"{_VIEWS}.hovers",
        definitions=f"{_VIEWS}.definitions",
        references=f"{_VIEWS}.references",
        highlights=f"{_VIEWS}.highlights",
        renames=f"{_VIEWS}.renames",
    )
)
