"""Runs the rules that read the records themselves."""

from tiebreak.findings import Finding
from tiebreak.formats.ledger import Ledger
from tiebreak.rules.record import duplicate, id, missing, open, reason, state, undecided, unfinished
from tiebreak.rules.registry import note_failure

_RULES = (duplicate, id, missing, open, reason, state, undecided, unfinished)


def ledger_findings(ledger: Ledger, name: str, off: frozenset[str]) -> list[Finding]:
    """A rule that raises is noted, and the others go on."""
    findings: list[Finding] = []
    for module in _RULES:
        try:
            findings += () if module.RULE.name in off else module.findings(ledger)
        except Exception as error:
            note_failure(module.RULE.name, name, error)
    return findings
