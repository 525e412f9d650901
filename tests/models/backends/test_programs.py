"""What holds for both command-line back ends."""

import asyncio
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.model_calls import (
    ANSWER,
    REQUEST,
    assert_ended,
    backend_for,
    cancel,
    complete,
    eventually,
    failure_of,
)
from tiebreak.models.backends import PromptTooLong


@pytest.fixture(params=["codex", "claude"])
def cli(request):
    return request.getfixturevalue(request.param)


def test_text_goes_on_stdin_in_a_folder_that_is_then_removed(cli, environ):
    cli.answer(ANSWER)
    request = replace(REQUEST, prompt=REQUEST.prompt * 10_000)
    assert complete(backend_for(environ), request) == ANSWER
    [call] = cli.calls
    assert call["stdin"] == request.prompt
    assert "Redis" not in str(call["arguments"])
    assert call["files"]["system.md"] == request.system
    assert call["files"].keys() <= {"system.md", "schema.json"}
    assert not Path(call["folder"]).exists()


def test_auto_hands_on_no_key_that_it_merely_found(cli, environ):
    cli.answer(ANSWER)
    key = {"codex": "CODEX_API_KEY", "claude": "ANTHROPIC_API_KEY"}[cli.name]
    given = environ | {key: "k", "TIEBREAK_API_KEY": "k", "PATH": f"..:{environ['PATH']}:"}
    complete(backend_for(given), REQUEST)
    complete(backend_for(given | {"TIEBREAK_BACKEND": cli.name}), REQUEST)
    found, named = (call["environ"] for call in cli.calls)
    assert key not in found
    assert named[key] == "k"
    assert "TIEBREAK_API_KEY" not in named
    assert named["PATH"] == environ["PATH"]
    cli.fail("401 Unauthorized")
    assert f"use {key} instead, set backend to {cli.name}" in failure_of(backend_for(given))


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ("401: bad key open-sesame or sk-abcdefgh", "sign in"),
        ("last status: 429", "wait a little"),
        ("Quota exceeded", "billing"),
        ("529 overloaded", "try again later"),
        ("Connection failed", "check the network"),
    ],
)
def test_a_providers_failure_says_what_to_do(cli, environ, said, advice):
    cli.fail(said)
    message = failure_of(backend_for(environ | {"OFFICE_KEY": "open-sesame"}))
    assert said[:3] in message
    assert advice in message.lower()
    assert "sesame" not in message
    assert "abcdefgh" not in message
    assert len(cli.calls) == 1


def test_a_failure_is_not_passed_to_the_other_program(codex, claude, environ):
    codex.fail("401")
    claude.answer(ANSWER)
    assert "Codex" in failure_of(backend_for(environ))
    assert claude.calls == []


def test_a_prompt_that_the_provider_finds_too_long(cli, environ):
    cli.fail("Prompt is too long")
    failure_of(backend_for(environ), kind=PromptTooLong)


def test_prose_a_crash_and_silence_are_failures(cli, environ):
    backend = backend_for(environ)
    cli.answer("I would sooner not say.")
    assert "I would sooner not say." in failure_of(backend)
    cli.behave(stderr="WARNING: noise\nerror: unexpected argument '--new'\n", status=2)
    assert "failed: error: unexpected argument '--new'" in failure_of(backend)
    cli.behave()
    assert "no answer" in failure_of(backend)
    cli.answer(ANSWER, status=3)
    assert "status 3" in failure_of(backend)


def test_a_flood_of_output_is_refused(codex, environ):
    codex.behave("x" * 9_000_000)
    assert "too large" in failure_of(backend_for(environ))


def test_a_program_that_cannot_start(codex, environ):
    codex.path.write_text("#!/nowhere/node\n")
    assert f"Cannot run the Codex CLI at {codex.path}" in failure_of(backend_for(environ))


def test_a_request_that_cannot_succeed_starts_nothing(codex, environ, config):
    config.write_text("context_tokens = 2000")
    backend = backend_for(environ)
    assert "2,000" in failure_of(backend, replace(REQUEST, prompt="word " * 2000), PromptTooLong)
    assert "reasoning level" in failure_of(backend, replace(REQUEST, reasoning="high -c x=y"))
    assert codex.calls == []


def test_a_timeout_ends_the_program_and_its_child(claude, environ):
    claude.behave(hang=True)
    assert "within 2 s" in failure_of(backend_for(environ), replace(REQUEST, timeout=2))
    assert_ended(claude.calls[0]["pids"])


async def test_a_second_call_runs_beside_one_that_is_then_cancelled(cli, environ):
    backend = backend_for(environ)
    cli.behave(hang=True)
    first = asyncio.create_task(backend.complete(REQUEST))
    [call] = await asyncio.to_thread(eventually, lambda: cli.calls)
    cli.answer(ANSWER)
    assert await backend.complete(REQUEST) == ANSWER
    assert not first.done()
    await cancel(first)
    assert_ended(call["pids"])


CALLER = """
import asyncio, sys
from tiebreak.models.backends import *
call = choose_backend(load_user_settings()).backend.complete
request = Request("s", "p", {})
async def leave_it_running():
    task = asyncio.create_task(call(request))
    await asyncio.to_thread(sys.stdin.read)
"""


@pytest.mark.parametrize(
    ("start", "ending"),
    [
        ("asyncio.run(call(request))", signal.SIGINT),
        ("asyncio.run(call(request))", signal.SIGTERM),
        ("asyncio.run(call(request))", signal.SIGKILL),
        ("asyncio.run(leave_it_running())", None),
    ],
)
def test_no_process_outlives_tiebreak(claude, environ, tmp_path, start, ending):
    claude.behave(hang=True)
    # A shell's background job inherits an ignored SIGINT.
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with subprocess.Popen(
        [sys.executable, "-c", f"{CALLER}{listen}\n{start}\nsys.stdin.read()"],
        env=environ | {"TMPDIR": str(tmp_path)},
        stdin=subprocess.PIPE,
    ) as tiebreak:
        [call] = eventually(lambda: claude.calls)
        if ending:
            tiebreak.send_signal(ending)
        tiebreak.stdin.close()
        tiebreak.wait(10)
    assert_ended(call["pids"])
