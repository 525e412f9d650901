"""Each dialect forms the right dossiers with no settings."""

import pytest


def under(folder, names):
    return [f"{folder}/{name}.md" for name in names.split()]


GROUPS = {
    "spec-kit": [
        under("specs/001-cart", "spec plan research tasks data-model contracts/api"),
        under("specs/002-pay", "spec plan"),
        under(".specify/memory", "constitution"),
        under("specs/archive/003-old", "spec plan"),
        under("specs/archive/004-older", "spec"),
    ],
    "GSD": [
        under(".planning", "PROJECT ROADMAP REQUIREMENTS STATE research/STACK"),
        under(".planning/phases/01-cart", "01-CONTEXT 01-RESEARCH 01-01-PLAN 01-01-SUMMARY"),
        under(".planning/phases/01.1-fix", "01.1-01-PLAN"),
        under(".planning/milestones/v1-phases/01-old", "01-01-PLAN 01-CONTEXT"),
        under(".planning/milestones", "v1-ROADMAP"),
        under(".planning/quick/001-typo", "001-PLAN"),
        under(".planning/codebase", "STACK TESTING"),
    ],
    "OpenSpec": [
        under("openspec/changes/add-cart", "proposal design tasks specs/cart/spec"),
        under("openspec/changes/archive/2026-01-05-add-cart", "proposal specs/cart/spec"),
        under("openspec/changes/archive/2026-01-06-add-pay", "proposal"),
        under("openspec/specs/cart", "spec design"),
        under("openspec", "project"),
    ],
    "Kiro": [
        under(".kiro/specs/cart", "requirements design tasks"),
        under(".kiro/specs/pay", "requirements"),
        under(".kiro/specs/archive/cart", "requirements"),
        under(".kiro/specs/archive/pay", "requirements"),
    ],
    "superpowers": [
        [
            "docs/superpowers/plans/2026-03-02-cart.md",
            "docs/superpowers/specs/2026-03-01-cart-design.md",
        ],
        [
            "docs/superpowers/plans/2026-03-04-research-tab.md",
            "docs/superpowers/specs/2026-03-04-research-tab-design.md",
        ],
        ["docs/superpowers/plans/2026-03-02-pay.md"],
    ],
    "compound-engineering": [
        [
            "docs/plans/2026-03-02-001-feat-cart-plan.md",
            "docs/brainstorms/2026-03-01-cart-requirements.md",
        ],
        [
            "docs/plans/2026-03-02-002-fix-pay-plan.md",
            "docs/brainstorms/2026-03-01-pay-brainstorm.md",
        ],
    ],
    "BMAD": [
        under("_bmad-output/planning-artifacts", "prd architecture epics research/market"),
        under("_bmad-output/implementation-artifacts", "1-1-cart"),
        under("_bmad-output/implementation-artifacts", "1-2-pay"),
    ],
    "MADR": [
        under("docs/decisions", "0001-use-queues"),
        under("docs/decisions", "0002-drop-queues"),
    ],
    "spec-kit's offshoots": [
        under("kitty-specs/001-cart", "spec data-model tasks/WP01-model"),
        under("specs-completed/002-pay", "spec quickstart"),
        under(".speckit/features/003-ship", "plan contracts/api"),
    ],
    "a feature's shape, anywhere": [
        under("work/004-cart", "spec plan data-model README contracts/api checklists/requirements"),
        under("work/005-pay", "spec notes/cards"),
        under("features/search", "requirements design glossary api/queries"),
        under("features/search/facets", "plan tasks"),
        under("changes/add-cart", "proposal tasks specs/cart/spec specs/cart/design"),
        under("work/phases/01-cart", "01-01-PLAN 01-02-PLAN 01-CONTEXT 01-01-SUMMARY"),
        under("packages/mail", "plan tasks notes contracts/api"),
        under("docs", "spec plan data-model quickstart contracts/api"),
    ],
    "a feature's shape, straight under specs": [under("specs", "spec plan data-model")],
    "conductor": [
        under("conductor", "index product tech-stack tracks"),
        under("conductor/tracks/cart_20260301", "index spec plan"),
        under("conductor/archive/pay", "index plan"),
    ],
    "agent-os": [
        under("agent-os/product", "mission roadmap tech-stack"),
        under("agent-os/specs/2026-03-01-cart", "plan shape standards"),
        under(".agent-os/specs/2026-03-02-pay", "spec sub-specs/api"),
    ],
    "task-master": [
        under(".taskmaster/docs", "prd"),
        under(".taskmaster/docs", "prd-pay pay-plan"),
        under(".taskmaster/docs", "rollout"),
        under(".taskmaster/tasks", "task_001"),
    ],
    "BMAD's older layout": [
        under("docs", "prd brief architecture front-end-spec prd/goals architecture/security"),
        under("docs/stories", "1.1.story"),
        under("docs/stories", "1.2.pay"),
    ],
    "BMAD's older layout, in parts alone": [
        under("docs", "prd/index prd/requirements prd/design architecture/stack"),
    ],
    "two products": [
        under("_bmad-output/planning-artifacts", "prd epics architecture architecture-frontend"),
        under("_bmad-output/planning-artifacts", "prd-till epics-till ux-design-till"),
        under("_bmad-output/planning-artifacts/kiosk", "prd ux-design"),
        under("docs", "prd-shop architecture-shop"),
        under("docs", "admin-prd admin-architecture"),
    ],
    "BMAD with no folder for planning": [under("_bmad-output", "prd architecture epics")],
    "one product with a name": [
        under("_bmad-output/planning-artifacts", "prd-shop prd-shop-validation-report epics"),
    ],
    "ADRs": [
        under("architecture-decision-records", "ADR-0001-fares"),
        under("architecture-decision-records/trams", "SHOP-ADR-TR-0002-decks"),
        under("dev/adr", "0003-email-template"),
        under("dev/adr", "0004-market-research"),
        under("dev/adr", "0005-user-research"),
        under("dev/adr", "use-queues"),
        under("notes", "adr-6-trains"),
    ],
    "RFCs": [
        under("rfcs/0001-fares", "README appendix"),
        under("rfcs/0002-decks", "README"),
        under("rfcs/2026", "01-trams"),
        under("rfcs/2026", "02-buses"),
        under("text", "0003-trains"),
    ],
    "features about what tools install": [
        under("openspec/specs/templates", "spec"),
        under("specs/001-cart", "plan templates/receipt"),
        under(".kiro/specs/commands", "design"),
        under(".claude/plans", "email-template"),
    ],
    "dated plans": [
        under("plans", "2026-03-01-cart-design 2026-03-02-cart-implementation"),
        under("plans", "2026-03-01-pay"),
        under("plans", "2026-03-09-email-template 2026-03-09-email-template-design"),
        under("plans/q2", "2026-04-01-search 2026-04-01-search-design"),
        under("plans/q2", "2026-04-02-filters"),
    ],
    "dated research": [
        under("docs/research", "2026-03-01-cart 2026-03-02-cart"),
        under("docs/research", "2026-03-01-pay 2026-03-02-pay"),
    ],
    "archives": [
        under("docs/plans", "2026-03-01-cart"),
        under("docs/plans/archive", "2026-01-01-cart 2026-01-01-cart-design"),
        under("docs/plans/archive", "2026-01-02-pay"),
        under("docs/plans/archive/search", "plan notes"),
        under("docs/plans/archive/filters", "plan"),
    ],
    "a folder for each plan": [
        under("plans/cart", "plan waves notes/api"),
        under("plans/pay", "a b"),
    ],
    "loose files": [["plan.md", "research.md", "tasks.md", "research/prices.md"]],
    "other letter case": [under("Plans", "2026-03-01-Cart 2026-03-01-cart_design")],
}


