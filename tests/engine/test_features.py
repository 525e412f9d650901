"""The engine knows a feature only from the list."""

import pkgutil
import subprocess
import sys

from tests.support.marked import write
from tiebreak import features as listed
from tiebreak.engine.registry import all_rules, features, rule_named, rules_of

WITHOUT_DECISIONS = """\
import sys
from pathlib import Path
from tiebreak import features

features.FEATURES = [name for name in features.FEATURES if name != "decisions"]
sys.modules["tiebreak.features.decisions"] = None
from tiebreak.workspace.workspace import Workspace

workspace = Workspace(Path.cwd())
for layout in workspace.layouts_under():
    print(*(finding.rule for finding in workspace.analyse(layout).findings))
"""


def test_analysis_goes_on_without_decisions(tmp_path):
    plan = "# Plan\n\n**Upload timeout**: 30 seconds\n\n**Upload timeout**: 5 seconds\n"
    write(tmp_path, {"plan.md": plan})
    command = [sys.executable, "-c", WITHOUT_DECISIONS]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "conflict/quantity" in done.stdout


def test_every_feature_that_describes_itself_is_listed():
    modules = pkgutil.walk_packages(listed.__path__, "tiebreak.features.")
    described = {each.name.split(".")[2] for each in modules if each.name.endswith(".feature")}
    assert described == set(listed.FEATURES)


def test_a_rule_has_one_home_and_is_found_by_its_name():
    assert sorted(name for each in features() for name in rules_of(each)) == [*all_rules()]
    assert [*map(rule_named, all_rules())] == [*all_rules().values()]
