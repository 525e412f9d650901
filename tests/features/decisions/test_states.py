import pytest

from tests.support.project import PLAN, PLAN_TEXT, RECORD, SPEC, SPEC_TEXT, Project
from tiebreak.documents.markers import Key, Marker, markers_in
from tiebreak.features.decisions.flows.escalation import escalate
from tiebreak.features.decisions.flows.insertion import insert_section
from tiebreak.features.decisions.parser.choices import chosen
from tiebreak.findings import Severity, State

PENDING = "[pending: a position's letter or value, because…]"


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.mark.parametrize(
    ("words", "index"),
    [
        ("B", 1),
        ("Accept Position A, since it is there", 0),
        ("Use redis.", 0),
        ("Do not use Redis", 1),
        ("A cache is not needed", None),
        ("Redis is too costly", None),
    ],
)
def test_the_winner_is_never_guessed(words, index):
    assert chosen(words, Key("queue", ("Redis", "not Redis"))) == index


@pytest.mark.parametrize("words", ["", "TBD", "Undecided, for now", "_pending_", "?"])
def test_a_placeholder_decides_nothing(project, words):
    project.do(insert_section)
    project.change(PLAN, PENDING, words)
    assert project.finding().state is State.OPEN


def test_a_decision_flags_only_live_text_that_lost(project):
    project.write("specs/001-files/research.md", SPEC_TEXT)
    project.do(insert_section)
    project.change(PLAN, PENDING, "30 s, because phones are slow")
    finding = project.finding()
    assert (finding.state, finding.severity) == (State.DECIDED, Severity.WARNING)
    assert [at.path for at in finding.locations] == [SPEC]
    project.change(SPEC, "5 seconds", "30 seconds")
    assert project.findings() == []


@pytest.mark.parametrize(
    ("subject", "value", "state"),
    [
        ("Upload timeout", "5000 ms", State.ESCALATED),
        ("Timeout for uploads", "5 seconds", State.ESCALATED),
        ("File upload timeout", "5 seconds", State.ESCALATED),
        ("Upload cutoff", "5 seconds", State.ESCALATED),
        ("Download timeout", "5 seconds", State.OPEN),
        ("Upload timeout", "6 seconds", State.OPEN),
    ],
)
def test_a_key_survives_rewording_but_not_another_subject_or_value(project, subject, value, state):
    project.do(escalate)
    project.write(PLAN, f"# Plan\n\n**{subject}**: {value}\n")
    project.write(SPEC, f"# Spec\n\n**{subject}**: 30 s\n")
    assert project.finding().state is state


def test_a_key_covers_one_conflict_in_one_dossier(project):
    project.do(escalate)
    project.change(PLAN, "None.", "**Download timeout**: 30 seconds")
    project.write(SPEC, f"{SPEC_TEXT}- **Download timeout**: 5 seconds\n")
    assert [finding.state for finding in project.findings()] == [State.ESCALATED, State.OPEN]
    project.write("specs/002-other/plan.md", PLAN_TEXT)
    project.write("specs/002-other/spec.md", SPEC_TEXT)
    assert project.finding("specs/002-other/plan.md").state is State.OPEN


def test_a_record_follows_a_renamed_dossier(project):
    project.do(escalate)
    (project.root / "specs/001-files").rename(project.root / "specs/003-uploads")
    assert project.finding("specs/003-uploads/plan.md").state is State.ESCALATED


def test_a_record_written_by_hand_decides(project):
    project.write(
        RECORD,
        "# CON-001: Upload timeout\n\n**Status:** resolved\n\n### Position A: 5 s\n\n"
        "### Position B: wait 30 seconds\n\n## Resolution\n\n**Decision**: Position A\n",
    )
    assert project.finding().note == "decided in CON-001"
    assert [at.path for at in project.finding().locations] == [PLAN]


def test_any_words_survive_a_marker():
    key = Key('a "b" --> <c>', ("--flag", "d\\é"), "specs/x--y")
    written = Marker("conflict", key).written
    assert "--" not in written[4:-3]
    assert [marker.key for marker in markers_in(written, "conflict")] == [key]
