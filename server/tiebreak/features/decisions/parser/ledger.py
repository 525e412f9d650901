"""A project's records, beside what its workflow's state file and log say of them."""

from collections.abc import Mapping

from msgspec import Struct

from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.parser.workflow import ESCALATED, RESOLVED, Event, Listed, Workflow


class Ledger(Struct, frozen=True):
    records: tuple[Record, ...]
    numbers: frozenset[int]  # of every file that is named like a record, readable or not
    workflow: Workflow | None  # None where the state file is absent or damaged
    damage: str  # what is wrong with the state file
    events: Mapping[int, Event]  # the log's last word on each record
    torn: tuple[int, ...]  # the log's lines that hold half an event

    def listed(self, number: int) -> list[Listed]:
        entries = self.workflow.conflicts if self.workflow else ()
        return [each for each in entries if each.number == number]

    def is_in_workflow(self, record: Record) -> bool:
        workflow = self.workflow
        is_under_way = bool(workflow and workflow.is_active and workflow.name == record.workflow)
        return is_under_way or bool(self.listed(record.number))

    def unlogged(self, record: Record) -> list[str]:
        """The events that the log owes a record."""
        last = self.events.get(record.number)
        owed = [] if last else [ESCALATED]
        is_logged = last and last.name == RESOLVED and last.decision in ("", record.decision)
        return [*owed, RESOLVED] if record.is_decided and not is_logged else owed
