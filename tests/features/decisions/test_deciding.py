import json
import subprocess

import pytest

from tests.features.decisions.desk import DECIDE, ESCALATE, TASKS
from tests.support.model_server import ModelServer
from tests.support.project import LOG, PLAN, RECORD, SPEC, STATE, answer, preferring
from tiebreak.features.decisions.flows.decision import accept_advice
from tiebreak.findings import Severity, State
from tiebreak.outcome import ActionError


@pytest.fixture
def escalated(active):
    active.cli(*ESCALATE)
    return active


@pytest.fixture
def decided(escalated):
    escalated.cli(*DECIDE)
    return escalated


def test_the_record_state_log_and_plan_say_what_why_and_who(decided):
    record = decided.read(RECORD)
    assert "**Status**: Resolved" in record
    assert "- [x] Accept Position A\n- [ ] Accept Position B" in record
    assert "**Rationale**: Phones are slow\n**Decided By**: the owner\n**Date**: 2" in record
    said = {
        "decision": "Accept Position A (30 seconds)",
        "rationale": "Phones are slow",
        "decidedBy": "the owner",
    }
    assert decided.listed()[0].items() >= {"status": "resolved", **said}.items()
    assert json.loads(decided.read(LOG).splitlines()[-1]).items() >= said.items()
    assert decided.events() == [("conflict_escalated", "CON-001"), ("conflict_resolved", "CON-001")]
    (line,) = [line for line in decided.read().splitlines() if "**Decision**" in line]
    assert "(30 seconds), on Upload timeout. Phones are slow. Decided by the owner on" in line

    before = decided.files()
    assert "already decided" in decided.cli(*DECIDE).stdout
    other = "decide", "CON-001", "--for", "b", "--why", "Second thoughts"
    assert "set its status back to Open" in decided.cli(*other, exits=1).stderr
    assert decided.files() == before


def test_the_decider_is_gits_user_unless_named(escalated):
    subprocess.run(["git", "init", "-q"], cwd=escalated.root, check=True)
    subprocess.run(["git", "config", "user.name", "Test User"], cwd=escalated.root, check=True)
    escalated.cli(*DECIDE[:-2])
    assert escalated.listed()[0]["decidedBy"] == "Test User"


@pytest.mark.parametrize(
    "why",
    [
        "It’s what “slow” means • here",
        "To do less would fail uploads",
        "Pending uploads must finish",
        "[see the load test]",
        "# <b>*Bold*</b> &amp; [x](command:y)\n**Status**: Open",
        "Phones are slow. " * 200,
    ],
    ids=["typographic", "to do", "pending", "brackets", "markup", "long"],
)
def test_any_reason_is_kept_as_text(escalated, why):
    for _ in range(2):
        escalated.cli("decide", "CON-001", "--for", "a", "--why", why)
    words = " ".join(why.split())
    assert escalated.read(RECORD).replace("\\", "").count(words) == 1
    assert escalated.listed()[0]["rationale"][:2] == words[:2]
    assert escalated.read().count("**Decision**") == 1
    assert escalated.shown("record/") == []


@pytest.mark.parametrize(
    ("arguments", "exits", "message"),
    [
        (("CON-001", "--for", "c", "--why", "x"), 2, "one of a, b, synthesis, other"),
        (("CON-001", "--for", "a"), 2, "--why"),
        (("CON-009", "--for", "a", "--why", "x"), 1, "There is no CON-009"),
        (("timeout", "--for", "a", "--why", "x"), 2, "not a record's id"),
    ],
)
def test_a_wrong_request_changes_nothing(escalated, arguments, exits, message):
    before = escalated.files()
    assert message in escalated.cli("decide", *arguments, exits=exits).stderr
    assert escalated.files() == before


@pytest.mark.parametrize("fix", ["Use 30 seconds", "superseded"])
def test_the_losing_side_is_a_warning_until_it_is_fixed(decided, fix):
    (finding,) = decided.shown()
    assert (finding.severity, [at.path for at in finding.locations]) == (Severity.WARNING, [SPEC])
    assert finding.message_at(0) == (
        "This says 5 seconds, but the decision on “Upload timeout” is 30 seconds "
        "(decided in CON-001)"
    )
    decided.fix("conflict/", fix)
    assert decided.shown() == []
    assert [each["state"] for each in decided.status()["conflicts"]] == ["decided"]


