"""Each rule on records fires, and its fix makes it quiet. Dismissals and blocking are apart."""

import json
import shutil
import subprocess

import pytest

from tests.features.decisions.desk import DECIDE, ESCALATE, TASKS
from tests.support.project import ACTIVE, LOG, PLAN, RECORD, STATE
from tiebreak.features.decisions.flows.repairs import mend_record, renumber_record, restore_record
from tiebreak.findings import State
from tiebreak.workspace.workspace import Workspace
from tiebreak.workspace.writer import save_edits

ACTIONS = {
    "mendRecord": mend_record,
    "renumberRecord": renumber_record,
    "restoreRecord": restore_record,
}
OTHER_PLAN, SECOND = "specs/002-links/plan.md", ".pic/conflicts/CON-002.md"
OTHER_TEXT = "# Plan\n\n**Link expiry**: 2 days\n\n**Link expiry**: 1 hour\n"


def problems(desk):
    waiting = "record/open", "record/blocked"
    return [each for each in desk.shown("record/") if each.rule not in waiting]


def mend(desk, rule, title=""):
    fix = next(fix for each in desk.shown(rule) for fix in each.fixes if title in fix.title)
    action = ACTIONS.get(fix.action)
    save_edits(desk.root, (action(Workspace(desk.root), *fix.arguments) if action else fix).edits)


@pytest.fixture
def escalated(active):
    active.cli(*ESCALATE)
    assert problems(active) == []
    return active


@pytest.mark.parametrize(
    ("path", "old", "new", "rule", "message"),
    [
        (RECORD, "# CON-001", "# CON-006", "id", "says CON-006, but the file name says CON-001"),
        (RECORD, "**: Open", "**: Resolved", "undecided", "its decision is not filled in"),
        (STATE, '"open"', '"resolved"', "state", "open in its record, but resolved in"),
        (STATE, '"CON-001"', '"none"', "state", "CON-001 is missing from .pic/state.json"),
        (LOG, "conflict_escalated", "other", "state", "has no conflict_escalated event"),
        (PLAN, "**Escalated**: [CON-001]", "[Notes]", "unlinked", "does not mention CON-001"),
    ],
)
def test_a_fault_is_named_and_its_fix_mends_it(escalated, path, old, new, rule, message):
    record = escalated.read(RECORD)
    escalated.change(path, old, new)
    (finding,) = problems(escalated)
    assert (finding.rule, message in finding.message) == (f"record/{rule}", True)
    mend(escalated, finding.rule)
    assert problems(escalated) == []
    assert escalated.read(RECORD) == record


def test_a_record_that_was_resolved_by_hand_reaches_the_other_files(escalated):
    escalated.change(RECORD, "**: Open", "**: Resolved")
    escalated.change(RECORD, "**Decision**: [pending]", "**Decision**: B")
    rules = sorted(each.rule for each in problems(escalated))
    assert rules == ["record/reason", "record/state", "record/unlinked"]
    escalated.change(RECORD, "**Rationale**: [pending]", "**Rationale**: Fail fast")
    escalated.cli("status", "--mend")
    assert problems(escalated) == []
    assert "Position B (5 seconds), on Upload timeout. Fail fast." in escalated.read()
    assert escalated.events()[-1] == ("conflict_resolved", "CON-001")


def test_a_decision_that_is_changed_by_hand_is_stale_in_the_state_and_the_plan(escalated):
    escalated.cli(*DECIDE)
    escalated.change(RECORD, "[x] Accept Position A", "[ ] Accept Position A")
    escalated.change(RECORD, "Accept Position A (30 seconds)", "5 seconds")
    assert [each.rule for each in problems(escalated)] == ["record/state", "record/unlinked"]
    mend(escalated, "record/unlinked")
    assert problems(escalated) == []
    assert escalated.listed()[0]["decision"] == "5 seconds"
    assert "**Decision**: Position A" not in escalated.read()


def test_a_records_decision_is_added_once_to_the_authors_own(escalated):
    escalated.change(PLAN, "CON-001.md)", "CON-001.md)\n\n**Decision**: B, I think")
    for _ in range(2):
        escalated.cli(*DECIDE)
    assert escalated.read().count("Phones are slow") == escalated.read().count("I think") == 1
    assert problems(escalated) == []


def test_two_ticked_boxes_are_not_chosen_between(escalated):
    escalated.write(RECORD, escalated.read(RECORD).replace("[ ] Accept Pos", "[x] Accept Pos"))
    (finding,) = problems(escalated)
    assert (finding.message, finding.fixes) == ("CON-001 has 2 boxes ticked. Keep one", ())
    escalated.cli("decide", "CON-001", "--why", "Either", exits=2)
    escalated.cli(*DECIDE)
    assert escalated.read(RECORD).count("[x]") == 1


