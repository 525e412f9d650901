"""A decision or a dismissal gives no reason.

The next reader will want to know why. An editor that cannot ask you for a reason leaves a blank
for it, and this finding points to that blank.

Fill in the record's **Rationale**, or the marker's `why="…"`.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.decisions.parser.ledger import Ledger
from tiebreak.features.decisions.rules.ledger_checks import on_ledger
from tiebreak.findings import Finding, Severity


def findings(ledger: Ledger) -> Iterator[Finding]:
    for record in ledger.records:
        rationale = record.part("rationale")
        if record.is_decided and rationale and not record.filled("rationale"):
            yield RULE.finding(f"Say why {record.id} was decided so", record.place_of(rationale))


RULE = Rule("record/reason", Severity.HINT, __doc__, on_ledger(findings))
