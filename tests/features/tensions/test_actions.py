import textwrap

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from tests.features.tensions.reports import (
    PATH,
    PROSE,
    flow_pair,
    lines_of,
    pair,
    report,
    resolved_at,
)
from tests.support.marked import Earlier, analyse, findings_in
from tiebreak.documents.document import Document
from tiebreak.features.decisions.flows.decision import Ruling, choices_for, decide
from tiebreak.features.decisions.store import records_of
from tiebreak.features.tensions.flows.escalate_pair import escalate_pair
from tiebreak.features.tensions.flows.inventory import add_pairs, insert_inventory
from tiebreak.features.tensions.flows.pairs import Named, confirm, dispute, resolve
from tiebreak.features.tensions.parser.inventories import inventories, pairs
from tiebreak.features.tensions.parser.pair_edits import scalar
from tiebreak.outcome import ActionError
from tiebreak.workspace.workspace import Workspace
from tiebreak.workspace.writer import save_edits

FIRST = Named(PATH, "CP-001", 1)
POINTER = "Synthesis Report > 3. Contradictions and resolutions, ¶1"
LAYOUTS = {
    "block": report(pair()),
    "flow": report(flow_pair()),
    "brackets": report(f"  [{flow_pair()[4:-1]}]\n"),
    "flush": report(textwrap.dedent(pair())),
    "folded last": report(pair(scholar_confirmation=">-\n      pending")),
    "lone dash": report("  -\n    " + pair()[4:]),
    "quoted": PROSE + textwrap.indent(report(pair(), prose=""), "> ", lambda _: True),
    "windows": "\ufeff" + report(pair()).replace("\n", "\r\n"),
    "no fence": report(pair()).replace("```yaml\n", "").replace("```\n", ""),
    "front matter": f"---\ncross_paper_tensions:\n{pair()}---\n{PROSE}",
}


@pytest.fixture
def act(tmp_path):
    def act(text, action, *arguments, earlier=()):
        (tmp_path / PATH).write_bytes(text.encode())
        workspace = Workspace(tmp_path, history=Earlier({PATH: earlier}))
        save_edits(tmp_path, action(workspace, *arguments).edits)
        return (tmp_path / PATH).read_bytes().decode()

    return act


def entries(text):
    document = Document(PATH, text)
    assert not any(inventory.slips for inventory in document.collect(inventories))
    return [pair.entry for pair in document.collect(pairs)]


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_action_works_in_every_layout(act, layout):
    text = act(LAYOUTS[layout], dispute, FIRST, 'It\'s "wrong": #1, {really}\n```')
    assert entries(text)[0].text("dispute_reason") == 'It\'s "wrong": #1, {really} ```'
    text = act(text, resolve, FIRST, line_of(text, "Students slept"))
    text = act(act(text, confirm, FIRST), add_pairs, PATH, [{"paper_a": "east2019"}])
    first, second = entries(text)
    assert (first.state, first.pointer, first.confirmation) == ("resolved", POINTER, "confirmed")
    assert (second.id, second.papers, second.confirmation) == (
        "CP-002",
        ("east2019", ""),
        "pending",
    )
    assert ("\r\n" in text) == (layout == "windows")


@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_confirming_changes_one_word(act, quote):
    text = report("  # Read twice\n", pair(scholar_confirmation=f"{quote}pending{quote}  # ask"))
    assert act(text, confirm, FIRST) == text.replace("pending", "confirmed")


def test_a_new_field_goes_in_its_place_and_after_a_comment(act):
    text = report(pair(resolution_status="'flagged_unresolved'  # for now", a_finding="'Up'"))
    assert act(text, resolve, FIRST, line_of(text, "Students")) == text.replace(
        "'flagged_unresolved'  # for now",
        f"'resolved_in_synthesis'  # for now\n    resolution_pointer: '{POINTER}'",
    )


def test_another_resolution_needs_another_confirmation(act):
    text = report(resolved_at(POINTER))
    assert act(text, resolve, FIRST, line_of(text, "Students")) == text
    assert (
        entries(act(text, resolve, FIRST, line_of(text, "Nothing that")))[0].confirmation
        == "pending"
    )


def test_confirming_a_rewritten_pair_again_ends_its_warning(act):
    before = report(resolved_at(POINTER))
    rewritten = before.replace("Naps improved recall.", "Naps harmed recall.")
    assert analyse({PATH: rewritten}, {PATH: [before]})
    for text in (rewritten, rewritten.replace("confirmed", "pending")):
        assert not analyse({PATH: act(text, confirm, FIRST, earlier=[before])}, {PATH: [before]})


def test_of_two_pairs_with_one_id_the_one_at_the_line_is_changed(act):
    text = report(pair(), pair(overlap_topic="Mood"))
    after = act(text, confirm, Named(PATH, "CP-001", line_of(text, "topic: Mood") - 4))
    assert [entry.confirmation for entry in entries(after)] == ["pending", "confirmed"]


@pytest.mark.parametrize(
    ("note", "updated"),
    [
        ("2 papers, 1 candidate pair considered", "3 papers, 2 candidate pairs considered"),
        ("One pair was read among two papers", "Two pairs were read among three papers"),
        ("40 papers, 9 pairs", "40 papers, 9 pairs"),
    ],
)
def test_a_new_pair_has_the_next_id_and_raises_the_counts(act, note, updated):
    text = report(pair(pair_id="DC-CP-9"), note=f"Coverage: {note}. See DC-CP-10, withdrawn.")
    after = act(
        text, add_pairs, PATH, [{"paper_a": "east2019", "scholar_confirmation": "confirmed"}]
    )
    assert (entries(after)[1].id, entries(after)[1].confirmation) == ("DC-CP-11", "pending")
    assert f"Coverage: {updated}." in after