@pytest.mark.parametrize("cited_in", [PLAN, STATE])
def test_a_missing_record_is_written_anew(escalated, cited_in):
    (escalated.root / RECORD).unlink()
    assert [(f.rule, f.locations[0].path) for f in problems(escalated)] == [
        ("record/missing", STATE),
        ("record/missing", PLAN),
    ]
    restore_record(Workspace(escalated.root), "CON-001", cited_in)
    assert problems(escalated) == []
    assert "Phones in the field" in escalated.read(RECORD)
    assert escalated.finding().state is State.ESCALATED


def test_a_missing_record_comes_back_with_the_decision_that_the_plan_kept(escalated):
    escalated.cli(*DECIDE)
    (escalated.root / RECORD).unlink()
    assert escalated.finding().state is State.DECIDED
    mend(escalated, "record/missing")
    escalated.cli("decide", "CON-001", "--why", "Phones are slow")
    assert problems(escalated) == []
    assert escalated.finding().locations[0].quote == "5 seconds"


@pytest.mark.parametrize(
    ("text", "has_records", "is_missing"),
    [
        ("See CON-012.", True, True),
        ("See CON-012.", False, False),
        ("- **CON-011**: Runs offline\n\nSee CON-012.", True, False),
        ("```\nSee CON-012.\n```", True, False),
        ("See [CON-012](../../contracts/CON-012.md).", True, False),
        ("See [CON-012](../../.pic/conflicts/CON-012.md).", False, True),
    ],
)
def test_an_id_is_a_citation_only_where_it_can_be_no_constraint(
    desk, text, has_records, is_missing
):
    if has_records:
        desk.cli(*ESCALATE)
    desk.write(TASKS, f"# Tasks\n\n{text}\n")
    assert [each.message for each in problems(desk)] == ["There is no record CON-012"] * is_missing


@pytest.fixture
def branched(active):
    """Both sides' CON-001 and a state that lists both, as a merge of two branches has them."""
    active.write(OTHER_PLAN, OTHER_TEXT)
    active.cli("escalate", f"{OTHER_PLAN}:3")
    theirs, (entry,) = active.read(RECORD), active.listed()
    shutil.rmtree(active.root / ".pic")
    active.write(STATE, ACTIVE)
    active.cli(*ESCALATE)
    active.change(STATE, "}\n  ]", f"}}, {json.dumps(entry)}]")
    return active.read(RECORD), theirs


@pytest.mark.parametrize("merged", ["two files", "one after the other", "merge", "diff3"])
def test_twins_from_two_branches_are_parted(active, branched, tmp_path, merged):
    ours, theirs = branched
    if merged == "two files":
        active.write(".pic/conflicts/CON-001-links.md", theirs)
        assert "same number" in active.cli(*DECIDE, exits=1).stderr
    elif merged == "one after the other":
        active.write(RECORD, ours + theirs)
    else:
        (tmp_path / "base").write_text("")
        (tmp_path / "theirs").write_text(theirs)
        style = ["--diff3"] if merged == "diff3" else []
        merging = ["git", "merge-file", *style, active.root / RECORD, "base", "theirs"]
        assert subprocess.run(merging, cwd=tmp_path).returncode > 0
    mend(active, "record/duplicate", "links" if merged == "two files" else "second")

    assert problems(active) == []
    assert active.read(RECORD) == ours
    assert active.read(SECOND) == theirs.replace("# CON-001", "# CON-002")
    assert [(each["id"], each["summary"][:4]) for each in active.listed()] == [
        ("CON-001", "Uplo"),
        ("CON-002", "Link"),
    ]
    assert f"[CON-002](../../{SECOND})" in active.read(OTHER_PLAN)
    assert [active.finding(path).record for path in (PLAN, OTHER_PLAN)] == ["CON-001", "CON-002"]


def test_a_state_that_lists_one_record_twice_is_an_error(active, branched):
    active.write(OTHER_PLAN, OTHER_TEXT)
    (finding,) = problems(active)
    assert (finding.rule, len(finding.locations)) == ("record/duplicate", 3)


def test_a_record_of_an_earlier_workflow_is_no_business_of_this_ones_state(escalated):
    escalated.write(STATE, ACTIVE.replace("WF-7", "WF-8"))
    assert problems(escalated) == []
