import re

import pytest

from tests.features.decisions.desk import DECIDE, DISMISS, ESCALATE, TASKS
from tests.support.model_server import ModelServer
from tests.support.project import LOG, PLAN, RECORD, SPEC, STATE, preferring
from tiebreak.findings import State


def test_a_record_has_every_section_and_marks_what_is_not_known(active):
    active.cli(*ESCALATE)
    record = active.read(RECORD)
    assert re.findall(r"^#+ (.*)", record, re.MULTILINE) == [
        *("CON-001: Upload timeout", "Summary", "Conflicting Positions"),
        *("Position A: 30 seconds", "Position B: 5 seconds"),
        *("Analysis", "Points of Agreement", "Core Disagreement", "Stakes"),
        *("Attempted Resolution", "Options for Resolution"),
        *("Option 1: Accept Position A", "Option 2: Accept Position B"),
        *("Option 3: Synthesis (if possible)", "User Decision Required"),
        "Resolution (to be filled after user decision)",
    ]
    assert "**Workflow**: WF-7\n**Phase**: design\n**Status**: Open" in record
    rationales = re.findall(r"\*\*Rationale\*\*: (.{16})", record)
    assert rationales == ["Phones in the fi", "None was found b"]
    links = re.findall(r"\]\((.*?)#L(\d+)\)", record)
    lines = [active.read(f".pic/conflicts/{to}").split("\n")[int(n) - 1] for to, n in links]
    assert lines == [
        *("- **Upload timeout**: 30 seconds", "- **Upload timeout**: 5 seconds"),
        "- [ ] Enforce the upload timeout",
    ]


@pytest.mark.parametrize("command", [ESCALATE, ("escalate", "--summary", "Which region?")])
def test_a_record_has_blank_lines_around_its_headings_and_lists(desk, command):
    desk.cli(*command)
    paragraphs = [each.split("\n") for each in desk.read(RECORD).strip().split("\n\n")]
    headings = [lines for lines in paragraphs if any(line.startswith("#") for line in lines)]
    lists = [lines for lines in paragraphs if any(line.startswith("- ") for line in lines)]
    assert {len(lines) for lines in headings} == {1}
    assert {line[:2] for lines in lists for line in lines} == {"- "}


def test_a_tiebreaker_is_the_attempted_resolution_and_is_kept(desk):
    with ModelServer(preferring("30 seconds")) as server:
        desk.ask(server)
    desk.cli(*ESCALATE)
    assert "It suits slow links" in desk.read(RECORD).partition("## Attempted Resolution")[2]
    desk.cli(*DECIDE)
    assert "It suits slow links" in desk.read()
    assert desk.read().count("**Decision**") == 1
    assert desk.finding().note == "decided in CON-001"


@pytest.mark.parametrize(
    "summary",
    [
        "Who owns the bucket?",
        "The team’s “fast path” against a queue",
        "Status: Resolved <!-- *or* [not](x) & so on",
        "Storage is unsettled. " * 150,
    ],
    ids=["plain", "typographic", "markup", "long"],
)
def test_a_conflict_in_words_gets_one_record_however_it_is_worded(active, summary):
    for _ in range(2):
        assert active.cli("escalate", PLAN, "--summary", summary).stdout == f"{RECORD}\n"
    assert summary.strip() in active.read(RECORD).replace("\\", "")
    assert [each["status"] for each in active.listed()] == ["open"]
    assert active.read().count("[CON-001]") == 1

    active.cli("decide", "CON-001", "--for", "other", "--why", "Ask the platform team")
    assert "Ask the platform team" in active.read()
    assert active.shown("record/") == []


def test_a_record_with_no_plan_is_decided_into_the_one_that_is_named(desk):
    desk.write("specs/002-other/plan.md", "# Plan\n\nNothing yet.\n")
    desk.cli("escalate", "--summary", "Which region?")
    assert "--into FILE" in desk.cli(*DECIDE).stderr
    desk.cli("decide", "CON-001", "--into", "specs/002-other/plan.md")
    assert "Phones are slow" in desk.read("specs/002-other/plan.md")
    assert "CON-001" not in desk.read()


def test_a_record_with_no_plan_is_no_problem_and_its_decision_reaches_the_only_one(desk):
    desk.cli("escalate", "--summary", "Which region?")
    assert desk.status()["record_problems"] == []
    desk.cli(*DECIDE)
    assert "Phones are slow" in desk.read()


def test_a_number_is_not_given_twice_though_its_record_is_gone(active):
    active.cli("escalate", "--summary", "Which region?")
    (active.root / RECORD).unlink()
    assert active.cli(*ESCALATE).stdout == ".pic/conflicts/CON-002.md\n"


def test_a_changed_value_gets_a_record_and_a_decision_of_its_own(desk):
    desk.cli(*ESCALATE)
    desk.change(SPEC, "5 seconds", "10 seconds")
    assert "CON-001 is out of date" in desk.finding().note
    desk.cli(*ESCALATE)
    desk.cli("decide", "CON-001", "--for", "other", "--why", "Overtaken")
    for _ in range(2):
        desk.cli("decide", "CON-002", "--for", "b", "--why", "Halfway")
    assert desk.read().count("Halfway") == 1
    assert (desk.finding().note, desk.shown("record/")) == ("decided in CON-002", [])


def test_a_third_position_gets_a_letter(desk):
    desk.write(TASKS, "# Tasks\n\n**Upload timeout**: 2 minutes\n")
    assert "--for c" in desk.cli(*ESCALATE).stderr
    desk.cli("decide", "CON-001", "--for", "C", "--why", "Large files")
    desk.fix("conflict/", "Use 2 minutes")
    assert desk.shown() == []


def test_a_dismissed_conflict_is_not_escalated_nor_an_escalated_one_dismissed(desk):
    before = desk.read(SPEC)
    desk.cli(*DISMISS)
    assert "already dismissed" in desk.cli(*ESCALATE, exits=1).stderr
    desk.write(SPEC, before)
    desk.cli(*ESCALATE)
    assert "escalated as CON-001" in desk.cli(*DISMISS, exits=1).stderr
    assert desk.finding().state is State.ESCALATED


def test_records_go_where_the_settings_say(active):
    active.write("tiebreak.toml", 'records = "docs/decisions"\n')
    active.cli(*ESCALATE)
    active.cli(*DECIDE)
    written = [LOG, STATE, "docs/decisions/CON-001.md", PLAN, SPEC, "tiebreak.toml"]
    assert active.names() == sorted(written)
    assert active.rules() == ["conflict/quantity"]
    assert active.finding().note == "decided in CON-001"
