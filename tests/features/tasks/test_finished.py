import pytest

from tiebreak.features.tasks.finished import is_finished
from tiebreak.workspace.workspace import Workspace

GSD_PLAN = "---\nphase: 01-core\nplan: 01\nwave: 1\n---\n\n<objective>Build it.</objective>\n"
CASES = {
    "ticked": (True, {"specs/001-a/tasks.md": "- [x] T001 One\r\n- [X] T002 Two\r\n"}),
    "one left": (False, {"specs/001-a/tasks.md": "- [x] T001 One\n- [ ] T002 Two\n"}),
    "no tasks": (False, {"specs/001-a/spec.md": "# Spec\n\nText.\n"}),
    "only a checklist": (False, {"specs/001-a/plan.md": "# Tasks\n\n## Gates\n\n- [x] Simple\n"}),
    "plain steps": (True, {"plans/a-plan.md": "# Plan\n\n## Steps\n\n- [x] One\n- [x] Two\n"}),
    "a step left": (False, {"plans/a-plan.md": "# Plan\n\n## Steps\n\n- [x] One\n- [ ] Two\n"}),
    "archived": (True, {"openspec/changes/archive/2025-01-01-a/tasks.md": "- [ ] 1.1 One\n"}),
    "shelved": (True, {"docs/plans/completed/2025-01-01-a-plan.md": "# Plan\n"}),
    "about archives": (False, {"openspec/changes/archive-old-mail/proposal.md": "# Proposal\n"}),
    "a past milestone": (True, {".planning/milestones/v1-phases/01-core/01-01-PLAN.md": GSD_PLAN}),
    "planned": (False, {".planning/phases/01-core/01-01-PLAN.md": GSD_PLAN}),
    "summarised": (
        True,
        {
            ".planning/phases/01-core/01-01-PLAN.md": GSD_PLAN,
            ".planning/phases/01-core/01-01-SUMMARY.md": "# Summary\n",
        },
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_which_dossiers_are_finished(tmp_path, case):
    expected, files = CASES[case]
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    workspace = Workspace(tmp_path)
    (layout,) = workspace.layouts_under()
    assert is_finished(workspace, layout) is expected
