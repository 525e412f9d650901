"""A record's title has another id than its file name.

    CON-007.md:  # CON-006: Upload timeout

This happens when a record is copied to start a new one. Plans and the state file go by the file
name, so a reader who trusts the title is misled.

Change the title, or rename the file.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.decisions.parser.ledger import Ledger
from tiebreak.features.decisions.parser.record import number_of
from tiebreak.features.decisions.rules.ledger_checks import on_ledger
from tiebreak.findings import Edit, Finding, Fix, Severity


def findings(ledger: Ledger) -> Iterator[Finding]:
    for record in ledger.records:
        for at in record.titled[:1]:
            if number_of(at.quote) != record.number:
                fix = Fix(f"Change the title to {record.id}", (Edit(at, record.id),), safe=True)
                message = f"The title says {at.quote}, but the file name says {record.id}"
                yield RULE.finding(message, at, fixes=[fix])


RULE = Rule("record/id", Severity.ERROR, __doc__, on_ledger(findings))
