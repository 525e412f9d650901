"""What this feature hands the engine and the front ends."""

from tiebreak.engine.feature import Feature, Views
from tiebreak.engine.registry import owner_of
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.decisions.parser.entry import VERDICTS
from tiebreak.features.decisions.parser.workflow import STATE
from tiebreak.features.decisions.rules import lapsed
from tiebreak.features.decisions.states.assignment import with_states
from tiebreak.features.decisions.states.dismissals import with_dismissals
from tiebreak.features.decisions.store import (
    RECORDS,
    own_ledger,
    own_records,
    records_folder,
    records_layouts,
    resolutions,
)
from tiebreak.findings import Finding


def _with_states(snapshot: Snapshot, findings: list[Finding]) -> list[Finding]:
    own = snapshot.layout.own
    if snapshot.dialect != RECORDS:
        # A file's markers are judged once: in the plan's dossier that owns it.
        judged = () if owner_of(snapshot.dialect) else own
        findings = [
            finding
            for finding in with_states(findings, snapshot, own_records.of(snapshot))
            if finding.rule != lapsed.RULE.name or finding.locations[0].path in judged
        ]
    return with_dismissals(findings, snapshot, own)


FEATURE = Feature(
    rules="tiebreak.features.decisions.rules",
    families=("record", "conflict"),
    revise=_with_states,
    kinds=(VERDICTS,),
    dialect=RECORDS,
    shared_paths=(STATE,),
    store_layouts=records_layouts,
    stored_for=lambda snapshot: (record.path for record in own_records.of(snapshot)),
    standing=resolutions,
    runs_in_every_dialect=True,
    inputs=(own_records, own_ledger, records_folder),
    views=Views(
        hovers=f"{__package__}.views.record_ids",
        lenses=f"{__package__}.views.lenses",
        offers=f"{__package__}.views.offers",
        definitions=f"{__package__}.views.record_ids",
        references=f"{__package__}.views.references",
        overview=f"{__package__}.views.overview",
        status=f"{__package__}.views.status",
        doctor=f"{__package__}.views.doctor",
    ),
    editor_commands=f"{__package__}.editor_commands",
    terminal_commands=f"{__package__}.terminal_commands",
)
