"""Each rule's cases, reached by edits, give what they give when opened."""

import pytest

from tests.rules.test_cases import FILES, cases_in, home_of
from tests.support.marked import findings_in, unmark
from tiebreak.workspace.workspace import Workspace

TYPED = [file for file in FILES if home_of(file) in ("conflicts", "stale", "tasks")]


@pytest.mark.parametrize("file", TYPED, ids=lambda f: f.stem)
def test_taking_out_and_putting_back_any_line_changes_nothing(tmp_path, file):
    for title, marked in cases_in(file):
        files, workspace = unmark(marked)[0], Workspace(tmp_path)
        for path, text in files.items():
            workspace.set_text(path, text)
        fresh = findings_in(workspace)
        for path, text in files.items():
            lines = text.split("\n")
            for index in (index for index, line in enumerate(lines) if line):
                workspace.set_text(path, "\n".join(lines[:index] + lines[index + 1 :]))
                findings_in(workspace)
                workspace.set_text(path, text)
                assert findings_in(workspace) == fresh, (title, path, index)


def test_a_fence_is_read_again_when_only_its_language_changes(tmp_path):
    plan = "# Plan\n\n## Order\n\n```{}\nlint:\n  needs: build\nbuild:\n  needs: lint\n```\n"
    workspace, found = Workspace(tmp_path), []
    for language in ("ruby", "yaml", "ruby"):
        workspace.set_text("plan.md", plan.format(language))
        found.append([each.rule for each in findings_in(workspace)])
    assert found == [[], ["tasks/order"], []]
