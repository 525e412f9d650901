import json
import sqlite3
import time
from contextlib import closing

import pytest

from tests.agents.events import AGREEING, answer_to, claude, copilot, cursor, edit, told
from tests.support.command_line import DISAGREEING, PLAN, SPEC, run, start, stating, timeout
from tests.support.marked import write
from tests.support.repository import Repository


def prompt(project, text="Go on"):
    assert answer_to(project, claude(project, "UserPromptSubmit", prompt=text)) == {}


def stop(project, *options, **fields):
    answer = answer_to(project, claude(project, "Stop", **fields), *options)
    assert answer in ({}, {"decision": "block", "reason": answer.get("reason")})
    return answer.get("reason", "")


def disagree(project, seconds=30, path=PLAN):
    write(project, {path: stating(timeout(f"{seconds} seconds"))})


def test_an_edit_through_a_shell_is_reported_once_and_nothing_is_written(project):
    prompt(project)
    disagree(project)
    before = {each: each.stat().st_mtime_ns for each in project.rglob("*")}
    assert f"- {PLAN}:3: Upload timeout is 30 seconds here" in stop(project)
    assert stop(project) == ""
    prompt(project)
    assert stop(project) == ""
    assert {each: each.stat().st_mtime_ns for each in project.rglob("*")} == before


def test_what_the_user_did_between_turns_is_not_the_agents(project):
    Repository(project).commit()
    prompt(project)
    assert stop(project) == ""
    disagree(project)
    prompt(project)
    write(project, {PLAN: stating("Soon", timeout("30 seconds"))})
    assert stop(project) == ""


def test_a_commit_in_the_turn_hides_nothing(project):
    repository = Repository(project)
    prompt(project)
    repository.commit(DISAGREEING)
    assert "since this turn began" in stop(project)


@pytest.mark.parametrize("more", ["", "- Soon\n"])
def test_a_moved_dossier_brings_nothing_new(project, more):
    disagree(project)
    prompt(project)
    write(project, {PLAN: DISAGREEING[PLAN] + more})
    (project / "specs/001-files").rename(project / "specs/002-uploads")
    assert stop(project) == ""


def test_a_new_dossier_in_a_project_below_while_the_agent_is_elsewhere(project):
    (project / "src").mkdir()
    write(project, {"web/tiebreak.toml": ""})
    prompt(project)
    write(project / "web", DISAGREEING)
    assert f"- ../web/{PLAN}:3: " in stop(project, cwd=str(project / "src"))


def test_an_escalated_conflict_lets_the_turn_end(project):
    prompt(project)
    disagree(project)
    run(project, "escalate", f"{PLAN}:3")
    assert stop(project) == ""


def test_with_no_prompt_seen_the_last_commit_stands_in(project):
    Repository(project).commit()
    disagree(project)
    assert "since the last commit" in stop(project)
    assert stop(project) == stop(project) == ""
    disagree(project, 40)
    assert "40 seconds" in stop(project)


def test_with_no_prompt_and_no_git_only_seen_edits_count(project):
    write(project, {path.replace("001", "002"): text for path, text in DISAGREEING.items()})
    told(project, edit(project, PLAN, "5 seconds", "30 seconds"))
    said = stop(project)
    assert (PLAN in said, "002-files" in said) == (True, False)


def test_it_cannot_loop_in_a_host_with_no_limit_that_runs_it_twice(project):
    answer_to(project, cursor(project, "beforeSubmitPrompt", prompt="Go"))
    said = []
    for seconds in range(30, 36):  # the agent makes a new conflict each time
        disagree(project, seconds)
        for _ in range(2):
            said += answer_to(project, cursor(project, "stop", status="completed")).items()
        answer_to(project, cursor(project, "beforeSubmitPrompt", prompt=said[-1][1]))
    assert [key for key, _ in said] == ["followup_message"]
    answer_to(project, cursor(project, "beforeSubmitPrompt", prompt="Now make it 50"))
    disagree(project, 50)
    assert answer_to(project, cursor(project, "stop", status="completed", loop_count=1))


def test_two_copies_at_once_object_once(project, cache):
    prompt(project)
    disagree(project)
    write(cache, {"event": json.dumps(claude(project, "Stop"))})
    with (cache / "event").open() as one, (cache / "event").open() as other:
        environ = {"XDG_CACHE_HOME": str(cache)}
        hooks = [start(project, "hook", environ=environ, stdin=each) for each in (one, other)]
        results = [each.communicate() for each in hooks]
    assert sorted((bool(out), err) for out, err in results) == [(False, b""), (True, b"")]


@pytest.mark.parametrize("fields", [{"stop_hook_active": True}, {"status": "aborted"}])
def test_a_stop_that_was_held_up_or_that_the_user_asked_for_goes_through(project, fields):
    prompt(project)
    disagree(project)
    assert stop(project, **fields) == ""


def test_copilots_stop(project):
    answer_to(project, copilot(project, "UserPromptSubmit"))
    disagree(project)
    answer = answer_to(project, copilot(project, "Stop", stop_hook_active=False))
    block = {"decision": "block", "reason": answer["reason"]}
    assert answer == {**block, "hookSpecificOutput": {"hookEventName": "Stop", **block}}


