"""A record, or its decision, is not mentioned in its plan.

Whoever builds from a plan reads the plan, not the records. The `[CDX-TIEBREAKER]` section should
link to each of its records, and state each decision with its reason. That line may be missing
because a run was interrupted, the plan was not saved, or the record was changed by hand.

The fix writes the line. So does `tiebreak status --mend`.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.decisions.parser.entry import entries_in
from tiebreak.features.decisions.parser.plan_links import states_decision
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.rules.state import MEND
from tiebreak.features.decisions.store import RECORDS, own_records
from tiebreak.findings import Finding, Fix, Location, Severity


def check(snapshot: Snapshot) -> Iterator[Finding]:
    for record in own_records.of(snapshot) if snapshot.dialect != RECORDS else ():
        # A question that was put to no plan in particular owes none a link until it is decided.
        is_owed = record.has_marker and bool(record.key.dossier or record.is_decided)
        if is_owed and not (record.pair or record.contradicts_itself):
            yield from _untold(snapshot, record)


def _untold(snapshot: Snapshot, record: Record) -> Iterator[Finding]:
    home = snapshot.by_path.get(snapshot.home or snapshot.layout.own[0])
    own = [entry for entry in snapshot.collect(entries_in) if record.number in entry.records]
    if not home or any(not record.is_decided or states_decision(each, record) for each in own):
        return
    at = snapshot.locate(home.title) if home.title else Location(home.path, 1, 1, 1, 1)
    what = f"the decision of {record.id}" if record.is_decided else record.id
    action, message = f"Add a line for {what}", f"This plan does not mention {what}"
    if stale := next((each for each in own if each.decided_in == record.number), None):
        heading = stale.section.text.partition("\n")[0]
        at = snapshot.by_path[stale.section.path].locate(stale.section, 0, len(heading))
        action, message = f"Restate {what}", f"This is no longer {what}, or not its reason"
    fix = Fix(action, (), MEND, (record.path,))
    yield RULE.finding(f"{message}: {record.title}", at, fixes=[fix])


RULE = Rule("record/unlinked", Severity.INFO, __doc__, check)
