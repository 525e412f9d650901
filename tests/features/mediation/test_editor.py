import pytest
from lsprotocol import types

from tests.features.mediation.teams import (
    ALPHA,
    BETA,
    BRIEF,
    FILES,
    OUTPUT,
    WRITTEN,
    judge,
    redoing,
)
from tests.lsp.editor import eventually
from tests.support.model_server import Hang, ModelServer


@pytest.fixture
def model():
    with ModelServer(judge()) as server:
        yield server


@pytest.fixture
async def editor(unstarted, model):
    for name, text in FILES.items():
        unstarted.write(name, text)
    settings = {"backend": "openai", "model": "stand-in", "baseUrl": model.url}
    await unstarted.start(options={"settings": settings})
    return unstarted


async def command(editor, name, path, *arguments):
    arguments = [editor.uri(path), *arguments]
    await editor.execute(types.Command("", command=f"tiebreak.{name}", arguments=arguments))


async def lenses(editor):
    params = types.CodeLensParams(types.TextDocumentIdentifier(editor.uri(OUTPUT)))
    return [each.command for each in await editor.client.text_document_code_lens_async(params)]


async def test_sums_and_the_gate_follow_the_text(editor):
    editor.open(OUTPUT, WRITTEN)
    assert (await lenses(editor))[0].title == "Gate: PASS"
    editor.change(OUTPUT, WRITTEN.replace("| 8.0 | 6.0 | +2.0", "| 9.0 | 6.0 | +3.0"))
    card = await editor.hover(OUTPUT, "7.0**")
    assert "Weighted total of Alpha: **7.5**" in card
    assert "Evidence Strength: 9.0 × 50% = 4.5" in card
    assert "7.5 − 6.3 = **1.2**. Advantage: Alpha." in await editor.hover(OUTPUT, "+0.7")
    assert "- Gap: The scores do not add up" in await editor.hover(OUTPUT, "Mediated")
    assert (await lenses(editor))[0].title == "Gate: CONDITIONAL PASS (1 gap)"
    (fix,) = [x for x in await editor.actions(OUTPUT, "7.0**") if x.title == "Recompute the table"]
    assert editor.apply(fix.edit)
    assert await editor.diagnostics(OUTPUT) == []


async def test_from_a_report_to_a_revised_conclusion_with_its_appendix(editor, model):
    editor.open(ALPHA)
    offered = [each.title for each in await editor.actions(ALPHA, "Team Alpha")]
    assert offered[:2] == [f"Mediate between this and {BETA}", "Verify this report alone"]
    assert offered[0] not in [each.title for each in await editor.actions(ALPHA, "Leasing")]
    await editor.run(ALPHA, "Team Alpha", offered[0])
    await editor.told(f"Wrote {OUTPUT}. Gate: PASS")
    editor.open(OUTPUT)

    await editor.execute((await lenses(editor))[1])
    await editor.told("Appendix D is approved")
    await editor.run(OUTPUT, "8. Risks", "Revise Risks…")
    await editor.told("Revised: Risks.")
    model.respond = redoing("Key Question 2")
    await command(editor, "reviseConclusion", OUTPUT, [], "Look at the depot again")
    await editor.told("Revised: Key Question 2.")
    assert "### Appendix D\n" in editor.text(OUTPUT)
    assert editor.text(OUTPUT).count("[REVISED]") == 2
    assert await editor.diagnostics(OUTPUT) == []


async def test_selected_words_are_the_remarks(editor, model):
    remarks = "Is the winter range checked?"
    editor.open(OUTPUT, WRITTEN.replace("Both would", f"{remarks}\nBoth would"))
    ends = editor.position(OUTPUT, remarks), editor.position(OUTPUT, "Both would")
    document = types.TextDocumentIdentifier(editor.uri(OUTPUT))
    params = types.CodeActionParams(document, types.Range(*ends), types.CodeActionContext([]))
    offered = await editor.client.text_document_code_action_async(params)
    (action,) = [each for each in offered if each.title == "Revise on the selected remarks"]
    assert action.command.arguments[1:] == ([], f"{remarks}\n")


