"""In the editor, nothing is paid for twice, and nothing that was paid for is lost."""

import threading

import pytest
from lsprotocol import types

from tests.features.mediation import teams
from tests.features.review.plans import (
    DELETED,
    KEPT,
    PLAN_TEXT,
    SPEC_TEXT,
    finding,
    is_first,
    reviewing,
)
from tests.lsp.editor import Editor, eventually
from tests.support.model_server import Hang, HttpError, ModelServer
from tests.support.project import PLAN, SPEC, preferring

OTHER_PLAN = "specs/002-quotas/plan.md"
LIMITS = "# Limits\n\n- **Upload timeout**: {} seconds\n- **Batch size**: {} files\n"


@pytest.fixture
def model():
    with ModelServer(reviewing()) as server:
        yield server


@pytest.fixture
def release(model):
    """The model answers only once this is set."""
    event = threading.Event()
    model.respond = lambda prompt, schema: event.wait(30) and reviewing()(prompt, schema)
    yield event
    event.set()


@pytest.fixture
async def editor(tmp_path, model):
    editor = Editor(tmp_path / "project", tmp_path / "home")
    editor.home.mkdir()
    editor.write(PLAN, PLAN_TEXT)
    editor.write(SPEC, SPEC_TEXT)
    settings = {"backend": "openai", "model": "m", "baseUrl": model.url, "reviewOnSave": True}
    await editor.start(options={"settings": settings})
    editor.open(PLAN)
    editor.open(SPEC)
    yield editor
    await editor.stop()


async def run(editor, name, path, *rest):
    arguments = [editor.uri(path), *rest]
    await editor.execute(types.Command("", command=f"tiebreak.{name}", arguments=arguments))


async def save(editor, path, text):
    editor.change(path, text)
    document = types.TextDocumentIdentifier(editor.uri(path))
    editor.client.text_document_did_save(types.DidSaveTextDocumentParams(document))
    await editor.settle()


def was_sent(model, word):
    return any(word in request.prompt for request in model.requests)


async def test_two_files_of_one_dossier_share_one_review(editor, model, release):
    await run(editor, "review", PLAN)
    await eventually(model.asked.is_set)
    await run(editor, "review", SPEC)
    await editor.told("A review of specs/001-files is already under way")
    release.set()
    await editor.told("quoted 1 conflict")
    assert sum(map(is_first, model.requests)) == 1


async def test_two_dossiers_are_reviewed_side_by_side(editor, model, release):
    editor.write(OTHER_PLAN, "# Plan\n\nEach heron has a quota.\n")
    await run(editor, "review", PLAN)
    await eventually(model.asked.is_set)
    await run(editor, "review", OTHER_PLAN)
    await eventually(lambda: was_sent(model, "heron"))
    assert editor.client.messages == []


async def test_a_save_waits_for_a_review_and_pays_only_for_what_that_missed(editor, model, release):
    text = f"{PLAN_TEXT}- [ ] Feed the heron\n"
    editor.change(PLAN, text)
    await run(editor, "review", SPEC)
    await eventually(model.asked.is_set)
    await save(editor, PLAN, text)
    release.set()
    await editor.told("quoted 1 conflict")
    await save(editor, PLAN, f"{text}- [ ] Count the storks\n")
    await eventually(lambda: was_sent(model, "storks"))
    assert sum(map(is_first, model.requests)) == 2


async def test_a_review_on_save_holds_its_dossier(editor, model, release):
    await save(editor, PLAN, f"{PLAN_TEXT}- [ ] Feed the heron\n")
    await eventually(model.asked.is_set)
    await save(editor, SPEC, f"{SPEC_TEXT}\nStorks are counted.\n")
    await run(editor, "review", SPEC)
    await editor.told("already under way")
    assert len(model.requests) == 1
    release.set()
    await eventually(lambda: was_sent(model, "Storks"))


async def test_a_reading_is_kept_when_its_judging_fails(editor, model):
    model.reply_with(finding(), HttpError(401))
    await run(editor, "askSelection", PLAN, 5, 5)
    await editor.told("401")
    assert (await editor.squiggles(PLAN), await editor.squiggles(SPEC)) == (
        [DELETED[:-1]],
        [KEPT[:-1]],
    )


@pytest.mark.parametrize("ending", ["401", "what was finished is kept"])
async def test_a_verdict_is_placed_though_the_next_never_comes(editor, model, ending):
    def respond(prompt, schema):
        if "conflicts" in schema["properties"]:
            return {"conflicts": []}
        if "subject: upload timeout" in prompt.lower():
            return preferring("30 seconds")(prompt, schema)
        return HttpError(401) if ending == "401" else Hang()

    model.respond = respond
    editor.change(PLAN, LIMITS.format(30, 10))
    editor.change(SPEC, LIMITS.format(5, 20))
    await run(editor, "askSelection", PLAN, 3, 4)
    await eventually(lambda: len(model.requests) > 3)
    if ending != "401":
        *_, token = editor.client.progress_reports
        editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    await editor.told(ending)
    assert editor.text(PLAN).count("**Verdict**") == 1


async def test_a_mediation_goes_on_where_it_broke_off(editor, model):
    for name, text in teams.FILES.items():
        editor.write(name, text)
    judge = teams.judge()
    model.respond = lambda prompt, schema: (
        HttpError(401) if "synthesis" in schema["properties"] else judge(prompt, schema)
    )
    await run(editor, "mediate", teams.ALPHA, {"second": teams.BETA})
    await editor.told("401")
    paid, model.respond = len(model.requests), judge
    await run(editor, "mediate", teams.ALPHA, {"second": teams.BETA})
    await editor.told(f"Wrote {teams.OUTPUT}")
    assert (paid > 4, len(model.requests)) == (True, paid + 1)
