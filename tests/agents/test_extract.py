"""In a large dossier the hook reads an extract, and must say what the whole would have given."""

import pytest

from benchmarks.plans import plan
from tests.agents.events import TASKS, edit, told
from tests.support.command_line import PLAN, SPEC
from tests.support.marked import write
from tiebreak.agents import comparison

SPEC_TEXT = """\
# Spec

## Couriers

- **Courier upload timeout**: 5 seconds
- **Parcel format**: REST

## Needs

- **FR-001**: Weigh a crate
- **FR-002**: Stamp a waybill
- **FR-003**: Seal a pallet

## Storage

Write each scan to `scan_log`. Do not use Kafka.

## Interface

Use GraphQL for the depot API.
"""
TASKS_TEXT = "# Tasks\n\n## One\n\n- [ ] T001 Do it (FR-001)\n\n## Two\n\n- [ ] T002 Go (FR-002)\n"
PLAN_TEXT = "# Plan\n\nSoon.\n\n## Data\n\nIndex `scan_log` by depot.\n"


@pytest.mark.parametrize(
    ("path", "old", "new", "rule"),
    [
        (PLAN, "Soon.", "- **Courier upload timeout**: 9 seconds", "conflict/quantity"),
        (PLAN, "Soon.", "Use Kafka.", "conflict/stance"),
        (PLAN, "Soon.", "Use REST for the depot API.", "conflict/choice"),
        (PLAN, "scan_log", "scan_events", "conflict/stale"),
        (SPEC, "Stamp a waybill", "Email a receipt", "trace/changed"),
        (TASKS, "(FR-002)", "(FR-002, FR-009)", "tasks/unknown-reference"),
        (TASKS, "(FR-002)", "(FR-002, FR-003)", None),
    ],
)
def test_the_extract_gives_the_same_answer(project, monkeypatch, path, old, new, rule):
    bulk = {f"specs/001-files/research{n}.md": "\n".join(plan(320, "code", n)) for n in range(10)}
    write(project, {**bulk, SPEC: SPEC_TEXT, TASKS: TASKS_TEXT, PLAN: PLAN_TEXT})
    event, cut, extracts = edit(project, path, old, new), {}, comparison.extracts
    monkeypatch.setattr(comparison, "extracts", lambda *given: cut.update(extracts(*given)) or cut)
    said = told(project, event)
    assert 0 < sum(len(cut[each]) for each in bulk) < sum(map(len, bulk.values())) / 3
    assert all(cut[each].count("\n") == text.count("\n") for each, text in bulk.items())
    assert f"[{rule}]" in said[1] if rule else said == []
    monkeypatch.setattr(comparison, "extracts", lambda *_: {})
    assert told(project, event) == said


def test_every_task_that_cites_an_edited_id_is_found_under_its_own_number(project, monkeypatch):
    def task(number, action):
        notes = "\n".join(plan(160, "code", number)[4:])
        name = f"<name>Task {number}: Go</name>"
        return f"<task>\n{name}\n<action>\n{action}\n{notes}\n</action>\n</task>\n"

    phase = ".planning/phases/01-all"
    text = f"<tasks>\n{task(1, 'Begin.')}{task(2, 'Follow D-01.')}</tasks>\n"
    write(project, {f"{phase}/01-{n:02}-PLAN.md": text for n in range(1, 13)})
    context = f"{phase}/01-CONTEXT.md"
    write(project, {context: "# Context\n\n## Decisions\n\n- **D-01**: Stamp each waybill\n"})
    event = edit(project, context, "Stamp each waybill", "Merge and batch the drafts")
    said = told(project, event)
    assert "Task 2 cites D-01" in said[1]
    monkeypatch.setattr(comparison, "extracts", lambda *_: {})
    assert told(project, event) == said
