"""What `tiebreak escalate` does on the lines of a pair."""

from collections.abc import Callable
from functools import partial

from tiebreak.features.tensions.flows.escalate_pair import escalate_pair, pair_named_at
from tiebreak.outcome import Outcome
from tiebreak.workspace.workspace import Workspace


def escalation(
    workspace: Workspace, path: str, line: int, summary: str
) -> Callable[[], Outcome] | None:
    pair = pair_named_at(workspace, path, line)
    return partial(escalate_pair, workspace, pair, summary) if pair else None
