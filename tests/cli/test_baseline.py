import pytest

from tests.features.tensions.reports import pair, report
from tests.support.command_line import DISAGREEING, PLAN, SPEC, findings, run, stating, timeout
from tests.support.repository import Repository

TASKS = "specs/001-files/tasks.md"


@pytest.fixture
def repo(tmp_path):
    repo = Repository(tmp_path / "my café")
    repo.commit(DISAGREEING)
    return repo


def new(repo, revision="HEAD", inside=""):
    assert findings(repo.folder / inside), "There is nothing that a baseline could leave out."
    found = findings(repo.folder / inside, "--baseline", revision)
    return [[at["quote"] for at in finding["locations"]] for finding in found]


def test_old_findings_are_counted_and_do_not_fail(repo):
    result = run(repo.folder, "check", "--baseline", "HEAD")
    assert result.exit_code == 0
    assert "\nLeft out: 1 finding that the baseline has too.\n" in result.stdout
    assert repo.git("status", "--porcelain") == ""


def test_a_new_conflict_beside_an_old_one_fails(repo):
    repo.git("tag", "adopted")
    plan = stating("**Link expiry**: 2 hours", timeout("30 seconds"))
    repo.commit({PLAN: plan, SPEC: stating(timeout("5 seconds"), "**Link expiry**: 9 hours")})
    assert new(repo, "adopted") == [["2 hours", "9 hours"]]
    assert run(repo.folder, "check", "--baseline", "adopted").exit_code == 1


@pytest.mark.parametrize(
    "files",
    [
        {PLAN: stating("Keep it small", "Ship it soon", timeout("30 seconds"))},
        {PLAN: DISAGREEING[SPEC], SPEC: DISAGREEING[PLAN]},
        {PLAN: stating(timeout("30 s"))},
        {PLAN: "\ufeff" + DISAGREEING[PLAN].replace("\n", "\r\n")},
        {path: text.replace("Upload", "File upload") for path, text in DISAGREEING.items()},
    ],
    ids=["moved", "swapped", "respelled", "saved on Windows", "reworded"],
)
def test_an_old_conflict_stays_old(repo, files):
    repo.write(files)
    assert new(repo) == []


def test_a_changed_value_is_a_new_conflict(repo):
    repo.write({PLAN: stating(timeout("45 seconds"))})
    assert new(repo) == [["45 seconds", "5 seconds"]]


def test_an_archived_dossier_keeps_its_old_findings(repo):
    (repo.folder / "specs/archive").mkdir()
    repo.git("mv", "specs/001-files", "specs/archive/001-files")
    assert new(repo) == []
    repo.commit()
    assert new(repo, "HEAD~") == []


def test_the_same_conflict_in_another_dossier_is_new(repo):
    repo.write({path.replace("001", "002"): text for path, text in DISAGREEING.items()})
    assert new(repo) == [["30 seconds", "5 seconds"]]


def test_what_only_a_better_detector_sees_is_old(repo):
    repo.commit({PLAN: stating("**Mailer**: Acorn"), SPEC: stating("Use Birch as the mailer")})
    assert findings(repo.folder) == []
    repo.write({"tiebreak.toml": '[vocabulary]\nmailer = ["Acorn", "Birch"]\n'})
    assert new(repo) == []


def test_findings_that_are_no_conflicts_are_told_apart(repo):
    old = "- [ ] T001 Index scans\n- [ ] T002 Back up scans (depends on T008)\n"
    repo.commit({TASKS: f"# Tasks\n\n{old}"})
    repo.write({TASKS: f"# Tasks\n\nSoon.\n\n{old}- [ ] T003 Sort (depends on T009)\n"})
    assert new(repo) == [["T009"]]


def test_a_removed_dismissal_brings_its_conflict_back(repo):
    marker = '\n<!-- tiebreak: dismissed "upload timeout" "30 seconds" "5 seconds" why="x" -->\n'
    repo.commit({PLAN: DISAGREEING[PLAN] + marker})
    repo.write(DISAGREEING)
    assert new(repo) == [["30 seconds", "5 seconds"]]


def test_files_that_were_unreadable_already_are_old(repo):
    (repo.folder / "specs/001-files/gone.md").symlink_to("nowhere")
    repo.commit({TASKS: b"caf\xe9\n", "specs/001-files/large.md": b"a" * 6_000_000})
    assert len(findings(repo.folder)) == 4
    assert new(repo) == []


def test_a_root_below_the_top_of_the_repository(repo):
    repo.commit({"app/tiebreak.toml": "", **{f"app/{p}": text for p, text in DISAGREEING.items()}})
    assert new(repo, inside="app") == []


def test_before_the_first_commit_everything_is_new(tmp_path):
    repo = Repository(tmp_path)
    repo.write(DISAGREEING)
    assert new(repo) == [["30 seconds", "5 seconds"]]


@pytest.mark.parametrize("revision", ["nowhere", "--all", ""])
def test_what_is_no_commit_is_wrong_usage(repo, revision):
    result = run(repo.folder, "check", f"--baseline={revision}")
    assert result.exit_code == 2
    assert f"--baseline: '{revision}' is not a commit" in result.stderr


@pytest.mark.parametrize(
    ("files", "rule"),
    [
        (
            {
                "review/security.md": '### Findings Index\n\n- P1 | SE-1 | "Links" | None expire\n',
                "review/synthesis.md": "# Synthesis\n\n## Verdict Summary\n\n"
                "**Verdict:** needs-changes\n\n## Findings\n\n"
                "- P1-1: None expire (SE-1, security)\n",
                "review/synthesis.md.verdict": "--- VERDICT ---\nSTATUS: pass\n---\n",
            },
            "synthesis/verdict",
        ),
        (
            {
                "naps/synthesis.md": report(pair()),
                "naps/works.bib": "@book{west1999, title={Rest}}",
            },
            "tension/unknown-paper",
        ),
    ],
    ids=["sidecar", "bibliography"],
)
def test_an_old_finding_may_rest_on_a_file_that_is_not_markdown(repo, files, rule):
    repo.commit(files)
    assert rule in [finding["rule"] for finding in findings(repo.folder)]
    assert new(repo) == []
