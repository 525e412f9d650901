"""Two pairs in one report have the same id.

The prose and the scholar name a pair by its id, so it must name one.

    - pair_id: CP-002
    - pair_id: CP-002

The fix gives the later pair the next free id. Check which pair each mention of the old one meant.
"""

from collections.abc import Iterator

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.inventories import pairs
from tiebreak.features.tensions.parser.pair_ids import free_ids
from tiebreak.features.tensions.parser.pairs import ID, Pair
from tiebreak.features.tensions.rules.faults import Remedy, brief, fix_for, place, reports_in
from tiebreak.findings import Finding, Severity


def check(dossier: Dossier) -> Iterator[Finding]:
    for document in reports_in(dossier):
        seen: dict[str, Pair] = {}
        free = free_ids(document)
        for pair in document.collect(pairs):
            first = seen.setdefault(pair.entry.id.casefold(), pair)
            if first is not pair and pair.entry.id:
                name, line = next(free), place(document, first).line
                yield RULE.finding(
                    f"{brief(pair.entry.id)} is already the id of the pair on line {line}",
                    place(document, pair),
                    fixes=[fix_for(document, pair, Remedy(f"Renumber as {name}", ID, name))],
                )


RULE = Rule("tension/duplicate-id", Severity.ERROR, __doc__, check)
