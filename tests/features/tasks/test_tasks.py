from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier, Memo
from tiebreak.features.tasks.parser.tasks import graphs_of, tasks_at, tasks_of, with_dependents
from tiebreak.findings import Location

PLAN = """\
# A shop
## Phase 1: Build
### Task 1: Add the basket
**Files:**
- Create: `src/basket.py` (like `src/old.py`)
- Read: `docs/api.md`
#### Steps
- [x] Write the test
### Task 2: Price it
**Depends on:** Task 1
- [ ] Write the test
### Task 3: Show the total
**Depends on:** Task 2

## Notes
Prices are in cents.
"""


def dossier_of(files):
    return Dossier("shop", "", tuple(Document(path, text) for path, text in files.items()))


def outline(files):
    tasks = tasks_of(dossier_of(files))
    ids = {task.at: task.id for task in tasks}
    return [
        (
            t.id,
            t.extent.line,
            t.extent.end_line,
            t.is_done,
            t.files,
            [*map(ids.get, t.dependencies)],
        )
        for t in tasks
    ]


def test_tasks_under_headings():
    assert outline({"plan.md": PLAN}) == [
        ("Task 1", 3, 8, True, ("src/basket.py",), []),
        ("Task 2", 9, 11, False, (), ["Task 1"]),
        ("Task 3", 12, 13, False, (), ["Task 2"]),
    ]


def test_tasks_in_a_list():
    text = "- [X] T001 [P] [US1] Add it in src/a.py\n  - soon\n- [ ] T002 Ship (depends on T1)\n"
    assert outline({"tasks.md": text}) == [
        ("T001", 1, 2, True, ("src/a.py",), []),
        ("T002", 3, 3, False, (), ["T001"]),
    ]
    assert tasks_of(dossier_of({"tasks.md": text}))[0].title == "Add it in src/a.py"


def test_plans_and_their_tagged_tasks():
    task = "<task>\n  <name>Task 1: Add</name>\n  <files>a.py, b/c.py</files>\n</task>\n"
    files = {
        "04-01-PLAN.md": f"---\nwave: 1\nfiles_modified: [./a.py]\n---\n{task}<output>\nNone\n",
        "04-01-SUMMARY.md": "It went well.\n",
        "04-02-PLAN.md": "---\ndepends_on: [04-01]\n---\n",
    }
    assert outline(files) == [
        ("Plan 04-01", 1, 10, True, ("a.py",), []),
        ("Task 1", 6, 8, True, ("a.py", "b/c.py"), []),
        ("Plan 04-02", 1, 3, False, (), ["Plan 04-01"]),
    ]


def test_the_tasks_that_wait_for_a_place():
    tasks = tasks_of(dossier_of({"plan.md": PLAN}))
    touched = tasks_at(tasks, Location("plan.md", 11, 7, 11, 12))
    assert [task.id for task in with_dependents(tasks, touched)] == ["Task 2", "Task 3"]
    assert tasks_at(tasks, Location("plan.md", 16, 1, 16, 7)) == []


def test_an_edit_away_from_the_tasks_keeps_their_graph():
    before = dossier_of({"plan.md": PLAN})
    graphs = graphs_of(before)
    edited = Document("plan.md", PLAN.replace("cents", "pence"), before.documents[0])
    assert graphs_of(Dossier("shop", "", (edited,), memo=Memo(before.memo))) == graphs


def test_a_chain_longer_than_the_interpreters_stack():
    text = "".join(f"- [ ] T{n} Go on (depends on T{n % 1500 + 1})\n" for n in range(1, 1501))
    (graph,) = graphs_of(dossier_of({"tasks.md": text}))
    assert [len(cycle) for cycle in graph.cycles] == [1500]
