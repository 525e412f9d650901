"""The number that the next record gets."""

from tiebreak.features.decisions.parser.record import number_of, record_id
from tiebreak.features.decisions.store import folder_of, workflow_of
from tiebreak.workspace.workspace import Workspace


def next_number(workspace: Workspace) -> int:
    """A number that the state file knows is taken, even if its record is gone."""
    workflow = workflow_of(workspace)[0]
    listed = (each.number for each in (workflow.conflicts if workflow else ()))
    named = map(number_of, folder_of(workspace).names)
    return max(filter(None, (*named, *listed)), default=0) + 1


def next_record_id(workspace: Workspace) -> str:
    """For a title, such as `CON-004`. It never raises. The real number is given under the lock."""
    return record_id(next_number(workspace))
