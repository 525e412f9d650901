"""Events in the forms that the hosts document. Only Codex is ever run, in tests/e2e."""

import json
from difflib import unified_diff

from tests.support.command_line import DISAGREEING, run, stating, timeout
from tests.support.marked import write

TASKS = "specs/001-files/tasks.md"
AGREEING = dict.fromkeys(DISAGREEING, stating(timeout("5 seconds"), "Keep it small"))


def event(project, tool, path, given, response=()):
    return {
        "session_id": "one",
        "transcript_path": str(project / "transcript.jsonl"),
        "cwd": str(project),
        "permission_mode": "default",
        "hook_event_name": "PostToolUse",
        "tool_name": tool,
        "tool_input": {"file_path": str(project / path), **given},
        "tool_response": {"filePath": str(project / path), **dict(response)},
        "tool_use_id": "toolu_1",
    }


def edit(project, path, old, new, knowing="originalFile"):
    """Makes an edit, and gives its event."""
    before = (project / path).read_bytes().decode()
    after = before.replace(old, new, 1)
    write(project, {path: after})
    header, *lines = [*unified_diff(before.splitlines(), after.splitlines(), lineterm="")][2:]
    start = int(header.split()[2].split(",")[0])
    responses = {
        "originalFile": {"originalFile": before},
        "patch": {"originalFile": None, "structuredPatch": [{"newStart": start, "lines": lines}]},
        "nothing": {"success": True},
    }
    return event(project, "Edit", path, {"old_string": old, "new_string": new}, responses[knowing])


def told(project, payload):
    result = run(project, "hook", stdin=json.dumps(payload))
    assert (result.exit_code, result.stderr) == (0, "")
    if not result.stdout:
        return []
    answer = json.loads(result.stdout)
    assert answer == {"decision": "block", "reason": answer["reason"]}
    return answer["reason"].splitlines()


def answer_to(project, payload, *options):
    result = run(project, "hook", *options, stdin=json.dumps(payload))
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout or "{}")


def claude(project, name, **fields):
    return {"session_id": "one", "cwd": str(project), "hook_event_name": name, **fields}


def cursor(project, name, **fields):
    common = {"conversation_id": "one", "cursor_version": "3.7", "workspace_roots": [str(project)]}
    return {**common, "cwd": "", "hook_event_name": name, **fields}


def copilot(project, name, **fields):
    common = {"timestamp": "2026-02-09T10:30:00.000Z", "cwd": str(project), "sessionId": "one"}
    return {**common, "hookEventName": name, **fields}
