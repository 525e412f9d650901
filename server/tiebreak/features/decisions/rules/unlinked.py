"""A record, or its decision, has not reached its dossier.

Whoever builds from a plan reads the plan, not the records. The `[CDX-TIEBREAKER]` section should
link to each of its records, and state each decision with its reason. A run was interrupted, the
plan was closed without saving, or the record was decided or changed by hand.

The fix writes the line. So does `tiebreak status --mend`.
"""

from tiebreak.engine.rule import Rule
from tiebreak.findings import Severity

RULE = Rule("record/unlinked", Severity.INFO, __doc__)
