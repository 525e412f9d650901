"""Input past a limit is refused, and the rest is checked. Large input below one is read whole."""

import json
import resource

import pytest

from tests.support.command_line import DISAGREEING, start
from tests.support.marked import analyse, write

TASKS = "specs/001-files/tasks.md"
TITLE = "# Plan\n\n## Design\n\n"
BOMB = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}x]\n" for n in range(30))
PAST_A_LIMIT = {
    "60 MB": (lambda: "word word\n" * 6_000_000, "file/too-large"),
    "an alias bomb": (lambda: f"---\na0: &a0 [x]\n{BOMB}---\n", "file/too-complex"),
    "deep YAML": (lambda: f"---\na: {'[' * 50_000}\n---\n", "file/too-complex"),
    "deep lists": (lambda: f"{'- ' * 900}deep\n", "file/too-complex"),
}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


@pytest.mark.parametrize("what", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_named_and_the_others_are_checked(tmp_path, what):
    text, rule = PAST_A_LIMIT[what]
    write(tmp_path, {**DISAGREEING, TASKS: text()})
    output, errors = start(tmp_path, "check", "--format=json", preexec_fn=cap_memory).communicate()
    found = {each["rule"]: each["locations"][0]["path"] for each in json.loads(output)["findings"]}
    assert (found.keys(), found[rule], errors) == ({rule, "conflict/quantity"}, TASKS, b"")


def test_a_conflict_is_found_below_a_line_of_a_megabyte():
    line = "The worker drains the queue, and then it rests for a while " * 17_000
    ending = "\n\n**Upload timeout**: 5 s\n\n**Upload timeout**: 9 s\n"
    (finding,) = analyse({"plan.md": TITLE + line + ending})
    assert [at.quote for at in finding.locations] == ["5 s", "9 s"]


def test_five_thousand_rows_are_added_up():
    rows = "".join(f"| Shelf {number} | 2 |\n" for number in range(5000))
    (finding,) = analyse({"plan.md": f"{TITLE}| Place | Books |\n|--|--|\n{rows}| Total | 7 |\n"})
    assert "10000" in finding.message


def test_five_thousand_values_for_one_subject_are_one_finding():
    values = "".join(f"- **Upload timeout**: {number + 1} seconds\n" for number in range(5000))
    (finding,) = analyse({"plan.md": TITLE + values})
    assert finding.rule == "conflict/quantity"


@pytest.mark.parametrize(
    ("before", "expected"),
    [(4998, ("tasks/circular-dependency", 4999)), (5000, ("file/too-complex", 5001))],
)
def test_a_cycle_is_found_or_the_limit_on_tasks_is_named_once(before, expected):
    tasks = "".join(f"- [ ] T{number + 1:04} Stack a shelf\n" for number in range(before))
    cycle = "- [ ] T6001 Form (depends on T6002)\n- [ ] T6002 Model (depends on T6001)\n"
    (finding,) = analyse({TASKS: tasks + cycle})
    assert (finding.rule, finding.locations[0].line) == expected


def test_the_limit_on_statements_of_order_is_named():
    orders = "".join(f"- Fill shelf a{number} before shelf b{number}.\n" for number in range(1001))
    (finding,) = analyse({TASKS: orders})
    assert (finding.rule, finding.locations[0].line) == ("file/too-complex", 1001)


@pytest.mark.parametrize(("edits", "lines"), [(100, []), (101, [101])])
def test_the_limit_on_edits_under_a_heading_is_named(edits, lines):
    before = "".join(
        f"- Paint shelf s{number} in the dark green{number}\n" for number in range(edits)
    )
    found = analyse({TASKS: before.replace("green", "blue")}, {TASKS: [before]})
    assert [each.locations[0].line for each in found if each.rule == "file/too-complex"] == lines


def test_loops_of_links_and_node_modules_are_not_entered(tmp_path):
    write(tmp_path, DISAGREEING | {f"node_modules/x/{p}": text for p, text in DISAGREEING.items()})
    (tmp_path / "specs/001-files/again").symlink_to(tmp_path)
    (tmp_path / TASKS).symlink_to(tmp_path / TASKS)
    output, errors = start(tmp_path, "check", "--format=json").communicate()
    rules = sorted(each["rule"] for each in json.loads(output)["findings"])
    assert (rules, errors) == (["conflict/quantity", "file/unreadable"], b"")


@pytest.mark.parametrize(
    ("more", "lines"),
    [
        ("", []),
        ("| Belt timeout | 9 seconds |\n", [[1505, 1506]]),
        ("\n## Notes\n\nThe belt timeout is 9 seconds.\n", [[1505, 1509]]),
    ],
)
def test_a_late_row_of_a_long_table_is_compared_where_its_name_recurs(more, lines):
    rows = "".join(f"| Gate {number} delay | {number + 1} ms |\n" for number in range(1500))
    table = f"| Setting | Value |\n|---|---|\n{rows}| Belt timeout | 5 seconds |\n"
    conflicts = analyse({"plan.md": f"## Settings\n\n{table}{more}"})
    assert [[at.line for at in each.locations] for each in conflicts] == lines
