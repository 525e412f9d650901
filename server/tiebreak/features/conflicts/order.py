"""Two passages put the same steps in different orders.

The `tasks` rules check the order of tasks. An order that is given in prose takes reading for
meaning, so only `tiebreak review` reports it. It is a warning once a second reading confirms it.

    spec.md   A file is scanned before anyone can download it.
    plan.md   Publish the link at once, then queue the scan.

Change either sentence, and the finding goes. If both can hold, dismiss it.
"""

from tiebreak.engine.rule import Rule
from tiebreak.findings import Severity

RULE = Rule("conflict/order", Severity.INFO, __doc__)