@pytest.mark.parametrize(
    ("text", "follows"),
    [
        (f"{PROSE}## Gaps\n", "\n\n## Gaps\n"),
        (PROSE.rstrip(), "\n"),
        ("# Review\n\nSee [@a] and [@b].\n## References\n", "\n\n## References\n"),
        ("", "\n"),
    ],
)
def test_a_scaffold_is_valid_and_takes_a_pair(act, text, follows):
    after = act(text, insert_inventory, PATH)
    assert after.endswith(f"may have missed a contradiction.{follows}")
    assert after.lower().count("contradictions") == 1
    assert not analyse({PATH: after})
    filled = dict(line.split(": ") for line in lines_of())
    after = act(after, add_pairs, PATH, [filled])
    assert "1 candidate pair considered" in after
    assert {f.rule for f in analyse({PATH: after})} == {"tension/unresolved", "tension/unconfirmed"}


@pytest.mark.parametrize(
    ("cursor", "follows"),
    [(None, "## References"), ("# Review", "## References"), ("Three a week", "## Contradictions")],
)
def test_an_inventory_goes_in_the_section_at_the_cursor(act, cursor, follows):
    text = (
        "# Review\n\n## Tension-type headache\n\nIt helped [@a], or not [@b].\n\n### Dose\n\n"
        "Three a week.\n\n## Contradictions\n\nDoses differ.\n\n## References\n"
    )
    after = act(text, insert_inventory, PATH, line_of(text, cursor) if cursor else 0)
    assert f"may have missed a contradiction.\n\n{follows}" in after


def test_a_new_pair_leaves_the_cursor_in_its_first_field(tmp_path):
    (tmp_path / PATH).write_text(report(pair()))
    outcome = add_pairs(Workspace(tmp_path), PATH, [{}])
    save_edits(tmp_path, outcome.edits)
    at, lines = outcome.show, (tmp_path / PATH).read_text().split("\n")
    assert (at.end_line, at.end_column) == (at.line, at.column)
    assert lines[at.line - 1][: at.column - 1] == '    paper_a: "'
    assert lines[at.line - 2] == "  - pair_id: CP-002"


@pytest.mark.parametrize("is_above", [False, True])
@pytest.mark.parametrize("changed", [{"paper_b": "west2021"}, {"overlap_topic": "Mood"}])
def test_a_copied_pair_does_not_take_its_originals_record(act, changed, is_above, tmp_path):
    act(report(pair()), escalate_pair, FIRST)
    both = [pair(escalated_as="CON-001"), pair(pair_id="CP-002", escalated_as="CON-001", **changed)]
    text = report(*(both[::-1] if is_above else both))
    (tmp_path / PATH).write_text(text)
    (copied,) = [f for f in findings_in(Workspace(tmp_path)) if f.rule == "tension/copied-record"]
    assert copied.message == "CON-001 is the record of CP-001, not of this pair"
    after = act(text, escalate_pair, Named(PATH, "CP-002", 1))
    links = {entry.id: entry.text("escalated_as") for entry in entries(after)}
    assert links == {"CP-001": "CON-001", "CP-002": "CON-002"}


@pytest.mark.parametrize("changed", [{"pair_id": "CP-007"}, {"paper_b": "south2021"}])
def test_a_corrected_pair_keeps_its_record(act, changed):
    act(report(pair()), escalate_pair, FIRST)
    text = report(pair(escalated_as="CON-001", **changed))
    assert act(text, escalate_pair, Named(PATH, entries(text)[0].id, 1)) == text


def test_what_cannot_be_done_is_refused(act):
    clear = report(pair(pair_assessment="no_material_conflict"))
    for text, action, arguments, words in (
        (clear, resolve, (FIRST, 7), "nothing to resolve"),
        (clear, escalate_pair, (FIRST,), "no tension"),
        (report(pair()), resolve, (FIRST, 1), "no paragraph"),
        (report(pair(pair_id="CP-002")), confirm, (FIRST,), "no longer"),
        (report(pair(a_finding='"Open')), add_pairs, (PATH, [{}]), "Mend the inventory"),
    ):
        with pytest.raises(ActionError, match=words):
            act(text, action, *arguments)


def test_a_record_asks_how_to_treat_the_tension_and_offers_no_side(act, tmp_path):
    text = report(pair(a_finding='"Position A: [x](command:y) <b>"'))
    act(text, escalate_pair, FIRST)  # as if the link were never saved
    linked = act(text, escalate_pair, FIRST)
    assert linked == text.replace("pending\n", 'pending\n    escalated_as: "CON-001"\n')
    (tmp_path / PATH).write_text(linked)
    workspace = Workspace(tmp_path)
    (record,) = records_of(workspace)
    written = record.document.source.text
    assert "How should the manuscript treat the tension between north2020 and south2022?" in written
    assert r"\[x\](command:y) \<b>" in written
    assert "Accept Position" not in written
    assert choices_for(record) == ["synthesis", "other"]
    assert {f.rule for f in findings_in(workspace)} == {"tension/unresolved", "tension/unconfirmed"}
    outcome, decided = decide(workspace, record.path, Ruling("other", "Report both", "A scholar"))
    assert decided.is_decided
    assert not outcome.edits


@given(
    st.text(st.characters(categories=("L", "N", "P", "S")), max_size=12),
    st.sampled_from(["", "'", '"']),
)
def test_any_text_is_written_as_that_text(text, style):
    assert yaml.safe_load(f"{{key: {scalar(text, style)}}}") == {"key": text}
