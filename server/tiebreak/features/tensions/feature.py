"""What this feature hands the engine and the front ends."""

from tiebreak.engine.feature import Feature, Views
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tensions.parser.inventories import inventories, pairs
from tiebreak.features.tensions.parser.yaml_blocks import INVENTORY
from tiebreak.features.tensions.rules.attribution import is_between_papers
from tiebreak.features.tensions.rules.earlier import pasts
from tiebreak.features.tensions.store import borrowed_links, is_bibliography, shelves
from tiebreak.findings import Finding


def _without_those_between_papers(snapshot: Snapshot, findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if not is_between_papers(finding, snapshot)]


FEATURE = Feature(
    rules=f"{__package__}.rules",
    families=("tension",),
    concerns=lambda snapshot: any(each.collect(inventories) for each in snapshot.documents),
    runs_in_every_dialect=True,
    revise=_without_those_between_papers,
    takes_no_side=lambda document: bool(document.collect(pairs)),  # between papers
    kinds=(INVENTORY,),
    inputs=(shelves, borrowed_links, pasts),
    reads=is_bibliography,
    views=Views(
        hovers=f"{__package__}.views.hovers",
        offers=f"{__package__}.views.offers",
        completions=f"{__package__}.views.completions",
        definitions=f"{__package__}.views.definitions",
        references=f"{__package__}.views.references",
        symbols=f"{__package__}.views.overview",
        overview=f"{__package__}.views.overview",
        status=f"{__package__}.views.status",
        escalation=f"{__package__}.views.escalation",
    ),
    editor_commands=f"{__package__}.editor_commands",
    terminal_commands=f"{__package__}.terminal_commands",
)
