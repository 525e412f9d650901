"""A record's entry in the workflow's state file and log."""

import json
import os
from datetime import UTC, datetime

from tiebreak.features.decisions.flows.numbering import next_record_id
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.parser.workflow import (
    LOG,
    RESOLVED,
    STATE,
    Ledger,
    Workflow,
    mended,
    with_conflict,
    with_values,
)
from tiebreak.features.decisions.store import ledger_of, log_lines, record_path
from tiebreak.outcome import ActionError
from tiebreak.workspace import writer
from tiebreak.workspace.workspace import Workspace


def timestamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def sound_ledger(workspace: Workspace) -> Ledger:
    ledger = ledger_of(workspace)
    if ledger.damage:
        raise ActionError(ledger.damage)
    return ledger


def check_workflow_files(workspace: Workspace) -> None:
    """Raises unless both can be written, so that an action is refused before it is half done."""
    for path in (STATE, LOG):
        file = writer.writable(workspace.root, path)
        if os.path.lexists(file) and not file.is_file():
            raise writer.WriteError(f"Cannot write {path}: it is not a regular file.")


def workflow_to_enter(workspace: Workspace) -> Workflow | None:
    """Raises if a new record cannot be written together with its state and log."""
    workflow = sound_ledger(workspace).workflow
    if workflow and not workflow.is_active:
        raise ActionError(
            f"No active workflow. {STATE} shows none under way, and a conflict is recorded only "
            "within one. Start a workflow, or decide in a [CDX-TIEBREAKER] section."
        )
    writer.writable(workspace.root, record_path(workspace, f"{next_record_id(workspace)}.md"))
    if workflow:
        check_workflow_files(workspace)
    return workflow


def warnings_from_entering(workspace: Workspace, record: Record) -> list[str]:
    """`synchronise`, for a record that is written, and so must be shown whatever fails."""
    try:
        synchronise(workspace, record)
    except ActionError as error:
        return [f"{error} Escalate again to finish."]
    return []


def synchronise(workspace: Workspace, record: Record) -> None:
    """Gives the state and the log what they lack of a record."""
    with writer.locked(workspace.root):
        writer.sweep(workspace.root, record.path)
        ledger = sound_ledger(workspace)
        if ledger.torn:
            whole = "".join(map(mended, log_lines(workspace)))
            writer.replace(workspace.root, LOG, whole.encode(errors="surrogateescape"))
        if not (ledger.workflow and ledger.is_in_workflow(record)):
            return
        state, owed = _state_with(ledger, record), ledger.unlogged(record)
        if state != ledger.workflow.text:
            writer.replace(workspace.root, STATE, state)
        for name in owed:
            about = _resolution(record) if name == RESOLVED else {"summary": record.summary}
            event = {"timestamp": timestamp(), "event": name, "conflict": record.id, **about}
            writer.append_line(workspace.root, LOG, json.dumps(event))


def _state_with(ledger: Ledger, record: Record) -> str:
    assert ledger.workflow
    text, listed = ledger.workflow.text, ledger.listed(record.number)
    outcome = {"status": "open"}
    if record.is_decided:
        outcome = {"status": "resolved", **_resolution(record), "resolvedAt": timestamp()}
    if not listed:
        phase = record.phase or ledger.workflow.phase
        entry = {"id": record.id, "summary": record.summary, "phase": phase, "status": "open"}
        return with_conflict(text, {**entry, "timestamp": timestamp(), **outcome})
    own = next((each for each in listed if each.summary == record.summary), listed[0])
    is_current = own.is_resolved == record.is_decided and (
        not record.is_decided
        or (own.decision in ("", record.decision) and own.has_decision_of(record))
    )
    return text if is_current else with_values(text, own, outcome)


def _resolution(record: Record) -> dict[str, str]:
    return {
        "decision": record.decision,
        "rationale": record.filled("rationale"),
        "decidedBy": record.filled("decided by"),
    }
