"""What users have stored must open for ever. Never change `frozen/`: add a sample to it."""

import shutil

import pytest

from tests.features.review.plans import is_first, reviewing
from tests.support.command_line import findings, run
from tests.support.frozen import FROZEN, thaw
from tests.support.model_server import ModelServer
from tests.support.project import LOG, PLAN, SPEC, preferring
from tiebreak.models.backends.settings import load_user_settings


@pytest.fixture
def first(desk):
    shutil.copytree(FROZEN / "1", desk.root, dirs_exist_ok=True)
    return desk


@pytest.fixture
def second(desk):
    thaw("2.json", desk.root)
    return desk


def test_records_entries_and_markers_give_the_states_that_they_gave(first):
    status = first.status()
    assert {each["subject"]: (each["state"], each["note"]) for each in status["conflicts"]} == {
        "Upload timeout": ("decided", "decided in CON-001"),
        "Link expiry": ("escalated", "escalated as CON-002"),
        "Retry delay": ("decided", "decided in plan.md:34"),
        "Poll interval": ("decided", "decided in plan.md:64"),
        "Cache lifetime": (
            "advised",
            "the tiebreaker in plan.md:47 advises 6 hours, with high confidence",
        ),
        "Scan timeout": (
            "dismissed",
            "dismissed: The spec's \"scan\" includes the queue -- the plan's does not",
        ),
    }
    lost = [at.quote for f in first.shown() if f.state == "decided" for at in f.locations]
    assert lost == ["10 seconds", "45 seconds", "5 seconds"]
    assert [(each["id"], each["decision"], each["decided_by"]) for each in status["records"]] == [
        ("CON-001", "Accept Position A (30 seconds)", "the owner"),
        ("CON-002", None, None),
    ]
    assert [task["record"] for task in status["blocked_tasks"]] == ["CON-002"]
    assert status["record_problems"] == []


def test_the_state_and_log_are_still_read_and_added_to(first):
    log = first.read(LOG)
    first.cli("decide", "CON-002", "--for", "b", "--why", "Links leak")
    assert [each["status"] for each in first.listed()] == ["resolved", "resolved"]
    assert first.read(LOG).startswith(log)
    assert first.events()[3:] == [("conflict_resolved", "CON-002")]
    assert first.shown("record/") == []


def test_fingerprints_still_tell_tiebreaks_words_from_the_authors(first):
    first.change(PLAN, "#### Poll interval", "Support agrees.\n\n#### Poll interval")
    (advised,) = [i for i, each in enumerate(first.findings()) if each.state == "advised"]
    target = first.target(advised)
    first.target = lambda: target
    with ModelServer(preferring("12 hours")) as server:
        first.ask(server)
    assert "Position A (6 hours)" not in first.read()
    assert "Support agrees." in first.read()


def test_what_was_stored_on_findings_that_no_rule_need_report_opens_with_no_warning(desk):
    thaw("3.json", desk.root)
    for file in (PLAN, SPEC):  # the sample has a feature of this number
        (desk.root / file).unlink(missing_ok=True)
    # CON-006 rules out a route that the spec still has, which is a warning on any release.
    desk.change("specs/003-decided/spec.md", "/api/auth/token", "/auth/oauth/token")
    desk.cli("check")
    status = desk.status()
    assert [each["decision"] for each in status["records"]] == [
        *[None] * 3,
        "Alternative direction",
        "Accept Synthesis",
        "Accept Position A (/auth/oauth/token)",
        "Stream the file",
    ]
    decided = {each["record"] for each in status["conflicts"] if each["state"] == "decided"}
    assert sorted(decided) == ["CON-004", "CON-005", "CON-006", "CON-007"]
    assert {each["rule"] for each in status["record_problems"]} <= {"record/lapsed"}
    dismissed = {each["subject"] for each in status["conflicts"] if each["state"] == "dismissed"}
    assert len(dismissed) + len(status["record_problems"]) == 3, "each marker fits or is shown"

    desk.cli("decide", "CON-002", "--for", "synthesis", "--why", "They run side by side")
    assert "They run side by side" in desk.read("specs/002-escalated/plan.md")
    desk.cli("check")


def test_dismissals_of_a_line_a_task_finding_and_one_of_two_look_alikes_still_hold(desk):
    thaw("4.json", desk.root)
    assert desk.shown() == []
    assert sorted(each["note"] for each in desk.status()["conflicts"]) == [
        "decided in CON-001",
        "dismissed: It is in another plan",
        "dismissed: One is for guests",
        "dismissed: That of the test rig",
    ]


