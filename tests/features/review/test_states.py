"""A model's finding that a person has acted on outlasts a rewording of its sentence."""

import json
import shutil

import pytest

from tests.features.decisions.desk import TASKS, Desk
from tests.support.project import PLAN, SPEC

KEEPS = "The gate marks a late passenger as a no-show and keeps the fare."
PARALLEL = "The gate marks a rude passenger as a no-show and keeps the fare."


def review(desk, quote=KEEPS, subject="late passengers"):
    sides = [
        {"file": SPEC, "quote": "A late passenger is moved to the next sailing", "value": "moved"},
        {"file": PLAN, "quote": quote, "value": "keeps the fare"},
    ]
    found = {"kind": "behaviour", "subject": subject, "explanation": "Not both.", "sides": sides}
    desk.write("answer.json", json.dumps({"conflicts": [found]}))
    desk.cli("review", PLAN, "--answer", "answer.json")


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    desk.write(PLAN, f"# Plan\n\n{KEEPS}\n")
    desk.write(SPEC, "# Spec\n\n- **FR-001**: A late passenger is moved to the next sailing.\n")
    review(desk)
    return desk


@pytest.fixture(params=["with the review", "without it"])
def decided(desk, request):
    desk.cli("escalate", f"{SPEC}:3")
    desk.cli("decide", "CON-001", "--for", "b", "--why", "Policy")
    if request.param == "without it":
        shutil.rmtree(desk.root / ".pic/reviews")
    return desk


@pytest.mark.parametrize(("old", "new"), [("marks", "records"), ("late", "delayed")])
def test_the_losing_words_stay_a_warning(decided, old, new):
    decided.change(PLAN, old, new)
    (found,) = decided.shown()
    assert (found.severity, found.locations[0].quote) == ("warning", "keeps the fare")
    decided.fix("conflict/", "superseded")
    assert decided.shown() == []


@pytest.mark.parametrize("new", ["never keeps the fare.", f"rebooks them at no cost. {PARALLEL}"])
def test_correcting_the_sentence_ends_the_warning(decided, new):
    decided.change(PLAN, "keeps the fare.", new)
    assert decided.shown() == []


@pytest.mark.parametrize("command", [("escalate",), ("dismiss", "--why", "Two gates")])
def test_a_state_outlasts_a_rewording_and_the_next_review(desk, command):
    desk.cli(*command, f"{SPEC}:3")
    (before,) = desk.status()["conflicts"]
    desk.change(PLAN, "marks", "records")
    review(desk, KEEPS.replace("marks", "records"), "missed sailings")
    assert [each["note"] for each in desk.status()["conflicts"]] == [before["note"]]


def test_a_task_that_cites_the_disputed_requirement_is_blocked(desk):
    desk.change(SPEC, "- **FR-001**", "- **FR-002**: Tickets have a code.\n- **FR-001**")
    desk.write(TASKS, "# Tasks\n\n- [ ] T001 Rebook (FR-001)\n- [ ] T002 Print 1 code (FR-002)\n")
    desk.cli("escalate", f"{SPEC}:4")
    assert [task["id"] for task in desk.status()["blocked_tasks"]] == ["T001"]
