from tests.support.project import PLAN, Project


def test_it_shows_the_dossiers_and_how_to_get_a_model(tmp_path):
    status, out, _ = Project(tmp_path).run("doctor")
    assert status == 0
    assert f"specs/001-files (spec-kit)\n    {PLAN}  (verdicts go here)" in out
    assert "Install the Codex CLI" in out


def test_it_says_where_text_goes_and_never_shows_the_key(tmp_path):
    _, out, _ = Project(tmp_path).run(
        "doctor",
        TIEBREAK_BACKEND="openai",
        TIEBREAK_MODEL="small",
        TIEBREAK_BASE_URL="http://127.0.0.1:9/v1",
        TIEBREAK_API_KEY="not-a-real-key",
    )
    assert "openai (small)" in out
    assert "127.0.0.1:9" in out
    assert "not-a-real-key" not in out


def test_a_wrong_setting_is_exit_2(tmp_path):
    status, _, err = Project(tmp_path).run("doctor", TIEBREAK_BACKEND="oracle")
    assert status == 2
    assert "TIEBREAK_BACKEND" in err


def test_it_says_that_a_project_needs_no_workflow(tmp_path):
    _, out, _ = Project(tmp_path).run("doctor")
    assert "none is needed. If another tool adds .pic/state.json, records are listed in it" in out
