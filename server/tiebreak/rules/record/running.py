"""Runs the rules that read the records themselves."""

from tiebreak.findings import Finding
from tiebreak.formats.ledger import Ledger
from tiebreak.rules.record import duplicate, id, missing, open, reason, state, undecided, unfinished
from tiebreak.rules.registry import run_checks

_RULES = (duplicate, id, missing, open, reason, state, undecided, unfinished)


def ledger_findings(ledger: Ledger, name: str, off: frozenset[str]) -> list[Finding]:
    return run_checks(((each.RULE.name, each.findings) for each in _RULES), ledger, name, off)
