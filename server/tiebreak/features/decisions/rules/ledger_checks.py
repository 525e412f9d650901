"""For the rules that read the records themselves."""

from collections.abc import Callable, Iterable

from tiebreak.engine.rule import Check
from tiebreak.features.decisions.parser.ledger import Ledger
from tiebreak.features.decisions.store import own_ledger
from tiebreak.findings import Finding


def on_ledger(findings: Callable[[Ledger], Iterable[Finding]]) -> Check:
    return lambda snapshot: findings(ledger) if (ledger := own_ledger.of(snapshot)) else ()
