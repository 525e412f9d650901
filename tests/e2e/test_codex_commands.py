"""`ask`, `review` and `synthesize` themselves, through the real Codex binary."""

import signal
import threading

import pytest

from tests.features.review.plans import disagreeing, reviewing
from tests.features.synthesis.reports import FOLDER, REVIEWS
from tests.support.model_calls import assert_ended, descendants
from tests.support.model_server import Hang, HttpError, ModelServer, Refusal, codex_environ
from tests.support.project import PLAN, SPEC, Project, preferring

FAILURES = {
    "timeout": (Hang(), "timed out"),
    "cancel": (Hang(), "cancelled"),
    "401": (HttpError(401), "codex login"),
    "429": (HttpError(429), "wait a little"),
    "refusal": (Refusal(), "refused"),
    "prose": ("B, on balance.", "JSON object"),
    "malformed": ({"winner": "Z"}, "malformed"),
}


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture(autouse=True)
def _interruptible():
    """A shell starts a background job with SIGINT ignored, which its children would inherit."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_a_review_and_then_a_verdict_on_its_finding(tmp_path, server):
    project, environ = disagreeing(tmp_path), codex_environ(tmp_path, server)
    server.respond = reviewing()
    assert project.run("review", PLAN, **environ)[0] == 0
    server.respond = preferring("is kept")
    assert project.run("ask", SPEC, **environ)[0] == 0
    assert "**Verdict**: Position B (is kept)" in project.read()
    assert project.finding().state == "advised"


def test_a_synthesis_at_low_reasoning_effort(tmp_path, server):
    project = Project(tmp_path)
    for name, text in REVIEWS.items():
        project.write(f"{FOLDER}/{name}", text)
    server.reply_with({"groups": [{"findings": [1, 2, 5]}], "disagreements": [], "overview": "Ok."})
    status, out, _ = project.run("synthesize", FOLDER, **codex_environ(tmp_path, server))
    assert (status, server.requests[0].body["reasoning"]["effort"]) == (0, "low")
    assert "FINDINGS: 3 (P0: 1, P1: 1, P2: 1)" in out


@pytest.mark.parametrize("command", ["ask", "review"])
@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_leaves_one_message_and_nothing_else(tmp_path, server, command, failure):
    project, (reply, words), started = Project(tmp_path), FAILURES[failure], set()
    if failure == "timeout":
        project.write(".rune/talisman.yml", "codex: {research_tiebreaker: {timeout: 10}}")
    before, once = project.files(), threading.Lock()

    def respond(prompt, schema):
        started.update(descendants(process.pid))
        if failure == "cancel" and once.acquire(blocking=False):
            process.send_signal(signal.SIGINT)
        return reply

    server.respond = respond
    process = project.start(command, SPEC, **codex_environ(tmp_path, server))
    out, err = process.communicate(timeout=90)
    announcement, message = filter(None, err.splitlines())
    assert (process.returncode, out, project.files()) == (1, "", before)
    assert announcement.startswith("Sending")
    assert words in message
    assert len(started) >= 3, "the guard, the npm wrapper and the native program"
    assert_ended(started)
