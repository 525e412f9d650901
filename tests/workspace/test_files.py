"""Which files are read, and what happens when one cannot be."""

import os

import pytest

from tests.support.marked import findings_in, write
from tiebreak.engine.file_rules.too_large import MAX_BYTES
from tiebreak.workspace.root import find_root
from tiebreak.workspace.workspace import Workspace

CIRCLE = "### Task 1: Add\n### Task 2: Send\n**Depends on:** Task 2\n"


def settings(text):
    return {"tiebreak.toml": text}


def test_include_adds_files_of_any_shape_even_if_ignored(dossiers):
    files = settings('include = ["private/notes/", "README.md"]') | {".gitignore": "private/\n"}
    found = dossiers(files, "private/notes/2026/a.md", "private/diary/b.md", "README.md")
    assert found == [["README.md"], ["private/notes/2026/a.md"]]


def test_exclude_removes_files_from_every_dossier(dossiers, project):
    files = settings('exclude = ["quickstart.md", "specs/002-*/"]')
    paths = "specs/001-cart/plan.md", "specs/001-cart/quickstart.md", "specs/002-pay/plan.md"
    assert dossiers(files, *paths) == [["specs/001-cart/plan.md"]]
    assert project().layouts_under("specs/002-pay/plan.md") == []


def test_a_named_dossier_takes_its_files_from_their_usual_ones(dossiers):
    files = settings('[dossiers]\ncart = ["wiki/*.md", "specs/001-cart/plan.md"]\nnone = ["x/"]')
    paths = "wiki/cart.md", "specs/001-cart/plan.md", "specs/001-cart/spec.md"
    assert dossiers(files | {".gitignore": "wiki\n"}, *paths) == [
        ["specs/001-cart/plan.md", "wiki/cart.md"],
        ["specs/001-cart/spec.md"],
    ]


SPOILED = {
    "Latin-1": ("file/encoding", lambda file: file.write_bytes("café".encode("latin-1"))),
    "UTF-16": ("file/encoding", lambda file: file.write_bytes("plan".encode("utf-16"))),
    "oversize": ("file/too-large", lambda file: file.write_bytes(b"a" * (MAX_BYTES + 1))),
    "a broken link": ("file/unreadable", lambda file: file.symlink_to("gone.md")),
    "a link to itself": ("file/unreadable", lambda file: file.symlink_to(file.name)),
    "a pipe": ("file/unreadable", lambda file: os.mkfifo(file)),
}


@pytest.mark.parametrize("path", ["specs/001-cart/spec.md", "notes.md"])
@pytest.mark.parametrize("how", SPOILED)
def test_a_file_that_cannot_be_read_is_a_finding_and_the_rest_are_checked(project, how, path):
    workspace = project({"specs/001-cart/tasks.md": CIRCLE})
    rule, spoil = SPOILED[how]
    spoil(workspace.root / path)
    assert [(f.rule, f.locations[0].path) for f in findings_in(workspace)] == [
        (rule, path),
        ("tasks/circular-dependency", "specs/001-cart/tasks.md"),
    ]


def test_a_file_that_cannot_be_read_does_not_part_its_neighbours(dossiers, tmp_path):
    (tmp_path / "notes.md").write_bytes(b"caf\xe9")
    assert dossiers("cart-plan.md", "research.md") == [
        ["cart-plan.md", "research.md"],
        ["notes.md"],
    ]


@pytest.mark.parametrize("link", ["specs/001-cart/tasks.md", "specs/001-cart"])
def test_what_a_link_leads_to_outside_the_project_is_not_read(tmp_path, link):
    root, path = tmp_path / "shop", "specs/001-cart/tasks.md"
    write(tmp_path / "shop-private", {path: CIRCLE})
    (root / link).parent.mkdir(parents=True)
    (root / link).symlink_to(tmp_path / "shop-private" / link)
    workspace = Workspace(root)
    (analysis,) = map(workspace.analyse, workspace.layouts_of(path))
    (finding,) = analysis.findings
    assert (finding.rule, finding.locations[0].path) == ("file/unreadable", path)
    assert "outside the project" in finding.message
    assert analysis.dossier.documents == ()


