import pytest

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.features.conflicts.counts.task_counts import task_miscounts

TASKS = """\
## Phase 1: Ask{heading}
- [ ] T001 Add the button
- [ ] T002 Add the route
- [ ] T003 Add the queue
## Phase 2: Send
- [ ] T004 Sign the link
- [ ] T004a Keep the key
## Checklist
### Phase 1: Ask
### Phase 2: Send
## Notes
{note}
"""


def miscounts(note="", heading=""):
    document = Document("tasks.md", TASKS.format(note=note, heading=heading))
    tallies = task_miscounts(Dossier("export", "", (document,)))
    return [(tally.count.value, tally.size, tally.listed.written) for tally in tallies]


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("**Total Tasks**: 6", (6, 5, "T004a")),
        ("Total: 3 tasks", (3, 4, "T004a")),
        ("This plan has seven tasks.", (7, 5, "T004a")),
        ("**Total tasks:** 5 tasks across 3 phases", (3, 2, "Phase 2")),
    ],
)
def test_a_wrong_total(note, expected):
    assert miscounts(note) == [expected]


def test_a_heading_counts_the_tasks_below_it():
    assert miscounts(heading=" (4 tasks)") == [(4, 3, "T003")]
    assert miscounts(heading=" (3 tasks)") == []


@pytest.mark.parametrize(
    "note",
    [
        "Total tasks: 5",
        "Total tasks: 4",
        "Total tasks: ~6",
        "Total tasks: 6-8",
        "Total tasks: 40",
        "Parallel tasks: 3",
        "Total: 3 tasks done",
        "This plan has 3 tasks that need a review.",
    ],
)
def test_a_fair_total_or_a_count_of_something_else(note):
    assert miscounts(note) == []