@pytest.mark.parametrize("top", ["", "apps/shop/"])
@pytest.mark.parametrize("dialect", GROUPS)
def test_dossiers(dossiers, dialect, top):
    groups = [[top + path for path in group] for group in GROUPS[dialect]]
    assert dossiers(*(path for group in groups for path in group)) == sorted(map(sorted, groups))


@pytest.mark.parametrize(
    ("dialect", "home"),
    [
        ("spec-kit", "specs/001-cart/plan.md"),
        ("GSD", ".planning/PROJECT.md"),
        ("OpenSpec", "openspec/changes/add-cart/design.md"),
        ("Kiro", ".kiro/specs/cart/design.md"),
        ("superpowers", "docs/superpowers/plans/2026-03-02-cart.md"),
        ("superpowers", "docs/superpowers/plans/2026-03-04-research-tab.md"),
        ("BMAD", "_bmad-output/planning-artifacts/architecture.md"),
        ("GSD", ".planning/phases/01-cart/01-CONTEXT.md"),
    ],
)
def test_where_decisions_go(project, dialect, home):
    workspace = project(*(path for group in GROUPS[dialect] for path in group))
    assert workspace.layouts_of(home)[0].home == home


def test_a_feature_borrows_the_constitution(project):
    workspace = project("specs/001-cart/plan.md", ".specify/memory/constitution.md")
    own, feature = workspace.layouts_of(".specify/memory/constitution.md")
    assert own.paths == feature.borrowed == (".specify/memory/constitution.md",)
    assert feature.name == "specs/001-cart"


ROADMAP = """\
### Phase 2: Cart
**Requirements**: A11Y-01
#### Risks
### Phase 2.1: Fix
### Phase 20: Pay (after Phase 2)
**Requirements**: PAY-01
"""
REQUIREMENTS = "## Access\n- [ ] **A11Y-01**: Keys work\n## Paying\n- [ ] **PAY-01**: Cards work\n"


