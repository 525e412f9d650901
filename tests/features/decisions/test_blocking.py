import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.features.decisions.desk import DECIDE, ESCALATE, TASKS
from tests.support.project import PLAN, RECORD, SPEC

TASKS_TEXT = """# Tasks

- [x] T001 Measure the upload timeout
- [ ] T002 Set the upload timeout in the client
- [ ] T003 Test slow links (depends on T002)
- [ ] T004 Draw the paper clip for 5 seconds
- [ ] T005 Tell support what CON-001 comes to
"""


@pytest.fixture
def escalated(desk):
    desk.write(PLAN, "# Plan\n\n**Upload timeout**: 30 seconds\n")
    desk.write(TASKS, TASKS_TEXT)
    desk.cli(*ESCALATE)
    return desk


def test_tasks_that_depend_on_an_open_record_say_so_until_it_is_decided(escalated):
    assert [each.message for each in escalated.shown("record/blocked")] == [
        "T002 is blocked until CON-001 is decided: Upload timeout",
        "T003 waits for T002, which is blocked until CON-001 is decided: Upload timeout",
        "T005 is blocked until CON-001 is decided: Upload timeout",
    ]
    assert re.findall(r"\): (T\d+)", escalated.read(RECORD)) == ["T002", "T003"]
    escalated.cli(*DECIDE)
    assert escalated.shown("record/") == []


@pytest.mark.parametrize(
    ("spec", "blocked"),
    [
        ("**Cache**: SQLite\n\n**Cache**: in-memory\n", ["T003"]),
        ("There are two roles:\n\n- Agent\n- Owner\n- Guest\n", ["T004"]),
    ],
)
def test_a_task_that_only_shares_a_word_or_a_number_is_independent(desk, spec, blocked):
    desk.write(SPEC, f"# Spec\n\n## Design\n\n{spec}")
    desk.write("specs/001-files/research.md", "# Research\n\n- [ ] Read about SQLite\n")
    desk.write(
        TASKS,
        "# Tasks\n\n- [ ] T001 Measure memory use\n- [ ] T002 Draw 3 icons in two colours\n"
        "- [ ] T003 Test the in-memory mode\n- [ ] T004 Seed the two roles\n",
    )
    desk.cli(*ESCALATE)
    assert [task["id"] for task in desk.status()["blocked_tasks"]] == blocked


def test_status_lists_conflicts_records_and_blocked_tasks(escalated):
    escalated.write(SPEC, escalated.read(SPEC) + "- **Link expiry**: 1 hour\n")
    escalated.change(PLAN, "# Plan\n", "# Plan\n\n**Link expiry**: 2 days\n")
    opened = datetime.now(UTC) - timedelta(days=12, hours=1)
    escalated.write(RECORD, re.sub(r"\d{4}-.*Z", opened.isoformat(), escalated.read(RECORD)))
    assert escalated.cli("status").stdout == (
        f"Open conflicts (1)\n  {PLAN}:3  Link expiry: 2 days against 1 hour\n\n"
        "Escalated conflicts (1)\n"
        f"  {PLAN}:5  Upload timeout: 30 seconds against 5 seconds (escalated as CON-001)\n\n"
        "Open records (1)\n  CON-001  Upload timeout (open for 12 days)\n\n"
        "Blocked tasks (3)\n"
        f"  {TASKS}:4  T002: Set the upload timeout in the client, by CON-001\n"
        f"  {TASKS}:5  T003: Test slow links (depends on T002) (waits for T002), by CON-001\n"
        f"  {TASKS}:7  T005: Tell support what CON-001 comes to, by CON-001\n\n"
        "Readiness (1)\n  specs/001-files: not ready, with 1 open conflict and 1 open record. "
        "It has not been read by a model (13 lines)\n"
    )
    status = escalated.status()
    assert [(r["id"], r["status"], r["age_days"]) for r in status["records"]] == [
        ("CON-001", "open", 12)
    ]
    assert [task["waits_for"] for task in status["blocked_tasks"]] == [None, "T002", None]


