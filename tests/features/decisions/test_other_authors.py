"""Records that people and other tools wrote, with no marker."""

import pytest

from tests.features.decisions.desk import ESCALATE
from tests.support.project import PLAN, RECORD, SPEC, STATE
from tiebreak.findings import State

POSITIONS = "### Position A: 5 seconds\n\nFail fast.\n\n### Position B: 30 seconds\n\nBe patient.\n"
FORMS = {
    "short": (
        "# CON-001: Upload timeout\n\n**Status**: Open\n**Category**: Technical\n"
        f"**Parties**: design, planning\n\n## Positions\n\n{POSITIONS}\n"
        "## Resolution\n\n[pending]\n"
    ),
    "bullets": (
        "# Conflict CON-001 – Upload timeout\n\n* __Status:__ OPEN\n\n## Positions\n\n"
        "• **Design**: 5 seconds\n• **Planning**: 30 seconds\n"
    ),
    "one line": f"# Upload timeout\n\n**Status**: Open | **Category**: Technical\n\n{POSITIONS}",
    "front matter": f"---\nstatus: open\n---\n\n# CON-001: Upload timeout\n\n{POSITIONS}",
    "table": (
        f"# Upload timeout\n\n| Field | Value |\n|---|---|\n| **Status** | Open |\n\n{POSITIONS}"
    ),
    "headings": (
        f"# CON-001: Upload timeout\n\n## Status\n\nOpen\n\n## Positions\n\n{POSITIONS}\n"
        "## Resolution Options\n\nEither will do.\n\n## Decision\n\nTBD\n"
    ),
    "no status": f"# CON-001: Upload timeout\n\n{POSITIONS}",
}


@pytest.mark.parametrize("form", FORMS)
def test_an_open_record_is_read_and_can_be_decided(desk, form):
    desk.write(RECORD, FORMS[form])
    assert desk.finding().state is State.ESCALATED
    desk.cli("decide", "con-1", "--for", "a", "--why", "Workers are few")

    record = desk.read(RECORD)
    assert "open" not in record.lower()
    assert [line for line in FORMS[form].split("\n") if line not in record] == [
        line for line in FORMS[form].split("\n") if "open" in line.lower()
    ]
    assert "Position A (5 seconds)" in desk.read()
    (finding,) = desk.shown()
    assert (finding.note, finding.locations[0].quote) == ("decided in CON-001", "30 seconds")


@pytest.mark.parametrize(
    "resolution",
    [
        "## Resolution\n\n**Decision**: 30 seconds\n",
        "## Resolution\n\nPosition B, because phones are slow.\n",
        "## Decision\n\nUse 30 s.\n",
        "**Outcome:** B\n",
    ],
)
@pytest.mark.parametrize("status", ["**Status**: ✅ Resolved", "## Status\n\nClosed"])
def test_a_resolved_record_is_read(desk, status, resolution):
    desk.write(RECORD, f"# CON-001: Upload timeout\n\n{status}\n\n{POSITIONS}\n{resolution}")
    (finding,) = desk.shown()
    assert (finding.note, finding.locations[0].path) == ("decided in CON-001", SPEC)


def test_escalating_finds_their_record(desk):
    desk.write(RECORD, FORMS["short"])
    assert "Already escalated as CON-001" in desk.cli(*ESCALATE).stderr
    assert desk.read(RECORD) == FORMS["short"]
    assert "[CON-001]" in desk.read(PLAN)


@pytest.mark.parametrize("entry", ['"CON-001"', '{"id": "CON-001", "status": "Escalated"}'])
def test_their_state_entry_agrees_with_an_open_record_and_is_resolved_with_it(active, entry):
    active.write(RECORD, FORMS["short"])
    active.change(STATE, '"conflicts": []', f'"conflicts": [{entry}]')
    assert active.shown("record/state") == []
    active.cli("decide", "CON-001", "--for", "b", "--why", "Phones")
    assert [(each["id"], each["status"]) for each in active.listed()] == [("CON-001", "resolved")]


@pytest.mark.parametrize("written", ["2020-03-04", "2020/03/04", "March 4, 2020", "4 Mar 2020"])
def test_a_date_gives_an_age_however_it_is_spelled(desk, written):
    def age(date):
        desk.write(RECORD, f"# CON-001: Region\n\n**Date**: {date}\n")
        return desk.status()["records"][0]["age_days"]

    assert age(written) == age("2020-03-14T00:00:00Z") + 10
    assert age("03/04/2020") is None
