"""What this feature hands the engine."""

from tiebreak.engine.feature import Feature
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tensions.parser.inventories import inventories
from tiebreak.features.tensions.rules.attribution import is_between_papers
from tiebreak.features.tensions.store import is_bibliography, shelves
from tiebreak.findings import Finding


def _without_those_between_papers(snapshot: Snapshot, findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if not is_between_papers(finding, snapshot)]


FEATURE = Feature(
    rules="tiebreak.features.tensions.rules",
    families=("tension",),
    concerns=lambda snapshot: any(each.collect(inventories) for each in snapshot.documents),
    revise=_without_those_between_papers,
    inputs=(shelves,),
    reads=is_bibliography,
)
