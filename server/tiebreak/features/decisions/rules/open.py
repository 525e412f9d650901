"""A record is waiting for a decision.

Work that depends on it should wait too. To make CI fail until someone decides, raise this rule in
`tiebreak.toml`:

    [severity]
    "record/open" = "error"

Decide from the record's or the conflict's quick fixes, or with `tiebreak decide`.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.decisions.parser.ledger import Ledger
from tiebreak.features.decisions.rules.ledger_checks import on_ledger
from tiebreak.findings import Finding, Severity


def findings(ledger: Ledger) -> Iterator[Finding]:
    for record in ledger.records:
        if not record.is_decided:
            about = f": {record.title}" if record.title else ""
            yield RULE.finding(f"{record.id} is waiting for a decision{about}", record.status_at)


RULE = Rule("record/open", Severity.INFO, __doc__, on_ledger(findings))
