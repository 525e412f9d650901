"""No file near a plan is passed over in silence."""

import re

import pytest

from tests.support.command_line import PLAN, run
from tests.support.marked import write

WORDS = "Some words.\n"
SETTINGS = 'include = ["wiki/"]\nexclude = ["specs/000-old/"]\n'
UNREAD = {
    "specs/001-files/spec.mdx": "only files that end in .md or .markdown",
    "specs/001-files/mine.local.md": "git ignores it, by `*.local.md` in .gitignore",
    "specs/001-files/AGENTS.md": "a tool's prompt or template",
    "specs/000-old/contracts/api.md": "listed under `exclude`",
    "docs/README.md": "a README",
    "docs/more/ideas [café].md": "do not show it to be a plan",
}


@pytest.fixture
def project(tmp_path):
    others = (PLAN, "docs/cart-plan.md", "wiki/page.md", "far/guide.md", "README.md")
    write(tmp_path, dict.fromkeys((*UNREAD, *others), WORDS))
    write(tmp_path, {"tiebreak.toml": SETTINGS, ".gitignore": "*.local.md\n"})
    return tmp_path


def not_read(project, *paths):
    shown = run(project, "doctor", *paths, TIEBREAK_BACKEND="none").stdout
    return shown.partition("\nNot read")[2].partition("\n\n")[0]


def test_check_ends_with_the_count(project):
    said = "Not read: 6 Markdown files beside or below the plans. `tiebreak doctor` says which"
    result = run(project, "check")
    assert result.exit_code == 0
    assert result.stdout.splitlines()[-1].startswith(said)
    assert said in run(project, "check", "--format=json").stderr
    assert "Not read: 3 " in run(project, "check", PLAN).stdout
    alone = run(project, "check", "wiki").stdout
    assert alone.startswith("No findings in 1 file.\n")
    assert "Not read: " not in alone


def test_with_no_plan_every_markdown_file_counts(project):
    assert "Not read: 1 Markdown file here." in run(project, "check", "far").stdout
    assert "far/guide.md" in not_read(project, "far")


@pytest.mark.parametrize("path", UNREAD)
def test_doctor_gives_the_reason(project, path):
    (group,) = (each for each in not_read(project).split("Because") if f"\n    {path}" in each)
    assert UNREAD[path] in group.splitlines()[0]


def test_each_line_to_add_reads_its_files_and_keeps_what_was_included(project):
    lines = re.findall(r"include = .*", not_read(project))
    assert len(lines) == 4
    for line in lines:
        write(project, {"tiebreak.toml": SETTINGS.replace('include = ["wiki/"]', line)})
        said = run(project, "check").stdout
        assert said.startswith("No findings in 4 files.\n")
        assert "\nNot read: 5 " in said


def test_every_named_file_that_is_skipped_is_named_with_the_reason(project):
    write(project, {"plan.txt": WORDS})
    named = [*(path for path in UNREAD if "local" not in path), "plan.txt"]
    result = run(project, "check", PLAN, *named, "--format=json")
    assert re.findall(r"Not checked: (.*), because", result.stderr) == named
    assert "do not show it to be a plan" in not_read(project, "far/guide.md")


def test_a_tools_many_files_are_shown_as_their_folder(tmp_path):
    write(tmp_path, {f"_bmad/steps/{n}.md": WORDS for n in range(30)} | {"plan.md": WORDS})
    assert "\n    _bmad/ (30 files)\n" in not_read(tmp_path)


def test_a_feature_behind_a_link_is_counted(tmp_path):
    write(tmp_path, {f"project/{PLAN}": WORDS, "elsewhere/plan.md": WORDS})
    (tmp_path / "project/specs/002-linked").symlink_to(tmp_path / "elsewhere")
    assert "not followed:\n    specs/002-linked/plan.md" in not_read(tmp_path / "project")
