import threading

import pytest
from lsprotocol import types

from tests.lsp.editor import Editor, eventually
from tests.lsp.plans import PLAN, PLAN_TEXT, SIDES
from tests.support.model_server import Hang, HttpError, ModelServer, example_of

ASK = "Request a tiebreaker…"
REASON = "Slow links need the longer wait"


def prefer_thirty(prompt, schema):
    answer = {k: REASON if v == "text" else v for k, v in example_of(schema).items()}
    comes_first = prompt.rindex("30 seconds") < prompt.rindex("5 seconds")
    return answer | {"winner": "A" if comes_first else "B"}


def using(model):
    return {"settings": {"backend": "openai", "model": "stand-in", "baseUrl": model.url}}


@pytest.fixture
def model():
    with ModelServer(prefer_thirty) as server:
        yield server


@pytest.fixture
async def editor(unstarted, model):
    await unstarted.start(options=using(model))
    return unstarted


async def ask(editor, name=PLAN, value="30 seconds"):
    if editor.uri(name) not in editor.texts:
        editor.open(name)
    await editor.run(name, value, ASK)


@pytest.mark.parametrize("side", SIDES)
async def test_a_verdict_is_inserted_with_progress(editor, side):
    await ask(editor, *side)
    await eventually(lambda: REASON in editor.text(PLAN))
    (reports,) = editor.client.progress_reports.values()
    assert [each.kind for each in reports] == ["begin", "end"]
    assert reports[0].cancellable
    assert "advised" in await editor.hover(*side)


async def test_the_verdict_lands_in_the_text_as_it_is_on_arrival(editor, model):
    typed = threading.Event()
    model.respond = lambda *asked: typed.wait(30) and prefer_thirty(*asked)
    await ask(editor)
    await eventually(model.asked.is_set)
    editor.change(PLAN, PLAN_TEXT.replace("## Limits", "One.\n\nTwo.\n\n## Limits"))
    assert await editor.squiggles(PLAN) == ["30 seconds"]
    await ask(editor, *SIDES[1])
    await editor.told("already under way")
    typed.set()

    await eventually(lambda: editor.edits)
    plan = editor.text(PLAN)
    assert plan.index("Two.") < plan.index("🚀") < plan.index(REASON) < plan.index("## Implem")


async def test_cancel_hangs_up_and_changes_nothing(editor, model):
    model.reply_with(Hang())
    await ask(editor)
    await eventually(model.asked.is_set)
    (token,) = editor.client.progress_reports
    editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    await editor.told("cancelled")
    await eventually(model.hung_up.is_set)
    assert editor.client.progress_reports[token][-1].kind == "end"
    assert editor.edits == []


async def test_a_failed_call_gives_one_message(editor, model):
    model.reply_with(HttpError(401))
    await ask(editor)
    assert [await editor.told("401")] == editor.client.messages
    assert editor.edits == []


async def test_consent_is_asked_once_for_each_destination(editor, model):
    editor.answer = "Cancel"
    await ask(editor)
    (question,) = await eventually(lambda: editor.questions)
    assert f"127.0.0.1:{model.port}" in question
    await editor.settle()
    assert not model.requests

    editor.answer = "Send"
    await ask(editor)
    await eventually(lambda: editor.edits)
    assert len(editor.questions) == 2

    later = Editor(editor.folder, editor.home)
    await later.start(options=using(model))
    try:
        await ask(later)
        await eventually(lambda: later.edits)
        assert later.questions == []
        with ModelServer(prefer_thirty) as other:
            later.configure(using(other))
            later.answer = "Cancel"
            await ask(later)
            assert f":{other.port}" in (await eventually(lambda: later.questions))[0]
    finally:
        await later.stop()


async def test_no_model_is_asked_until_the_workspace_is_trusted(unstarted, model):
    editor = unstarted
    await editor.start(options=using(model) | {"trusted": False})
    editor.configure({})
    await ask(editor)
    await editor.told("untrusted")
    assert not model.requests
    assert not editor.questions

    editor.configure({"trusted": True})
    await ask(editor)
    await eventually(lambda: REASON in editor.text(PLAN))


async def test_with_no_back_end_it_says_how_to_get_one(unstarted):
    await unstarted.start()
    await ask(unstarted)
    await unstarted.told("Install the Codex CLI")
