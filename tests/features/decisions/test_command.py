import json

import pytest

from tests.support.project import ACTIVE, LOG, PLAN, RECORD, SPEC, STATE, Project
from tiebreak.findings import Severity, State


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_with_no_state_file_the_record_is_written_alone_and_once(project):
    status, out, err = project.run("escalate", f"{SPEC}:5")
    assert (status, out) == (0, f"{RECORD}\n")
    assert "### The Disagreement" in err
    record = project.read(RECORD)
    for words in ("**Status**: Open", "Phones in the field", "Enforce the upload timeout"):
        assert words in record
    assert "icon" not in record
    assert f"[CON-001](../../{RECORD})" in project.read()
    assert not (project.root / STATE).exists()
    assert (project.finding().state, project.finding().severity) == (State.ESCALATED, Severity.INFO)

    before = project.files()
    assert project.run("escalate", f"{PLAN}:9")[:2] == (0, out)
    assert project.files() == before


def test_the_state_keeps_its_layout_and_a_repeat_mends_what_is_missing(project):
    project.write(STATE, ACTIVE)
    project.run("escalate", f"{SPEC}:5")
    project.write(STATE, ACTIVE)
    project.write(LOG, '{"event": "started"}')
    assert project.run("escalate", f"{SPEC}:5")[:2] == (0, f"{RECORD}\n")
    (entry,) = json.loads(project.read(STATE))["conflicts"]
    assert (entry["id"], entry["phase"], entry["status"]) == ("CON-001", "design", "open")
    assert project.read(STATE).replace(f"\n    {json.dumps(entry)}\n  ", "") == ACTIVE
    events = [json.loads(line)["event"] for line in project.read(LOG).splitlines()]
    assert events == ["started", "conflict_escalated"]


@pytest.mark.parametrize(
    ("state", "message"),
    [(ACTIVE.replace("design", "complete"), "No active workflow"), ("{", "damaged")],
)
def test_a_refusal_writes_nothing_and_still_shows_the_conflict(project, state, message):
    project.write(STATE, state)
    before = project.files()
    status, _, err = project.run("escalate", f"{SPEC}:5")
    assert status == 1
    assert message in err
    assert "Position B: 5 seconds" in err
    assert project.files() == before


@pytest.mark.parametrize("name", [".pic", ".pic/conflicts", LOG])
def test_a_link_cannot_lead_a_write_out_of_the_project(project, tmp_path, name):
    outside = tmp_path / "outside"
    outside.mkdir()
    if name != ".pic":
        project.write(STATE, ACTIVE)
    (project.root / name).symlink_to(outside / "log" if name == LOG else outside)
    status, _, err = project.run("escalate", f"{SPEC}:5")
    assert (status, list(outside.iterdir())) == (1, [])
    assert "outside the project" in err


def test_eight_at_once_lose_nothing(project):
    names = ["Upload", "Scan", "Login", "Search", "Export", "Print", "Mail", "Backup"]
    for path, seconds in ((PLAN, 30), (SPEC, 5)):
        project.write(path, "".join(f"- **{name} timeout**: {seconds} s\n" for name in names))
    project.write(STATE, ACTIVE)
    project.write(".pic/conflicts/CON-995.md", "Someone's notes")
    runs = [project.start("escalate", f"{SPEC}:{line}") for line in range(1, 9)]
    printed = {run.communicate(timeout=120)[0] for run in runs}

    ids = [f"CON-{number}" for number in range(996, 1004)]
    assert printed == {f".pic/conflicts/{name}.md\n" for name in ids}
    assert [each["id"] for each in json.loads(project.read(STATE))["conflicts"]] == ids
    assert [json.loads(line)["conflict"] for line in project.read(LOG).splitlines()] == ids
    assert all(f"[{name}]" in project.read() for name in ids)


@pytest.mark.parametrize(("where", "status"), [(f"{SPEC}:1", 1), (SPEC, 2), ("none.md:3", 2)])
def test_no_conflict_is_named(project, where, status):
    assert project.run("escalate", where)[0] == status
    assert not (project.root / ".pic").exists()