def offline(desk, *arguments, **environ):
    result = run(desk.root, *arguments, **desk.environ | {"TIEBREAK_BACKEND": "none"} | environ)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_each_kind_of_record_is_read_from_the_folder_that_the_settings_name(second):
    status = second.status()
    assert [(each["title"], each["decision"]) for each in status["records"]] == [
        ("Upload timeout", "Accept Position A (30 seconds)"),
        ("Link expiry", None),
        ("Who may restore a file?", "Alternative direction"),
        ("Tension CP-002: Customer satisfaction", "Alternative direction"),
    ]
    assert {each["subject"]: each["state"] for each in status["conflicts"]}.items() >= {
        ("Upload timeout", "decided"),
        ("Link expiry", "escalated"),
        ("Cache lifetime", "advised"),
        ("Scan timeout", "dismissed"),
        ("Who may restore a file?", "decided"),
    }
    assert status["record_problems"] == []


def test_the_projects_settings_still_act(second):
    severities = {each["rule"]: each["severity"] for each in findings(second.root)}
    assert severities["record/open"] == "error"
    (found,) = findings(second.root, "wiki")
    assert found["conflict"]["values"] == ["BirchMail", "Acorn"]


def test_the_users_settings_are_all_read(second):
    read = load_user_settings(environ={"XDG_CONFIG_HOME": str(second.root / "user")})
    assert (read.backend, read.model, read.executable) == ("openai", "small", "codex")
    assert (read.base_url, read.api_key) == ("http://localhost:8080/v1", "not-a-key")
    assert (read.review_on_save, read.context_tokens) == (True, 16384)


def test_a_review_keeps_its_findings_and_only_their_second_reading_is_paid_for(second):
    def standing():
        (found,) = findings(second.root, "specs/002-resume")
        assert (found["rule"], found["model"]) == ("conflict/behaviour", "stand-in")
        assert found["conflict"]["values"] == ["deletes the partial file", "is kept"]
        return found["severity"]

    assert standing() == "info"
    with ModelServer(reviewing()) as server:
        offline(second, "review", "specs/002-resume", **server.environ())
        assert "is unchanged" in offline(second, "review", "specs/002-resume", **server.environ())
    assert ([*map(is_first, server.requests)], standing()) == ([False], "warning")


def test_a_review_by_sections_keeps_its_verdicts_and_knows_what_changed(desk):
    thaw("review-2.json", desk.root)
    (found,) = findings(desk.root)
    assert (found["confirmed"], len(found["locations"])) == (True, 3)
    desk.change(SPEC, "15 seconds", "a minute")
    assert [(x["unread_lines"], x["unconfirmed"]) for x in desk.status()["reviews"]] == [(1, 2)]


def test_an_inventory_keeps_what_the_scholar_did(second):
    (inventory,) = second.status()["tension_inventories"]
    keys = "state", "scholar_confirmation", "dispute_reason", "escalated_as"
    assert [[pair[key] for key in keys] for pair in inventory["pairs"]] == [
        ["resolved", "confirmed", None, None],
        ["unresolved", "pending", None, "CON-004"],
        ["clear", "disputed", "The samples differ", None],
    ]
    assert {each["severity"] for each in findings(second.root, "literature")} <= {"info", "hint"}


@pytest.mark.parametrize("folder", ["reviews", "notes"])
def test_a_synthesis_is_read_and_is_still_known_as_untouched(second, folder):
    assert [each["rule"] for each in findings(second.root, folder)] == ["synthesis/unsettled"]
    assert "FILES: 3 changed" in offline(second, "synthesize", folder)


def test_a_synthesis_is_still_compared_with_its_json_and_verdict_block(second):
    second.change("reviews/findings.json", '"verdict": "risky"', '"verdict": "safe"')
    second.change("reviews/synthesis.md.verdict", "STATUS: warn", "STATUS: pass")
    assert [each.locations[0].path for each in second.shown("synthesis/verdict")] == [
        "reviews/findings.json",
        "reviews/synthesis.md.verdict",
    ]


def test_conclusions_keep_their_gates_and_can_be_added_to(second):
    assert [each["gate"] for each in second.status()["conclusions"]] == ["PASS", "PASS"]
    path = "vans/mediated-conclusion.md"
    assert "Approved" not in second.read(path).partition("Handoff Envelope")[2]
    offline(second, "mediate", path, "--appendix-d")
    assert "Approved" in second.read(path).partition("Handoff Envelope")[2]
