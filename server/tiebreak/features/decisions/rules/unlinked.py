"""A record, or its decision, is not mentioned in its plan.

Whoever builds from a plan reads the plan, not the records. The `[CDX-TIEBREAKER]` section should
link to each of its records, and state each decision with its reason. That line may be missing
because a run was interrupted, the plan was not saved, or the record was changed by hand.

The fix writes the line. So does `tiebreak status --mend`.
"""

from collections.abc import Iterator, Sequence

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.decisions.parser.entry import entries_in
from tiebreak.features.decisions.parser.plan_links import states_decision
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.rules.state import MEND
from tiebreak.features.decisions.store import RECORDS, own_records
from tiebreak.findings import Finding, Fix, Location, Severity


def check(snapshot: Snapshot) -> Iterator[Finding]:
    if snapshot.dialect != RECORDS and (records := own_records.of(snapshot)):
        yield from _untold(snapshot, records, snapshot.home or snapshot.layout.own[0])


def _untold(dossier: Dossier, records: Sequence[Record], home: str) -> Iterator[Finding]:
    entries = dossier.collect(entries_in)
    for record in records:
        own = [entry for entry in entries if record.number in entry.records]
        is_told = any(not record.is_decided or states_decision(entry, record) for entry in own)
        # A question that was put to no plan in particular owes none a link until it is decided.
        is_owed = record.has_marker and bool(record.key.dossier or record.is_decided)
        if (
            is_owed
            and not (is_told or record.pair or record.contradicts_itself)
            and home in dossier.by_path
        ):
            title = dossier.by_path[home].title
            at = dossier.locate(title) if title else Location(home, 1, 1, 1, 1)
            what = f"the decision of {record.id}" if record.is_decided else record.id
            action, message = f"Add a line for {what}", f"This plan does not mention {what}"
            if stale := next((each for each in own if each.decided_in == record.number), None):
                heading = stale.section.text.partition("\n")[0]
                at = dossier.by_path[stale.section.path].locate(stale.section, 0, len(heading))
                action, message = f"Restate {what}", f"This is no longer {what}, or not its reason"
            fix = Fix(action, (), MEND, (record.path,))
            yield RULE.finding(f"{message}: {record.title}", at, fixes=[fix])


RULE = Rule("record/unlinked", Severity.INFO, __doc__, check)
