"""A decision picks nothing, or a record says Resolved with nothing decided.

    **Verdict**: Ask legal first

    **Status**: Resolved
    **Decision**: [pending]

Nobody can build from that, so the conflict or record stays open. A ticked box decides, and so do
words that clearly pick one position, such as `B`, `Prefer B` or `Use 5 seconds, because…`. This is
only a hint on an entry whose conflict is not open.

The fixes put a position, a synthesis or another direction before your words. A record with no
decision can also be set back to Open.
"""

from collections.abc import Iterator

from tiebreak.documents.markers import Key
from tiebreak.engine.rule import Rule
from tiebreak.features.decisions.parser.choice_names import (
    choice_named,
    choices_on,
    in_a_sentence,
    index_of,
)
from tiebreak.features.decisions.parser.ledger import Ledger
from tiebreak.features.decisions.rules.ledger_checks import on_ledger
from tiebreak.findings import Edit, Finding, Fix, Location, Severity
from tiebreak.text.escaping import escape_markdown, shortened

_MAX_VALUE = 60


def findings(ledger: Ledger) -> Iterator[Finding]:
    for record in ledger.records:
        if record.choice or record.ticked:
            continue
        if record.written:
            yield unclear(record.place_of(record.written), record.key, record.id)
        elif record.says_resolved:
            fix = Fix("Set the status back to Open", (Edit(record.status_at, "Open"),))
            message = f"{record.id} is marked as resolved, but its decision is not filled in"
            yield RULE.finding(message, record.status_at, fixes=[fix])


def unclear(at: Location, key: Key, what: str, severity: Severity | None = None) -> Finding:
    """`at` is what follows the label on its line. The author's words stay, as the reason."""
    fixes = []
    for choice in choices_on(key):
        opening = escape_markdown(choice_named(choice, key)) + (
            ":" if index_of(choice) is None else "."
        )
        text = f"{opening} {at.quote}" if at.quote else f" {opening}"
        title = f"Decide for {shortened(in_a_sentence(choice, key), _MAX_VALUE)}"
        fixes.append(Fix(title, (Edit(at, text),)))
    message = f"This does not clearly pick one position, so {what} is not decided"
    return RULE.finding(message, at, fixes=fixes, severity=severity)


RULE = Rule("record/undecided", Severity.WARNING, __doc__, on_ledger(findings))
