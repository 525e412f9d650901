"""VS Code's own language models, and Choose a Model…."""

import json

import pytest
from playwright.sync_api import expect

from tests.e2e.vscode.test_conflicts import PLAN, tiebreaker_section
from tests.support.model_server import CutShort, HttpError, ModelServer, example_of

CHOOSE = "Choose a Model…"
KEY = "open-sesame-0123456789"


def ask(workbench):
    workbench.go_to(PLAN, "24 hours")
    workbench.run_code_action("Request a tiebreaker…")
    workbench.click("Tiebreak will send", "Send")


def saved_settings(code_server):
    files = (
        code_server.scratch / "data" / scope / "settings.json" for scope in ("User", "Machine")
    )
    settings = {key: value for file in files for key, value in json.loads(file.read_text()).items()}
    return {key: value for key, value in settings.items() if key.startswith("tiebreak.")}


def test_with_no_program_a_tiebreaker_goes_to_the_editors_model(workbench, editor_model):
    def prefer_the_short_time(prompt, schema):
        comes_first = prompt.rindex("15 minutes") < prompt.rindex("24 hours")
        answer = {k: "Links leak" if v == "text" else v for k, v in example_of(schema).items()}
        return f"Here it is:\n{json.dumps(answer | {'winner': 'A' if comes_first else 'B'})}"

    editor_model.respond = prefer_the_short_time
    workbench.go_to(PLAN, "24 hours")
    workbench.run_code_action("Request a tiebreaker…")
    question = workbench.notification(
        "to Stand-in Large, a model that the editor gets from stand-in"
    )
    assert editor_model.requests == []
    question.get_by_role("button", name="Send").click()

    section = tiebreaker_section(workbench)
    assert "Links leak" in section and "Stand-in Large" in section
    assert [sent.body["model"] for sent in editor_model.requests] == ["large", "large"]


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (HttpError(403), "does not let Tiebreak use Stand-in Large"),
        (HttpError(404), "no longer offers Stand-in Large"),
        (
            HttpError(429, "No credits left"),
            "blocked the request (No credits left). Check your plan",
        ),
        (HttpError(500, "Out of order"), "Stand-in Large failed (Out of order)"),
        (CutShort(), "Stand-in Large failed (The connection was lost)"),
    ],
    ids=["NoPermissions", "NotFound", "Blocked", "Unknown", "mid-stream"],
)
def test_a_failure_is_told_in_plain_words(workbench, editor_model, reply, words):
    editor_model.reply_with(reply)
    ask(workbench)
    expect(workbench.notification(words).get_by_role("button", name=CHOOSE)).to_be_visible()


def test_a_prompt_over_the_models_own_count_is_not_sent(workbench, editor_model, code_server):
    code_server.configure({"tiebreak.backend": "editor", "tiebreak.model": "small"})
    expect(workbench.status).to_contain_text("Stand-in Small")
    ask(workbench)
    expect(workbench.notification("too long for Stand-in Small")).to_contain_text("reads 9,000")
    assert editor_model.requests == []


def test_only_the_users_own_request_makes_the_editor_ask(workbench, editor_model, code_server):
    code_server.configure({"tiebreak.model": "guarded", "tiebreak.reviewOnSave": True})
    expect(workbench.status).to_contain_text("Stand-in Guarded")
    ask(workbench)
    dialog = workbench.page.locator(".monaco-dialog-box")
    expect(dialog).to_contain_text("Tiebreak asks the model where your plans disagree")
    dialog.get_by_role("button", name="Cancel").click()
    workbench.notification("does not let Tiebreak use Stand-in Guarded")

    workbench.go_to(PLAN, "24 hours")
    workbench.press("End")
    workbench.type(" at most")
    workbench.saved_text(PLAN)
    workbench.notification("does not yet let Tiebreak use Stand-in Guarded")
    assert (dialog.count(), editor_model.requests) == (0, [])


def test_no_model_leads_to_choosing_one(workbench, editor_model, code_server, tmp_path):
    code_server.configure({"tiebreak.backend": "claude"})
    expect(workbench.status).to_contain_text("no model")
    workbench.go_to(PLAN, "24 hours")
    workbench.run_code_action("Request a tiebreaker…")
    workbench.click("The Claude CLI is not on PATH", CHOOSE)
    expect(workbench.page.locator(".quick-input-widget")).to_contain_text("reads 100,000 tokens")
    workbench.page.screenshot(path=tmp_path / "choices.png")
    workbench.choose("Stand-in Large")

    workbench.notification("It works. When you ask for a model, your text goes to Stand-in Large")
    expect(workbench.status).to_contain_text("Stand-in Large")
    assert saved_settings(code_server)["tiebreak.model"] == "stand-in/large"
    [trial] = editor_model.requests
    assert "24 hours" not in trial.prompt


def test_a_server_is_tried_first_and_its_key_stays_secret(workbench, code_server):
    def set_up(key):
        workbench.choose("A server that speaks OpenAI's API")
        workbench.answer("address", server.url)
        workbench.answer("model's name", "mine")
        workbench.answer("API key", key)
        workbench.answer("How many tokens", "32768")

    with ModelServer() as server:
        code_server.configure({"tiebreak.trace.server": "verbose"})
        workbench.run_command("Developer: Set Log Level")
        workbench.choose("Trace")
        server.reply_with(HttpError(401, "Wrong key"), {"ready": True})
        workbench.run_command(f"Tiebreak: {CHOOSE}")
        set_up(f"not-{KEY}")
        workbench.notification("401: Wrong key. Check the API key.")
        assert "tiebreak.backend" not in saved_settings(code_server)
        workbench.click("401: Wrong key", "Change…")
        set_up(KEY)
        workbench.notification("It works. When you ask for a model, your text goes to the server")
        expect(workbench.status).to_contain_text("openai")

        server.respond = lambda prompt, schema: example_of(schema)
        ask(workbench)
        tiebreaker_section(workbench)
        assert server.requests[-1].headers["authorization"] == f"Bearer {KEY}"

    with ModelServer() as other:
        code_server.configure(saved_settings(code_server) | {"tiebreak.baseUrl": other.url})
        workbench.expect_status_detail(f"{other.port}")
        workbench.go_to(PLAN, "Redis")
        workbench.run_code_action("Request a tiebreaker…")
        workbench.click(f"127.0.0.1:{other.port}", "Send")
        assert "Redis" in tiebreaker_section(workbench)
        assert "authorization" not in other.requests[0].headers

    workbench.run_command("Developer: Set Log Level")
    workbench.choose("Info")
    written = b"".join(
        file.read_bytes() for file in (code_server.scratch / "data").rglob("*") if file.is_file()
    )
    assert b'"storedKey": "(key)"' in written
    assert KEY.encode() not in written
