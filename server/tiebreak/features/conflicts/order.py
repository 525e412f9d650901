"""Two passages put the same steps in different orders.

The `tasks` rules check declared dependencies. This rule is for prose: one sentence says "before"
and another, in nearly the same words, "after"; or a row of arrows has two steps the other way round
from another row. An order that takes reading for meaning, as below, is found only
by `tiebreak review`, and is then a model's opinion.

    spec.md   A file is scanned before anyone can download it.
    plan.md   Publish the link at once, then queue the scan.

Change either sentence, and the finding goes. If both can hold, dismiss it.
"""

from tiebreak.features.conflicts.order_chains import reordered_chains
from tiebreak.features.conflicts.order_wording import reversed_orders
from tiebreak.findings import Finding, Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.rules.dispute import findings_from
from tiebreak.rules.rule import Rule


def check(dossier: Dossier) -> list[Finding]:
    return findings_from(RULE, dossier, [*reversed_orders(dossier), *reordered_chains(dossier)])


RULE = Rule("conflict/order", Severity.INFO, __doc__, check)