def test_a_losing_value_that_comes_back_unopposed_is_a_warning(decided):
    decided.write(SPEC, "# Spec\n")
    decided.change(PLAN, "timeout**: 30 seconds", "timeout**: 5000 ms")
    decided.write("specs/001-files/research.md", "# Research\n\n**Upload timeout**: 5 seconds\n")
    decided.write(TASKS, "# Tasks\n\n**Scan timeout**: 5 seconds\n")
    (finding,) = decided.shown()
    assert (finding.rule, finding.note) == ("conflict/decided", "decided in CON-001")
    assert [at.quote for at in finding.locations] == ["5000 ms"]


@pytest.mark.parametrize("choice", ["synthesis", "other"])
def test_a_new_direction_leaves_a_hint_until_the_text_follows_it(escalated, choice):
    escalated.cli("decide", "CON-001", "--for", choice, "--why", "Wait 15 seconds")
    assert [each.severity for each in escalated.shown()] == [Severity.HINT]
    assert "Wait 15 seconds" in escalated.read()
    escalated.change(PLAN, "30 seconds", "15 seconds")
    escalated.change(SPEC, "5 seconds", "15 seconds")
    assert escalated.shown() == []


@pytest.mark.parametrize(
    ("why", "state", "severity"),
    [
        ("30 seconds is too long, so wait 15 s", State.DECIDED, Severity.WARNING),
        ("Meet halfway", State.DECIDED, Severity.HINT),
        ("Wait 20 seconds", State.OPEN, Severity.WARNING),
        ("Use 10 seconds; 15 seconds was too long", State.OPEN, Severity.WARNING),
        ("10 seconds rather than 15 seconds", State.OPEN, Severity.WARNING),
        ("Not 15 seconds", State.OPEN, Severity.WARNING),
        ("Use 10 seconds; 15 seconds ties up workers", State.DECIDED, Severity.HINT),
        ("Use 15 s; 20 seconds was too long", State.DECIDED, Severity.WARNING),
    ],
)
def test_writing_the_agreed_value_follows_a_synthesis(escalated, why, state, severity):
    escalated.cli("decide", "CON-001", "--for", "synthesis", "--why", why)
    escalated.change(PLAN, "**: 30 seconds", "**: 15 seconds")
    (found,) = escalated.shown()
    assert (found.state, found.severity) == (state, severity)
    assert ("out of date" in found.note) == (state is State.OPEN)
    if (state, severity) == (State.DECIDED, Severity.WARNING):
        escalated.fix("conflict/", "Use 15 seconds")
        assert escalated.shown() == []


@pytest.mark.parametrize("value", ["30 seconds", "5 seconds"])
@pytest.mark.parametrize(
    ("why", "severities"),
    [
        ("Use 10 seconds", [Severity.WARNING]),
        ("Use 10 seconds; 20 seconds was too long", [Severity.WARNING]),
        ("Stream it, with a ping every 10 seconds", [Severity.HINT]),
        ("Keep {}, and retry after 2 seconds", []),
        ("Either will do, with retries", []),
    ],
)
def test_agreeing_on_an_old_value_does_not_follow_a_synthesis(escalated, value, why, severities):
    escalated.cli("decide", "CON-001", "--for", "synthesis", "--why", why.format(value))
    escalated.change(PLAN, "**: 30 seconds", f"**: {value}")
    escalated.change(SPEC, "**: 5 seconds", f"**: {value}")
    assert [each.severity for each in escalated.shown()] == severities
    if severities == [Severity.HINT]:
        assert escalated.shown()[0].message == f"Upload timeout is still {value}"
    if severities == [Severity.WARNING]:
        escalated.fix("conflict/", "Use 10 seconds")
        assert (escalated.shown(), "**: 10 seconds" in escalated.read(SPEC)) == ([], True)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ("a", "This rules out Redis, but the decision is for it"),
        ("b", "This calls for Redis, but the decision is against it"),
    ],
)
def test_a_decision_for_or_against_an_option_reads_as_one(desk, choice, message):
    desk.write(PLAN, "# Plan\n\n**Job queue**: Redis\n")
    desk.write(SPEC, "# Spec\n\n## Limits\n\nDo not use Redis.\n")
    desk.cli(*ESCALATE)
    desk.cli("decide", "CON-001", "--for", choice, "--why", "Cost")
    assert desk.finding().message == message


def test_a_count_that_lost_keeps_its_own_fix(desk):
    desk.write(SPEC, "# Spec\n\n## Roles\n\nThere are two roles:\n\n- Agent\n- Owner\n- Guest\n")
    desk.cli(*ESCALATE)
    desk.cli("decide", "CON-001", "--for", "b", "--why", "Guests stay")
    desk.fix("conflict/", "three")
    assert "There are three roles" in desk.read(SPEC)
    assert desk.shown() == []


