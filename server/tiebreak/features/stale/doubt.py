"""How much less an edit says about other lines, the more it is a rewrite.

Here and in `twins` and `scope`, evidence is a sum of log odds. The weights are those of a logistic
fit to edits of real plans, rounded. Only their sum and its threshold mean anything.
"""

from tiebreak.features.stale.revision import Revision
from tiebreak.language.words import words


def doubt(revision: Revision) -> float:
    """0 for one word changed in a passage that is otherwise as it was."""
    places = sum(bool(words(f"{old.written} {new.written}")) for old, new in revision.hunks)
    return (
        0.3 * min(max(places - 1, 0), 6)
        + 0.08 * min(len(revision.added), 20)
        + 0.8 * revision.reworked
        + 1.5 * bool(revision.beside)
    )
