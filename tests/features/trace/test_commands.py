"""The `trace/…` rules with git's history, and with the actions."""

import json

import pytest

from tests.support.command_line import findings, run
from tests.support.marked import write
from tests.support.repository import Repository, offer_git

SPEC, TASKS = "specs/001-ferry/spec.md", "specs/001-ferry/tasks.md"
BEFORE = "- **FR-001**: Sell a ticket.\n- **FR-002**: Print a ticket.\n"
AFTER = BEFORE.replace("Print a ticket", "Send it by mail")
PLANNED = "- [x] T001 Build the till (FR-001, FR-002)\n- [ ] T002 Draw the form (FR-002)\n"
LONGER, SHORTER = (f"openspec/changes/{x}/specs/seats/spec.md" for x in ("longer", "shorter"))
STORIES = "_bmad-output/implementation-artifacts"


@pytest.fixture
def repository(tmp_path, monkeypatch):
    offer_git(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return Repository(tmp_path / "project")


def messages(repository, since="HEAD"):
    return [each["message"] for each in findings(repository.folder, "--since", since)]


def test_it_says_which_task_is_ticked_and_each_is_dismissed_alone(repository):
    repository.commit({SPEC: BEFORE, TASKS: PLANNED})
    repository.write({SPEC: AFTER})
    ticked = "T001, which is already ticked, cites FR-002, and that was changed in spec.md:2"
    assert messages(repository) == [ticked, "T002 cites FR-002, and that was changed in spec.md:2"]
    run(repository.folder, "dismiss", f"{TASKS}:2", "--since", "HEAD", "--why", "Same form")
    assert messages(repository) == [ticked]
    assert findings(repository.folder) == []


def test_tasks_that_were_written_after_the_change_are_left_alone(repository):
    repository.commit({SPEC: BEFORE})
    repository.write({SPEC: AFTER, TASKS: PLANNED})
    assert messages(repository) == []
    repository.commit()
    assert messages(repository, "HEAD~1") == []


def test_an_edit_to_a_task_before_the_change_does_not_clear_it(repository):
    repository.commit({SPEC: BEFORE, TASKS: PLANNED})
    repository.commit({TASKS: PLANNED.replace("the form", "the page")})
    repository.write({SPEC: AFTER})
    assert len(messages(repository, "HEAD~1")) == 2


@pytest.fixture
def changes(tmp_path):
    delta = "## MODIFIED Requirements\n\n### Requirement: Seat hold\n\n- **Timeout**: {} minutes\n"
    write(tmp_path, {LONGER: delta.format(30), SHORTER: delta.format(5), "tiebreak.toml": ""})
    return tmp_path


@pytest.mark.parametrize("place", [f"{LONGER}:3", f"{SHORTER}:3", f"{SHORTER}:5"])
def test_an_overlap_is_one_conflict_from_either_change(changes, place):
    assert findings(changes, SHORTER) == findings(changes, LONGER) == findings(changes) != []
    assert run(changes, "dismiss", place, "--why", "One is a spike").exit_code == 0
    assert findings(changes) == []


def test_a_decided_overlap_lights_the_change_that_lost(changes):
    run(changes, "escalate", f"{SHORTER}:3")
    assert (
        run(changes, "decide", "CON-001", "--for", "a", "--by", "me", "--why", "Fair").exit_code
        == 0
    )
    (left,) = findings(changes)
    assert {at["path"] for at in left["locations"]} == {SHORTER}


@pytest.mark.parametrize("name", ["0012-logs.md", "0012-queue.md"])
def test_a_number_used_twice_is_dismissed_in_either_file(tmp_path, name):
    write(tmp_path, {"adr/0012-logs.md": "# Logs\n", "adr/0012-queue.md": "# Queue\n"})
    assert run(tmp_path, "dismiss", f"adr/{name}:1", "--why", "Published so").exit_code == 0
    assert findings(tmp_path) == []


@pytest.mark.parametrize("path", [f"{STORIES}/sprint-status.yaml", f"{STORIES}/1-1-hold.md"])
def test_a_status_is_found_from_either_file(tmp_path, path):
    sprint = "\ufeffdevelopment_status:\r\n  1-1-hold:\u00a0done.\r\n"
    write(
        tmp_path,
        {f"{STORIES}/sprint-status.yaml": sprint, f"{STORIES}/1-1-hold.md": "Status: review"},
    )
    assert [each["rule"] for each in findings(tmp_path, path)] == ["trace/status"]


def test_a_standing_document_is_checked_through_the_dossiers_under_it(tmp_path):
    steering = ".kiro/steering/tech.md"
    write(
        tmp_path,
        {
            steering: "- **Database**: PostgreSQL",
            ".kiro/specs/a/design.md": "- **Database**: MongoDB",
        },
    )
    assert [each["rule"] for each in findings(tmp_path, steering)] == ["conflict/choice"]
    said = run(tmp_path, "doctor").output
    assert f"Bound, while live, by {steering}" in said
    assert "Not read" not in said


def test_readiness_counts_what_is_open_in_each_dossier(changes):
    spec = f"{BEFORE}- **FR-003**: Refund a ticket.\n"
    write(changes, {SPEC: spec, TASKS: PLANNED})
    run(changes, "escalate", f"{LONGER}:3")
    rows = json.loads(run(changes, "status", "--format=json").stdout)["readiness"]
    assert [(each["open_conflicts"], each["open_records"]) for each in rows] == [
        (1, ["CON-001"]),
        (1, []),
        (0, []),
    ]
    assert rows[2]["requirements_without_task"] == [
        {"id": "FR-003", "path": SPEC, "line": 3, "column": 5}
    ]
    assert rows[2]["unread_lines"] == 5
    said = run(changes, "status", "openspec/changes/shorter").stdout
    assert "Escalated conflicts (1)" in said
    assert "openspec/changes/shorter: not ready, with 1 open conflict. It has not been read" in said


@pytest.mark.parametrize(
    ("standing", "folder"),
    [(".kiro/steering/tech.md", ".kiro/specs"), (".specify/memory/constitution.md", "specs")],
)
def test_an_edit_to_a_standing_document_lights_live_dossiers_only(repository, standing, folder):
    said = "# Notes\n\nThe worker writes each booking to `seat_ledger`.\n"
    live, done = f"{folder}/001-live/design.md", f"{folder}/002-done/design.md"
    rule = "# Rules\n\nAll money is kept in the `seat_ledger` table.\n"
    finished = {f"{folder}/002-done/tasks.md": "- [x] T001 Build it\n"}
    repository.commit({standing: rule, live: said, done: said, **finished})
    repository.write({standing: rule.replace("seat_ledger", "fare_journal")})
    for path in (".", standing):
        (found,) = findings(repository.folder, path, "--since", "HEAD")
        assert found["rule"] == "conflict/stale"
        assert {at["path"] for at in found["locations"]} == {standing, live}
