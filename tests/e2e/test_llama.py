"""A real llama.cpp server with a tiny model, through the `openai` back end.

The model is too small to judge anything. These tests show that the plumbing is right.
"""

import asyncio
import socket
import subprocess
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import httpx
import pytest

from tests.features.review.plans import disagreeing
from tests.support.model_calls import backend_for, cancel, complete, eventually, failure_of
from tests.support.project import SPEC, Project
from tiebreak.models.backends import PromptTooLong, Request

TOOLS = Path(__file__).parents[2] / ".tools"
KEY = "open-sesame"


def object_of(**properties):
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


QUESTION = Request(
    "Answer in JSON.",
    "What is the capital of France?",
    object_of(capital={"type": "string", "maxLength": 60}),
    timeout=120,
)


def get(url):
    return httpx.get(url, headers={"authorization": f"Bearer {KEY}"}, trust_env=False, timeout=30)


@contextmanager
def serving(home, *flags):
    program = TOOLS / "llama/bin/llama-server"
    assert program.exists(), "Run scripts/install-model-tools.sh first."
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    command = [
        *(program, "--model", TOOLS / "tiny-model.gguf", "--offline", "--no-ui"),
        *("--host", "127.0.0.1", "--port", str(port), "--api-key", KEY),
        *("--ctx-size", "4096", "--parallel", "2", "--threads", "1", "--temp", "0"),
        *flags,
    ]
    with subprocess.Popen(command, env={"HOME": str(home)}) as server:

        def ready():
            assert server.poll() is None, "llama-server stopped."
            try:
                return get(f"{url}/health").is_success
            except httpx.TransportError:
                return False

        try:
            eventually(ready, seconds=120)
            yield url
        finally:
            server.kill()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("llama")) as url:
        yield url


@pytest.fixture
def environ(url, tmp_path):
    return {
        "XDG_CONFIG_HOME": str(tmp_path),
        "TIEBREAK_BACKEND": "openai",
        "TIEBREAK_BASE_URL": url,
        "TIEBREAK_API_KEY": KEY,
    }


def test_the_model_reads_the_prompt(environ):
    assert "Paris" in complete(backend_for(environ), QUESTION)["capital"]


async def test_the_server_holds_two_calls_at_once_to_the_schema(environ):
    # No model would write these words unprompted.
    row = object_of(winner={"type": "string", "enum": ["quokka", "numbat"]})
    schema = object_of(rows={"type": "array", "items": row, "minItems": 1, "maxItems": 1})
    backend, request = backend_for(environ), replace(QUESTION, schema=schema)
    answers = await asyncio.gather(backend.complete(request), backend.complete(request))
    assert [a["rows"][0]["winner"] in ("quokka", "numbat") for a in answers] == [True, True]


def test_a_prompt_past_the_servers_context(environ):
    request = replace(QUESTION, prompt="plan " * 3000)
    assert "127.0.0.1" in failure_of(backend_for(environ), request, PromptTooLong)


def test_a_wrong_key(environ):
    message = failure_of(backend_for(environ | {"TIEBREAK_API_KEY": "not-the-key"}))
    assert "401" in message
    assert "Check api_key" in message


async def test_cancelling_stops_the_servers_work(environ, url):
    def busy():
        return any(slot["is_processing"] for slot in get(f"{url}/slots").json())

    request = replace(QUESTION, schema=object_of(essay={"type": "string", "minLength": 1900}))
    call = asyncio.create_task(backend_for(environ).complete(request))
    await asyncio.to_thread(eventually, busy)
    await cancel(call)
    # The server looks for a closed connection only after a second with no other request.
    eventually(lambda: not busy(), seconds=10, pause=2)


def patiently(project, command, environ):
    """On a busy machine, even this model takes seconds for a token."""
    project.write(".rune/talisman.yml", "codex: {research_tiebreaker: {timeout: 900}}")
    process = project.start(command, SPEC, **environ)
    return process.communicate(timeout=930)[1], process.returncode


def test_ask_writes_the_models_verdict(environ, tmp_path):
    project = Project(tmp_path)
    said, status = patiently(project, "ask", environ)
    assert status == 0, said
    assert project.finding().state == "advised"


def test_a_review_that_never_ends_is_one_clear_error(environ, tmp_path):
    # The server takes the review's schema, but this model lists until it runs out of tokens.
    project = disagreeing(tmp_path)
    with serving(tmp_path, "--n-predict", "20") as brief:
        said, status = patiently(project, "review", environ | {"TIEBREAK_BASE_URL": brief})
    assert (status, "ran out of tokens" in said) == (1, True)
    assert not [*tmp_path.rglob("reviews/*.json")]
