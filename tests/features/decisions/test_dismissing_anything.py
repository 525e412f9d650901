"""Dismissals of findings that are no conflict, and of single lines."""

import json
import os

import pytest

from tests.features.decisions.desk import DECIDE, ESCALATE, TASKS
from tests.support.project import PLAN, RECORD, SPEC
from tests.support.repository import Repository
from tiebreak.features.decisions.flows.dismissal import dismiss
from tiebreak.features.decisions.views.steps import offers_for
from tiebreak.workspace.workspace import Workspace
from tiebreak.workspace.writer import save_edits

UNKNOWN = "# Tasks\n\n- [ ] T001 Draw it (depends on T008)\n- [ ] T002 Ship it (depends on T009)\n"


@pytest.fixture
def calm(desk):
    desk.write(SPEC, "# Spec\n")
    return desk


def test_a_task_finding_is_dismissed_alone_and_stays_so_until_it_changes(calm):
    calm.write(TASKS, UNKNOWN)
    calm.cli("dismiss", f"{TASKS}:3", "--why", "It is in another plan")
    calm.change(TASKS, "# Tasks\n", "# Tasks\n\nIn order.\n")
    calm.change(TASKS, "Draw it", "Sketch the icon")
    assert [each.locations[0].quote for each in calm.shown()] == ["T009"]
    (listed,) = calm.status()["conflicts"]
    assert (listed["rule"], listed["note"]) == (
        "tasks/unknown-dependency",
        "dismissed: It is in another plan",
    )
    calm.change(TASKS, "on T008)", "on T007)")
    assert calm.rules() == ["record/lapsed", *["tasks/unknown-dependency"] * 2]


def test_an_editor_offers_it_and_leaves_a_place_for_the_reason(calm):
    calm.write(TASKS, UNKNOWN)
    finding, workspace = calm.shown()[1], Workspace(calm.root)
    (offer,) = offers_for(workspace, finding, finding.locations[0])
    target, line, why = json.loads(json.dumps(offer.arguments))
    save_edits(calm.root, dismiss(workspace, target, why, line).edits)
    assert calm.rules() == ["record/reason", "tasks/unknown-dependency"]
    assert calm.shown("tasks/")[0].locations[0].quote == "T008"


def test_a_blocked_task_can_be_let_go_but_an_open_record_cannot(desk):
    desk.write(TASKS, "# Tasks\n\n- [ ] T001 Document the upload timeout\n")
    desk.cli(*ESCALATE)
    desk.cli("dismiss", f"{TASKS}:3", "--why", "It names no figure")
    assert "T001" not in [task["id"] for task in desk.status()["blocked_tasks"]]
    assert "Decide the record" in desk.cli("dismiss", f"{RECORD}:9", "--why", "x", exits=1).stderr


def test_a_line_that_is_held_against_a_decision_is_dismissed_alone(desk):
    desk.write(TASKS, "# Tasks\n\n**Upload timeout**: 5 seconds\n")
    desk.cli(*ESCALATE)
    desk.cli(*DECIDE)
    desk.cli("dismiss", f"{TASKS}:3", "--why", "The test rig's")
    assert [at.path for each in desk.shown() for at in each.locations] == [SPEC]


@pytest.fixture
def renamed(calm):
    calm.write(PLAN, "# Plan\n\nEach scan is written to `scan_log`.\n")
    calm.write(
        TASKS,
        "# Tasks\n\n- [ ] T001 Create `scan_log` with its migration\n"
        "- [ ] T002 Index `scan_log` by depot\n- [ ] T003 Import the vendor's `scan_log` export\n",
    )
    Repository(calm.root).commit()
    calm.change(PLAN, "scan_log", "scan_events")
    return calm


def stale(desk):
    arguments = "check", "--since", "HEAD", "--format", "json"
    found = json.loads(desk.run(*arguments, PATH=os.environ["PATH"])[1])["findings"]
    return [at["line"] for each in found for at in each["locations"] if at["path"] == TASKS]


def test_a_stale_line_is_dismissed_alone_however_it_is_reworded(renamed):
    said = renamed.cli("dismiss", f"{TASKS}:5", "--since", "HEAD", "--why", "Theirs").stdout
    assert "To cover the other 2 too, dismiss plan.md:3" in said
    assert stale(renamed) == [3, 4]
    renamed.change(TASKS, "Import the vendor's", "Load their nightly")
    assert stale(renamed) == [3, 4]
    assert renamed.shown() == []
    renamed.change(TASKS, "nightly `scan_log`", "nightly")
    assert renamed.rules() == ["record/lapsed"]


def test_dismissing_the_edit_covers_every_line_that_it_left(renamed):
    renamed.cli("dismiss", f"{PLAN}:3", "--since", "HEAD", "--why", "A second table")
    assert stale(renamed) == []
