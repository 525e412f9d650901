"""Conflicts, open records with their age, the tasks that they block, and what is amiss."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.rules import blocked
from tiebreak.features.decisions.rules.records import waiting
from tiebreak.features.decisions.rules.state import MEND
from tiebreak.features.decisions.states.blocked_tasks import Stake, blocked_tasks
from tiebreak.features.decisions.store import own_records, records_layouts, records_of
from tiebreak.features.decisions.views.conflict_status import conflicts_part
from tiebreak.findings import Finding, State
from tiebreak.outcome import Outcome
from tiebreak.session.status import Part, Survey, finding_as_json
from tiebreak.workspace.root import shown

RANK = 20


def part(survey: Survey) -> Part:
    workspace, records, conflicts = survey.workspace, _records(survey), conflicts_part(survey)
    problems = _problems(survey, records)
    tasks: list[tuple[Record, Stake]] = []
    for each in survey.analyses:
        tasks += blocked_tasks(own_records.of(each.dossier), each.findings, each.dossier)
    return Part(
        {
            **conflicts.json,
            "records": [_as_json(survey, record) for record in records],
            "blocked_tasks": [
                {
                    "id": task.id or None,
                    "title": task.title,
                    "record": record.id,
                    "waits_for": task.through or None,
                    **survey.as_json(task.at),
                }
                for record, task in tasks
            ],
            "record_problems": [finding_as_json(workspace.root, each) for each in problems],
        },
        {
            **conflicts.text,
            "Open records": [_line(survey, each) for each in records if not each.is_decided],
            "Blocked tasks": [f"{survey.where(t.at)}  {t.written}, by {r.id}" for r, t in tasks],
            "Record problems": [
                f"{survey.where(each.locations[0])}  {each.message} [{each.rule}]"
                for each in problems
            ],
        },
    )


def mends(survey: Survey) -> Iterator[Callable[[], Outcome]]:
    # Only a run that writes should pay for loading the actions.
    from tiebreak.features.decisions.flows.repairs import mend_record

    problems = _problems(survey, _records(survey))
    fixes = (fix for finding in problems for fix in finding.fixes if fix.action == MEND)
    for path in dict.fromkeys(fix.arguments[0] for fix in fixes):
        yield partial(mend_record, survey.workspace, path)


def _records(survey: Survey) -> list[Record]:
    """Those under the path, and its dossiers' own."""
    own = {record.path for each in survey.analyses for record in own_records.of(each.dossier)}
    return [
        record
        for record in records_of(survey.workspace)
        if not survey.path or record.path in own or f"{record.path}/".startswith(f"{survey.path}/")
    ]


def _problems(survey: Survey, records: list[Record]) -> list[Finding]:
    workspace = survey.workspace
    paths = {record.path for record in records}
    on_records = (
        finding
        for layout in records_layouts(workspace)
        for finding in workspace.analyse(layout).findings
        if not survey.path or any(at.path in paths for at in finding.locations)
    )
    in_plans = (f for a in survey.analyses for f in a.findings if f.rule.startswith("record/"))
    listed = waiting.name, blocked.RULE.name
    return [
        finding
        for finding in (*on_records, *in_plans)
        if finding.rule not in listed and finding.state is not State.DISMISSED
    ]


def _as_json(survey: Survey, record: Record) -> dict[str, object]:
    return {
        "id": record.id,
        "path": shown(survey.workspace.root, record.path),
        "title": record.title,
        "status": "resolved" if record.is_decided else "open",
        "date": record.date or None,
        "age_days": _age(record),
        "decision": record.decision if record.is_decided else None,
        "decided_by": record.filled("decided by") or None,
    }


def _line(survey: Survey, record: Record) -> str:
    days = _age(record)
    said = {None: "no date that can be read", 0: "opened today", 1: "open for 1 day"}
    root = survey.workspace.root
    # Each project numbers its own records.
    where = "" if Path.cwd().is_relative_to(root) else f", in {shown(root, record.path)}"
    return f"{record.id}  {record.title} ({said.get(days, f'open for {days} days')}{where})"


def _age(record: Record) -> int | None:
    written = record.date.replace("/", "-").replace(" UTC", "Z")
    for form in ("%B %d, %Y", "%b %d, %Y", "%d %B %Y", "%d %b %Y", ""):
        try:
            opened = datetime.strptime(written, form) if form else datetime.fromisoformat(written)
        except ValueError:
            continue
        return max((datetime.now(UTC) - opened.replace(tzinfo=opened.tzinfo or UTC)).days, 0)
    return None
