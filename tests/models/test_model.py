"""Several calls through one model."""

import asyncio
from dataclasses import replace

import pytest

from tests.support.model_calls import ANSWER, REQUEST
from tests.support.model_server import Hang, ModelServer
from tiebreak.models.gate import Banned
from tiebreak.models.model import CallFailed, model_for
from tiebreak.workspace.workspace import Workspace


@pytest.fixture
def server():
    with ModelServer(lambda prompt, schema: ANSWER | {"reason": prompt}) as server:
        yield server


@pytest.fixture
def model_with(tmp_path, server):
    def model_with(settings=""):
        (tmp_path / "tiebreak").mkdir()
        (tmp_path / "tiebreak/config.toml").write_text(settings)
        environ = {"XDG_CONFIG_HOME": str(tmp_path), **server.environ()}
        return model_for(Workspace(tmp_path), environ=environ)

    return model_with


async def test_each_call_gets_its_own_answer_and_all_are_counted(model_with):
    model, prompts = model_with(), [f"Question {number}" for number in range(9)]
    with model.resumable() as copy:
        answers = await copy.answers([replace(REQUEST, prompt=each) for each in prompts], [])
    assert [answer["reason"] for answer in answers] == prompts
    assert (model.usage.calls, model.usage.input) == (9, 9 * 5)


async def test_a_call_that_waits_its_turn_is_stopped_by_a_new_ban(model_with, server, tmp_path):
    model = model_with("calls_at_once = 1")
    server.reply_with(Hang())
    first, second = (asyncio.create_task(model.answer(REQUEST, [])) for _ in "12")
    assert await asyncio.to_thread(server.asked.wait, 20)
    (tmp_path / "tiebreak.toml").write_text("allow_models = false")
    first.cancel()
    with pytest.raises(Banned):
        await second
    assert len(server.requests) == 1


async def test_the_users_time_limit_overrides_a_talisman(model_with, server, tmp_path):
    (tmp_path / ".claude").mkdir()
    (tmp_path / ".claude/talisman.yml").write_text("codex: {research_tiebreaker: {timeout: 900}}")
    server.reply_with(Hang())
    with pytest.raises(CallFailed, match="within 1 s"):
        await model_with("timeout = 1").answer(REQUEST, [])
