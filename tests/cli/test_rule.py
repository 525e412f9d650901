from tests.support.command_line import run
from tiebreak.engine.registry import all_rules


def test_every_rule_is_listed_with_its_summary(tmp_path):
    rows = [line.split(maxsplit=1) for line in run(tmp_path, "rule").stdout.splitlines()]
    assert rows == [[rule.name, rule.summary] for rule in all_rules().values()]


def test_a_rule_is_explained(tmp_path):
    result = run(tmp_path, "rule", "file/encoding")
    assert result.exit_code == 0
    assert result.stdout.startswith("file/encoding (error)\n\nA file is not UTF-8 text.\n")
    assert result.stdout.endswith("Save the file as UTF-8.\n")


def test_a_near_miss_gets_the_right_name(tmp_path):
    result = run(tmp_path, "rule", "quantity")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Did you mean conflict/quantity?" in result.stderr


def test_an_unknown_name_stays_text(tmp_path):
    result = run(tmp_path, "rule", "\x1b[2J")
    assert "There is no rule \ufffd[2J. `tiebreak rule` lists them." in result.stderr
