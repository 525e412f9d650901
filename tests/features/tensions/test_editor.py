"""A scholar at work on an inventory, through plain LSP."""

import re

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcMethodNotFound

from tests.features.tensions.proposals import MOOD, proposing
from tests.features.tensions.reports import PATH, PROSE, pair, report, resolved_at
from tests.lsp.editor import eventually
from tests.support.model_server import ModelServer

SECOND = pair(pair_id="CP-002", paper_a="east2019", paper_b="west2021", overlap_topic="Mood")
NOTE = "**Coverage Note**: 4 papers, 2 candidate pairs considered. Other pairs were not checked."
TEXT = report(
    resolved_at("Contradictions & Resolutions, ¶1"), SECOND, note=f"{NOTE}\n\nSee CP-001 again."
)
BIBTEX = r"""% Exported
@article{north2020, author = {N{\"o}rth, Ada and {Sleep Group}}, year = 2020,
  title = {Naps \& {Recall}}}
"""


@pytest.fixture
async def scholar(editor):
    editor.write(PATH, TEXT)
    editor.open(PATH)
    return editor


def at(editor, words):
    document = types.TextDocumentIdentifier(editor.uri(PATH))
    return {"text_document": document, "position": editor.position(PATH, words)}


async def definition(editor, words):
    params = types.DefinitionParams(**at(editor, words))
    (found,) = await editor.client.text_document_definition_async(params)
    return found


async def shown(editor):
    return [(e.code, editor.words(PATH, e.range)) for e in await editor.diagnostics(PATH)]


async def titles(editor, words):
    return [each.title for each in await editor.actions(PATH, words)]


async def test_a_pair_is_shown_from_its_lines_its_id_and_its_papers(scholar):
    for words in ("Table 2", "CP-001 again", "south2022]"):
        hover = await scholar.hover(PATH, words)
        assert "| **Finding:** | Naps improved recall. | Naps changed nothing. |" in hover
        assert "| **Evidence:** | Table 2 | Figure 5 |" in hover
        assert "> Students slept at noon and nurses at night" in hover
    scholar.change(PATH, TEXT.replace("at noon", "at dawn"))
    assert "> Students slept at dawn" in await scholar.hover(PATH, "CP-001 again")

    hover = await scholar.hover(PATH, "cross_paper_tensions")
    assert "2 pairs: 1 unresolved, 1 resolved; 1 pending, 1 confirmed" in hover
    assert "- Other pairs were not checked." in hover


async def test_a_half_typed_pair_leaves_the_others_at_work(scholar):
    scholar.change(PATH, TEXT.replace('"Naps improved recall."', '"Naps impr', 1))
    assert [rule for rule, _ in await shown(scholar)] == [
        *("tension/broken-yaml", "tension/unresolved", "tension/unconfirmed")
    ]
    await scholar.run(PATH, "CP-002", "Confirm CP-002")
    assert "Confirmation:** confirmed" in await scholar.hover(PATH, "CP-002")


async def test_pointers_and_ids_are_followed_and_pairs_are_in_the_outline(scholar):
    found = await definition(scholar, "¶1")
    assert scholar.words(PATH, found.range).startswith("Students slept")
    assert (await definition(scholar, "CP-001 again")).range.start == scholar.position(PATH, "CP-0")

    (mention,) = await scholar.client.text_document_references_async(
        types.ReferenceParams(types.ReferenceContext(False), **at(scholar, "Table 2"))
    )
    assert mention.range.start == scholar.position(PATH, "CP-001 again")

    outline = await scholar.client.text_document_document_symbol_async(
        types.DocumentSymbolParams(types.TextDocumentIdentifier(scholar.uri(PATH)))
    )
    names = []
    while outline:
        names += [each.name for each in outline]
        outline = [child for each in outline for child in getattr(each, "children", None) or ()]
    assert names[-2:] == ["CP-001 Recall", "CP-002 Mood"]


async def test_a_bibliography_names_the_papers_and_is_followed_as_it_changes(scholar):
    scholar.write("refs.bib", BIBTEX)
    scholar.report_change("refs.bib")
    hover = await scholar.hover(PATH, "north2020]")
    assert "Ada Nörth, Sleep Group (2020) *Naps & Recall*" in hover.replace("\\", "")
    found = await definition(scholar, "north2020]")
    assert (found.uri, found.range.start.line) == (scholar.uri("refs.bib"), 1)
    assert ("tension/unknown-paper", "south2022") in await shown(scholar)

    scholar.write("refs.bib", BIBTEX + "@book{south2022, title={Nights}}")
    scholar.report_change("refs.bib")
    assert ("tension/unknown-paper", "south2022") not in await shown(scholar)


