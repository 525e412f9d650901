"""What is sent after an edit."""

import pytest

from tests.features.review.plans import coverage, filler
from tests.support.project import PLAN, SPEC
from tiebreak.features.review.excerpts import EDITED, GAP
from tiebreak.features.review.flows.reading import answered, printed_prompt
from tiebreak.features.review.flows.selection import readings_of
from tiebreak.features.review.flows.upkeep import keep
from tiebreak.workspace.workspace import Workspace


def review_everything(project):
    workspace = Workspace(project.root)
    for reading in readings_of(workspace, workspace.layouts_under()):
        keep(workspace, *answered([reading], '{"conflicts": []}'))


def after_edit(project, path, old, new):
    """With no git, and nothing left of the earlier text but its receipts."""
    review_everything(project)
    project.change(path, old, new)
    workspace = Workspace(project.root)
    return [each for each in readings_of(workspace, workspace.layouts_under()) if each.excerpts]


def lines_of(readings):
    lines = printed_prompt(readings).split("\n")
    return [line.removeprefix(GAP).removeprefix(EDITED) for line in lines if line.strip()]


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


@pytest.mark.parametrize("shared", [".specify/memory/constitution.md", "rules/storage.md"])
def test_an_edit_to_a_shared_file_is_read_only_with_the_dossiers_that_it_bears_on(project, shared):
    other = "Drafts go to Valkey before the worker starts."
    project.write("tiebreak.toml", 'standing = ["rules/*.md"]\n')
    project.write(shared, "# Principles\n\n- Drafts live in Valkey.\n")
    for number in range(2, 9):
        text = f"# Plan\n{filler('easel', 2)}\n{other if number == 7 else ''}\n"
        project.write(f"specs/{number:03}-step/plan.md", text)
    readings = [
        x for x in after_edit(project, shared, "in Valkey", "on disk") if shared not in x.layout.own
    ]
    assert [reading.layout.name for reading in readings] == ["specs/007-step"]
    assert {other, "- Drafts live on disk."} <= set(lines_of(readings))
    review_everything(project)
    assert not any(each["unread_lines"] for each in coverage(project))


@pytest.mark.parametrize(
    "deleted", ["Drafts in Valkey are exempt.\n", "## Exceptions\n\nDrafts in Valkey are exempt.\n"]
)
def test_a_deletion_is_read_with_what_spoke_of_the_same(project, deleted):
    other = "Valkey keeps drafts for ever."
    project.write(PLAN, f"# Plan\n\nAll is purged nightly.\n\n{deleted}{filler('brush', 2)}")
    project.write(SPEC, f"# Spec\n{filler('easel', 40)}\n## Elsewhere\n\n{other}\n")
    readings = after_edit(project, PLAN, deleted, "")
    assert f"{EDITED}All is purged nightly." in printed_prompt(readings)
    assert other in lines_of(readings)
    assert coverage(project)[0]["unread_lines"] == 1
    review_everything(project)
    assert coverage(project)[0]["unread_lines"] == 0


@pytest.mark.parametrize(
    ("old", "new", "edited"),
    [
        ("stripe 3x4.", "stripe 3x4 twice.", ["- The easel paints stripe 3x4 twice."]),
        ("## easel 3\n", "## Another name\n", ["## Another name"]),
        ("## easel 3\n", "## New\n\nMore.\n\n## easel 3\n", ["## New", "More."]),
    ],
)
def test_only_what_changed_is_unread(project, old, new, edited):
    project.write(SPEC, f"# Spec\n{filler('easel', 40)}")
    (reading,) = after_edit(project, SPEC, old, new)
    assert sorted(each.text for each in reading.unread) == edited


@pytest.mark.parametrize(
    ("old", "new"), [("[ ]", "[x]"), ("the worker deletes", "the\nworker deletes"), ("\n", "\r\n")]
)
def test_ticking_or_wrapping_sends_nothing(project, old, new):
    assert after_edit(project, PLAN, old, new) == []
