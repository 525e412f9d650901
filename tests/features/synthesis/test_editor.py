import pytest
from lsprotocol import types

from tests.features.synthesis.reports import OPPOSED
from tests.lsp.editor import Editor, eventually
from tests.support.model_server import Hang, ModelServer
from tests.support.project import preferring
from tiebreak.features.synthesis.parser.seal import is_as_sealed

REPORT, SYNTHESIS = "reviews/security.md", "reviews/synthesis.md"
TITLE = "Synthesize this folder's reports"


@pytest.fixture
def model():
    def respond(prompt, schema):
        if "groups" in schema["properties"]:
            return {"groups": [], "disagreements": [], "overview": "Links need care."}
        return preferring("Remove the cache")(prompt, schema)

    with ModelServer(respond) as server:
        yield server


@pytest.fixture
async def editor(tmp_path, model):
    editor = Editor(tmp_path / "project", tmp_path / "home")
    editor.home.mkdir()
    for name, text in OPPOSED.items():
        editor.write(f"reviews/{name}", text)
    settings = {"backend": "openai", "model": "stand-in", "baseUrl": model.url}
    await editor.start(options={"settings": settings})
    editor.open(REPORT)
    yield editor
    await editor.stop()


async def assert_is_an_ordinary_conflict(editor, name):
    assert "Remove the cache" in await editor.squiggles(name)
    assert "Add a cache for signed links" in await editor.hover(name, "Remove the cache")
    assert {each.title for each in await editor.actions(name, "Remove the cache")} >= {
        "Request a tiebreaker…",
        "Insert [CDX-TIEBREAKER] section",
        "Escalate as CON-001",
    }


async def test_opposite_fixes_are_a_conflict_before_and_after_the_synthesis(editor):
    await assert_is_an_ordinary_conflict(editor, REPORT)
    await editor.run(REPORT, "Findings Index", TITLE)
    await editor.told("Wrote synthesis.md. Result: safe")
    assert "Links need care." in editor.text(SYNTHESIS)
    editor.open(SYNTHESIS, editor.text(SYNTHESIS).replace("Fix: Remove", "Fix: Drop"))
    await assert_is_an_ordinary_conflict(editor, SYNTHESIS)
    await editor.run(SYNTHESIS, "Remove the cache", "Request a tiebreaker…")
    await eventually(lambda: "[CDX-TIEBREAKER]" in editor.text(SYNTHESIS))


async def test_a_persons_synthesis_is_replaced_only_if_they_agree(editor):
    editor.write(SYNTHESIS, "# Mine\n")
    editor.answer = "Cancel"
    await editor.run(REPORT, "Findings Index", TITLE)
    await eventually(lambda: editor.questions)
    await editor.settle()
    assert editor.text(SYNTHESIS) == "# Mine\n"
    editor.configure({"settings": {"backend": "none"}})
    editor.answer = "Replace"
    await editor.run(REPORT, "Findings Index", TITLE)
    await editor.told("built-in merge")
    assert "Signing is slow" in editor.text(SYNTHESIS)


async def test_a_cancelled_synthesis_writes_nothing(editor, model):
    model.reply_with(Hang())
    await editor.run(REPORT, "Findings Index", TITLE)
    await eventually(model.asked.is_set)
    (token,) = editor.client.progress_reports
    editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    await editor.told("cancelled")
    assert {file.name for file in (editor.folder / "reviews").iterdir()} == {*OPPOSED}


async def test_the_sidecar_gets_diagnostics_too(editor):
    editor.write(SYNTHESIS, "# Synthesis\n\n## Findings\n\n- P0-1: Signing is slow\n")
    editor.write(f"{SYNTHESIS}.verdict", "--- VERDICT ---\nSTATUS: pass\n---\n")
    editor.report_change(SYNTHESIS)
    editor.open(SYNTHESIS)
    assert await editor.squiggles(f"{SYNTHESIS}.verdict") == ["pass"]


async def test_an_unsaved_synthesis_is_replaced_in_the_editor(editor):
    editor.configure({"settings": {"backend": "none"}})
    editor.write(SYNTHESIS, "# Saved\n")
    editor.open(SYNTHESIS, "# Typed since\n")
    editor.answer = "Replace"
    await editor.run(REPORT, "Findings Index", TITLE)
    await editor.told("Replaced the text of synthesis.md in the editor. Save it.")
    assert is_as_sealed(editor.text(SYNTHESIS))
    assert (editor.folder / SYNTHESIS).read_text() == "# Saved\n"