async def test_a_paper_that_is_only_cited_has_a_hover_and_a_definition(editor):
    editor.write("refs.bib", BIBTEX + "@book{east2019, title={Moods}}")
    editor.open(PATH, report(pair()))
    assert "*Moods*\n\nNo listed pair has this paper." in await editor.hover(PATH, "east2019")
    found = await definition(editor, "east2019")
    assert (found.uri, found.range.start.line) == (editor.uri("refs.bib"), 3)


async def test_a_pair_is_disputed_resolved_and_confirmed(scholar):
    await scholar.run(PATH, "CP-002", "Dispute CP-002…")
    assert 'dispute_reason: ""' in scholar.text(PATH)
    scholar.change(PATH, scholar.text(PATH).replace('reason: ""', 'reason: "Other scales"'))
    assert "disputed: Other scales" in await scholar.hover(PATH, "CP-002")

    await scholar.run(PATH, "Nothing that", "Mark CP-002 resolved by this paragraph")
    await scholar.run(PATH, "CP-002", "Confirm CP-002")
    assert "> Nothing that we read" in await scholar.hover(PATH, "CP-002")
    assert await shown(scholar) == []
    assert (scholar.folder / PATH).read_text() == TEXT


async def test_a_pair_is_offered_no_tiebreaker_and_no_side(scholar):
    assert not [title for title in await titles(scholar, "CP-002") if "tiebreaker" in title.lower()]
    await scholar.run(PATH, "CP-002", "Escalate as CON-001")
    assert "Open CON-001" in await titles(scholar, "CP-002")
    assert "CON-001.md#L1), open" in await scholar.hover(PATH, "CP-002")
    assert "Accept Position" not in scholar.text(".pic/conflicts/CON-001.md")


async def test_edits_that_undo_a_pointer_or_a_confirmation_are_flagged(scholar):
    await scholar.settle()
    edited = TEXT.replace("Students slept", "A new opening.\n\nStudents slept")
    scholar.change(PATH, edited.replace('"Naps improved recall."', '"Naps harmed recall."', 1))
    assert (await shown(scholar))[:2] == [
        ("tension/stale-confirmation", "Naps harmed recall."),
        ("tension/moved-pointer", "¶1"),
    ]
    (fix,) = [each for each in await scholar.actions(PATH, "¶1") if each.title.endswith("¶2")]
    assert scholar.apply(fix.edit)
    await scholar.run(PATH, "CP-001", "Confirm CP-001 again")
    assert [words for _, words in await shown(scholar)] == ["CP-002", "pending"]


async def test_an_inventory_is_scaffolded_and_takes_a_pair(editor):
    editor.open(PATH, PROSE)
    await editor.run(PATH, "3. Contradictions", "Insert a tension inventory")
    assert await shown(editor) == []
    await editor.run(PATH, "cross_paper", "Add a pair of papers")
    assert "pair_id: CP-001" in editor.text(PATH)
    assert "4 papers, 1 candidate pair considered" in editor.text(PATH)


@pytest.mark.parametrize(
    ("typed", "label", "result"),
    [
        ("pair_a", "pair_assessment", "pair_assessment: "),
        ("pair_assessment: con", "contradiction", "pair_assessment: contradiction"),
        ('paper_a: "', "west2021", 'paper_a: "west2021"'),
        (
            "resolution_pointer: ",
            "Synthesis Report > Theme 2: Mood, ¶1",
            'resolution_pointer: "Synthesis Report > Theme 2: Mood, ¶1"',
        ),
    ],
)
async def test_completion_writes_valid_yaml(editor, typed, label, result):
    editor.open(PATH, report(pair(), f"  - pair_id: CP-002\n    {typed}\n"))
    offered = await editor.client.text_document_completion_async(
        types.CompletionParams(**at(editor, "\n```\n\n"))
    )
    (edit,) = [e.text_edit for e in getattr(offered, "items", offered) if e.label == label]
    assert f"    {typed}"[: edit.range.start.character] + edit.new_text == f"    {result}"


async def completions(editor, words):
    offered = await editor.client.text_document_completion_async(
        types.CompletionParams(**at(editor, words))
    )
    return getattr(offered, "items", offered)


async def test_a_half_typed_key_is_not_offered_and_titles_are_plain(editor):
    editor.write("refs.bib", r"@book{weber2020, title = {{\"U}ber {N}aps \& \emph{Sleep}}}")
    editor.open(PATH, report(pair(), "  - pair_id: CP-002\n    paper_a: we\n"))
    offered = {each.label: each.detail for each in await completions(editor, "\n```\n\n")}
    assert [key for key in offered if key.startswith("we")] == ["west2021", "weber2020"]
    assert offered["weber2020"] == "Über Naps & Sleep"


