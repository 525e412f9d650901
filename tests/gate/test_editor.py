"""Every editor command that calls a model, in every place that forbids it."""

import asyncio

import grimp
import pytest
from lsprotocol import types

from tests.gate.places import (
    ALPHA,
    BAN,
    BETA,
    CANARY,
    CLOSED,
    CONCLUSION,
    LIMITS,
    PAPERS,
    PLAN,
    REVIEW,
    SECRET,
    SWITCHED_OFF_ABOVE,
    furnish,
    furnish_with_private_neighbours,
    plan,
    sent_to,
)
from tests.lsp.editor import Editor, eventually
from tiebreak.lsp.handlers.execute_command import all_commands

COMMANDS = {
    "review": (PLAN,),
    "reviewAll": (PLAN,),
    "askFolder": (REVIEW,),
    "proposePairs": (PAPERS,),
    "synthesize": (REVIEW, {}),
    "reviseConclusion": (CONCLUSION, [], "Winter"),
    "answerAppendix": (CONCLUSION, True),
    "mediate": (ALPHA, {"second": BETA}),
    "ask": (PLAN,),
    "align": (LIMITS,),
    "askSelection": (PLAN, 3, 7),
}
_NOT_THE_END = ("Leaving blanks", "Only the selection", "specs/001-files/")


@pytest.fixture
async def start(tmp_path, model):
    started = []

    async def start(project, folders=None):
        editor = Editor(project, tmp_path / "home")
        editor.home.mkdir()
        started.append(editor)
        settings = {"backend": "openai", "model": "m", "baseUrl": model.url, "reviewOnSave": True}
        await editor.start(options={"settings": settings}, folders=folders)
        editor.open(PLAN)
        return editor

    yield start
    await asyncio.gather(*(editor.stop() for editor in started))


async def run(editor, name, path, *rest):
    """Gives what the user was told, once the command has ended."""
    if name == "ask" and not rest:
        offers = await editor.actions(path, "30 seconds")
        targets = [o.command.arguments[1] for o in offers if o.title.startswith("Request a tie")]
        return " ".join([await run(editor, name, path, target) for target in targets])
    if name == "align" and not rest:
        editor.open(path)
        offers = await editor.actions(path, "hourly")
        found = [o.command.arguments[1:] for o in offers if o.title.startswith("Reword the other")]
        return " ".join([await run(editor, name, path, *each) for each in found])
    await editor.settle()
    messages = editor.client.messages
    messages.clear()
    await editor.execute(
        types.Command("", command=f"tiebreak.{name}", arguments=[editor.uri(path), *rest])
    )
    await eventually(
        lambda: any(
            m.type == types.MessageType.Error or not m.message.startswith(_NOT_THE_END)
            for m in messages
        )
    )
    await editor.settle()
    return " ".join(each.message for each in messages)


async def save(editor, path, text):
    editor.change(path, text)
    document = types.TextDocumentIdentifier(editor.uri(path))
    editor.client.text_document_did_save(types.DidSaveTextDocumentParams(document))
    await editor.settle()


def test_no_command_is_missing_here():
    graph = grimp.build_graph("tiebreak", cache_dir=None)
    ways = ("tiebreak.lsp.host", "tiebreak.session.calls")
    able = {
        name.removeprefix("tiebreak.")
        for name, command in all_commands().items()
        if any(graph.chain_exists(command.__module__, way) for way in ways)
    }
    able -= {"acceptAdvice", "decide", "decideValue"}  # they only offer to run `align`
    assert able - {"showFiles", "keepReviewed"} == {*COMMANDS}


async def test_the_documents_go_and_their_private_neighbours_stay(tmp_path, start, model):
    editor = await start(furnish_with_private_neighbours(tmp_path))
    for name in (
        "specs/001-files/notes.local.md",
        "specs/001-files/own.md",
        "reviews/legal.local.md",
    ):
        editor.open(name)
    for name, arguments in COMMANDS.items():
        model.requests.clear()
        editor.client.log_messages.clear()
        told = await run(editor, name, *arguments)
        assert (CANARY in sent_to(model), SECRET in sent_to(model)) == (True, False), (name, told)
        assert arguments[0].rpartition("/")[2] in editor.client.log_messages[0].message


@pytest.mark.parametrize("place", [*CLOSED, "a talisman above"])
async def test_nothing_leaves_a_closed_place(tmp_path, start, model, place):
    around, cause = CLOSED.get(place, (SWITCHED_OFF_ABOVE, "codex.disabled"))
    editor = await start(furnish(tmp_path, around))
    await save(editor, PLAN, plan("changed", 30))
    for name, arguments in COMMANDS.items():
        told = await run(editor, name, *arguments)
        # A synthesis goes on with no model, and its file says why.
        assert cause in told or name == "synthesize", (name, told)
    assert (model.requests, editor.questions) == ([], [])


async def test_a_save_does_not_send_a_file_that_git_ignores(tmp_path, start, model):
    editor = await start(furnish_with_private_neighbours(tmp_path))
    for name in ("notes.local.md", "drafts/plan.md", "own.md", "outer.md", "vendor/plan.md"):
        editor.open(f"specs/001-files/{name}")
        await save(editor, f"specs/001-files/{name}", plan(f"new {SECRET}", 30))
    await save(editor, PLAN, plan("heron", 30))
    await eventually(lambda: "heron" in sent_to(model))
    assert (len(editor.client.progress_reports), SECRET in sent_to(model)) == (1, False)


async def test_a_buffer_with_no_file_is_under_the_open_folders_ban(tmp_path, start, model):
    editor = await start(furnish(tmp_path, {"pkg/tiebreak.toml": BAN}))
    editor.open("untitled:Untitled-1", plan(SECRET, 1))
    assert "allow_models" in await run(editor, "askSelection", "untitled:Untitled-1", 3, 7)
    assert model.requests == []


async def test_mended_settings_let_a_request_through(tmp_path, start, model):
    editor = await start(furnish(tmp_path, CLOSED["a typo"][0]))
    await editor.told("no model is asked")
    editor.write("tiebreak.toml", "")
    assert "the model read" in await run(editor, "review", PLAN)


async def test_the_files_can_be_seen_before_anything_is_sent(tmp_path, start, model):
    editor = await start(furnish_with_private_neighbours(tmp_path))
    files = "plan.md and spec.md in specs/001-files"
    await editor.run(PLAN, "# Files", "Show which files a review would send")
    shown = (await editor.told("would send")).message
    assert shown.startswith(f"A review would send {files} to the server at 127.0.0.1")
    assert "outer.md is kept from models" in shown
    assert (model.requests, editor.questions) == ([], [])

    await run(editor, "review", PLAN)
    (progress,) = editor.client.progress_reports.values()
    assert (files in editor.questions[0], progress[0].message) == (True, files)
