from unittest.mock import patch

from tests.support.marked import analyse
from tiebreak.engine import merging

TASKS = "# Tasks\n\n" + "".join(f"- [ ] T00{n} Fit door {n}\n" for n in range(1, 5))


def comparisons(counts):
    files = {"tasks.md": TASKS + "\n## Summary\n\n" + "**Total tasks**: 3\n\n" * counts}
    with patch.object(merging, "_same_disagreement", wraps=merging._same_disagreement) as compare:
        assert len(analyse(files, {})) == counts
    return compare.call_count


def test_findings_that_share_a_line_are_not_all_compared_with_each_other():
    assert 0 < comparisons(400) < 3 * comparisons(200)
