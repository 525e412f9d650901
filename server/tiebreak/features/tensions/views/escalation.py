"""What `tiebreak escalate` does on the lines of a pair."""

from collections.abc import Callable
from functools import partial

from tiebreak.features.tensions.flows.escalate_pair import escalate_pair
from tiebreak.features.tensions.flows.pairs import Named
from tiebreak.features.tensions.parser.inventories import pair_on
from tiebreak.outcome import Outcome
from tiebreak.workspace.workspace import Workspace


def escalation(
    workspace: Workspace, path: str, line: int, summary: str
) -> Callable[[], Outcome] | None:
    report = workspace.document(path)
    pair = pair_on(report, line) if report else None
    named = Named(path, pair.entry.id, line) if pair else None
    return partial(escalate_pair, workspace, named, summary) if named else None
