"""A decision was begun by hand, and is not yet recorded.

    - [x] Accept Position B

A box is ticked or the decision is filled in, but the record is still open. The plan, the state file
and the log know nothing of it, and its tasks stay blocked. Where the box and the words differ,
the box counts, and there is a fix for each.

The fix completes the decision. So does `tiebreak decide CON-NNN --why TEXT`.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.decisions.parser.choice_names import in_a_sentence
from tiebreak.features.decisions.parser.ledger import Ledger
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.rules.ledger_checks import on_ledger
from tiebreak.findings import Finding, Fix, Severity


def findings(ledger: Ledger) -> Iterator[Finding]:
    for record in ledger.records:
        ticked = [box.at for box in record.ticked]
        if ticked and not record.choice:
            yield RULE.finding(f"{record.id} has {len(ticked)} boxes ticked. Keep one", *ticked)
        elif record.written and record.contradicts_itself:
            choices = {c: in_a_sentence(c, record.key) for c in (record.choice, record.said)}
            boxed, said = choices.values()
            message = f"{record.id} says {said}, but the box for {boxed} is ticked, and counts"
            fixes = (_fix(record, f"Record the decision for {w}", c) for c, w in choices.items())
            yield RULE.finding(message, record.place_of(record.written), *ticked, fixes=fixes)
        elif record.choice and not (record.is_decided and record.written):
            begun = "its decision filled in" if record.said else "a box ticked"
            message = f"{record.id} has {begun}, but the decision is not yet recorded"
            fix = _fix(record, f"Complete the decision of {record.id}")
            yield RULE.finding(message, record.status_at if record.said else ticked[0], fixes=[fix])


def _fix(record: Record, title: str, choice: str = "") -> Fix:
    return Fix(title, (), "decide", (record.path, choice, record.filled("rationale")))


RULE = Rule("record/unfinished", Severity.WARNING, __doc__, on_ledger(findings))
