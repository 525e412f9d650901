"""Running from above gives the sum of running in each root."""

import json

import pytest

from tests.support.command_line import DISAGREEING, PLAN, findings, run
from tests.support.marked import write
from tests.support.repository import Repository

RULING = "--for=b", "--why=Phones are slow", "--by=me"
RECORD = ".pic/conflicts/CON-001.md"
STRICT = '[severity]\n"record/open" = "error"\n'


def project_in(folder, settings=""):
    return {f"{folder}{p}": text for p, text in (DISAGREEING | {"tiebreak.toml": settings}).items()}


@pytest.fixture
def top(tmp_path):
    write(tmp_path, project_in("") | project_in("pkg/", STRICT) | project_in("pkg/inner/"))
    assert run(tmp_path, "escalate", f"pkg/{PLAN}:3").stdout == f"pkg/{RECORD}\n"
    return tmp_path


def status(folder, *arguments):
    return json.loads(run(folder, "status", "--format=json", *arguments).stdout)


def test_a_packages_severity_holds_until_its_record_is_decided_from_the_top(top):
    assert run(top, "check", "--fail-on=error").exit_code == 1
    assert run(top, "decide", "CON-001", *RULING).exit_code == 0
    assert run(top, "check", "--fail-on=error").exit_code == 0
    assert not (top / ".pic").exists()


def test_status_lists_every_roots_conflicts_and_records(top):
    found = status(top)
    assert [(each["locations"][0]["path"], each["state"]) for each in found["conflicts"]] == [
        (PLAN, "open"),
        (f"pkg/{PLAN}", "escalated"),
        (f"pkg/inner/{PLAN}", "open"),
    ]
    assert [each["path"] for each in found["records"]] == [f"pkg/{RECORD}"]
    text = run(top, "status").stdout
    assert "Open conflicts (2)" in text
    assert f"(opened today, in pkg/{RECORD})" in text
    assert status(top, "specs")["records"] == []


def test_status_mends_every_root(top):
    write(top, project_in("pkg/", STRICT))
    assert status(top)["record_problems"]
    assert status(top, "--mend")["record_problems"] == []


@pytest.mark.parametrize("other", ["", "pkg/inner/"])
def test_an_ambiguous_number_is_refused_with_the_choices(top, other):
    run(top, "escalate", f"{other}{PLAN}:3")
    result = run(top, "decide", "CON-001", *RULING)
    assert result.exit_code == 1
    assert {f"pkg/{RECORD}", f"{other}{RECORD}"} < set(result.stderr.split())
    assert {each["status"] for each in status(top)["records"]} == {"open"}

    assert run(top, "decide", f"pkg/{RECORD}", *RULING).exit_code == 0
    states = {each["path"]: each["status"] for each in status(top)["records"]}
    assert states == {f"pkg/{RECORD}": "resolved", f"{other}{RECORD}": "open"}


def test_doctor_shows_every_root(top):
    shown = run(top, "doctor", TIEBREAK_BACKEND="none").stdout
    assert all(f"    {folder}{PLAN}" in shown for folder in ("", "pkg/", "pkg/inner/"))
    assert "1 in .pic/conflicts; the next is CON-002" in shown


def test_a_baseline_serves_every_root_and_one_that_it_lacks(tmp_path):
    Repository(tmp_path).commit(project_in("") | project_in("pkg/"))
    write(tmp_path, project_in("new/"))
    found = findings(tmp_path, "--baseline=HEAD", "--since=HEAD")
    assert [each["locations"][0]["path"] for each in found] == [f"new/{PLAN}"]
