"""A plan or the state file cites a record that does not exist.

    The limit is under discussion in CON-012.

The record was deleted, never committed, or the number is mistyped. A bare id counts only in a
project that has records, and in a dossier that does not define `CON-` ids of its own, as many do
for constraints. A link to a record's file always counts.

Restore the record from git, correct the number, or let the fix write the record anew.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.decisions.parser.citations import citations_of, has_own_ids
from tiebreak.features.decisions.parser.record import record_id
from tiebreak.features.decisions.store import RECORDS, own_ledger, records_folder
from tiebreak.findings import Finding, Fix, Location, Severity


def check(snapshot: Snapshot) -> Iterator[Finding]:
    folder, workflow = records_folder.of(snapshot), own_ledger.of(snapshot).workflow
    for listed in workflow.conflicts if workflow else ():
        if listed.number is not None and listed.number not in folder.numbers:
            yield _finding(listed.number, listed.at)
    if snapshot.dialect != RECORDS and (citations := citations_of(snapshot)):
        bare_ids_count = bool(folder.numbers) and not has_own_ids(snapshot)
        name = folder.path.rstrip("/").rpartition("/")[2]
        for citation in citations:
            counts = f"{name}/" in citation.link if citation.link else bare_ids_count
            if counts and citation.number not in folder.numbers:
                yield _finding(citation.number, citation.place(snapshot))


def _finding(number: int, at: Location) -> Finding:
    name = record_id(number)
    fix = Fix(f"Write {name} anew", (), "restoreRecord", (name, at.path))
    return RULE.finding(f"There is no record {name}", at, fixes=[fix])


RULE = Rule("record/missing", Severity.WARNING, __doc__, check)
