"""What git ignores is in no dossier, unless it is named, included or a dialect's whole folder."""

import random

import pytest

from tests.support.repository import Repository
from tiebreak.workspace.workspace import Workspace

PLAN = "specs/001-cart/plan.md"


@pytest.mark.parametrize(
    "path",
    [
        ".planning/phases/01-cart/01-01-PLAN.md",
        ".kiro/specs/cart/tasks.md",
        ".pic/research/prices.md",
        "_bmad-output/planning-artifacts/prd.md",
        "docs/superpowers/plans/2026-03-01-cart.md",
        "tmp/plans/17/research/repo.md",
    ],
)
def test_plans_are_read_even_where_git_ignores_them(dossiers, path):
    ignored = ".planning\n.kiro/\n.pic/\n_bmad-output\ndocs/superpowers/\n/tmp\n"
    assert dossiers({".gitignore": ignored}, path) == [[path]]


def test_other_ignored_folders_are_passed_over(dossiers):
    ignores = {".gitignore": "\ufeffbuild/\r\ntmp/\r\n", "app/.gitignore": "/vendor\n"}
    copies = "build/plans/a.md", "tmp/clone/plans/a.md", "app/vendor/plan.md"
    assert dossiers(ignores, *copies, "vendor/plan.md") == [["vendor/plan.md"]]


def test_a_file_in_an_ignored_folder_is_checked_when_named(project):
    workspace = project({".gitignore": "build/\n"}, "build/plan.md", "build/research.md")
    (layout,) = workspace.layouts_under("build/plan.md")
    assert layout.own == ("build/plan.md", "build/research.md")


@pytest.mark.parametrize(
    ("ignores", "private"),
    [
        ({".gitignore": "private/\n"}, "specs/001-cart/private/notes.md"),
        ({".gitignore": "*.local.md  \r\n"}, "specs/001-cart/keys.local.md"),
        ({".gitignore": "specs/002-*/\n"}, "specs/002-merger/plan.md"),
        ({".gitignore": "tmp\n"}, "specs/001-cart/tmp/plans/a.md"),
        ({".gitignore": "plans/\n"}, "specs/001-cart/plans/a.md"),
        ({".gitignore": "tmp/\n"}, "tmp/scratch-plan.md"),
        ({".gitignore": "!\n[z-a]\nkeys.md\n"}, "specs/001-cart/keys.md"),
        ({".gitignore": "*\n!*/\n!plan.md\n"}, "specs/001-cart/keys.md"),
        ({".gitignore": "specs/*\n!specs/001-cart/\n"}, "specs/002-merger/plan.md"),
        ({".gitignore": "old/\n!kept.md\n"}, "specs/001-cart/old/kept.md"),
        ({".gitignore": "keys.md", "specs/.gitignore": "!001-cart/"}, "specs/001-cart/keys.md"),
        ({"specs/001-cart/.gitignore": "/keys.md\n"}, "specs/001-cart/keys.md"),
        ({"specs/001-cart/private/.gitignore": "*\n"}, "specs/001-cart/private/notes.md"),
        ({".git/info/exclude": "keys.md\n"}, "specs/001-cart/keys.md"),
        # The folder is ignored by custom, and the file on purpose.
        ({".gitignore": "*.local.md\nspecs/\n"}, "specs/001-cart/keys.local.md"),
        ({".gitignore": "private/\nspecs/**\n"}, "specs/001-cart/private/notes.md"),
    ],
)
def test_an_ignored_file_is_in_no_dossier(dossiers, ignores, private):
    assert dossiers(ignores, PLAN, private) == [[PLAN]]


@pytest.mark.parametrize(
    "ignores",
    [
        {".gitignore": "*.md\n!specs/**/*.md\n"},
        {".gitignore": "notes.md\n", "specs/.gitignore": "!notes.md\n"},
        {".git/info/exclude": "notes.md\n", ".gitignore": "!notes.md\n"},
        {".gitignore": "notes.md/\n# notes.md\n/notes.md\n"},
    ],
)
def test_what_git_does_not_ignore_is_read(dossiers, ignores):
    notes = "specs/001-cart/notes.md"
    assert dossiers(ignores, PLAN, notes) == [[notes, PLAN]]


@pytest.mark.parametrize(
    "ignores",
    [
        {".gitignore": "tmp/\nplans/\n"},
        {".gitignore": "tmp/*\nplans/*.md\n!plans/README.md\n"},
        {".gitignore": "/tmp/**\n/plans/**\n"},
        {"tmp/.gitignore": "*\n", "plans/.gitignore": "*\n!.gitignore\n"},
    ],
)
def test_runes_folders_are_read_however_they_are_ignored(dossiers, ignores):
    paths = ["plans/2026-03-02-cart-plan.md", "tmp/plans/17/research/repo.md"]
    assert dossiers(ignores, *paths, "tmp/notes-plan.md") == [paths]


@pytest.mark.parametrize("link", ["private/notes.md", "private", "alias", "alias/notes.md"])
def test_a_link_from_a_plan_does_not_bring_an_ignored_file_in(dossiers, tmp_path, link):
    (tmp_path / "alias").symlink_to("private")
    files = {".gitignore": "private/\n", "plan.md": f"---\nresearch: {link}\n---\n"}
    assert dossiers(files, "private/notes.md") == [["plan.md"]]