async def test_the_server_asks_what_it_was_not_told_and_replaces_nothing(editor, model):
    editor.write(OUTPUT, WRITTEN)
    editor.open(ALPHA)
    editor.answer = "Verify it alone"
    await command(editor, "mediate", ALPHA, {"scaffold": True})
    await editor.told("Wrote express-verification.md")
    editor.write(BRIEF, FILES[BRIEF].partition("## 9.")[0])
    editor.answer = "Qualitative"
    await command(editor, "mediate", ALPHA, {"second": BETA, "scaffold": True})
    await editor.told("Wrote mediated-conclusion-2.md")
    assert "Evaluation Mode: Qualitative" in editor.text("mediated-conclusion-2.md")
    assert editor.text(OUTPUT) == WRITTEN
    assert not model.requests


async def test_an_open_scaffold_is_filled_in_the_editor(editor):
    editor.open(ALPHA)
    await command(editor, "mediate", ALPHA, {"second": BETA, "scaffold": True})
    await editor.told("Gate: FAIL")
    editor.open(OUTPUT)
    await command(editor, "mediate", ALPHA, {"second": BETA})
    await editor.told("Gate: PASS")
    assert "[pending]" not in editor.text(OUTPUT)
    assert await editor.diagnostics(OUTPUT) == []


async def test_an_open_scaffold_is_said_to_be_unsaved_and_typed_text_is_kept(editor):
    editor.open(ALPHA)
    await command(editor, "mediate", ALPHA, {"second": BETA, "scaffold": True})
    await editor.told("Gate: FAIL")
    scaffold = editor.text(OUTPUT)
    editor.open(OUTPUT, f"{scaffold}\nMine.\n")
    await command(editor, "mediate", ALPHA, {"second": BETA})
    await editor.told("Wrote mediated-conclusion-2.md")
    assert editor.text(OUTPUT).endswith("Mine.\n")
    editor.change(OUTPUT, scaffold)
    await command(editor, "mediate", ALPHA, {"second": BETA})
    await editor.told(f"Replaced the text of {OUTPUT} in the editor. Save it.")
    assert (editor.folder / OUTPUT).read_text("utf-8") == scaffold


async def test_any_of_many_reports_can_be_chosen(editor):
    for number in range(1, 9):
        editor.write(f"team-{number}.md", FILES[BETA])
    editor.open(ALPHA)
    offered = [each.title for each in await editor.actions(ALPHA, "Team Alpha")]
    assert sum(title.startswith("Mediate between") for title in offered) == 9
    editor.answer = lambda choices: BETA if BETA in choices else "More…"
    await command(editor, "mediate", ALPHA, {"scaffold": True})
    await editor.told(f"Wrote {OUTPUT}")
    assert f"Report of Beta: [{BETA}]" in editor.text(OUTPUT)


async def test_refused_consent_and_cancel_write_nothing(editor, model):
    editor.open(ALPHA)
    editor.answer = "Cancel"
    await command(editor, "mediate", ALPHA, {"second": BETA})
    await editor.told("was cancelled")
    assert not model.requests
    editor.answer, editor.client.messages = "Send", []
    model.reply_with(Hang())
    await command(editor, "mediate", ALPHA, {"second": BETA})
    await eventually(model.asked.is_set)
    (token,) = await eventually(lambda: editor.client.progress_reports)
    editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    await editor.told("was cancelled")
    assert not (editor.folder / OUTPUT).exists()


async def test_mediating_an_unsaved_document_is_refused_and_ends_there(editor, capsys):
    editor.open("untitled:Untitled-1", FILES[ALPHA])
    await command(editor, "mediate", "untitled:Untitled-1", {})
    await editor.told("Save this document")
    await editor.settle()
    assert "Traceback" not in capsys.readouterr().err