def test_a_link_inside_the_project_is_read_even_if_the_root_is_a_link(tmp_path):
    write(tmp_path / "shop", {"kept.txt": CIRCLE})
    (tmp_path / "shop/tasks.md").symlink_to("kept.txt")
    (tmp_path / "alias").symlink_to("shop")
    (finding,) = findings_in(Workspace(tmp_path / "alias"))
    assert finding.rule == "tasks/circular-dependency"


def test_a_file_that_is_named_outside_the_project_is_read(tmp_path):
    write(tmp_path, {"shop/plan.md": "# Plan", "report.md": "# Report"})
    assert Workspace(tmp_path / "shop").files.content("../report.md") == "# Report"


def test_a_file_that_vanishes_after_it_was_listed_is_no_finding(project):
    workspace = project({"specs/001-cart/tasks.md": CIRCLE, "specs/001-cart/plan.md": "# Plan"})
    (layout,) = workspace.layouts_under()
    (workspace.root / "specs/001-cart/plan.md").unlink()
    assert [each.rule for each in workspace.analyse(layout).findings] == [
        "tasks/circular-dependency"
    ]
    (workspace.root / "specs/001-cart/tasks.md").unlink()
    assert workspace.analyse(layout).findings == ()


def test_a_link_to_a_folder_is_not_followed(project):
    workspace = project("plans/cart.md")
    (workspace.root / "plans/again").symlink_to(workspace.root)
    assert workspace.files.under("") == ["plans/cart.md"]


def test_an_unsaved_file_in_a_new_folder_joins_its_dossier(project):
    workspace = project("specs/001-cart/plan.md")
    workspace.set_text("specs/001-cart/contracts/api.md", "New")
    (layout,) = workspace.layouts_of("specs/001-cart/plan.md")
    assert layout.own == ("specs/001-cart/contracts/api.md", "specs/001-cart/plan.md")


def test_a_file_that_changes_on_disk_is_read_again(project):
    workspace = project({"plan.md": CIRCLE})
    assert findings_in(workspace)
    (workspace.root / "plan.md").write_text("Nothing is left.\n")
    assert not findings_in(workspace)


@pytest.mark.parametrize("mark", ["tiebreak.toml", ".pic/state.json", ".git/HEAD"])
def test_the_root_is_the_nearest_marked_folder(project, tmp_path, mark):
    project({".git/HEAD": "", f"app/{mark}": ""}, "app/plans/cart.md")
    assert find_root(tmp_path / "app/plans/cart.md", tmp_path) == tmp_path / "app"


@pytest.mark.parametrize("mark", ["tiebreak.toml", ".pic/state.json", ".git"])
def test_a_nested_root_is_no_part_of_the_outer_one(project, tmp_path, mark):
    plan = {"plan.md": "---\nresearch: app/notes/a.md\n---\n"}
    workspace = project(plan, {f"app/{mark}": ""}, "app/plans/cart.md", "app/notes/a.md")
    assert [layout.paths for layout in workspace.layouts_under()] == [("plan.md",)]
    assert workspace.layouts_of("app/plans/cart.md") == workspace.layouts_under("app") == []
    assert workspace.roots_under() == [tmp_path / "app"]


def test_with_no_mark_the_root_is_the_working_folder_or_the_top_of_the_dialect(project, tmp_path):
    project("app/specs/001-cart/contracts/api.md", "app/notes/plan.md")
    file, elsewhere = tmp_path / "app/specs/001-cart/contracts/api.md", tmp_path / "elsewhere"
    assert find_root(file, tmp_path) == tmp_path
    assert find_root(file, elsewhere) == tmp_path / "app"
    assert find_root(tmp_path / "app/notes/plan.md", elsewhere) == tmp_path / "app/notes"
