"""A workspace that is kept reviewed."""

import pytest
from lsprotocol import types

from tests.features.review.plans import DELETED, PLAN_TEXT, SPEC_TEXT, is_first, reviewing
from tests.lsp.editor import Editor, eventually
from tests.support.project import PLAN, SPEC

AGREEING = PLAN_TEXT.replace(DELETED, "It waits.")


@pytest.fixture
async def editor(tmp_path, server):
    editor = Editor(tmp_path / "project", tmp_path / "home")
    editor.home.mkdir()
    editor.write(PLAN, AGREEING)
    editor.write(SPEC, SPEC_TEXT)
    editor.settings = {"backend": "openai", "model": "stand-in", "baseUrl": server.url}
    await editor.start(options={"settings": editor.settings, "overview": True})
    editor.open(PLAN)
    yield editor
    await editor.stop()


async def run(editor, name):
    await editor.execute(types.Command("", command=name, arguments=[editor.uri(PLAN)]))


async def keep_reviewed(editor, server):
    """By the offer that follows a first review."""
    server.reply_with({"conflicts": []})
    editor.answer = lambda choices: choices[0]
    await run(editor, "tiebreak.review")
    await eventually(lambda: [*editor.home.rglob("project-*")])
    assert "at most 50 calls a day" in editor.questions[-1]
    server.respond = reviewing()


async def save(editor, text):
    editor.change(PLAN, text)
    document = types.TextDocumentIdentifier(editor.uri(PLAN))
    editor.client.text_document_did_save(types.DidSaveTextDocumentParams(document))


async def lenses(editor):
    await editor.settle()
    params = types.CodeLensParams(types.TextDocumentIdentifier(editor.uri(PLAN)))
    found = await editor.client.text_document_code_lens_async(params)
    return [(each.range.start.line, each.command.title) for each in found or ()]


async def test_the_title_offers_the_review_while_text_is_unread(editor, server):
    assert await lenses(editor) == [(0, "Review with a model (9 unread lines)")]
    server.reply_with({"conflicts": []})
    await run(editor, "tiebreak.review")
    await editor.told("It took 1 call")
    assert await lenses(editor) == []
    editor.change(PLAN, PLAN_TEXT)
    assert await lenses(editor) == [(0, "Review with a model (1 changed line)")]


@pytest.mark.parametrize("how", ["saved", "written by an agent", "typed"])
async def test_a_change_is_reviewed_unasked(editor, server, how):
    await keep_reviewed(editor, server)
    if how == "saved":
        await save(editor, PLAN_TEXT)
    elif how == "typed":
        editor.change(PLAN, PLAN_TEXT)
    else:
        editor.close(PLAN)
        editor.write(PLAN, PLAN_TEXT)
        editor.report_change(PLAN)
    await eventually(lambda: '"conflict"' in next(editor.folder.rglob("*.json")).read_text(), 60)
    assert "[edited] It runs alone. On any error" in server.requests[1].prompt


async def test_it_stops_at_the_daily_limit_and_says_so_once(editor, server):
    await keep_reviewed(editor, server)
    editor.configure({"settings": editor.settings | {"dailyCalls": 2}})
    await save(editor, PLAN_TEXT)
    await eventually(lambda: [x for x in editor.showing(PLAN) if x.severity == 2])
    await save(editor, f"{PLAN_TEXT}- [ ] Test it\n")
    await editor.told("used today's 2 calls")
    assert len(server.requests) == 3
    await run(editor, "tiebreak.review")
    await eventually(lambda: len(server.requests) > 3)


async def test_it_is_off_until_asked_for_and_once_stopped(editor, server):
    await keep_reviewed(editor, server)
    await run(editor, "tiebreak.keepReviewed")
    await eventually(lambda: next(editor.home.rglob("project-*")).read_text().startswith("off"))
    await save(editor, PLAN_TEXT)
    await editor.settle()
    await run(editor, "tiebreak.review")
    await editor.told("read 1 changed line")
    assert [*map(is_first, server.requests)] == [True, True, False]
    assert not [*editor.home.rglob("calls-*")]


@pytest.mark.parametrize("key", ["review_on_save = true", "daily_calls = 900"])
def test_a_repository_has_no_say(project, key):
    project.write("tiebreak.toml", f"{key}\n")
    assert project.run("check")[0] == 2