@pytest.mark.parametrize("typed", ["", "    ten", "  - "])
async def test_a_pair_is_offered_as_a_snippet_inside_the_fence(unstarted, typed):
    editor = unstarted
    await editor.start(snippets=True)
    editor.open(PATH, report(pair(), f"{typed}\n"))
    (item,) = [e for e in await completions(editor, "\n```\n\n") if e.label == "tension-pair"]
    assert item.text_edit.range.start.character == 0
    filled = re.sub(r"\$\{\d+\|([^,]*)[^}]*\}", r"\1", item.text_edit.new_text)
    editor.change(PATH, report(pair(), re.sub(r"\$(\d+)", r"text\1", filled) + "\n", note=NOTE))
    assert [words for _, words in await shown(editor)] == ["CP-001", "pending", "CP-002", "pending"]


async def test_any_paragraph_offers_to_resolve_a_waiting_pair(editor):
    prose = "# Review\n\n## Discussion\n\nThe hour explains it.\n\n## Inventory\n\n"
    editor.open(PATH, report(pair(), prose=prose))
    await editor.run(PATH, "hour explains", "Mark CP-001 resolved by this paragraph")
    assert "> The hour explains it." in await editor.hover(PATH, "CP-001")


async def test_a_pointer_that_leads_nowhere_quotes_nothing(editor):
    editor.open(PATH, report(resolved_at("Themes Theme 9 ¶Dose")))
    hover = await editor.hover(PATH, "CP-001")
    assert "could not follow this pointer" in hover
    assert "\n> " not in hover


async def test_a_pair_that_was_settled_by_hand_is_guarded_also_after_an_undo(editor):
    async def faults_in(text):
        editor.change(PATH, text)
        return [rule for rule, _ in await shown(editor)]

    editor.open(PATH, report(pair()))
    await editor.settle()
    settled = report(resolved_at("Contradictions, ¶1"))
    moved = settled.replace("Students slept", "An opening.\n\nStudents slept")
    assert await faults_in(settled) == []
    assert await faults_in(moved) == ["tension/moved-pointer"]
    assert await faults_in(moved.replace("¶1", "¶2")) == []
    assert await faults_in(moved) == ["tension/moved-pointer"]
    assert await faults_in(settled.replace('"Naps improved', "'Naps")) == ["tension/broken-yaml"]
    for old, new in (
        ('"Naps improved', '"Naps harmed'),
        (": contradiction", ": conditional_difference"),
    ):
        assert await faults_in(settled.replace(old, new)) == ["tension/stale-confirmation"]
    assert await faults_in(settled) == []


@pytest.mark.parametrize("choice", ["Add", "Skip"])
async def test_the_scholar_picks_from_a_models_proposals(unstarted, choice):
    editor = unstarted
    replies = iter(["Send", choice])
    editor._reply = lambda params: (
        editor.questions.append(params.message) or types.MessageActionItem(next(replies))
    )
    with ModelServer(proposing(MOOD)) as model:
        settings = {"backend": "openai", "baseUrl": model.url, "model": "stand-in"}
        await editor.start(options={"settings": settings})
        editor.open(PATH, report(pair()))
        await editor.run(PATH, "CP-001", "Have a model propose pairs…")
        await editor.told("not a complete scan")
        await eventually(lambda: len(editor.questions) == 2)
    assert "opposite finding direction" in editor.questions[1]
    if choice == "Add":
        await editor.told("Added CP-002")
    await editor.settle()
    assert editor.text(PATH).count("confirmation: pending") == (2 if choice == "Add" else 1)


async def test_an_editor_that_cannot_ask_is_told_once_how_to_pick_proposals(unstarted):
    editor = unstarted

    def refuse(params):
        raise JsonRpcMethodNotFound

    editor._reply = refuse
    with ModelServer(proposing(MOOD)) as model:
        settings = {"backend": "openai", "baseUrl": model.url, "model": "stand-in"}
        await editor.start(options={"settings": settings})
        editor.open(PATH, report(pair()))
        await editor.run(PATH, "CP-001", "Have a model propose pairs…")
        await editor.told("Nothing was sent")
        agreeing = next(a for a in await editor.actions(PATH, "CP-001") if "Agree" in a.title)
        await editor.execute(agreeing.command)
        await editor.run(PATH, "CP-001", "Have a model propose pairs…")
        await editor.told("not a complete scan")
        await eventually(lambda: len(editor.client.messages) == 4)
    assert "`tiebreak pairs`" in editor.client.messages[-1].message
    assert editor.text(PATH) == report(pair())


async def test_a_search_for_pairs_that_is_refused_ends_there(editor, capsys):
    editor.open(PATH, "# Report\n\nIt cites nothing.\n")
    await editor.execute(
        types.Command("", command="tiebreak.proposePairs", arguments=[editor.uri(PATH)])
    )
    await editor.told("fewer than two papers")
    await editor.settle()
    assert "Traceback" not in capsys.readouterr().err