@pytest.mark.parametrize(
    "text",
    [
        "There are two roles:\n\n- Agent\n- Owner\n- Guest\n- Robot\n",
        "There are two roles:\n\n| Role |\n|---|\n| Agent |\n| Owner |\n| Guest |\n",
        "| Part | Files |\n|---|---|\n| Web | 12 |\n| API | 13 |\n| Total | 27 |\n",
    ],
    ids=["list", "table", "total"],
)
@pytest.mark.parametrize("choice", ["a", "b"])
def test_each_fix_on_a_decided_count_clears_it(desk, text, choice):
    desk.write(SPEC, f"# Spec\n\n## Roles\n\n{text}")
    desk.cli("escalate", f"{SPEC}:{desk.finding().locations[0].line}")
    desk.cli("decide", "CON-001", "--for", choice, "--why", "It is agreed")
    before, titles = desk.read(SPEC), [fix.title for fix in desk.finding().fixes]
    assert titles
    for title in titles:
        desk.write(SPEC, before)
        desk.fix("conflict/", title)
        assert desk.shown() == [], desk.read(SPEC)


def test_a_box_ticked_by_hand_is_noticed_and_completed(escalated):
    escalated.change(RECORD, "[ ] Accept Position B", "[X] Accept Position B")
    assert "record/unfinished" in escalated.rules()
    assert escalated.finding().state is State.ESCALATED
    escalated.cli("decide", "CON-001", "--why", "Fail fast")
    assert escalated.listed()[0]["decision"] == "Accept Position B (5 seconds)"
    assert escalated.shown("record/") == []


def test_the_authors_own_words_in_a_record_are_kept(escalated):
    escalated.change(RECORD, "- None have been noted.", "- Both want a limit.")
    escalated.change(RECORD, "**Decision**: [pending]", "**Decision**: TBD, ask support first")
    escalated.change(RECORD, "**Rationale**: [pending]", "**Rationale**: Tests say 30")
    escalated.write(RECORD, escalated.read(RECORD) + "\n## Notes\n\nSee the load test.\n")
    escalated.cli(*DECIDE)
    for words in ("Both want a limit", "ask support first", "Tests say 30", "See the load test"):
        assert words in escalated.read(RECORD)
    assert escalated.listed()[0]["rationale"] == "Phones are slow"


def test_a_reopened_record_is_decided_again_and_keeps_the_first_decision(decided):
    decided.change(RECORD, "**Status**: Resolved", "**Status**: Open")
    assert decided.finding().state is State.ESCALATED
    decided.cli("decide", "CON-001", "--for", "b", "--why", "Workers ran out")
    assert "**Earlier decision**: Accept Position A" in decided.read(RECORD)
    assert "Phones are slow" not in decided.read()
    assert "**Decision**: Position B (5 seconds)" in decided.read()
    assert decided.listed()[0]["rationale"] == "Workers ran out"
    assert len(decided.events()) == 3
    assert decided.shown("record/") == []


def test_a_record_is_decided_after_its_workflow_has_ended(escalated):
    escalated.change(STATE, '"currentPhase": "design"', '"currentPhase": "complete"')
    escalated.cli(*DECIDE)
    assert escalated.listed()[0]["status"] == "resolved"


def test_accepted_advice_is_a_decision_in_the_section_with_no_record(active):
    with ModelServer(preferring("5 seconds")) as server:
        active.ask(server)
    active.do(accept_advice)
    assert "**Decision**: Position B (5 seconds), on Upload timeout." in active.read()
    assert "It suits slow links" in active.read()
    assert active.names() == [STATE, PLAN, SPEC]
    assert active.finding().state is State.DECIDED
    active.fix("conflict/", "Use 5 seconds")
    assert active.shown() == []


@pytest.mark.parametrize("winner", ["A", "none", None], ids=["undecided", "none", "out of date"])
def test_only_current_advice_for_a_position_can_be_accepted(desk, winner):
    with ModelServer(preferring("5 seconds")) as server:
        if winner:
            server.reply_with(answer(winner))
        desk.ask(server)
    if winner is None:
        desk.change(SPEC, "5 seconds", "6 seconds")
    with pytest.raises(ActionError, match="No tiebreaker advises"):
        desk.do(accept_advice)
