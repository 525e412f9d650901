"""What the extension does itself: starting the server, passing on settings, and snippets."""

import json
import os
import re
import shlex
import shutil
import signal

from playwright.sync_api import expect

from tests.e2e.vscode.code_server import CHECKOUT
from tests.e2e.vscode.workbench import eventually

PLAN = "specs/001-attachments/plan.md"
TIEBREAK = shlex.quote(str(CHECKOUT / ".venv/bin/tiebreak"))


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


def written(path):
    assert path.exists() and path.stat().st_size
    return path.read_text()


def test_a_missing_program_is_named_and_correcting_the_setting_is_enough(workbench, code_server):
    workbench.open(PLAN)
    workbench.expect_squiggle("warning", "Redis")

    code_server.configure({"tiebreak.path": "~/no such/tiebreak"})
    message = workbench.notification('no program at "~/no such/tiebreak"')
    expect(message).to_contain_text("tiebreak.path")
    workbench.expect_squiggle("warning", "Redis", present=False)

    script(code_server.home / "my tiebreak", f'exec {TIEBREAK} "$@"')
    code_server.configure({"tiebreak.path": "~/my tiebreak"})
    workbench.expect_squiggle("warning", "Redis")


def test_a_failed_start_gives_one_message_that_leads_to_the_cause(workbench, code_server, tmp_path):
    workbench.open(PLAN)
    broken = script(tmp_path / "broken", "echo 'No module named pygls' >&2; exit 1")
    code_server.configure({"tiebreak.path": broken})

    message = workbench.notification("Tiebreak could not start")
    assert workbench.notifications.count() == 1
    message.get_by_role("button", name="Show Log").click()
    log = workbench.page.locator(".part.panel .monaco-editor:visible")
    expect(log).to_contain_text("could not start")
    # Only the lines in view are in the page.
    log.click()
    workbench.press("Control+f")
    workbench.type("named pygls")
    expect(log).to_contain_text("No module named pygls")


def test_the_restart_command_brings_back_a_server_that_died(workbench, code_server, tmp_path):
    pid = tmp_path / "pid"
    program = script(tmp_path / "tiebreak", f'echo $$ > "{pid}"; exec {TIEBREAK} "$@"')
    code_server.configure({"tiebreak.path": program})
    workbench.open("README.md")
    server = int(eventually(lambda: written(pid)))
    # Opened only now, so that the squiggle is not the previous server's.
    workbench.open(PLAN)
    workbench.expect_squiggle("warning", "Redis")

    os.kill(server, signal.SIGKILL)
    workbench.notification("Tiebreak's server stopped")
    workbench.expect_squiggle("warning", "Redis", present=False)

    workbench.run_command("Tiebreak: Restart Server")
    workbench.expect_squiggle("warning", "Redis")


def test_only_the_users_own_settings_reach_the_server(workbench, code_server, tmp_path):
    wire = tmp_path / "wire"
    program = script(tmp_path / "tiebreak", f'{shutil.which("tee")} "{wire}" | {TIEBREAK} "$@"')
    (workbench.folder / ".vscode").mkdir()
    (workbench.folder / ".vscode/settings.json").write_text(
        json.dumps({"tiebreak.executable": "./from-the-workspace", "tiebreak.model": "theirs"})
    )

    def last_sent(method):
        messages = re.split(r"Content-Length: \d+\s+", written(wire))
        sent = [message for message in messages if f'"method":"{method}"' in message]
        assert sent
        return json.loads(sent[-1])["params"]

    workbench.open(PLAN)
    code_server.configure({"tiebreak.path": program, "tiebreak.model": "mine"})
    options = eventually(lambda: last_sent("initialize"))["initializationOptions"]
    assert options["settings"] == {"model": "mine"}

    code_server.configure({"tiebreak.path": program, "tiebreak.backend": "none"})
    change = eventually(lambda: last_sent("workspace/didChangeConfiguration"))
    assert change["settings"]["settings"] == {"backend": "none"}


def test_a_snippet_expands_in_markdown(workbench):
    workbench.open("README.md")
    workbench.press("Control+End")
    workbench.type("coverage-note")
    workbench.press("Control+Space")
    expect(workbench.page.locator(".suggest-widget .focused")).to_contain_text("coverage-note")
    # Once, although the server has the same snippets for other editors.
    offered = workbench.page.locator(".suggest-widget .monaco-list-row", has_text="coverage-note")
    expect(offered).to_have_count(1)
    workbench.press("Enter")
    workbench.type("4")
    workbench.press("Tab")
    workbench.type("2")

    assert "**Coverage Note**: 4 papers, 2 candidate pairs" in workbench.saved_text("README.md")


def test_an_agent_is_set_up_with_the_program_in_use_and_removed_again(workbench):
    settings, question = workbench.folder / ".cursor/hooks.json", "skills and hooks of Cursor"
    workbench.open(PLAN)
    workbench.set_up_agent("Cursor", "Set up with reviews")
    workbench.click(question, "Show Them First")
    expect(workbench.editor).to_contain_text("/dev/null")
    assert not settings.exists()
    workbench.click(question, "Make the Changes")
    workbench.notification("Cursor is set up")
    assert ".venv/bin/tiebreak hook --review" in settings.read_text()
    workbench.set_up_agent("Cursor", "Remove")
    workbench.click(question, "Make the Changes")
    workbench.notification("Removed .cursor/hooks.json")
    assert not settings.exists()


def test_the_walkthroughs_example_is_an_untitled_buffer_with_a_conflict(workbench):
    workbench.run_command("Welcome: Open Walkthrough")
    workbench.page.locator(".quick-input-widget").get_by_text("Get Started with Tiebreak").click()
    workbench.page.locator(".gettingStartedContainer").get_by_text("Open an Example Plan").click()
    expect(workbench.active_tab).to_contain_text("password reset")
    workbench.expect_squiggle("warning", "24 hours")


def test_the_log_has_no_error_after_ordinary_typing(workbench):
    workbench.run_command("Tiebreak: Show Log")
    expect(workbench.page.locator(".output-view .monaco-editor.focused")).to_be_visible()
    workbench.run_command("View: Clear Output")
    workbench.run_command("Tiebreak: Restart Server")
    workbench.go_to(PLAN, "24 hours")
    workbench.expect_squiggle("warning", "24 hours")
    workbench.press("End")
    workbench.type("\n\nEach keystroke cancels the requests that the one before it made.")
    workbench.go_to(PLAN, "24 hours")
    workbench.hover(containing="Conflict: ")

    log = workbench.page.locator(".part.panel")
    expect(log).to_contain_text("Starting")
    assert "[error]" not in log.inner_text()
