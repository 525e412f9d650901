"""A dismissal no longer applies, or fits no finding.

    <!-- tiebreak: dismissed "upload timeout" "30 seconds" "5 seconds" why="…" -->

A dismissal holds only for the values that it names. When one of them changes, any conflict on that
subject is shown again. A marker may also fit nothing because no rule reports its finding any
longer, or because only `--since` or a model's review shows it.

Remove the marker, and dismiss the new conflict if the reason still holds. `check --fix` never
removes a marker.
"""

from tiebreak.engine.rule import Rule
from tiebreak.findings import Severity

RULE = Rule("record/lapsed", Severity.HINT, __doc__)
