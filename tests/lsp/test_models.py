"""The editor's own models, and the trial of a model that is being chosen."""

import asyncio
import json

import pytest
from lsprotocol import types

from tests.lsp.editor import eventually
from tests.lsp.plans import PLAN
from tests.support.model_server import ModelServer, example_of

OFFERED = [{"id": "m", "vendor": "acme", "name": "Acme One", "maxInputTokens": 9000}]
REMEDY = "run Choose a Model…"


@pytest.fixture
def chats(unstarted):
    """What the editor was asked. Its model gives the plainest answer."""
    asked = []

    @unstarted.client.feature("tiebreak/chat")
    def chat(params):
        asked.append(params)
        return {"text": json.dumps(example_of(json.loads(params.text.rpartition("\n")[2])))}

    return asked


async def ask(editor, **options):
    await editor.start(options=options)
    editor.open(PLAN)
    await editor.run(PLAN, "30 seconds", "Request a tiebreaker…")


async def test_auto_asks_for_consent_and_then_the_editors_model(unstarted, chats):
    await ask(unstarted, languageModels=OFFERED)
    await eventually(lambda: "Acme One" in unstarted.text(PLAN))
    assert "Acme One, a model that the editor gets from acme" in unstarted.questions[0]
    assert {(each.vendor, each.id, each.isUnasked) for each in chats} == {("acme", "m", False)}


@pytest.mark.parametrize(
    ("hindrance", "words"),
    [("consent", "cancelled"), ("ban", "switched off"), ("trust", "untrusted workspace")],
)
async def test_it_gets_nothing_that_another_back_end_would_not(unstarted, chats, hindrance, words):
    unstarted.answer = "Cancel" if hindrance == "consent" else "Send"
    unstarted.write("tiebreak.toml", "allow_models = false" * (hindrance == "ban"))
    await ask(unstarted, languageModels=OFFERED, trusted=hindrance != "trust")
    assert REMEDY not in (await unstarted.told(words)).message
    assert chats == []


async def test_a_cancel_reaches_the_editor(unstarted):
    began, ended = asyncio.Event(), asyncio.Event()

    @unstarted.client.feature("tiebreak/chat")
    async def chat(params):
        began.set()
        try:
            await asyncio.Event().wait()
        finally:
            ended.set()

    await ask(unstarted, languageModels=OFFERED)
    await eventually(began.is_set)
    (token,) = unstarted.client.progress_reports
    unstarted.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    await unstarted.told("cancelled")
    await eventually(ended.is_set)


async def test_an_editor_with_no_model_leads_to_the_command(unstarted):
    await ask(unstarted, languageModels=[])
    assert REMEDY in (await unstarted.told("The editor offers no language model")).message


async def test_another_editor_is_told_that_it_has_no_such_models(unstarted):
    await ask(unstarted, settings={"backend": "editor"})
    assert REMEDY not in (await unstarted.told("only in VS Code")).message


async def test_a_trial_uses_its_own_settings_and_none_of_the_text(editor):
    editor.open(PLAN)
    with ModelServer() as server:
        chosen = {"backend": "openai", "baseUrl": server.url, "storedKey": "hush"}
        result = await editor.client.protocol.send_request_async("tiebreak/tryModel", chosen)
    [sent] = server.requests
    assert (result.works, sent.headers["authorization"]) == (True, "Bearer hush")
    assert (sent.prompt, editor.questions) == ("Are you ready?", [])
