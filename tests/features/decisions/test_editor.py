"""From a conflict to its decision through plain LSP, where the editor cannot ask for text."""

import json

import pytest
from lsprotocol import types

from tests.lsp.plans import PLAN, PLAN_TEXT, SPEC, SPEC_TEXT
from tests.support.model_server import ModelServer
from tests.support.project import ACTIVE, RECORD, STATE, preferring

FOR_30 = "Decide CON-001 for 30 seconds…"


@pytest.fixture
async def escalated(editor):
    editor.write(STATE, ACTIVE)
    editor.open(SPEC)
    await editor.run(SPEC, "5 seconds", "Escalate as CON-001")
    return editor


def listed(editor):
    return json.loads(editor.text(STATE))["conflicts"][0]


async def rules(editor, name):
    return [each.code for each in await editor.diagnostics(name)]


async def action(editor, name, words, title):
    (found,) = [each for each in await editor.actions(name, words) if title in each.title]
    return found


def type_at_cursor(editor, name, words):
    shown = editor.client.shown_documents[-1]
    assert shown.uri == editor.uri(name)
    text = editor.text(name)
    start, end = (editor._offset(text, at) for at in (shown.selection.start, shown.selection.end))
    editor.change(name, text[:start] + words + text[end:])


async def test_deciding_from_the_plan_ends_with_no_squiggle(escalated):
    editor = escalated
    command = (await action(editor, SPEC, "5 seconds", FOR_30)).command
    command.arguments = [*command.arguments[:-1], "Phones are slow"]
    await editor.execute(command)

    assert listed(editor)["rationale"] == "Phones are slow"
    assert "Phones are slow" in editor.text(PLAN)
    (warning,) = await editor.diagnostics(SPEC)
    assert warning.severity == types.DiagnosticSeverity.Warning
    assert "decided in CON-001" in warning.message
    assert editor.apply((await action(editor, SPEC, "5 seconds", "as decided")).edit)
    assert [await editor.diagnostics(name) for name in (SPEC, PLAN, RECORD)] == [[], [], []]


@pytest.mark.parametrize("is_open", [True, False])
async def test_a_decision_leaves_a_place_for_its_reason_which_then_reaches_the_plan(
    escalated, is_open
):
    editor = escalated
    if is_open:
        editor.open(RECORD)
    await editor.run(SPEC, "5 seconds", FOR_30)
    editor.open(RECORD)
    assert await rules(editor, RECORD) == ["record/reason"]
    type_at_cursor(editor, RECORD, "Phones are slow")
    assert "\n**Rationale**: Phones are slow\n" in editor.text(RECORD)

    await editor.execute((await action(editor, RECORD, "Resolved", "Bring the")).command)
    assert listed(editor)["rationale"] == "Phones are slow"
    assert editor.text(PLAN).count("**Decision**") == editor.text(PLAN).count("Phones are") == 1
    assert await rules(editor, RECORD) == await rules(editor, PLAN) == []


async def test_unsaved_text_is_edited_in_the_editor_and_never_on_disk(escalated):
    editor = escalated
    saved = editor.text(RECORD)
    editor.open(
        RECORD, saved.replace("[ ] Accept Position B", "[x] Accept Position B") + "\nMine\n"
    )
    editor.change(PLAN, "My first line.\n\n" + editor.text(PLAN))
    await editor.run(RECORD, "[x]", "Complete the decision of CON-001")

    assert "**Decision**: Accept Position B (5 seconds)" in editor.text(RECORD)
    assert editor.text(RECORD).endswith("\nMine\n")
    assert editor.text(PLAN).startswith("My first line.")
    assert [(editor.folder / name).read_text() for name in (RECORD, PLAN)] == [saved, PLAN_TEXT]
    assert listed(editor)["status"] == "resolved"

    editor.close(RECORD)
    assert "record/state" in await rules(editor, RECORD), "the decision was never saved"


async def test_a_decision_that_the_editor_refuses_does_not_reach_the_state(escalated):
    escalated.open(RECORD)
    escalated.read_only = True
    await escalated.run(RECORD, "Summary", FOR_30)
    await escalated.told("did not apply")
    assert listed(escalated)["status"] == "open"


async def test_a_dismissal_leaves_a_place_for_its_reason(editor):
    editor.open(PLAN)
    await editor.run(PLAN, "30 seconds", "Not a conflict…")
    assert (await rules(editor, PLAN), await rules(editor, SPEC)) == (["record/reason"], [])
    type_at_cursor(editor, PLAN, "Two timeouts")
    assert 'why="Two timeouts" -->' in editor.text(PLAN)
    assert await rules(editor, PLAN) == []


