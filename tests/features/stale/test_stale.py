"""What the cases in `stale.txt` cannot show: fixes, merging, and the work of a keystroke."""

import gc

import pytest

from tests.support.marked import analyse
from tiebreak.documents.section import Section
from tiebreak.features.stale import changes, leftovers
from tiebreak.workspace.editor_history import EditorHistory
from tiebreak.workspace.workspace import Workspace


def test_a_rejection_joins_the_choice_that_it_argues_for():
    research = "## Recommendations\nUse NATS for depot events.\n\nDo not use Kafka.\n"
    (finding,) = analyse({"plan.md": "Use Kafka for depot events.\n", "research.md": research})
    assert finding.rule == "conflict/choice"
    assert [[p.at.brief for p in side.passages] for side in finding.conflict.positions] == [
        ["plan.md:1"],
        ["research.md:2", "research.md:4"],
    ]
    assert "rejected" in finding.message_at(2)


def test_an_edit_in_a_long_sentence_is_named_by_one_phrase():
    said = "Raise the scanner timeout to {} seconds to cope with slow links in rural depots.\n"
    files = {"plan.md": said.format(45), "tasks.md": "- [ ] Test the 20s scanner timeout\n"}
    (finding,) = analyse(files, {"plan.md": [said.format(20)]})
    assert (finding.rule, finding.conflict.subject) == ("conflict/stale", "scanner timeout")


def test_the_last_line_of_a_long_search_and_replace():
    def table(name):
        rows = "".join(f"| depot {n} | `{name}` |\n" for n in range(600))
        return f"| Site | Table |\n|---|---|\n{rows}"

    files = {"plan.md": table("scan_events"), "tasks.md": "- [ ] Index `scan_log`\n"}
    (finding,) = analyse(files, {"plan.md": [table("scan_log")]})
    assert [at.brief for at in finding.locations] == ["plan.md:3", "tasks.md:1"]


@pytest.fixture
def write(tmp_path):
    """Edits a plan as an editor would, and gives its findings."""
    (tmp_path / "plan.md").touch()
    workspace = Workspace(tmp_path, history=EditorHistory(tmp_path))

    def write(lines):
        workspace.set_text("plan.md", "\n".join(lines))
        return workspace.analyse(workspace.layouts_of("plan.md")[0]).findings

    return write


def steps(first_number, ending):
    return [
        f"## Step {first_number + n}\nLane {n} opens early.\nSorter {n} sends parcels {ending}"
        for n in range(20)
    ]


def test_a_keystroke_aligns_one_section_and_reads_one_edit(write, monkeypatch):
    calls = []

    def counted(function):
        return lambda *arguments: calls.append(function.__name__) or function(*arguments)

    monkeypatch.setattr(changes, "align", counted(changes.align))
    monkeypatch.setattr(leftovers, "_left_by", counted(leftovers._left_by))
    write(steps(1, "north"))
    write(lines := steps(101, "south"))
    calls.clear()
    lines[7] += "w"
    write(lines)
    assert calls == ["align", "_left_by"]


def test_typing_keeps_no_earlier_text_alive(write):
    def sections_after(keystrokes):
        for number in keystrokes:
            lines[number % 20] = f"- Sorter {number % 20} sends parcels to chute{number}"
            write(lines)
        gc.collect()
        return sum(isinstance(each, Section) for each in gc.get_objects())

    write(lines := [f"- Sorter {number} sends parcels north" for number in range(20)])
    assert sections_after(range(4)) >= sections_after(range(4, 60))


@pytest.mark.parametrize("retyped", ["handwritten signature", "30 seconds", "`scan_log`", "never"])
def test_deleting_words_and_typing_them_again_raises_no_warning(write, retyped):
    line = "Couriers never wait 30 seconds to put a handwritten signature in `scan_log`"
    before, after = line.split(retyped)
    others = ["", "## Tasks", f"- [ ] {line}"]
    write([line, *others])
    for length in range(len(retyped) + 1):
        found = write([before + retyped[:length] + after, *others])
        if retyped[:length] != "3":  # a whole number, and another one
            assert not [f for f in found if f.rule == "conflict/stale" and f.severity == "warning"]
    assert not found


def test_a_labels_light_word_is_known_to_a_sentence_that_repeats_it():
    plan = "- **Export timeout**: {} seconds\n\nThe export timeout is 30 seconds.\n"
    (finding,) = analyse({"plan.md": plan.format(45)}, {"plan.md": [plan.format(30)]})
    update = finding.fixes[0]
    assert (update.title, update.doubtful) == ("Update plan.md:3 to 45 seconds", ())
