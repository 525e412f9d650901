"""The two HTTP back ends, against a loopback server."""

import asyncio
import json
import socket
import ssl
import sys
from dataclasses import replace

import pytest
import trustme

from tests.support.model_calls import (
    ANSWER,
    REQUEST,
    SCHEMA,
    backend_for,
    cancel,
    complete,
    failure_of,
)
from tests.support.model_server import (
    CutShort,
    Disconnect,
    Hang,
    HttpError,
    ModelServer,
    Raw,
    Refusal,
)
from tiebreak.models.backends import PromptTooLong, Usage

KEY = "open-sesame-0123456789"
AT_ONCE = {"retry-after": "0"}


@pytest.fixture(params=["openai", "anthropic"])
def settings(request, environ, server):
    return environ | server.environ(request.param) | {"TIEBREAK_API_KEY": KEY}


@pytest.fixture
def backend(settings):
    return backend_for(settings)


def test_an_answer(backend, server):
    server.reply_with(ANSWER)
    assert complete(backend, REQUEST) == ANSWER
    [sent] = server.requests
    assert (sent.system, sent.prompt, sent.schema) == (REQUEST.system, REQUEST.prompt, SCHEMA)
    if backend.name == "openai":
        assert sent.headers["authorization"] == f"Bearer {KEY}"
        assert sent.body.keys() == {"model", "messages", "response_format"}
        assert sent.body["response_format"]["json_schema"]["strict"] is True
    else:
        assert sent.headers["x-api-key"] == KEY
        assert sent.headers["anthropic-version"] == "2023-06-01"
        assert sent.body.keys() == {"model", "messages", "system", "max_tokens", "output_config"}


def test_a_url_is_the_host_the_root_or_the_endpoint(settings, server):
    complete(backend_for(settings), REQUEST)
    endpoint = server.requests[0].path
    for path in ("", "/", "/v1/", endpoint):
        url = f"http://127.0.0.1:{server.port}{path}"
        complete(backend_for(settings | {"TIEBREAK_BASE_URL": url}), REQUEST)
    assert [sent.path for sent in server.requests] == [endpoint] * 5


def test_a_key_that_is_merely_in_the_environment_is_not_sent(settings, server, monkeypatch):
    del settings["TIEBREAK_API_KEY"]
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY"):
        settings[name] = KEY
        monkeypatch.setenv(name, KEY)
    complete(backend_for(settings), REQUEST)
    assert KEY not in str(server.requests[0].headers)


@pytest.mark.parametrize(
    ("reply", "words", "tries"),
    [
        (HttpError(401, f"Wrong key {KEY}"), "401: Wrong key (key). Check api_key", 1),
        (HttpError(404, "No such model"), "No such model. Check model", 1),
        (HttpError(429, headers=AT_ONCE), "wait a little", 3),
        (HttpError(429, headers={"retry-after": "3600"}), "wait a little", 1),
        (HttpError(429, headers={"retry-after": "Fri, 01 Jan 2100 00:00:00 GMT"}), "429", 1),
        (HttpError(429, kind="insufficient_quota", headers=AT_ONCE), "billing", 1),
        (HttpError(529, headers=AT_ONCE), "try again later", 3),
        (Refusal(), "refused", 1),
        (CutShort(), "ran out of tokens", 1),
        (Disconnect(), "connection to 127.0.0.1", 1),
        (f"Prose with {KEY}", "JSON object", 1),
        ({"reason": "r", "winner": "C"}, "malformed", 1),
        (Raw("<html>Welcome</html>"), "API's format", 1),
        (Raw({"choices": [], "content": None}), "API's format", 1),
        (Raw({"error": "Model is loading"}), "Model is loading", 1),
        (Raw("x" * 9_000_000), "too large", 1),
    ],
)
def test_a_failure_is_one_clear_message(backend, server, reply, words, tries):
    server.reply_with(reply)
    message = failure_of(backend)
    assert words in message
    assert KEY not in message
    assert len(server.requests) == tries


def test_a_passing_fault_is_retried(backend, server):
    server.reply_with(HttpError(503, headers=AT_ONCE), HttpError(408, headers=AT_ONCE), ANSWER)
    assert complete(backend, REQUEST) == ANSWER


@pytest.mark.parametrize(
    "reply",
    [
        HttpError(400, kind="context_length_exceeded"),
        HttpError(400, kind="exceed_context_size_error"),
        HttpError(400, "prompt is too long: 9 tokens > 8 maximum"),
        HttpError(413),
    ],
)
def test_a_prompt_that_the_server_finds_too_long(backend, server, reply):
    server.reply_with(reply)
    assert "context_tokens" in failure_of(backend, kind=PromptTooLong)


def test_a_prompt_that_the_server_cuts_in_silence(environ, server):
    backend, request = (
        backend_for(environ | server.environ()),
        replace(REQUEST, prompt="ab " * 3000),
    )
    choices = [{"message": {"content": json.dumps(ANSWER)}, "finish_reason": "stop"}]
    server.reply_with(Raw({"choices": choices, "usage": {"prompt_tokens": 2048}}))
    assert "read only 2,048" in failure_of(backend, request, PromptTooLong)
    server.reply_with(Raw({"choices": choices, "usage": {"prompt_tokens": 3020}}))
    assert complete(backend, request) == ANSWER


