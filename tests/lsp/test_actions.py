import pytest

from tests.lsp.plans import PLAN, PLAN_TEXT, SIDES, SPEC, SPEC_TEXT

ASK, INSERT = "Request a tiebreaker…", "Insert [CDX-TIEBREAKER] section"
ESCALATE = "Escalate as CON-001"
RECORD = ".pic/conflicts/CON-001.md"


async def test_fixes_come_first_and_then_the_three_actions(editor):
    for name, value in SIDES:
        editor.open(name)
        for words in (value, "Upload timeout"):
            *fixes, ask, insert, escalate, dismiss = await editor.actions(name, words)
            assert [each.title for each in (ask, insert, escalate)] == [ASK, INSERT, ESCALATE]
            assert dismiss.title == "Not a conflict…"
            assert [each.command.command for each in (ask, insert, escalate)] == [
                *("tiebreak.ask", "tiebreak.insertSection", "tiebreak.escalate")
            ]
    assert await editor.actions(PLAN, "Stream") == []
    assert await editor.actions(PLAN, "30 seconds", only=["source"]) == []

    (use_five,) = [fix for fix in fixes if "5 seconds" in fix.title]
    assert editor.apply(use_five.edit)
    assert editor.text(PLAN) == PLAN_TEXT.replace("30 seconds", "5 seconds")
    assert await editor.diagnostics(SPEC) == []
    assert not editor.apply(use_five.edit), "the edit is tied to the version that it was made for"


async def test_an_editor_that_takes_no_versioned_edits_gets_plain_ones(unstarted):
    editor = unstarted
    await editor.start(capable=False)
    editor.open(PLAN)
    offered = await editor.actions(PLAN, "30 seconds")
    (use_five,) = [each.edit for each in offered if each.edit and "5 seconds" in each.title]
    assert (use_five.document_changes, [*use_five.changes]) == (None, [editor.uri(PLAN)])
    await editor.run(PLAN, "30 seconds", INSERT)
    assert "[CDX-TIEBREAKER]" in editor.text(PLAN)


@pytest.mark.parametrize(("side", "encoding"), list(zip(SIDES, ["utf-8", "utf-16"], strict=True)))
async def test_a_section_is_inserted_with_the_files_own_line_endings(unstarted, side, encoding):
    editor = unstarted
    editor.write(PLAN, PLAN_TEXT.replace("\n", "\r\n"))
    await editor.start(encoding)
    editor.open(side[0])
    await editor.run(*side, INSERT)

    plan = editor.text(PLAN)
    section = plan[plan.index("[CDX-TIEBREAKER]") : plan.index("## Implementation")]
    assert "30 seconds" in section
    assert "5 seconds" in section
    assert "\n" not in plan.replace("\r\n", "")
    assert await editor.squiggles(PLAN) == ["30 seconds"]
    assert "CDX" not in (editor.folder / PLAN).read_text()
    selection = editor.client.shown_documents[-1].selection
    line = plan.split("\r\n")[selection.start.line]
    assert (line[: selection.start.character], line[-1]) == ("**Verdict**: ", "]")


@pytest.mark.parametrize("side", SIDES)
async def test_escalating_writes_links_and_opens_a_record(editor, side):
    editor.open(side[0])
    await editor.run(*side, ESCALATE)

    assert "30 seconds" in editor.text(RECORD)
    assert "CON-001.md)" in editor.text(PLAN)
    assert [shown.uri for shown in editor.client.shown_documents] == [editor.uri(RECORD)]
    assert "escalated" in await editor.hover(*side)


async def test_an_edit_that_typing_overtakes_is_made_again(editor):
    def type_once():
        editor.before_edit = lambda: None
        editor.change(PLAN, PLAN_TEXT.replace("## Limits", "One.\n\nTwo.\n\n## Limits"))

    editor.open(PLAN)
    editor.before_edit = type_once
    await editor.run(PLAN, "30 seconds", INSERT)
    plan = editor.text(PLAN)
    assert plan.index("Two.") < plan.index("🚀") < plan.index("CDX") < plan.index("## Implem")


async def test_a_refused_edit_is_reported_and_kept_in_the_log(editor):
    editor.open(PLAN)
    editor.read_only = True
    await editor.run(PLAN, "30 seconds", INSERT)
    await editor.told("did not apply")
    assert any("CDX-TIEBREAKER" in each.message for each in editor.client.log_messages)


async def test_an_untitled_buffer_takes_a_section_but_no_record(editor):
    name = "untitled:Untitled-1"
    editor.open(name, PLAN_TEXT + SPEC_TEXT.partition("\n")[2])
    await editor.run(name, "30 seconds", ESCALATE)
    await editor.told("Save this document first")
    await editor.run(name, "30 seconds", INSERT)
    assert "[CDX-TIEBREAKER]" in editor.text(name)
