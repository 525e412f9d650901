"""A record disagrees with the workflow's state file or log.

`.pic/state.json` lacks the record, or has another status, decision or reason for it. A run was
interrupted, or one file was changed by hand. A missing event in `.pic/status-log.jsonl` is
info, since logs are often kept out of git. Half an event, which a full disk can leave there, is a
warning. A state file that cannot be read is an error.

The record is taken to be right, and the fix brings the other two into line. So does
`tiebreak status --mend`.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.parser.workflow import LOG, STATE, Ledger
from tiebreak.features.decisions.store import own_ledger
from tiebreak.findings import Finding, Fix, Location, Severity

MEND = "mendRecord"


def check(snapshot: Snapshot) -> Iterator[Finding]:
    ledger = own_ledger.of(snapshot)
    if ledger.damage and ledger.records:
        yield RULE.finding(ledger.damage.rstrip("."), Location(STATE, 1, 1, 1, 1))
    for record in ledger.records[-1:] if ledger.torn else ():
        fix = Fix("Remove the half-written events", (), MEND, (record.path,))
        message = f"{LOG} has half an event on line {ledger.torn[0]}"
        yield RULE.finding(message, record.status_at, fixes=[fix], severity=Severity.WARNING)
    for record in ledger.records:
        is_unclear = record.says_resolved != record.is_decided or record.contradicts_itself
        if ledger.is_in_workflow(record) and not is_unclear:
            yield from _disagreement(ledger, record)


def _disagreement(ledger: Ledger, record: Record) -> Iterator[Finding]:
    listed, at = ledger.listed(record.number), record.status_at
    status = "resolved" if record.is_decided else "open"
    fixes = [Fix(f"Bring the state and log into line with {record.id}", (), MEND, (record.path,))]
    if not listed:
        message = f"{record.id} is missing from {STATE}"
        yield RULE.finding(message, at, fixes=fixes, severity=Severity.WARNING)
    elif len(listed) == 1 and listed[0].status and listed[0].is_resolved != record.is_decided:
        message = f"{record.id} is {status} in its record, but {listed[0].status} in {STATE}"
        yield RULE.finding(message, at, listed[0].at, fixes=fixes, severity=Severity.WARNING)
    elif len(listed) == 1 and record.is_decided and not listed[0].has_decision_of(record):
        message = f"{STATE} has another decision or reason for {record.id}"
        yield RULE.finding(message, at, listed[0].at, fixes=fixes, severity=Severity.WARNING)
    elif record.has_marker and (owed := ledger.unlogged(record)):
        message = f"{LOG} has no {owed[-1]} event for {record.id}"
        yield RULE.finding(message, at, fixes=fixes, severity=Severity.INFO)


RULE = Rule("record/state", Severity.ERROR, __doc__, check)
