"""The records and the workflow, for `tiebreak doctor`."""

from collections.abc import Iterator

from tiebreak.features.decisions.flows.numbering import next_record_id
from tiebreak.features.decisions.parser.workflow import STATE
from tiebreak.features.decisions.store import folder_of, workflow_of
from tiebreak.workspace.workspace import Workspace


def facts(workspace: Workspace) -> Iterator[tuple[str, str]]:
    count, following = len(folder_of(workspace).names), next_record_id(workspace)
    yield "records", f"{count} in {workspace.settings.records}; the next is {following}"
    workflow, damage = workflow_of(workspace)
    if damage:
        yield "workflow", damage
    elif workflow is None:
        yield "workflow", f"none is needed. If another tool adds {STATE}, records are listed in it"
    elif workflow.is_active:
        yield "workflow", f"{workflow.name}, in phase {workflow.phase}"
    else:
        yield "workflow", "not active, so escalating is refused"
