"""Runs the rules that read the records themselves."""

from tiebreak.engine.registry import run_checks
from tiebreak.features.decisions.parser.ledger import Ledger
from tiebreak.features.decisions.rules import (
    duplicate,
    id,
    missing,
    open,
    reason,
    state,
    undecided,
    unfinished,
)
from tiebreak.findings import Finding

_RULES = (duplicate, id, missing, open, reason, state, undecided, unfinished)


def ledger_findings(ledger: Ledger, name: str, off: frozenset[str]) -> list[Finding]:
    return run_checks(((each.RULE.name, each.findings) for each in _RULES), ledger, name, off)