def test_ignored_research_beside_a_plan_stays_out(dossiers):
    assert dossiers({".gitignore": "research/"}, "plan.md", "research/prices.md") == [["plan.md"]]


@pytest.mark.parametrize(
    "barrier",
    [
        {".gitignore": "private/\n"},
        {"tiebreak.toml": 'exclude = ["private/"]'},
        {"private/tiebreak.toml": ""},
    ],
)
def test_a_symbolic_link_does_not_bring_a_barred_file_in(project, barrier):
    workspace = project(barrier, PLAN, "private/keys.md")
    (workspace.root / "specs/001-cart/notes.md").symlink_to("../../private/keys.md")
    assert [layout.paths for layout in workspace.layouts_under()] == [(PLAN,)]


@pytest.mark.parametrize("named", ["keys.local.md", "private/a.md"])
def test_a_named_or_open_file_is_checked_against_its_feature_and_does_not_join_it(project, named):
    others = (f"specs/001-cart/{name}" for name in ("b.local.md", "private/b.md"))
    path = f"specs/001-cart/{named}"
    workspace = project({".gitignore": "private/\n*.local.md\n"}, PLAN, path, *others)
    workspace.set_text(path, "Open in an editor.")
    assert [(x.own, x.borrowed) for x in workspace.layouts_of(path)] == [((path,), (PLAN,))]
    assert [layout.paths for layout in workspace.layouts_under()] == [(PLAN,)]


@pytest.mark.parametrize("pattern", ["specs/002-*/", "specs/002-pay/*"])
def test_a_named_folder_is_read_without_what_is_singled_out_in_it(project, pattern):
    paths = "specs/002-pay/contracts/api.md", "specs/002-pay/plan.md"
    ignores = {".gitignore": f"*.local.md\n{pattern}\n"}
    workspace = project(ignores, PLAN, *paths, "specs/002-pay/keys.local.md")
    assert [layout.paths for layout in workspace.layouts_under("specs/002-pay")] == [paths]


@pytest.mark.parametrize("pattern", ["specs/001-cart/private/a.md", "specs/*/private/a.md"])
def test_an_included_file_joins_its_feature(dossiers, pattern):
    files = {".gitignore": "private/\n", "tiebreak.toml": f'include = ["{pattern}"]'}
    paths = "specs/001-cart/private/a.md", "specs/001-cart/private/b.md"
    assert dossiers(files, PLAN, *paths) == [[PLAN, paths[0]]]


def test_the_patterns_above_a_nested_root_hold_in_it(project, tmp_path):
    marks = {".git/info/exclude": "a.md", ".gitignore": "/pkg/specs/*/b.md", "pkg/.pic/x": ""}
    project(marks, f"pkg/{PLAN}", "pkg/specs/001-cart/a.md", "pkg/specs/001-cart/b.md")
    assert Workspace(tmp_path / "pkg").files.under("") == [PLAN]


def test_a_project_in_a_repository_that_ignores_everything_is_read(project, tmp_path):
    project({".git/HEAD": "", ".gitignore": "*\n", "pkg/tiebreak.toml": ""}, "pkg/plan.md")
    assert Workspace(tmp_path / "pkg").files.under("") == ["plan.md"]


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return Repository(tmp_path / "shop")


def test_a_file_that_git_tracks_is_not_ignored(repository):
    repository.commit({"docs/plan.md": "# Plan"})
    repository.write({".gitignore": "docs/\n", "docs/research.md": "# Research"})
    assert Workspace(repository.folder).files.under("") == ["docs/plan.md"]


@pytest.mark.parametrize("file", [".config/git/ignore", "chosen"])
def test_the_users_own_patterns_hold(repository, file):
    repository.write({PLAN: "", "specs/001-cart/keys.md": "", f"../{file}": "keys.md\n"})
    if file == "chosen":
        repository.git("config", "core.excludesFile", "~/chosen")
    assert Workspace(repository.folder).files.under("") == [PLAN]


def test_a_worktree_has_its_repositorys_patterns(repository, tmp_path):
    repository.commit({PLAN: ""})
    repository.git("worktree", "add", "../second")
    repository.write({".git/info/exclude": "keys.md\n", "../second/specs/001-cart/keys.md": ""})
    assert Workspace(tmp_path / "second").files.under("") == [PLAN]


def test_random_patterns_ignore_what_git_ignores(repository):
    folders = "", "a/", "b/", "a/a/", "a/b/", "a/b/a/"
    repository.write({folder + name: "" for folder in folders for name in ("x.md", "y.md")})
    pieces, chance = ("a", "b", "*", "**", "x.md", "*.md", "?.md", "[ab]"), random.Random(0)

    def pattern():
        middle = "/".join(chance.choices(pieces, k=chance.choice((1, 1, 2, 3))))
        return chance.choice(("", "", "/", "!", "!/")) + middle + chance.choice(("", "", "/"))

    for _ in range(150):
        sources = ".git/info/exclude", ".gitignore", "a/.gitignore"
        ignores = {each: "\n".join(pattern() for _ in range(3)) for each in sources}
        repository.write(ignores)
        seen = repository.git("ls-files", "--others", "--exclude-standard", "--", "*.md").split()
        assert Workspace(repository.folder).files.under("") == sorted(seen), ignores
