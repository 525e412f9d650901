import threading

import pytest
from lsprotocol import types

from tests.features.review.plans import (
    DELETED,
    KEPT,
    PLAN_TEXT,
    SPEC_TEXT,
    conflict,
    finding,
    is_first,
    judged,
    side,
)
from tests.lsp.editor import Editor, eventually
from tests.support.model_server import Hang, HttpError, ModelServer
from tests.support.project import PLAN, SPEC, preferring

REPORTS = "specs/001-files/research"


def respond(prompt, schema):
    if "verdicts" in schema["properties"]:
        return judged("conflict")
    if "conflicts" not in schema["properties"]:
        return preferring("is kept")(prompt, schema)
    return finding(conflict(side("", KEPT, "is kept"), side("", DELETED, "deletes")))


@pytest.fixture
def model():
    with ModelServer(respond) as server:
        yield server


@pytest.fixture
async def editor(tmp_path, model):
    editor = Editor(tmp_path / "project", tmp_path / "home")
    editor.home.mkdir()
    editor.write(PLAN, PLAN_TEXT)
    editor.write(SPEC, SPEC_TEXT)
    editor.settings = {"backend": "openai", "model": "stand-in", "baseUrl": model.url}
    await editor.start(options={"settings": editor.settings})
    editor.open(PLAN)
    yield editor
    await editor.stop()


async def run(editor, command, name=PLAN):
    await editor.execute(types.Command("", command=command, arguments=[editor.uri(name)]))


async def save(editor, text):
    editor.change(PLAN, text)
    document = types.TextDocumentIdentifier(editor.uri(PLAN))
    editor.client.text_document_did_save(types.DidSaveTextDocumentParams(document))
    await editor.settle()


async def test_a_review_gives_diagnostics_with_the_usual_hover_and_actions(editor):
    await run(editor, "tiebreak.review")
    await editor.told("quoted 1 conflict")
    assert "will send passages" in editor.questions[0]
    editor.change(PLAN, PLAN_TEXT.replace("It runs", "More.\n\n🚀 It runs"))
    assert await editor.squiggles(PLAN) == [DELETED[:-1]]
    assert "Found by a model (stand-in)" in await editor.hover(PLAN, "deletes")
    await editor.run(PLAN, "deletes", "Request a tiebreaker…")
    await eventually(lambda: "Position B (is kept)" in editor.text(PLAN))
    editor.change(PLAN, PLAN_TEXT.replace("deletes", "keeps"))
    assert await editor.squiggles(PLAN) == []


async def test_a_cancelled_review_keeps_nothing(editor, model):
    model.reply_with(Hang())
    await run(editor, "tiebreak.review")
    await eventually(model.asked.is_set)
    (token,) = editor.client.progress_reports
    editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    await editor.told("cancelled")
    assert not (editor.folder / ".pic").exists()


async def test_a_save_is_reviewed_only_once_that_is_switched_on(editor, model):
    await save(editor, PLAN_TEXT.replace("deletes", "keeps"))
    await editor.settle()
    assert editor.questions == []
    editor.configure({"settings": editor.settings | {"reviewOnSave": True}})
    await save(editor, PLAN_TEXT)
    await eventually(lambda: editor.showing(PLAN))
    assert sum(map(is_first, model.requests)) == 1


async def test_a_failure_on_save_is_told_once_and_the_change_is_sent_again(editor, model):
    editor.configure({"settings": editor.settings | {"reviewOnSave": True}})
    model.reply_with(HttpError(401))
    for saves in (1, 2):
        await save(editor, f"{PLAN_TEXT}- [ ] Test it\n")
        await eventually(lambda n=saves: len(model.requests) == n)
    model.respond = respond
    await save(editor, f"{PLAN_TEXT}- [ ] Test it\n")
    await eventually(lambda: editor.showing(PLAN))
    assert ["401" in each.message for each in editor.client.messages] == [True]


async def test_asking_about_a_selection(editor):
    where = types.Range(editor.position(PLAN, "On any"), editor.position(PLAN, "## Impl"))
    document = types.TextDocumentIdentifier(editor.uri(PLAN))
    actions = await editor.client.text_document_code_action_async(
        types.CodeActionParams(document, where, types.CodeActionContext([]))
    )
    (action,) = (each for each in actions if each.title.startswith("Ask a model"))
    await editor.execute(action.command)
    await eventually(lambda: "Position B (is kept)" in editor.text(PLAN))
    assert "advised" in await editor.hover(PLAN, "deletes")


async def test_a_selection_is_followed_while_the_author_types_above_it(editor, model):
    typed = threading.Event()
    model.respond = lambda prompt, schema: typed.wait(30) and respond(prompt, schema)
    arguments = [editor.uri(PLAN), 5, 5]
    await editor.execute(types.Command("", command="tiebreak.askSelection", arguments=arguments))
    await eventually(model.asked.is_set)
    editor.change(PLAN, PLAN_TEXT.replace("## Worker", "One.\n\nTwo.\n\n## Worker"))
    await editor.settle()
    typed.set()
    await eventually(lambda: "Position B (is kept)" in editor.text(PLAN))
    assert "Two." in editor.text(PLAN)


@pytest.mark.parametrize("command", ["tiebreak.review", "tiebreak.askFolder"])
async def test_a_failure_is_one_message_and_changes_nothing(editor, model, command):
    editor.write(f"{REPORTS}/one.md", f"# One\n\n{DELETED}\n")
    editor.write(f"{REPORTS}/two.md", f"# Two\n\n{KEPT}\n")
    model.reply_with(HttpError(401))
    await run(editor, command, f"{REPORTS}/two.md")
    await editor.told("401")
    assert (len(editor.client.messages), editor.text(PLAN)) == (1, PLAN_TEXT)
    assert not (editor.folder / ".pic").exists()


async def test_a_review_outlasts_the_server(editor, model):
    await run(editor, "tiebreak.review")
    await editor.told("quoted 1 conflict")
    later = Editor(editor.folder, editor.home)
    await later.start(options={"settings": editor.settings})
    try:
        later.open(PLAN)
        assert await later.squiggles(PLAN) == [DELETED[:-1]]
        await run(later, "tiebreak.review")
        await later.told("is unchanged")
        assert (later.questions, len(model.requests)) == ([], 2)
    finally:
        await later.stop()


async def test_with_no_plan_a_folders_verdicts_go_into_the_open_report(editor):
    editor.write("notes/one.md", f"# One\n\n{DELETED}\n")
    editor.write("notes/two.md", f"# Two\n\n{KEPT}\n")
    editor.open("notes/two.md")
    await run(editor, "tiebreak.askFolder", "notes/two.md")
    await eventually(lambda: "Position B (is kept)" in editor.text("notes/two.md"))
