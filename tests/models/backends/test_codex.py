import json
from dataclasses import replace
from itertools import pairwise

import pytest

from tests.support.model_calls import ANSWER, REQUEST, SCHEMA, backend_for, complete, failure_of
from tiebreak.models.backends import Usage


def message(text):
    return {"type": "item.completed", "item": {"type": "agent_message", "text": text}}


def test_the_command_switches_off_what_this_version_has(codex, environ):
    codex.answer(ANSWER, mcp='[{"name": "files"}, {"name": "a.b"}]')
    complete(backend_for(environ, codex_model="small"), replace(REQUEST, reasoning="low"))
    [call] = codex.calls
    flags = set(pairwise(call["arguments"]))
    assert flags >= {
        ("--sandbox", "read-only"),
        ("-m", "small"),
        ("-c", "model_reasoning_effort=low"),
        ("-c", "approval_policy=never"),
        ("-c", 'mcp_servers={"files"={enabled=false},"a.b"={enabled=false}}'),
    }
    disabled = {value for flag, value in flags if flag == "--disable"}
    assert disabled == {"shell_tool", "view_image", "hooks"}
    assert json.loads(call["files"]["schema.json"]) == SCHEMA


@pytest.mark.parametrize(
    "version",
    [
        {"features": "view_image stable true"},
        {"features": "shell_tool removed true\nview_image stable true"},
        {"mcp": "No such option"},
        {"debug": "[]"},
        {"heeds_overrides": False},
        {"debug": '["<environment_context><cwd>/here</cwd></environment_context>"]'},
    ],
)
def test_nothing_is_sent_to_a_version_that_cannot_be_locked_down(codex, environ, version):
    codex.answer(ANSWER, **version)
    assert "nothing was sent" in failure_of(backend_for(environ)).lower()
    assert codex.calls == []


@pytest.mark.parametrize(
    ("model", "wanted", "sent"),
    [
        ("old", "minimal", "minimal"),
        ("old", "xhigh", "high"),
        (None, "minimal", "low"),
        (None, "xhigh", "xhigh"),
        ("unlisted", "minimal", "low"),
        ("unlisted", "xhigh", "xhigh"),
    ],
)
def test_the_effort_is_one_that_the_model_has(codex, environ, model, wanted, sent):
    models = [
        {"slug": slug, "priority": rank, "supported_reasoning_levels": [{"effort": effort}]}
        for slug, rank, effort in (("old", 9, "minimal"), ("new", 1, "xhigh"))
    ]
    codex.answer(ANSWER, models=json.dumps({"models": models}))
    complete(backend_for(environ, codex_model=model), replace(REQUEST, reasoning=wanted))
    assert f"model_reasoning_effort={sent}" in codex.calls[0]["arguments"]


def test_the_last_message_counts_and_a_passing_error_does_not(codex, environ):
    retry = {"type": "error", "message": "Reconnecting 1/5"}
    codex.behave([message("Hm."), retry, message(json.dumps(ANSWER)), {"type": "turn.completed"}])
    assert complete(backend_for(environ), REQUEST) == ANSWER


def test_a_call_reports_its_tokens(codex, environ):
    counts = {"input_tokens": 100, "cached_input_tokens": 60, "output_tokens": 7}
    codex.behave([message(json.dumps(ANSWER)), {"type": "turn.completed", "usage": counts}])
    used = []
    complete(backend_for(environ), replace(REQUEST, meter=used.append))
    assert used == [Usage(100, 7, 60, calls=1)]


def test_an_unfinished_turn_is_no_answer(codex, environ):
    codex.behave([message(json.dumps(ANSWER))])
    assert "no answer" in failure_of(backend_for(environ))


def test_a_providers_json_is_shown_as_its_message(codex, environ):
    codex.fail('{"error": {"message": "No such model"}}')
    assert "failed: No such model. Try again, or set model" in failure_of(backend_for(environ))
