import json
from dataclasses import replace
from itertools import pairwise

from tests.support.model_calls import ANSWER, REQUEST, SCHEMA, backend_for, complete, failure_of
from tiebreak.models.backends import Usage


def test_the_command_leaves_the_model_no_way_to_act(claude, environ):
    claude.answer(ANSWER)
    complete(backend_for(environ | {"TIEBREAK_MODEL": "sonnet"}), REQUEST)
    [call] = claude.calls
    arguments = call["arguments"]
    assert {"-p", "--strict-mcp-config", "--safe-mode", "--no-session-persistence"} <= {*arguments}
    after = dict(pairwise(arguments))
    assert (after["--tools"], after["--disallowedTools"]) == ("", "mcp__*")
    assert after["--model"] == "sonnet"
    assert json.loads(after["--json-schema"]) == SCHEMA
    assert call["environ"]["CLAUDE_CODE_DISABLE_ATTACHMENTS"] == "1"


def test_no_effort_is_lowered(claude, environ):
    claude.answer(ANSWER)
    for level in ("minimal", "xhigh"):
        complete(backend_for(environ), replace(REQUEST, reasoning=level))
    efforts = [dict(pairwise(call["arguments"]))["--effort"] for call in claude.calls]
    assert efforts == ["low", "xhigh"]


def test_verbose_output_ends_with_the_result(claude, environ):
    claude.behave([[{"type": "system"}, {"subtype": "success", "structured_output": ANSWER}]])
    assert complete(backend_for(environ), REQUEST) == ANSWER


def test_a_call_reports_its_tokens(claude, environ):
    counts = {"input_tokens": 40, "cache_read_input_tokens": 60, "output_tokens": 7}
    claude.behave([{"subtype": "success", "structured_output": ANSWER, "usage": counts}])
    used = []
    complete(backend_for(environ), replace(REQUEST, meter=used.append))
    assert used == [Usage(100, 7, 60, calls=1)]


def test_only_a_success_is_an_answer(claude, environ):
    claude.behave([{"subtype": "error_max_turns", "structured_output": ANSWER}])
    assert "error_max_turns" in failure_of(backend_for(environ))
    claude.behave([{"subtype": "error_max_structured_output_retries", "is_error": True}], status=1)
    assert "malformed" in failure_of(backend_for(environ))
