"""A long section is cut before its steps, units and inventories. Nothing may show it."""

import os
from pathlib import Path

import pytest

from tests.support.marked import check
from tiebreak.documents.grouping import Layout
from tiebreak.engine.pipeline import run_rules
from tiebreak.engine.registry import read_document
from tiebreak.features.tasks.parser.tasks import tasks_of
from tiebreak.features.tensions.parser.inventories import pairs
from tiebreak.features.tensions.parser.passages import PARAGRAPH, units_in
from tiebreak.features.tensions.parser.pointers import follow, pointer_to
from tiebreak.features.tensions.rules.attribution import papers_at
from tiebreak.findings import Location
from tiebreak.text import outline
from tiebreak.workspace.settings import Settings
from tiebreak.workspace.workspace import Workspace

FILLER = "The belt hums along. " * 16
STEPS = f"""\
## Task 1: Fit the scales

Three steps:

- [ ] **Step 1: Unpack**

- [ ] **Step 2: Level** {FILLER}

- [ ] **Step 3: Weigh**

**Depends on:** Task 2

## Task 2: Clear the floor
"""
UNITS = f"""\
## Units

- [ ] **Unit 1: Scales**

{FILLER}

**Step 1: Unpack**

**Dependencies:** Unit 2

- [ ] **Unit 2: Floor**
"""
REPORT = f"""\
# Synthesis Report

## Resolutions

First. {FILLER}

```yaml
cross_paper_tensions:
  - pair_id: CP-001
    resolution_pointer: "POINTER"
```

Second.

## Gaps

Third.
"""


def dossier_of(text):
    workspace = Workspace(Path(os.devnull), Settings())
    workspace.set_text("plan.md", text)
    return workspace.snapshot(Layout("plan", "plain", ("plan.md",)))


@pytest.mark.parametrize(("text", "sections"), [(STEPS, 3), (UNITS, 2)])
def test_tasks_keep_their_dependencies_and_extent(text, sections, monkeypatch):
    in_parts = dossier_of(text)
    monkeypatch.setattr(outline, "SHORTEST_PIECE", 10**9)
    whole = dossier_of(text)
    assert (len(in_parts.sections), len(whole.sections)) == (sections, sections - 1)
    assert tasks_of(in_parts) == tasks_of(whole)
    assert tasks_of(in_parts)[0].dependencies
    assert run_rules(in_parts) == run_rules(whole)
    assert [finding.rule for finding in run_rules(whole)] == ["tasks/order"]  # it needs a later one


def test_one_label_has_one_value_across_the_steps_of_a_task():
    check(f"""\
--- plan.md
## Tasks
### Fit the scales

**Timeout**: 5 seconds
             ^^^^^^^^^ conflict/quantity

{FILLER}

**Step 2: Level**

```sh
level
```

**Timeout**: 9 seconds
             ^^^^^^^^^ conflict/quantity
""")


@pytest.mark.parametrize("pointer", ["Resolutions, ¶2", "¶2"])
def test_paragraphs_are_counted_across_an_inventory(pointer):
    document = read_document("synthesis.md", REPORT.replace("POINTER", pointer))
    assert len(document.sections) == 4
    ((target,),) = (follow(pair, document) for pair in document.collect(pairs))
    assert [unit.words for unit in target.units] == ["Second."]
    second = [unit for unit in document.collect(units_in) if unit.kind == PARAGRAPH][1]
    assert pointer_to(second, document) == "Synthesis Report > Resolutions, ¶2"


def test_paragraphs_are_counted_from_a_bold_line_across_an_inventory():
    text = REPORT.replace("First.", "Opening.\n\n**Sleep timing**\n\nFirst.")

    def led_to(pointer):
        document = read_document("synthesis.md", text.replace("POINTER", pointer))
        ((target,),) = (follow(pair, document) for pair in document.collect(pairs))
        return [unit.words for unit in target.units]

    assert led_to("Sleep timing, ¶2") == ["Second."]
    assert led_to("Sleep timing, ¶3") == []


