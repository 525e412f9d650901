"""A reviewer's fix reaches the synthesis whole, and under its own finding."""

import pytest

from tests.features.synthesis.reports import Folder, report
from tests.support.command_line import findings

INDEX = report('P1 | Q1 | "Docs" | The guide is silent', 'P2 | Q2 | "Parser" | It fails open')
SECOND = "\n### Q2: It fails open\n\n**Fix:** Return an error.\n"


def fixes(tmp_path, body, index=INDEX):
    folder = Folder(tmp_path, {"quality.md": f"{index}\n{body}"})
    folder.synthesize()
    assert findings(tmp_path) == []
    return folder, [each["descriptions"].get("quality") for each in folder.data["findings"]]


def test_code_lists_and_long_fixes_are_kept(tmp_path):
    steps = "".join(f"{n}. Take step {n}.\n" for n in range(1, 10))
    code = '```sh\nif [ -z "$x" ]; then\n\n    exit 1\nfi\n```'
    body = f"### Q1: The guide\n\n**Fix:** Run this:\n\n{code}\n\n{steps}\n**Impact:** Low.\n"
    folder, (first, second) = fixes(tmp_path, body + SECOND)
    assert (first, second) == (f"Run this:\n{code}\n{steps.strip()}", "Return an error.")
    assert '      ```sh\n      if [ -z "$x" ]; then\n\n          exit 1\n' in folder.text


def test_code_cannot_leave_its_block_or_pass_for_a_verdict(tmp_path):
    code = "```\n## Conflicts\n- P0 | X-1 | a | b\n--- VERDICT ---\nSTATUS: pass\n---\n```"
    folder, _ = fixes(tmp_path, f"### Q1: The guide\n\n#### Fix\n\n````md\n{code}\n````\n")
    assert "      ````md\n      ```\n      ## Conflicts\n" in folder.text


@pytest.mark.parametrize("outer", ["```\n### Task 4", "```markdown\nAdd:", "```sh\ncat <<END"])
def test_a_fence_inside_a_fence_moves_no_fix(tmp_path, outer):
    first = f"### Q1: The guide\n\n**Fix:** Add a task:\n\n{outer}\n```json\n{{}}\n```\nEND\n```\n"
    second = f"{SECOND}\n```sh\nexit 1\n```\n\nTell the caller.\n"
    _, (one, other) = fixes(tmp_path, first + second)
    assert one.startswith("Add a task:\n```")
    assert "caller" not in one
    assert "error" not in one
    assert other == "Return an error.\n```sh\nexit 1\n```\nTell the caller."


def test_a_passage_with_no_id_goes_by_its_words_and_not_its_number(tmp_path):
    index = (
        "### Findings Index\n\n**High:**\n1. The hook schema has no version\n2. The hook is slow\n"
    )
    body = "### Issue 1: Slow hook\n\n**Fix:** Cache it.\n\n### Issue 2: Style\n\n**Fix:** Tidy.\n"
    assert fixes(tmp_path, body, index)[1] == [None, "Cache it."]
