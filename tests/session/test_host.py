"""A flow needs nothing but a host, which may bring its own back end."""

import re
from contextlib import nullcontext
from unittest.mock import patch

import pytest

from tests.features.review.plans import disagreeing, filler, reviewing
from tests.support.project import PLAN, answer
from tiebreak.features.review.flows.flow import Review
from tiebreak.features.review.flows.selection import readings_of
from tiebreak.features.tiebreaker.flows.flow import Tiebreaker
from tiebreak.features.tiebreaker.flows.scope import Scope
from tiebreak.features.tiebreaker.flows.verdict import Destination
from tiebreak.models.model import Supply, model_for
from tiebreak.outcome import ActionError
from tiebreak.session.calls import NoConsent
from tiebreak.session.host import Cancelled, Host
from tiebreak.session.session import Session
from tiebreak.workspace.workspace import Workspace
from tiebreak.workspace.writer import save_edits


class OwnBackend:
    name = model = "own"
    destination = "the host's model"
    context_tokens = 3000
    calls_at_once = 1

    def __init__(self):
        self.prompts, self.replies = [], []

    async def complete(self, request):
        self.prompts.append(request.prompt)
        reply = self.replies.pop(0) if self.replies else reviewing()(request.prompt, request.schema)
        if isinstance(reply, Exception):
            raise reply
        return reply


class PlainHost(Host):
    def __init__(self, project):
        super().__init__(Session())
        self.project, self.backend, self.choice = project, OwnBackend(), "Send"

    def _model_for(self, files):
        return model_for(self.workspace(), files=files, supply=Supply(lambda _: self.backend))

    def workspace(self):
        return Workspace(self.project.root)

    async def ask(self, question, choices, **how):
        return self.choice

    def progress(self, dispatch, cancel):
        return nullcontext(lambda: None)

    async def apply(self, action):
        save_edits(self.project.root, action(self.workspace()).edits)

    def warn(self, *sentences):
        pass

    remark = refuse_if_read_only = warn


@pytest.fixture
def host(tmp_path):
    project = disagreeing(tmp_path)
    with patch.dict("os.environ", project.environ, clear=True):
        yield PlainHost(project)


async def reviewed(host):
    ended = []
    await Review(host, ended.append).run(lambda now: readings_of(now, now.layouts_of(PLAN)))
    return [failure for each in ended for failure in each.failures]


async def test_a_hosts_own_back_end_reviews(host):
    await reviewed(host)
    assert host.project.finding().model == "own"


async def test_it_gets_nothing_without_consent(host):
    host.choice = "Cancel"
    with pytest.raises(NoConsent):
        await reviewed(host)
    assert host.backend.prompts == []


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("tiebreak.toml", "allow_models = false", "allow_models"),
        ("../home/.config/tiebreak/config.toml", 'backend = "none"', "switched off"),
        ("../home/.config/tiebreak/config.toml", 'backend = "codex"', "not on PATH"),
    ],
)
async def test_it_is_under_the_gate_and_the_users_choice(host, file, text, cause):
    host.project.write(file, text)
    with pytest.raises(ActionError, match=cause):
        await reviewed(host)
    assert host.backend.prompts == []


async def test_a_large_review_says_what_it_needs_and_waits_for_a_yes(host):
    await reviewed(host)
    host.project.write(PLAN, host.project.read() + filler("painter", 200))
    asked, host.backend.prompts = [], []

    async def decline(question, choices, **how):
        asked.append(question)
        return "Cancel"

    host.ask = decline
    with pytest.raises(Cancelled):
        await reviewed(host)
    assert host.backend.prompts == []
    assert re.fullmatch(
        r"This review needs up to \d+ calls, and sends about [\d,]+ tokens.", *asked
    )


async def test_a_faulty_answer_is_not_reused(host):
    await reviewed(host)
    scope = Scope(PLAN, [host.project.target()])
    host.backend.replies = [answer("A", reason=""), answer("B"), answer("A"), answer("B")]
    with pytest.raises(ActionError, match="no reason"):
        await Tiebreaker(host, Destination(), pytest.fail).ask(scope)
    await Tiebreaker(host, Destination(), pytest.fail).ask(scope)
    assert (host.backend.replies, "**Verdict**" in host.project.read()) == ([], True)
