from tests.lsp.plans import PLAN, SIDES, SYNTHESIS


async def test_a_conflict_is_quoted_with_its_sources_and_state_from_either_side(editor):
    for name, value in SIDES:
        editor.open(name)
        hover = await editor.hover(name, value)
        assert "Upload timeout: 30 seconds" in hover
        assert "Upload timeout: 5 seconds" in hover
        assert f"[plan.md:5]({editor.uri(PLAN)}#L5)" in hover
        assert "[spec.md:5]" in hover
        assert "· open" in hover
    assert await editor.hover(PLAN, "Stream") is None


async def test_a_pair_shows_its_whole_record_and_follows_unsaved_edits(editor):
    editor.open("synthesis.md", SYNTHESIS)
    hover = await editor.hover("synthesis.md", "Table 2")
    for part in (
        *("CP-001", "north2020", "south2022", "Naps improved recall", "Naps changed nothing"),
        *("Table 2", "Figure 5", "conditional difference", "resolved in synthesis"),
        *("Discussion, ¶2", "confirmed"),
    ):
        assert part in hover
    assert "CP-002" not in hover

    editor.change("synthesis.md", SYNTHESIS.replace("confirmed", "disputed"))
    assert "disputed" in await editor.hover("synthesis.md", "CP-001")
    assert await editor.hover("synthesis.md", "Synthesis") is None


async def test_a_documents_words_stay_text(editor):
    editor.open("synthesis.md", SYNTHESIS)
    hover = await editor.hover("synthesis.md", "CP-002")
    assert r"\[run\](command:x)" in hover
    assert "| **Evidence:** | *not given* | *not given* |" in hover
