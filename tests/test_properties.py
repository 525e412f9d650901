"""What must hold for any text, and after any edits."""

from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.marked import Earlier, findings_in, fixed, unmark
from tests.support.plan_shapes import dossier_by
from tiebreak.documents.document import Document
from tiebreak.engine.failures import noting_failures
from tiebreak.features.tensions.parser.yaml_blocks import INVENTORY
from tiebreak.text.outline import cut
from tiebreak.text.source import Source
from tiebreak.workspace.workspace import Workspace

TESTS = Path(__file__).parent
CASES = "\n".join(file.read_text("utf-8") for file in sorted(TESTS.rglob("cases/**/*.txt")))
DOCUMENTS = sorted(
    {
        *(text for text in unmark(CASES)[0].values()),
        *(file.read_text("utf-8") for file in (TESTS / "dossiers").rglob("*.md")),
        *(file.read_text("utf-8") for file in (TESTS.parent / "examples").rglob("*.md")),
    }
)
DOSSIERS = [unmark(case)[0] for case in CASES.split("\n=== ")]
SYNTHESIS = TESTS.parent / "examples/literature/synthesis.md"
LINES = sorted({f"{line}\n" for line in CASES.split("\n") if not line.lstrip().startswith("^")})
MARKUP = [
    *("\n", "\n\n", "\r\n", "\r", "\t", "    ", "```", "```md\n", "~~", "**", "`", "|", "> ", "- "),
    *("# ", "## ", "---\n", "===\n", "<!--", "-->", "<task>\n", "</task>", ":", "7", "not "),
    *("\ufeff", "\u2028", "\u00a0", "😀", "é", "İ", "ß", "٣", "²", "\ud800", "\x00"),
]
STEPS = ["\n**Step 2: Weigh**\n", "\n- [ ] **Unit 3: Scales**\n", "Weigh it. " * 31 + "\n"]
STEPS += ["\n```yaml\ncross_paper_tensions:\n"]
PATHS = ("plan.md", "research.md", "tasks.md")

pieces = (
    st.sampled_from(MARKUP) | st.sampled_from(STEPS) | st.sampled_from(LINES) | st.text(max_size=3)
)
texts = st.lists(pieces | st.sampled_from(DOCUMENTS), max_size=12).map("".join)
edits = st.tuples(st.sampled_from(PATHS), st.floats(0, 1), st.integers(0, 30), pieces)
quick = settings(
    max_examples=60,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)


def _edited(text, place, removed, inserted):
    start = int(place * len(text))
    return text[:start] + inserted + text[start + removed :]


def _assert_well_placed(findings, files):
    for at in (at for finding in findings for at in finding.locations):
        lines = Source(files[at.path]).lines[at.line - 1 : at.end_line]
        assert len(lines) == at.end_line - at.line + 1
        assert at.end_column <= len(lines[-1]) + 1
        lines[-1] = lines[-1][: at.end_column - 1]
        assert "\n".join(lines)[at.column - 1 :] == at.quote


def _opened(root, files, earlier=None):
    workspace = Workspace(root, history=Earlier(earlier or {}))
    for path, text in files.items():
        workspace.set_text(path, text)
    return workspace


@quick
@given(st.tuples(texts, texts, texts), st.lists(edits, min_size=1, max_size=6))
def test_any_sequence_of_edits_equals_a_fresh_analysis(tmp_path, initial, steps):
    files = dict(zip(PATHS, initial, strict=True))
    earlier = {path: [text] for path, text in files.items()}
    workspace = _opened(tmp_path, files, earlier)
    findings_in(workspace)
    for path, place, removed, inserted in steps:
        files[path] = _edited(files[path], place, removed, inserted)
        workspace.set_text(path, files[path])
        assert findings_in(workspace) == findings_in(_opened(tmp_path, files, earlier))