@pytest.mark.parametrize(
    ("folder", "titles"),
    [
        ("phases/02-cart", ["Access", "Phase 2: Cart", "Risks"]),
        ("phases/02.1-fix", ["Phase 2.1: Fix"]),
        ("phases/20-pay", ["Paying", "Phase 20: Pay (after Phase 2)"]),
        ("milestones/v1-phases/02-old", []),
        ("quick/002-typo", []),
    ],
)
def test_a_phase_borrows_its_part_of_the_roadmap_and_requirements(project, folder, titles):
    plan = f".planning/{folder}/PLAN.md"
    workspace = project(
        plan, {".planning/ROADMAP.md": ROADMAP, ".planning/REQUIREMENTS.md": REQUIREMENTS}
    )
    (layout,) = workspace.layouts_of(plan)
    sections = workspace.analyse(layout).dossier.sections
    assert [section.titles[-1] for section in sections if section.path != plan] == titles


SHAPED = "# Plan: a cart\n## Tasks\n## Out of scope\n"


@pytest.mark.parametrize(
    "path",
    [
        "README.md",
        "docs/readme.de.md",
        "CHANGELOG.md",
        "AGENTS.md",
        ".specify/templates/plan-template.md",
        "docs/spec-template.md",
        ".claude/commands/plan.md",
        ".github/prompts/plan.prompt.md",
        ".kiro/steering/tech.md",
        ".claude/commands/openspec/apply.md",
        ".claude/skills/planning/specs/001-sample/plan.md",
        ".claude/get-shit-done/workflows/plan-phase.md",
        ".bmad-core/tasks/create-story.md",
        "_bmad/bmm/workflows/research/steps/step-01.md",
        "agent-os/standards/backend/api.md",
        "conductor/workflow.md",
        "openspec/AGENTS.md",
        "openspec/schemas/mine/templates/design.md",
        "docs/plans/CLAUDE.md",
        "docs/decisions/0000-template.md",
        "docs/adr/adr-template.md",
        "rfcs/NNNN-template/README.md",
        "specs/_template/spec.md",
        "templates/specs/001-sample/plan.md",
        "node_modules/left-pad/plans/plan.md",
        ".pic/conflicts/CON-001.md",
    ],
)
def test_what_is_never_a_plan(dossiers, path):
    assert dossiers({path: SHAPED}) == []


def test_other_markdown_is_judged_by_its_shape(dossiers):
    files = {
        "a/cart.md": SHAPED,
        "b/prices.md": "# Prices\n## Recommendations\n",
        "c/guide.md": "# Guide\n## Install\n",
    }
    assert dossiers(files) == [["a/cart.md"], ["b/prices.md"]]


def test_an_adr_or_an_rfc_is_known_by_its_headings(project):
    workspace = project(
        {
            "a/queues.md": "# Use queues\n## Status\n## Context\n## Decision\n",
            "b/hooks.md": "# Summary\n# Motivation\n# Drawbacks\n",
            "c/guide.md": "# Guide\n## Summary\n## Status\n## Context\n",
        }
    )
    found = {layout.name: layout.dialect for layout in workspace.layouts_under()}
    assert found == {"a/queues.md": "ADR", "b/hooks.md": "RFC"}


def test_a_file_among_plans_is_one(dossiers):
    plans = under("notes", "cart-plan pay-plan ship-plan")
    assert dossiers(*plans, "notes/returns.md", "notes/README.md") == [
        [path] for path in sorted([*plans, "notes/returns.md"])
    ]


def test_a_package_or_a_guide_is_not_taken_for_one_features_folder(dossiers):
    package = under("packages/mail", "plan tasks README blog/hello")
    guide = under("guide", "requirements design a b c d e f g")
    assert dossiers(*package, *guide) == [sorted(guide[:2]), package[:2]]


def test_what_a_tool_installed_is_read_if_included(dossiers):
    settings = {"tiebreak.toml": 'include = ["/openspec/AGENTS.md"]'}
    assert dossiers("openspec/AGENTS.md", settings) == [["openspec/AGENTS.md"]]


def test_a_readme_among_plans_sways_no_grouping(dossiers):
    assert dossiers("plans/README.md", "plans/cart.md", "research/prices.md") == [
        ["plans/README.md"],
        ["plans/cart.md", "research/prices.md"],
    ]


def test_a_folder_of_review_reports_is_one_dossier(dossiers):
    report = '### Findings Index\n- P1 | A-1 | "Cart" | No limit\nVerdict: risky\n'
    reports = dict.fromkeys(under("reviews/cart", "api-design safety test-plan"), report)
    others = under("reviews/cart", "free-form synthesis")
    assert dossiers(
        reports, *others, "reviews/cart/README.md", {"reviews/pay/safety.md": report}
    ) == [
        sorted([*reports, *others]),
        ["reviews/pay/safety.md"],
    ]