@pytest.mark.parametrize(
    ("options", "settings", "asks"),
    [
        (["--review"], "", True),
        (["--review"], "allow_models = false", False),
        ([], 'severity."review/unread" = "error"', False),
    ],
)
def test_only_the_user_can_have_it_ask_for_a_review(project, options, settings, asks):
    write(project, {"tiebreak.toml": settings})
    prompt(project)
    assert stop(project, *options) == ""
    write(project, {PLAN: AGREEING[PLAN] + "- Soon\n"})
    said = stop(project, *options)
    assert (bool(said), "- specs/001-files has not been read" in said) == (asks, asks)


def test_it_asks_for_no_review_of_what_was_read(project):
    prompt(project)
    write(project, {PLAN: AGREEING[PLAN] + "- Soon\n"})
    run(project, "review", "specs", "--answer=-", stdin='{"conflicts": []}')
    assert stop(project, "--review") == ""


def test_no_rule_is_loaded_when_no_plan_changed(project, cache):
    prompt(project)
    write(project, {"main.py": "pass"})
    write(cache, {"event": json.dumps(claude(project, "Stop"))})
    environ = {"XDG_CACHE_HOME": str(cache), "PYTHONPROFILEIMPORTTIME": "1"}
    with (cache / "event").open() as event:
        out, imports = start(project, "hook", environ=environ, stdin=event).communicate()
    assert (out, b"agents.turns" in imports, b"engine.pipeline" in imports) == (b"", True, False)


def test_a_failure_never_stops_the_agent(project, cache, monkeypatch):
    def failed():
        result = run(project, "hook", stdin=json.dumps(claude(project, "Stop")))
        assert (result.exit_code, result.stdout) == (1, "")
        return result.stderr

    write(cache, {"tiebreak/hooks/journal-1.sqlite": "damaged" * 99})
    assert "cannot keep its notes" in failed()
    prompt(project)
    disagree(project)
    monkeypatch.setattr("tiebreak.agents.remarks.changes_in", lambda *_: 1 / 0)
    assert "A fault in Tiebreak" in failed()


def test_the_copies_of_an_ended_session_are_deleted(project, cache, monkeypatch):
    prompt(project)
    write(project, dict.fromkeys(AGREEING, "# Later\n"))
    monkeypatch.setattr("time.time", lambda now=time.time(): now + 2 * 24 * 3600)  # noqa: B008
    answer_to(project, claude(project, "UserPromptSubmit", session_id="two"))
    with closing(sqlite3.connect(cache / "tiebreak/hooks/journal-1.sqlite")) as database:
        assert [*database.execute("SELECT text FROM texts")] == [("# Later\n",)]


def proposed(project, text, **given):
    tool = {"tool_name": "ExitPlanMode", "tool_input": {"plan": text, **given}}
    answer = answer_to(project, claude(project, "PreToolUse", **tool)).get("hookSpecificOutput")
    if answer:
        assert (answer["hookEventName"], answer["permissionDecision"]) == ("PreToolUse", "deny")
    return answer["permissionDecisionReason"] if answer else ""


def test_a_plan_that_disagrees_with_itself_gets_one_objection(project):
    def plan(seconds):
        return stating(timeout("5 seconds"), timeout(f"{seconds} seconds"))

    prompt(project)
    assert proposed(project, plan(5)) == ""
    assert "- the plan:3: " in proposed(project, plan(30))
    assert proposed(project, plan(30)) == proposed(project, plan(40)) == ""
    prompt(project)
    assert proposed(project, plan(30)) == ""
    assert "50 seconds" in proposed(project, plan(50))
    assert not (project / ".claude").exists()


@pytest.mark.parametrize(
    "path",
    [
        ".specify/memory/constitution.md",
        ".kiro/steering/tech.md",
        ".planning/PROJECT.md",
        "docs/adr/0001-uploads.md",
        "rules.md",
    ],
)
def test_a_plan_is_held_to_the_standing_documents(project, path):
    write(project, {path: "# Rules\n\nStatus: accepted\n\n- **Upload timeout**: 5 seconds\n"})
    write(project, {"tiebreak.toml": 'standing = ["rules.md"]'})
    assert f"{path}:5" in proposed(project, DISAGREEING[PLAN])


def test_a_plan_is_not_held_to_another_feature_and_may_come_as_a_file(project):
    assert proposed(project, DISAGREEING[PLAN]) == ""
    write(project, {"draft.md": DISAGREEING[PLAN] + DISAGREEING[SPEC].partition("\n\n")[2]})
    assert "- draft.md:3: " in proposed(project, "", planFilePath=str(project / "draft.md"))


def test_a_plan_may_not_use_what_the_constitution_forbids(project):
    write(project, {".specify/memory/constitution.md": "# Rules\n\n- Do not use Redis.\n"})
    assert "Redis is adopted here but rejected" in proposed(project, "Use Redis for the cache.")


def test_half_an_emoji_does_not_spoil_an_event(project):
    plan = DISAGREEING[PLAN] + DISAGREEING[SPEC].partition("\n\n")[2]
    assert "30 seconds here" in proposed(project, f"{plan}\nDone \ud83d")
