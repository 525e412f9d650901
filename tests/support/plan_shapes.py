"""Plans put together at random from the shapes that real ones have.

A hole such as `{step}` is filled from the row of that name, whose entries may have holes too. The
shapes nest, because parsers fail where two of them meet: a chain that lies wholly in brackets, a
range in a table's cell, an id in a heading's remark.
"""

import re

_ROWS = {
    "id": "T001 ¦ T002 ¦ T003 ¦ T2 ¦ Task 1 ¦ Task 2 ¦ Task 2b ¦ Tasks 1-3 ¦ Tasks 1, 2 and 3 "
    "¦ 1.1 ¦ T001/T002 ¦ T003–T001 ¦ Phase 1 ¦ Phase 2 ¦ Phase 2.1 ¦ phase 2's ¦ Wave 1 "
    "¦ Story 1.2 ¦ Epic 1 ¦ US1 ¦ U2 ¦ 01-01 ¦ 01-02-PLAN.md ¦ M1 ¦ #4 ¦ Step 2 ¦ FR-001 "
    "¦ FR-001/003 ¦ D-01 ¦ D-07 ¦ AC2 ¦ CON-001",
    "amount": "3 ¦ 0 ¦ three ¦ 30 seconds ¦ 5s ¦ 1 hour 30 minutes ¦ 10 000 ¦ 1,5 GB "
    "¦ **10** MB ¦ 2-4 days ¦ between 5 and 10 ¦ 10 * 1024 * 1024 ¦ 99.9% ¦ <200ms ¦ $40/month "
    "¦ v2.1.0 ¦ 3/16",
    "when": "Sprint 1 ¦ Sprint 2 ¦ Week 3 ¦ Wave 2 ¦ 2 ¦ 1st ¦ 2027-05-04 ¦ 4 May ¦ Q1 2027 "
    "¦ TBD ¦ ",
    "thing": "scan ¦ pay ¦ print ¦ the ramp ¦ the fare table ¦ Redis ¦ SQLite "
    "¦ the upload timeout ¦ `MAX_RETRIES` ¦ `src/fares.py` ¦ `open(gate)` ¦ it ¦ the ¦ none "
    "¦ everything else ¦ A",
    "step": "{thing} ¦ {thing} ¦ {id} ¦ {id} ¦ build {thing} ¦ {thing} is released "
    "¦ {step} ({phrase}) ¦ {step} and {step} ¦ **{step}** ¦ [{step}](plan.md) ¦ ~~{step}~~ "
    '¦ "{step}" ¦ {id}[{thing}]',
    "then": ", then ¦ , and then ¦ first, then ¦ → ¦ -> ¦ --> ¦ followed by ¦ , ¦ + ¦ or",
    "link": "before ¦ after ¦ only after ¦ depends on ¦ blocks ¦ cannot start until "
    "¦ needs to wait for ¦ in parallel with ¦ is independent of ¦ does not depend on "
    "¦ instead of ¦ starts when",
    "phrase": "{step} ¦ {step} {then} {step} ¦ {step} {then} {step} {then} {step} "
    "¦ {link} {step} ¦ {step} {link} {step} ¦ {step} {link} {step} ¦ {link} {step}, {step} "
    "¦ {step} {link} ¦ {step} can run in parallel ¦ {step} is the last step "
    "¦ {step} has no dependencies ¦ {thing} is {amount} ¦ at most {amount} per {thing} "
    "¦ {thing} = {amount} ¦ we use {thing} ¦ {thing} is rejected ¦ do not use {thing} "
    "¦ the {amount} steps are: {step}, {step} ¦ {thing} ({phrase}) ¦ ({phrase}) "
    "¦ {phrase}; {phrase} ¦ {phrase} — {phrase} ¦ `{phrase}` ¦ {label}: {phrase} ¦ ({phrase} "
    "¦ the tasks run in order",
    "label": "Depends on ¦ Blocks ¦ Needs ¦ Files ¦ Wave ¦ Sprint ¦ Order ¦ Decision ¦ Total "
    "¦ Storage ¦ Upload timeout ¦ Requirements ¦ Alternatives considered ¦ {id} ¦ {thing} ¦ ",
    "title": "{id}: {step} ¦ {id} ¦ {when} ¦ {when} (parallel) ¦ Execution order ¦ Dependencies "
    "¦ Locked Decisions ¦ Out of scope ¦ Tasks ({amount}) ¦ {phrase} ¦ ",
    "cell": "{step} ¦ {id} ¦ {when} ¦ {amount} ¦ {phrase} ¦ - ¦ ` ¦ ",
    "item": "{phrase} ¦ [ ] {id} {phrase} ¦ [x] {id} [P] Add {thing} in src/fares.py ({phrase}) "
    "¦ **{label}**: {phrase} ¦ {label}: {when} ¦ {phrase}. {phrase}. ¦ {phrase}\n   - {item} "
    "¦ {id}",
    "block": "## {title} ¦ ### {title} ¦ {phrase}. ¦ {phrase}:\n- {item}\n- {item} ¦ > {phrase} "
    "¦ **{label}:** {phrase}\n**{label}:** {id} ¦ - {item}\n- {item}\n- {item} "
    "¦ 1. {item}\n2. {item} "
    "¦ | {label} | {label} |\n|--|--|\n| {cell} | {cell} |\n| {cell} |\n"
    "| {cell} | {cell} | {cell} | "
    "¦ | Files | {label} |\n|--|--|\n{cell}\n| {cell} | {cell} | "
    "¦ | {label} |\n|--|\n| {cell} | ¦ ```\n{phrase}\n``` "
    "¦ ```mermaid\ngraph LR\n  {phrase}\n``` "
    "¦ ```yaml\n{thing}:\n  needs: [{step}]\n  timeout: {amount}\n``` "
    "¦ <task>\n  <name>{id}: {step}</name>\n  <files>{thing}</files>\n</task>",
    "top": "# {title} ¦ # Plan ¦  "
    ""
    "¦ ---\nwave: {when}\ndepends_on: [{id}]\nrequirements: [{id}]\n---",
}
_SHAPES = {name: [each.strip(" ") for each in row.split("¦")] for name, row in _ROWS.items()}
_HOLE = re.compile(r"\{(\w+)\}")
_MAX_DEPTH = 7
_PHASE = ".planning/phases/01-ferry"
DOSSIERS = [
    ("specs/001-ferry/plan.md", "specs/001-ferry/tasks.md", "specs/001-ferry/research.md"),
    (f"{_PHASE}/01-01-PLAN.md", f"{_PHASE}/01-CONTEXT.md", ".planning/ROADMAP.md"),
    ("_bmad-output/planning-artifacts/epics.md", "_bmad-output/planning-artifacts/prd.md"),
    ("docs/plans/2027-05-04-ferry.md",),
]


def dossier_by(chance):
    """Files by path. `chance` is a `random.Random`."""
    return {
        path: "\n\n".join(_filled(name, chance) for name in ["top", *["block"] * 12]) + "\n"
        for path in chance.choice(DOSSIERS)
    }


def _filled(name, chance, depth=0):
    shape = chance.choice(_SHAPES[name]) if depth < _MAX_DEPTH else _SHAPES[name][0]
    text = _HOLE.sub(lambda hole: _filled(hole[1], chance, depth + 1), shape)
    return text.replace(" ,", ",")
