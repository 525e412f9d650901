"""A pair of papers is flagged as unresolved.

A pair in a `cross_paper_tensions` block has `resolution_status: flagged_unresolved`. That is a
state and not a fault: it is shown so that the scholar does not overlook it. Tiebreak does not
judge whether the papers conflict, or which is right.

    - pair_id: CP-002
      pair_assessment: contradiction
      resolution_status: flagged_unresolved

Leave it if the tension is to stay open. If the report settles it, set the status to
`resolved_in_synthesis` and add a `resolution_pointer` to that paragraph.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.pairs import RECORD, TOPIC, PairText
from tiebreak.features.tensions.rules.faults import Fault, brief, in_each_pair
from tiebreak.findings import Severity


def _faults(entry: PairText) -> Iterator[Fault]:
    if entry.state == "unresolved":
        first, second, topic, record = map(
            brief, (*entry.papers, *map(entry.text, (TOPIC, RECORD)))
        )
        papers = f": {first} and {second}" if first and second else ""
        about = (topic and f" ({topic})") + (record and f", escalated as {record}")
        yield Fault(entry.head, f"{brief(entry.name)} is flagged as unresolved{papers}{about}")


RULE: Rule = Rule(
    "tension/unresolved", Severity.INFO, __doc__, lambda d: in_each_pair(RULE, d, _faults)
)
