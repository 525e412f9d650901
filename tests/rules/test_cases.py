"""Runs every `cases/RULE.txt`, where `=== title` starts each case. See `support/marked.py`."""

import re
from pathlib import Path

import pytest

from tests.support.marked import check, unmark
from tiebreak.engine.registry import all_rules

FILES = sorted(Path(__file__).parents[1].rglob("cases/**/*.txt"))


def home_of(file):
    return file.parents[1].name


def cases_in(file):
    _, *parts = re.split(r"^=== (.+)\n", file.read_text("utf-8"), flags=re.MULTILINE)
    return zip(parts[::2], parts[1::2], strict=True)


CASES = [
    pytest.param(marked, id=f"{home_of(file)}/{file.stem}: {title}")
    for file in FILES
    for title, marked in cases_in(file)
]


@pytest.mark.parametrize("marked", CASES)
def test_case(marked):
    check(marked)


# The rules on records and reviews need stored files, and are tested with their commands.
CHECKED = [
    name
    for name, rule in all_rules().items()
    if rule.check and not name.startswith(("record/", "review/"))
]


@pytest.mark.parametrize("name", CHECKED)
def test_every_rule_has_a_case_that_it_reports(name):
    assert any(mark[4] == name for case in CASES for mark in unmark(case.values[0])[2])
