"""The same two papers are compared on the same topic twice, in either order.

Two entries for one comparison can come to differ, and count twice in the Coverage Note. The same
papers on another topic are another pair.

    - {pair_id: CP-001, paper_a: north2020, paper_b: south2022, overlap_topic: Recall}
    - {pair_id: CP-004, paper_a: south2022, paper_b: north2020, overlap_topic: recall}

Merge the two, or say how their topics differ.
"""

from collections.abc import Iterator

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.inventories import pairs
from tiebreak.features.tensions.parser.pairs import TOPIC, Pair
from tiebreak.features.tensions.rules.faults import brief, place, reports_in
from tiebreak.findings import Finding, Severity


def check(dossier: Dossier) -> Iterator[Finding]:
    for document in reports_in(dossier):
        seen: dict[object, Pair] = {}
        for pair in document.collect(pairs):
            entry = pair.entry
            first = seen.setdefault((entry.couple, entry.topic), pair)
            if first is not pair and entry.topic and all(entry.couple):
                yield RULE.finding(
                    f"{' and '.join(map(brief, entry.papers))} are already compared on this topic "
                    f"in {brief(first.entry.id) or 'the pair'}, "
                    f"on line {place(document, first).line}",
                    place(document, pair, entry.span(TOPIC)),
                )


RULE = Rule("tension/duplicate-pair", Severity.WARNING, __doc__, check)
