"""What is sent after an edit."""

import pytest

from tests.features.review.plans import filler
from tests.support.project import PLAN, SPEC
from tiebreak.features.review.flows.reading import printed_prompt
from tiebreak.features.review.flows.selection import layouts_touched, readings_of
from tiebreak.workspace.workspace import Workspace


def after_edit(project, path, old, new, named=None):
    earlier = {path: Workspace(project.root).document(path)}
    project.change(path, old, new)
    workspace = Workspace(project.root)
    return readings_of(workspace, layouts_touched(workspace, named or path), earlier)


def lines_of(readings):
    return [line for line in printed_prompt(readings).split("\n") if line.strip()]


@pytest.mark.parametrize(
    ("old", "new", "other"),
    [
        ("in Valkey", "on disk", "Valkey runs beside the gateway."),
        ("in Valkey", "in Valkey, watermarked", "Nothing gets a watermark."),
        ("45 seconds", "a minute", "The deadline is 45s."),
        ("45 seconds", "a minute", "Deadline = 45"),
    ],
)
def test_a_far_line_with_an_edited_term_beats_many_that_share_the_rest(project, old, new, other):
    line = "The easel paints each stripe in Valkey within 45 seconds."
    project.write(PLAN, f"# Plan\n\n{line}\n")
    project.write(SPEC, f"# Spec\n{filler('easel', 40)}\n## Elsewhere\n\n{other}\n")
    sent = lines_of(after_edit(project, PLAN, old, new))
    assert sent[sent.index(other) - 1] == "## Elsewhere"
    assert 140 < len(sent) <= 150


def test_a_row_goes_with_its_tables_header_and_an_item_with_its_lead_in(project):
    table = "| Store | Holds |\n|---|---|\n| Valkey | Drafts |"
    project.write(PLAN, "# Plan\n\nThe easel uses Valkey.\n")
    project.write(SPEC, f"# Spec\n{filler('easel', 40)}\n## A\n\n{table}\n\nNever:\n\n- Valkey\n")
    sent = lines_of(after_edit(project, PLAN, "Valkey", "files"))
    assert {"| Store | Holds |", "| Valkey | Drafts |", "Never:", "- Valkey"} <= set(sent)


@pytest.mark.parametrize("named", [None, "specs"])
def test_an_edit_to_a_shared_file_has_one_budget_for_every_dossier(project, named):
    shared, other = ".specify/memory/constitution.md", "Start Valkey before the worker."
    project.write(shared, "# Principles\n\n- Drafts live in Valkey.\n")
    for number in range(2, 40):
        text = f"# Plan\n{filler('easel', 2)}\n{other if number == 37 else ''}\n"
        project.write(f"specs/{number:03}-step/plan.md", text)
    readings = after_edit(project, shared, "in Valkey", "on disk", named)
    assert [reading.layout.name for reading in readings[1:]] == ["specs/037-step"]
    assert {other, "- Drafts live on disk."} <= set(lines_of(readings[1:]))
    assert len(lines_of(readings)) <= 150


def test_a_shared_line_that_every_dossier_repeats_costs_four_calls(project):
    shared = ".specify/memory/constitution.md"
    for path in (shared, *(f"specs/{number:03}-step/plan.md" for number in range(2, 12))):
        project.write(path, "# Plan\n\n- Drafts live in Valkey.\n")
    assert len(after_edit(project, shared, "in Valkey", "on disk")) == 4


@pytest.mark.parametrize(
    ("old", "new"), [("[ ]", "[x]"), ("the worker deletes", "the\nworker deletes"), ("\n", "\r\n")]
)
def test_ticking_or_wrapping_sends_nothing(project, old, new):
    assert after_edit(project, PLAN, old, new) == []
