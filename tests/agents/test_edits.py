import json
import shlex
import subprocess
import sys

import pytest

from tests.agents.events import (
    AGREEING,
    TASKS,
    answer_to,
    claude,
    copilot,
    cursor,
    edit,
    event,
    told,
)
from tests.support.command_line import DISAGREEING, PLAN, PROGRAM, SPEC, run, stating, timeout
from tests.support.marked import write
from tests.support.repository import Repository


@pytest.mark.parametrize("knowing", ["originalFile", "patch", "nothing"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_what_the_edit_introduced_is_handed_back(project, knowing, newline):
    plan = stating("**Link expiry**: 2 hours", timeout("5 seconds")).replace("\n", newline)
    write(project, {PLAN: plan, SPEC: stating(timeout("5 seconds"), "**Link expiry**: 9 hours")})
    _, finding, advice = told(project, edit(project, PLAN, "5 seconds", "30 seconds", knowing))
    assert finding == (
        f"- {PLAN}:4: Upload timeout is 30 seconds here but 5 seconds in spec.md:3 "
        f"[conflict/quantity] (also {SPEC}:3)"
    )
    assert " escalate FILE:LINE " in advice
    assert advice.endswith("Never dismiss a finding or decide a conflict yourself.")


@pytest.mark.parametrize("knowing", ["originalFile", "patch", "nothing"])
def test_an_edit_that_moves_an_old_conflict_is_met_with_silence(project, knowing):
    write(project, DISAGREEING)
    assert told(project, edit(project, PLAN, "# Files", "# Files\n\nAn opening.", knowing)) == []


def test_lines_that_a_rename_left_behind(project):
    write(project, {PLAN: "# Plan\n\nWrite each scan to `scan_log`.\n"})
    write(project, {TASKS: "# Tasks\n\n- [ ] Index `scan_log` by depot\n"})
    finding = told(project, edit(project, PLAN, "scan_log", "scan_events"))[1]
    assert f"[conflict/stale] (also {TASKS}:3)" in finding


def test_a_removal_that_breaks_another_file(project):
    needs = "- **FR-001**: Keep scans\n- **FR-002**: Sort scans\n- **FR-003**: Sign scans\n"
    write(project, {SPEC: f"# Spec\n\n## Requirements\n\n{needs}"})
    write(project, {TASKS: "# Tasks\n\n- [ ] T001 Keep (FR-001)\n- [ ] T002 Sign (FR-003)\n"})
    payload = edit(project, SPEC, "- **FR-003**: Sign scans\n", "", "patch")
    assert told(project, payload)[1].startswith(f"- {TASKS}:4: ")


@pytest.mark.parametrize("response", [{"type": "create"}, {"success": True}])
def test_a_new_file(project, response):
    text = stating(timeout("30 seconds"))
    write(project, {"specs/001-files/design.md": text})
    payload = event(project, "Write", "specs/001-files/design.md", {"content": text}, response)
    assert "30 seconds here but 5 seconds" in told(project, payload)[1]


def test_a_rewritten_file_is_compared_with_what_it_was(project):
    write(project, DISAGREEING)
    response = {"type": "update", "originalFile": stating("Ship it", timeout("30 seconds"))}
    assert told(project, event(project, "Write", PLAN, {"content": "…"}, response)) == []


def test_several_replacements_at_once(project):
    write(project, {PLAN: stating(timeout("30 seconds"), "Keep it tiny")})
    pairs = ("5 seconds", "9 seconds"), ("small", "tiny"), ("9 seconds", "30 seconds")
    edits = [{"old_string": old, "new_string": new} for old, new in pairs]
    assert len(told(project, event(project, "MultiEdit", PLAN, {"edits": edits}))) == 3


def test_an_edit_that_cannot_be_placed_blames_nobody(project):
    write(project, DISAGREEING)
    payload = event(project, "Edit", PLAN, {"old_string": "Gone.\n", "new_string": ""})
    assert told(project, payload) == []


def test_many_findings_are_a_few_lines(project):
    things = "Upload", "Search", "Login", "Export", "Payment", "Backup", "Import", "Print"
    for path, value in ((PLAN, 30), (SPEC, 5)):
        write(project, {path: stating(*(f"**{each} timeout**: {value} s" for each in things))})
    lines = told(project, event(project, "Write", PLAN, {}, {"type": "create"}))
    assert len(lines) == 8
    assert lines[-2].startswith("- and 3 more")


def test_the_escalation_that_it_suggests_works(project):
    _, finding, advice = told(project, edit(project, PLAN, "5 seconds", "30 seconds"))
    command = advice.split("`")[1].replace("FILE:LINE", finding.split()[1].rstrip(":"))
    words = shlex.split(command)
    assert run(project, *words[words.index("escalate") :]).stdout == ".pic/conflicts/CON-001.md\n"
    assert run(project, "check").exit_code == 0


@pytest.mark.parametrize(
    "change",
    [
        {"hook_event_name": "PreToolUse"},
        {"tool_name": "Bash", "tool_input": {"command": "ls"}, "tool_response": "a.md"},
        {"tool_input": {"file_path": "main.py"}},
        {"tool_input": {"file_path": "specs/001-files/gone.md"}},
        {"tool_input": {}},
    ],
)
def test_other_events_are_none_of_its_business(project, change):
    assert told(project, edit(project, PLAN, "5 seconds", "30 seconds") | change) == []


@pytest.mark.parametrize(
    "settings", ['exclude = ["plan.md"]', 'severity."conflict/quantity" = "info"']
)
def test_the_projects_settings_count(project, settings):
    write(project, {"tiebreak.toml": settings})
    assert told(project, edit(project, PLAN, "Keep it small", timeout("30 seconds"))) == []


@pytest.mark.parametrize("stdin", ["", "{", "[]", '{"hook_event_name": 1}', b"\xff"])
def test_a_broken_event_is_the_users_error_and_not_the_agents(project, stdin):
    result = run(project, "hook", stdin=stdin)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "not a hook's event" in result.stderr


def test_so_are_broken_settings(project):
    write(project, {"tiebreak.toml": "exlude = []"})
    result = run(project, "hook", stdin=json.dumps(edit(project, PLAN, "5 s", "30 s")))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "did you mean `exclude`?" in result.stderr


@pytest.mark.parametrize("as_module", [False, True])
def test_the_set_up_runs_in_a_shell_with_no_path(project, as_module):
    program = project / "my tools" / "tiebreak"
    program.parent.mkdir()
    program.symlink_to(PROGRAM)
    command = [sys.executable, "-m", "tiebreak"] if as_module else [program]
    options = {"cwd": project, "env": {"PATH": str(project / "none")}, "text": True}
    settings = json.loads(subprocess.check_output([*command, "hook", "--setup"], **options))
    (entry,) = settings["hooks"]["PostToolUse"]
    (handler,) = entry["hooks"]
    assert {"Edit", "Write"} <= set(entry["matcher"].split("|"))
    assert handler["type"] == "command"
    assert shlex.split(handler["command"])[0] == str(command[0])
    write(project, {"tiebreak/__init__.py": "raise SystemExit('the wrong package')"})
    payload = json.dumps(edit(project, PLAN, "5 seconds", "30 seconds"))
    answer = subprocess.check_output(handler["command"], shell=True, input=payload, **options)
    assert "30 seconds here" in json.loads(answer)["reason"]


@pytest.mark.parametrize("new", ["Email a ticket", "Print a ticket and a map"])
def test_the_tasks_that_cite_a_changed_requirement(project, new):
    write(project, {SPEC: "# Spec\n\n- **FR-001**: Keep scans\n- **FR-002**: Print a ticket\n"})
    write(project, {TASKS: "# Tasks\n\n- [ ] T001 Keep (FR-001)\n- [x] T002 Build it (FR-002)\n"})
    opening, finding, _ = told(project, edit(project, SPEC, "Print a ticket", new))
    assert "may need to follow" in opening
    assert finding.startswith(f"- {TASKS}:4: T002, which is already ticked, cites FR-002")


UPDATE = {"type": "update", "originalFile": None, "structuredPatch": []}


def test_an_update_with_no_earlier_text_is_blamed_for_nothing_old(project):
    write(project, DISAGREEING)
    assert told(project, event(project, "Write", PLAN, {"content": "…"}, UPDATE)) == []


def test_the_text_at_the_turns_start_stands_in_for_it(project):
    def rewrite(*lines):
        write(project, {PLAN: stating(*lines)})
        return told(project, event(project, "Write", PLAN, {"content": "…"}, UPDATE))

    answer_to(project, claude(project, "UserPromptSubmit"))
    assert "30 seconds here" in rewrite(timeout("30 seconds"))[1]
    assert rewrite("Soon", timeout("30 seconds")) == []


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_write_that_says_nothing_of_the_past_blames_nobody(project, is_committed):
    write(project, DISAGREEING)
    if is_committed:
        Repository(project).commit()
    write(project, {PLAN: stating("Soon", timeout("30 seconds"))})
    said = told(project, event(project, "Write", PLAN, {}))
    assert said == [] if is_committed else "may be older" in said[0]


def patched(project, body):
    given = {"command": f"*** Begin Patch\n{body}*** End Patch\n"}
    payload = claude(project, "PostToolUse", tool_name="apply_patch", tool_input=given)
    answer = answer_to(project, payload | {"tool_response": "Success."})
    assert answer.keys() <= {"hookSpecificOutput"}
    return answer.get("hookSpecificOutput", {}).get("additionalContext", "")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("opening", ["@@\n", "@@ # Files\n", "", "@@\n # Files\n\n"])
def test_a_patch_to_several_files(project, opening, newline):
    old = "**Link expiry**: 2 hours"
    write(project, {PLAN: stating(timeout("30 seconds"), old, "Soon").replace("\n", newline)})
    write(project, {SPEC: stating(timeout("5 seconds"), "**Link expiry**: 9 hours")})
    said = patched(
        project,
        f"*** Update File: a.py\n@@\n-a\n+b\n*** Update File: {PLAN}\n{opening}"
        f"-- {timeout('5 seconds')}\n+- {timeout('30 seconds')}\n"
        f"@@\n - {old}\n+- Soon\n*** End of File\n",
    )
    assert "30 seconds here" in said
    assert "expiry" not in said


def test_a_patch_that_keeps_two_files_in_step_or_moves_one(project):
    write(project, dict.fromkeys(AGREEING, stating(timeout("9 seconds"))))
    hunk = f"@@\n-- {timeout('5 seconds')}\n+- {timeout('9 seconds')}\n"
    assert not patched(project, "".join(f"*** Update File: {x}\n{hunk}" for x in AGREEING))
    (project / PLAN).unlink()
    write(project, {TASKS: stating(timeout("30 seconds"), "Soon")})
    assert not patched(project, f"*** Update File: {PLAN}\n*** Move to: {TASKS}\n@@\n+- Soon\n")


def test_a_patch_that_adds_or_deletes_a_file(project):
    needs = "# Spec\n\n- **FR-001**: Keep scans\n- **FR-002**: Sort scans\n"
    more = "specs/001-files/requirements.md"
    write(project, {SPEC: needs, more: "# More\n\n- **FR-003**: Sign scans\n"})
    write(project, {TASKS: "# Tasks\n\n- [ ] T001 Keep (FR-001, FR-002)\n- [ ] T002 Do (FR-003)\n"})
    answer_to(project, claude(project, "UserPromptSubmit"))
    (project / more).unlink()
    assert f"- {TASKS}:4: " in patched(project, f"*** Delete File: {more}\n")
    write(project, {"specs/001-files/design.md": stating(timeout("30 seconds"))})
    assert "it introduced" in patched(project, "*** Add File: specs/001-files/design.md\n+…\n")


def test_cursor(project):
    answer_to(project, cursor(project, "beforeSubmitPrompt", prompt="Go"))
    write(project, {PLAN: DISAGREEING[PLAN]})
    given = {"tool_name": "Write", "tool_input": {"file_path": str(project / PLAN), "content": ""}}
    payload = json.dumps(cursor(project, "postToolUse", **given)).encode("utf-8-sig")
    (key, said), *others = json.loads(run(project.parent, "hook", stdin=payload).stdout).items()
    assert (key, others) == ("additional_context", [])
    assert f"- {PLAN}:3: " in said


@pytest.mark.parametrize(
    ("tool", "given"),
    [
        ("replace_string_in_file", {"filePath": PLAN, "oldString": "5", "newString": "30"}),
        ("multi_replace_string_in_file", {"replacements": [{"filePath": PLAN}]}),
        ("editFiles", {"files": [PLAN]}),
        ("apply_patch", {"input": f"*** Begin Patch\n*** Update File: {PLAN}\n@@\n+?\n"}),
    ],
)
def test_copilot(project, tool, given):
    answer_to(project, copilot(project, "UserPromptSubmit"))
    write(project, {PLAN: DISAGREEING[PLAN]})
    reading = copilot(project, "PostToolUse", tool_name="read_file", tool_input=given)
    assert answer_to(project, reading) == {}
    answer = answer_to(project, reading | {"tool_name": tool})
    assert "30 seconds here" in answer["hookSpecificOutput"]["additionalContext"]
    assert "decision" not in answer


def test_a_cache_that_cannot_be_written_does_not_silence_it(project, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(project / "tiebreak.toml"))
    assert "30 seconds here" in told(project, edit(project, PLAN, "5 seconds", "30 seconds"))[1]


@pytest.mark.parametrize(("old", "new"), [("oldString", "newString"), ("old_str", "new_str")])
def test_copilots_replacement_is_undone_where_no_prompt_was_heard(project, old, new):
    write(project, {PLAN: DISAGREEING[PLAN]})
    given = {"filePath": str(project / PLAN), old: "5 seconds", new: "30 seconds"}
    payload = copilot(project, "PostToolUse", tool_name="replace_string_in_file", tool_input=given)
    assert "30 seconds here" in answer_to(project, payload)["additionalContext"]


@pytest.mark.parametrize(
    "fields",
    [
        {"tool_name": "Write", "tool_input": {"file_path": "pl\0an.md"}},
        {"tool_name": "Write", "tool_input": {"file_path": "plan.md"}, "cwd": "a\0b"},
        {"tool_name": "apply_patch", "tool_input": "*** Add File: pl\0an.md\n+x\n"},
        {"tool_name": "apply_patch", "tool_input": "*** Update File: a.md\n*** Move to: \0.md\n"},
        {"hook_event_name": "Stop", "workspace_roots": ["a\0b"]},
        {"hook_event_name": "UserPromptSubmit", "cwd": "a\0b"},
        {
            "hook_event_name": "PreToolUse",
            "tool_name": "ExitPlanMode",
            "tool_input": {"planFilePath": "pl\0an.md"},
        },
    ],
)
def test_a_nul_in_a_path_is_refused_plainly(project, fields):
    payload = {"hook_event_name": "PostToolUse", "cwd": str(project), **fields}
    result = run(project, "hook", stdin=json.dumps(payload))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "This is not a hook's event: one of its paths has a NUL character." in result.stderr