def test_a_heading_names_the_paper_of_what_follows_an_inventory():
    text = REPORT.replace("## Resolutions", "## The trial [@north2020]")
    document = read_document("synthesis.md", text)
    line = text.splitlines().index("Second.") + 1
    assert papers_at(document, Location(document.path, line, 1, line, 7)) == {"north2020"}


@pytest.mark.parametrize(
    "schedule",
    [
        f"**Step 1**: Task 2\n\n{FILLER}\n\n**Step 2**: Task 1\n",
        f"Task 1 → Task 3\n\n{FILLER}\n\n**Step 2: Level**\n\nTask 2 → Task 1\n",
    ],
    ids=["numbered", "arrows"],
)
def test_an_order_goes_on_across_steps(schedule, monkeypatch):
    needing = (f"## Task {n}: Fit scale {n}\n\n**Depends on:** Task 1\n\n" for n in (2, 3))
    text = f"## Task 1: Clear the floor\n\n{''.join(needing)}## Rollout\n\n{schedule}"
    in_parts = run_rules(dossier_of(text))
    monkeypatch.setattr(outline, "SHORTEST_PIECE", 10**9)
    assert [finding.rule for finding in in_parts] == ["tasks/order"]
    assert in_parts == run_rules(dossier_of(text))


@pytest.mark.parametrize(("margin", "rules"), [("  ", ["tasks/parallel"]), ("", [])])
def test_tasks_marked_parallel_run_together_only_in_one_list(margin, rules):
    second = "- [ ] **Task 2** [P] Level them (depends on Task 1)\n"
    dossier = dossier_of(f"- [ ] **Task 1** [P] Fit the scales\n\n{margin}{FILLER}\n\n{second}")
    assert len(dossier.sections) == 2
    assert [finding.rule for finding in run_rules(dossier)] == rules


def test_a_bold_task_keeps_what_follows_its_steps():
    text = UNITS.replace("- [ ] **Unit ", "**T00").replace("Unit 2", "T002")
    assert [len(task.dependencies) for task in tasks_of(dossier_of(text))] == [1, 0]


def test_steps_are_not_counted_as_subsections():
    part = f"### 1. Fit\n\n{FILLER}\n\n**Step 2: Level**\n\n### 2. Sweep\n"
    text = f"## Work\n\nIt has two steps:\n\n{part.replace('Fit', 'Fit step')}"
    assert len(dossier_of(text).sections) == 4
    assert run_rules(dossier_of(text)) == []


def test_a_verdict_that_lists_steps_stays_whole():
    text = f"## [CDX-TIEBREAKER]\n\n### Scales\n\n{FILLER}\n\n**Step 1** is first.\n"
    assert len(dossier_of(text).sections) == 2


def test_headings_that_read_alike_are_still_two():
    tasks = "## Tasks\n\n**Task 1: {}**\n\n**Task 2: {}**\n\n"
    text = f"# North depot\n\n{tasks.format('Dig', 'Pour')}# South depot\n\n"
    dossier = dossier_of(text + tasks.format("Paint", "Open"))
    assert len({section.home for section in dossier.sections}) == 4
    assert run_rules(dossier) == []


BOXES = f"""\
# Tasks

- [ ] 1. Fit the north scales
  - Timeout: 5 seconds
  - {FILLER}

- [ ] 2. Fit the belt
  - Timeout: 9 seconds
  - Depends on: task 3
  - {FILLER}

- [ ] 3. Fit
  - Timeout: 7 seconds
"""


def test_numbered_boxes_stay_entries_of_one_list(monkeypatch):
    in_parts = dossier_of(BOXES)
    monkeypatch.setattr(outline, "SHORTEST_PIECE", 10**9)
    whole = dossier_of(BOXES)
    assert (len(in_parts.sections), len(whole.sections)) == (3, 1)
    assert tasks_of(in_parts) == tasks_of(whole)
    assert run_rules(in_parts) == run_rules(whole)
    assert [finding.rule for finding in run_rules(whole)] == ["tasks/order"]
