from unittest.mock import patch

from tests.support.marked import analyse
from tiebreak.rules import merging

SPEC = "## Requirements\n\n" + "".join(f"- **FR-00{n}**: Door {n} opens.\n" for n in range(1, 5))


def comparisons(counts):
    files = {"spec.md": SPEC, "plan.md": "- All 3 functional requirements hold.\n" * counts}
    with patch.object(merging, "_same_disagreement", wraps=merging._same_disagreement) as compare:
        assert len(analyse(files, {})) == counts
    return compare.call_count


def test_findings_that_share_a_line_are_not_all_compared_with_each_other():
    assert 0 < comparisons(400) < 3 * comparisons(200)