async def test_a_task_finding_is_dismissed_too(editor):
    tasks = PLAN.replace("plan.md", "tasks.md")
    editor.open(tasks, "# Tasks\n\n- [ ] T001 Draw it (depends on T009)\n- [ ] T002 Ship it\n")
    await editor.run(tasks, "T009", "Dismiss tasks/unknown-dependency here…")
    type_at_cursor(editor, tasks, "It is in another plan")
    assert await rules(editor, tasks) == []


async def test_a_selection_is_escalated(editor):
    editor.open(PLAN)
    selection = types.Range(
        *(editor.position(PLAN, words) for words in ("Stream", " to the store"))
    )
    document = types.TextDocumentIdentifier(editor.uri(PLAN))
    offered = await editor.client.text_document_code_action_async(
        types.CodeActionParams(document, selection, types.CodeActionContext([]))
    )
    (escalation,) = [each for each in offered if each.title == "Escalate the selection as CON-001…"]
    await editor.execute(escalation.command)

    line = editor.position(PLAN, "Stream each file to").line + 1
    assert f"plan.md#L{line}): “Stream each file”" in editor.text(RECORD)
    assert "### Position B: [to be filled in]" in editor.text(RECORD)
    assert "[CON-001]" in editor.text(PLAN)


async def test_an_id_has_a_hover_a_definition_and_references(escalated):
    editor = escalated
    editor.change(SPEC, f"{SPEC_TEXT}\nThe limit waits on CON-001.\n")
    assert "Upload timeout · open since" in await editor.hover(SPEC, "CON-001")

    def at(name, words):
        document = types.TextDocumentIdentifier(editor.uri(name))
        return {"text_document": document, "position": editor.position(name, words)}

    client = editor.client
    (target,) = await client.text_document_definition_async(
        types.DefinitionParams(**at(SPEC, "CON-"))
    )
    assert (target.uri, target.range.start.line) == (editor.uri(RECORD), 0)

    editor.open(RECORD)
    found = await client.text_document_references_async(
        types.ReferenceParams(types.ReferenceContext(False), **at(RECORD, "Summary"))
    )
    names = {editor.uri(name): name for name in (PLAN, SPEC)}
    assert sorted((names[e.uri], editor.words(names[e.uri], e.range)) for e in found) == [
        *((PLAN, "30 seconds"), (PLAN, "CON-001"), (SPEC, "5 seconds"), (SPEC, "CON-001"))
    ]

    editor.change(SPEC, f"{SPEC_TEXT}\n- **CON-001**: Runs offline\n")
    assert await editor.hover(SPEC, "CON-001") is None


async def test_a_missing_record_is_restored_and_a_twin_renumbered(escalated):
    editor = escalated
    (editor.folder / RECORD).unlink()
    editor.report_change(RECORD)
    await editor.run(PLAN, "CON-001]", "Write CON-001 anew")
    twin = ".pic/conflicts/CON-001-region.md"
    editor.write(twin, "# CON-001: Region\n")
    editor.open(twin, "# CON-001: Region\n\nUnsaved.\n")
    renumber = "Give CON-001-region.md the next number"
    await editor.run(twin, "Region", renumber)
    await editor.told("Save CON-001-region.md first")

    editor.write(twin, editor.text(twin))
    await editor.run(twin, "Region", renumber)
    assert editor.text(".pic/conflicts/CON-002.md") == "# CON-002: Region\n\nUnsaved.\n"
    assert await rules(editor, RECORD) == ["record/open"]


@pytest.mark.parametrize(("state", "message"), [("{", "damaged"), ("{}", "No active workflow")])
async def test_a_refusal_is_told_and_the_conflict_stays_in_view(editor, state, message):
    editor.write(STATE, state)
    editor.open(SPEC)
    await editor.run(SPEC, "5 seconds", "Escalate as CON-001")
    await editor.told(message)
    assert await editor.squiggles(SPEC) == ["5 seconds"]
    assert [file.name for file in (editor.folder / ".pic").iterdir()] == ["state.json"]


async def test_advice_is_accepted_with_no_record(unstarted):
    editor = unstarted
    with ModelServer(preferring("30 seconds")) as server:
        await editor.start(
            options={"settings": {"backend": "openai", "baseUrl": server.url, "model": "m"}}
        )
        editor.open(SPEC)
        await editor.run(SPEC, "5 seconds", "Request a tiebreaker…")
        await editor.told("30 seconds")
    await editor.run(SPEC, "5 seconds", "Accept the advice: 30 seconds")
    assert "**Decision**: Position A (30 seconds)" in editor.text(PLAN)
    assert (await rules(editor, PLAN), await rules(editor, SPEC)) == ([], ["conflict/quantity"])
    assert not (editor.folder / ".pic").exists()