def test_status_of_a_folder_leaves_out_another_dossiers_records(escalated):
    escalated.write("specs/002-other/plan.md", "# Plan\n\n- [ ] Enforce the upload timeout\n")
    other = escalated.status("specs/002-other")
    assert (other["conflicts"], other["records"], other["blocked_tasks"]) == ([], [], [])
    assert len(escalated.status("specs/001-files")["records"]) == 1


@pytest.mark.parametrize("path", [".", "specs", SPEC])
def test_ci_can_be_set_to_fail_while_a_record_is_open(escalated, path):
    escalated.cli("check", path)
    escalated.write("tiebreak.toml", '[severity]\n"record/open" = "error"\n')
    assert "error[record/open]" in escalated.cli("check", path, exits=1).stdout
    escalated.cli(*DECIDE)
    escalated.cli("check", path, "--fail-on", "error")


def test_a_task_is_blocked_by_a_criterion_that_it_cites_and_not_by_a_digit(desk):
    desk.write(PLAN, "# Plan\n\n**Retry count**: 5\n")
    desk.write(SPEC, "# Spec\n\n### Requirement 2\n\n1. It logs.\n2. **Retry count**: 3\n")
    desk.write(
        TASKS,
        "# Tasks\n\n- [ ] T001 Log each retry in step 3\n  - _Requirements: 2.1_\n"
        "- [ ] T002 Give up in time\n  - _Requirements: 2.2_\n",
    )
    desk.cli("escalate", f"{PLAN}:3")
    assert [task["id"] for task in desk.status()["blocked_tasks"]] == ["T002"]


@pytest.mark.parametrize("joint", [" to ", " through ", "–", "-", " - ", ".."])
def test_a_range_of_ids_cites_those_inside_it(desk, joint):
    desk.write(PLAN, "# Plan\n\n**Scan timeout**: 5 s\n")
    desk.write(
        SPEC,
        "# Spec\n\n- **FR-003**: Scan timeout: 3 s\n\n"
        "### Requirement 2\n\n1. It logs.\n2. **Scan timeout**: 3 s\n3. It ends.\n",
    )
    inside = ["FR-001{}FR-004", "FR-002{}004", "FR-001{}FR-003"]
    outside = ["FR-004{}FR-009", "SC-001{}SC-004", "FR-001{}SC-004", "FR-001{}5 users"]
    if joint != "..":
        inside, outside = [*inside, "Requirements: 2.1{}2.3"], [*outside, "Requirements: 1.1{}1.3"]
    tasks = (f"- [ ] T00{n} Cover {r.format(joint)}\n" for n, r in enumerate(inside + outside, 1))
    desk.write(TASKS, f"# Tasks\n\n{''.join(tasks)}")
    desk.cli("escalate", f"{PLAN}:3")
    blocked = [task["id"] for task in desk.status()["blocked_tasks"]]
    assert blocked == [f"T00{n + 1}" for n in range(len(inside))]


def test_a_models_conflict_in_code_blocks_the_task_on_that_class_and_is_explained(desk):
    call, field = "CrateLabel(weight, price: Price)", "depot_code: str"
    desk.write(PLAN, f"# Plan\n\n```python\n{call}\n```\n")
    desk.write(SPEC, f"# Spec\n\n```python\nclass CrateLabel:\n    {field}\n```\n")
    desk.write(TASKS, "# Tasks\n\n- [ ] T001 Print a CrateLabel\n- [ ] T002 Write price examples\n")
    sides = [
        {"file": PLAN, "quote": call, "value": "price: Price)"},
        {"file": SPEC, "quote": field, "value": field},
    ]
    why = "The call leaves out a required field."
    found = {"sides": sides, "explanation": why, "subject": "CrateLabel fields", "kind": "name"}
    desk.write("answer.json", json.dumps({"conflicts": [found]}))
    desk.cli("review", PLAN, "--answer", "answer.json")
    desk.cli("escalate", f"{PLAN}:4")
    assert [each.message[:4] for each in desk.shown("record/blocked")] == ["T001"]
    assert why in desk.read(RECORD)
