"""Code lenses, and the link from a diagnostic to its rule."""

from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from tests.lsp.plans import PLAN, PLAN_TEXT, SPEC
from tiebreak.lsp.rule_pages import page_of

RECORD = ".pic/conflicts/CON-001.md"


async def lenses(editor, name):
    params = types.CodeLensParams(types.TextDocumentIdentifier(editor.uri(name)))
    found = await editor.client.text_document_code_lens_async(params)
    return {lens.command.title: lens for lens in found if lens.command.command != "tiebreak.review"}


async def test_a_lens_gives_the_state_and_leads_to_the_other_side(editor):
    editor.open(PLAN)
    found = await lenses(editor, PLAN)
    assert [*found] == ["Open conflict: Upload timeout", "Request a tiebreaker…"]
    state = found["Open conflict: Upload timeout"]
    assert editor.words(PLAN, state.range) == "30 seconds"

    await editor.execute(state.command)
    (shown,) = editor.client.shown_documents
    assert (shown.uri, editor.words(SPEC, shown.selection)) == (editor.uri(SPEC), "5 seconds")

    editor.configure({"codeLens": False})
    assert await lenses(editor, PLAN) == {}


async def test_the_next_steps_lead_from_a_record_to_a_corrected_plan(editor):
    editor.open(PLAN)
    await editor.run(PLAN, "30 seconds", "Escalate as CON-001")
    found = await lenses(editor, PLAN)
    assert [*found] == ["Escalated conflict: Upload timeout", "Decide in CON-001"]
    await editor.execute(found["Decide in CON-001"].command)
    assert editor.client.shown_documents[-1].uri == editor.uri(RECORD)

    editor.open(RECORD)
    await editor.execute((await lenses(editor, RECORD))["Decide for 5 seconds…"].command)
    assert await lenses(editor, RECORD) == {}
    state, fix = (await lenses(editor, PLAN)).values()
    assert state.command.title == "Decided conflict: Upload timeout"
    await editor.execute(fix.command)
    assert "timeout**: 5 seconds" in editor.text(PLAN)
    assert await lenses(editor, PLAN) == {}

    await editor.execute(fix.command)
    await editor.told("no longer applies")


async def test_a_mere_suspicion_gets_no_lens(unstarted):
    unstarted.write("tiebreak.toml", '[severity]\n"conflict/quantity" = "info"\n')
    await unstarted.start()
    unstarted.open(PLAN, PLAN_TEXT)
    assert await unstarted.squiggles(PLAN) == ["30 seconds"]
    assert await lenses(unstarted, PLAN) == {}


def test_a_rules_page_is_a_local_file_or_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "my cache"))
    page = Path(to_fs_path(page_of.__wrapped__("conflict/quantity")))
    assert page.is_relative_to(tmp_path)
    assert page.read_text().startswith("# conflict/quantity (warning)\n\nOne subject has two")

    (page.parent.parent / "tasks").write_text("in the way")
    assert page_of.__wrapped__("tasks/order") is None