@quick
@given(st.tuples(texts, texts, texts))
def test_every_location_lies_in_its_document_and_matches_its_quote(tmp_path, written):
    files = dict(zip(PATHS, written, strict=True))
    _assert_well_placed(findings_in(_opened(tmp_path, files)), files)


@pytest.mark.parametrize("seed", range(8))
def test_no_rule_fails_on_the_shapes_of_real_plans(tmp_path, seed):
    chance, found = Random(seed), []
    for _ in range(25):
        files = dossier_by(chance)
        with noting_failures() as failures:
            findings = findings_in(_opened(tmp_path, files))
        assert not failures, files
        _assert_well_placed(findings, files)
        found += findings
    assert found, "The shapes no longer reach any rule"


@pytest.mark.parametrize("seed", range(8))
def test_editing_the_shapes_of_real_plans_equals_a_fresh_analysis(tmp_path, seed):
    chance = Random(seed)
    files = dossier_by(chance)
    earlier = {path: [text] for path, text in files.items()}
    workspace = _opened(tmp_path, files, earlier)
    for _ in range(10):
        findings_in(workspace)
        path, line = (
            chance.choice([*files]),
            chance.choice("".join(dossier_by(chance).values()).split("\n")),
        )
        files[path] = _edited(files[path], chance.random(), chance.randrange(30), line)
        workspace.set_text(path, files[path])
        assert findings_in(workspace) == findings_in(_opened(tmp_path, files, earlier))


@quick
@given(st.lists(st.sampled_from(DOSSIERS), min_size=1, max_size=2), pieces)
def test_every_fix_removes_its_finding(tmp_path, dossiers, above):
    files = {}
    for number, dossier in enumerate(dossiers):
        ending = f"\n{above}".replace("\ud800", "")
        files |= {f"{number}/{path}": text + ending for path, text in dossier.items()}
    for finding in findings_in(_opened(tmp_path, files)):
        for fix in (fix for fix in finding.fixes if fix.edits):
            after = findings_in(_opened(tmp_path, fixed(files, fix)))
            assert finding not in after, fix.title


@settings(quick, max_examples=400)
@given(st.lists(pieces, max_size=25), st.lists(edits, min_size=1, max_size=4))
def test_a_text_is_cut_alike_with_or_without_its_earlier_pieces(parts, steps):
    text = Source("\n".join(parts)).text
    earlier = cut(text, at_steps=True, openings=INVENTORY.openings)
    for step in steps:
        text = Source(_edited(text, *step[1:])).text
        earlier = cut(text, earlier, at_steps=True, openings=INVENTORY.openings)
        assert earlier == cut(text, at_steps=True, openings=INVENTORY.openings)
        assert "".join(earlier) == text


@quick
@given(texts)
def test_a_document_finds_each_of_its_lines(text):
    document = Document("plan.md", text)
    lines = document.source.lines
    assert [document.line(number + 1) for number in range(len(lines) + 1)] == [*lines, None]


@pytest.mark.parametrize(
    "file", [TESTS / "dossiers/gsd-phase/.planning/phases/04-reminders/04-01-PLAN.md", SYNTHESIS]
)
def test_a_document_can_be_typed_from_nothing(tmp_path, file):
    text, workspace = file.read_text("utf-8"), _opened(tmp_path, {})
    for length in range(len(text) + 1):
        workspace.set_text("plan.md", text[:length])
        findings = findings_in(workspace)
        if length % 10 == 0:
            assert findings == findings_in(_opened(tmp_path, {"plan.md": text[:length]}))


def test_an_edit_leaves_the_other_sections_as_they_were(tmp_path):
    workspace = _opened(tmp_path, {"plan.md": "# Plan\n## One\nText.\n## Two\nMore.\n"})
    before = workspace.document("plan.md").sections
    workspace.set_text("plan.md", "# The plan\n\n\n## One\nText.\n## Two\nMore, edited.\n")
    after = workspace.document("plan.md").sections
    assert [old is new for old, new in zip(before, after, strict=True)] == [False, True, False]
