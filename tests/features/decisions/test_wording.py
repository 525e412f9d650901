"""What messages and records say, as a person reads them."""

import json
import re

import pytest

from tests.support.command_line import run
from tests.support.project import PLAN, RECORD, SPEC
from tests.support.repository import Repository

CALL, FIELD = "CrateLabel(weight, price: Price)", "weight: list[int]\n    depot_code: str"
WHY = "The call leaves out a required field."


def saying(desk, plan, spec):
    desk.write(PLAN, f"# Plan\n\n{plan}\n")
    desk.write(SPEC, f"# Spec\n\n{spec}\n")


@pytest.mark.parametrize(
    ("sentence", "values", "opening"),
    [
        ("Failed exports are retried {} times.", (3, 5), 'The value for "Failed exports are re'),
        ("Badges are {}px wide.", (20, 32), 'The value for "Badges are … wide" is 20px'),
        (
            "The server listens on port {}.",
            (3000, 8080),
            'The value for "server listens on port" is',
        ),
        ("The app is called {}.", ("TideBook", "FerryPal"), "Name is TideBook here"),
        ("Dates are stored in {}.", ("UTC", "local time"), "Time zone"),
    ],
)
def test_a_subject_reads_as_the_author_wrote_it(desk, sentence, values, opening):
    saying(desk, *map(sentence.format, values))
    (finding,) = desk.shown("conflict/")
    assert finding.message.startswith(opening)
    assert "for stored" not in finding.message


def test_a_record_says_who_wants_what_and_leaves_no_blank(desk):
    saying(desk, "- **Job queue**: Redis", "Do not use Redis.")
    desk.cli("escalate", f"{PLAN}:3")
    record = desk.read(RECORD)
    assert "Job queue: plan.md:3 calls for Redis, but spec.md:3 rules it out." in record
    assert "to be filled in" not in record
    assert "not ready, with 1 open record." in desk.cli("status").stdout


@pytest.fixture
def reviewed(desk):
    saying(desk, f"## Printing\n\n```\n{CALL}\n```", f"```\nclass CrateLabel:\n    {FIELD}\n```")
    sides = [
        {"file": PLAN, "quote": CALL, "value": "price: Price)"},
        {"file": SPEC, "quote": FIELD, "value": "depot_code: str"},
    ]
    found = {"sides": sides, "explanation": WHY, "subject": "label fields", "kind": "name"}
    desk.write("answer.json", json.dumps({"conflicts": [found]}))
    desk.cli("review", PLAN, "--answer", "answer.json")
    return desk


def test_a_models_record_opens_with_its_explanation_and_names_positions_by_place(reviewed):
    shown = reviewed.cli("escalate", f"{PLAN}:6").stderr
    record = reviewed.read(RECORD)
    assert f"## Summary\n\n{WHY} See plan.md:6 and spec.md:5.\n" in record
    for text in record, shown:
        assert re.findall(r"### Position .: (.*)", text) == ["plan.md, under Printing", "spec.md"]
    assert "list[int]" in shown
    reviewed.cli("decide", "CON-001", "--for", "b", "--why", "Depots sort by it")
    assert reviewed.status()["records"][0]["status"] == "resolved"


def test_a_summary_of_ones_own_does_not_lose_the_explanation(reviewed):
    reviewed.cli("escalate", f"{PLAN}:6", "--summary", "Is there a depot code?")
    assert WHY in reviewed.read(RECORD)


def test_a_quote_of_two_lines_is_shown_whole(reviewed):
    assert "weight: list[int] depot_code: str\n" in reviewed.cli("check").stdout


def test_one_subject_at_one_place_is_not_offered_as_two_choices(tmp_path):
    text = (
        "# Plan\n\n- **Export timeout**: {} seconds\n\n## Design\n\n"
        "The worker stops at the export timeout of 30 seconds.\n\n"
        "```python\nEXPORT_TIMEOUT_MS = 30_000\n```\n"
    )
    repo = Repository(tmp_path)
    repo.commit({PLAN: text.format(30)})
    repo.write({PLAN: text.format(45)})
    shown = run(tmp_path, "align", f"{PLAN}:3", "--since", "HEAD", "--diff").stdout
    assert "+EXPORT_TIMEOUT_MS = 45_000" in shown