def test_anthropic_is_sent_no_bounds_but_is_held_to_them(environ, server):
    backend = backend_for(environ | server.environ("anthropic"))
    schema = {"type": "object", "properties": {"maximum": {"type": "string", "maxLength": 2}}}
    assert "length <= 2" in failure_of(backend, replace(REQUEST, schema=schema))
    assert server.requests[0].schema["properties"] == {"maximum": {"type": "string"}}


def test_anthropic_thinking_and_stop_reasons(environ, server):
    backend = backend_for(environ | server.environ("anthropic"))
    content = [
        {"type": "thinking", "thinking": "Hm."},
        {"type": "text", "text": json.dumps(ANSWER)},
    ]
    server.reply_with(Raw({"content": content, "stop_reason": "end_turn"}))
    assert complete(backend, REQUEST) == ANSWER
    server.reply_with(Raw({"content": content, "stop_reason": "schema_enforcement_failed"}))
    assert "malformed" in failure_of(backend)
    server.reply_with(Raw({"content": content, "stop_reason": "model_context_window_exceeded"}))
    failure_of(backend, kind=PromptTooLong)


def test_a_call_reports_its_tokens_even_if_its_answer_is_useless(backend, server):
    counts = {"prompt_tokens": 100, "completion_tokens": 7, "input_tokens": 10, "output_tokens": 7}
    counts |= {"cache_read_input_tokens": 60, "cache_creation_input_tokens": 30}
    counts |= {"prompt_tokens_details": {"cached_tokens": 60}}
    cut = {"choices": [{"finish_reason": "length"}], "stop_reason": "max_tokens"}
    server.reply_with(Raw(cut | {"usage": counts}), HttpError(401), ANSWER)
    used = []
    request = replace(REQUEST, meter=used.append)
    assert "ran out of tokens" in failure_of(backend, request)
    assert "401" in failure_of(backend, request)
    complete(backend, request)
    assert used == [Usage(100, 7, 60, calls=1), Usage(9, 16, calls=1, is_estimate=True)]


def test_anthropic_may_think_for_as_long_as_the_model_allows(environ, server, config):
    config.write_text("context_tokens = 200000")
    backend = backend_for(environ | server.environ("anthropic"))
    over_output = HttpError(400, "max_tokens: 128000 > 64000, which is the maximum allowed")
    over_context = HttpError(400, "`max_tokens` exceed context limit: 150000 + 64000 > 200000")
    server.reply_with(over_output, over_context, ANSWER)
    assert complete(backend, REQUEST) == ANSWER
    assert [sent.body["max_tokens"] for sent in server.requests] == [128_000, 64_000, 50_000]
    server.reply_with(HttpError(400, "`max_tokens` exceed context limit: 200001 + 9 > 200000"))
    failure_of(backend, kind=PromptTooLong)


@pytest.fixture
def issuer(environ, tmp_path, monkeypatch):
    """The certificate of the authority that vouches for the server in `environ`."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "issuer.pem")
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    with ModelServer(lambda prompt, schema: ANSWER, tls) as server:
        environ |= server.environ()
        yield str(tmp_path / "issuer.pem")


def test_an_unknown_issuer_is_refused_until_it_is_named(issuer, environ, monkeypatch):
    assert "add that to your system's certificates" in failure_of(backend_for(environ))
    monkeypatch.setenv("SSL_CERT_FILE", issuer)
    assert complete(backend_for(environ), REQUEST) == ANSWER


@pytest.mark.skipif(sys.platform != "linux", reason="Only there is the system's store OpenSSL's.")
def test_an_issuer_in_the_systems_store_is_trusted(issuer, environ, monkeypatch):
    paths = ssl.get_default_verify_paths()._replace(cafile=issuer)
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
    monkeypatch.setattr(
        ssl.SSLContext, "set_default_verify_paths", lambda self: self.load_verify_locations(issuer)
    )
    assert complete(backend_for(environ), REQUEST) == ANSWER


def test_a_redirect_is_not_followed(backend, server):
    with ModelServer() as other:
        server.reply_with(HttpError(307, headers={"location": f"{other.url}/messages"}))
        assert "Redirects are not followed" in failure_of(backend)
        assert other.requests == []


def test_text_for_this_machine_passes_by_a_proxy(backend, server, monkeypatch):
    server.reply_with(ANSWER)
    with ModelServer() as proxy:
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.port}")
        monkeypatch.delenv("no_proxy", raising=False)
        monkeypatch.delenv("NO_PROXY", raising=False)
        assert complete(backend, REQUEST) == ANSWER


def test_a_server_that_is_not_running(settings):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        settings["TIEBREAK_BASE_URL"] = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        assert "Check that the server is running" in failure_of(backend_for(settings))


def test_a_timeout(backend, server):
    server.reply_with(Hang())
    assert "within 0.2 s" in failure_of(backend, replace(REQUEST, timeout=0.2))


async def test_a_second_call_runs_beside_one_that_is_then_cancelled(backend, server):
    server.reply_with(Hang(), ANSWER)
    first = asyncio.create_task(backend.complete(REQUEST))
    assert await asyncio.to_thread(server.asked.wait, 20)
    assert await backend.complete(REQUEST) == ANSWER
    await cancel(first)
    assert server.hung_up.wait(20)
