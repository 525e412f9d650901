import pytest

from tests.features.tensions.reports import PATH, pair, report, resolved_at
from tests.support.marked import analyse
from tiebreak.documents.document import Document
from tiebreak.features.tensions.parser.inventories import pairs
from tiebreak.features.tensions.parser.passages import units_in
from tiebreak.features.tensions.parser.pointers import follow, passages_of, pointer_to

PROSE = """\
# Sleep: a synthesis

This is a review of the studies that we found on the effect of a nap, and of what they leave open.

## 1. Key Themes

### Theme 1: Recall

Recall prose.

### Theme 12: Mood

Mood prose.

**Dose and timing.** Longer is not better.

### 1.3 Rulings

- R2: An early ruling.
- R3: A later ruling.

## 二、矛盾与化解

第一段文字。

第二段文字。

## Method

### Notes; and #2 > more

Method note.

### Results

Method results.

## Discussion

### Results

Discussion results.

## 2.2 Contradictions and resolutions

The table sets them out:

| Claim A | Claim B |
|---|---|
| one | uno |
| two | dos |
| three | tres |

**Tension inventory**:

"""


def reached(pointer, prose=PROSE):
    document = Document(PATH, report(resolved_at(pointer), prose=prose))
    targets = follow(listed := document.collect(pairs)[0], document)
    return [unit.words for target in targets for unit in passages_of(target, listed.entry)]


@pytest.mark.parametrize(
    ("pointer", "passages"),
    [
        ("Synthesis Report > Contradictions & Resolutions, ¶1", ["one | uno"]),
        ("Contradictions & Resolutions, ¶2", ["two | dos"]),
        ("Contradictions & Resolutions row 3; Theme 1", ["three | tres", "Recall prose."]),
        ("Contradictions & Resolutions (§2.2), row 1", ["one | uno"]),
        ("contradictions and resolutions, rows 2 to 3", ["two | dos", "three | tres"]),
        ("Contradictions & Resolutions table, rows 1 and 3", ["one | uno", "three | tres"]),
        ("Synthesis > §2.2, last row", ["three | tres"]),
        ("Theme 1; Contradictions #2; a remark", ["Recall prose.", "two | dos"]),
        ("Synthesis Report > Key Themes > Theme 1", ["Recall prose."]),
        ("Synthesis Report > §1.3 R3", ["R3: A later ruling."]),
        ("Key Themes Theme 12 ¶Dose and timing", ["Dose and timing. Longer is not better."]),
        ("Synthesis Report, Theme 1 (on the hour)", ["Recall prose."]),
        ("Second-round synthesis > Theme 1", ["Recall prose."]),
        ("row 2 of the Contradictions table", ["two | dos"]),
        ("Contradictions, row 1; row 3", ["one | uno", "three | tres"]),
        ("Contradictions & Resolutions, two vs dos row", ["two | dos"]),
        ("Rulings > R2", ["R2: An early ruling."]),
        ("Theme 12 > Dose and timing", ["Dose and timing. Longer is not better."]),
        ("Discussion > Results, paragraph 1", ["Discussion results."]),
        ("synthesis.md > Method > Results", ["Method results."]),
        ("综合报告 > 矛盾与化解，第2段", ["第二段文字。"]),
        ("矛盾与化解 第二段", ["第二段文字。"]),
    ],
)
def test_a_pointer_is_followed_as_people_write_it(pointer, passages):
    assert reached(pointer) == passages
    assert not analyse({PATH: report(resolved_at(pointer), prose=PROSE)})


@pytest.mark.parametrize(
    ("pointer", "words"),
    [
        ("Contradictions & Resolutions, row 4; Theme 1", "row 4"),
        ("Contradictions & Resolutions, rows 3-5", "rows 3-5"),
        ("Contradictions & Resolutions, ¶N", "¶N"),
        ("Contradictions & Resolutions, ¶0", "¶0"),
        ("Contradictions & Resolutions, row 1; Theme 2", "Theme 2"),
        ("Key Themes > Theme 9", "Key Themes > Theme 9"),
        ("Synthesis Report > Limitations, ¶1", "Synthesis Report > Limitations, ¶1"),
        ("Key Themes Theme 9 ¶Dose", "Key Themes Theme 9 ¶Dose"),
        ("Method > Theme 1", "Method > Theme 1"),
        ("Theme 1 > Key Themes", "Theme 1 > Key Themes"),
        ("Outlook > Theme 1", "Outlook > Theme 1"),
        ("Theme 1 > Dose and timing", "Theme 1 > Dose and timing"),
        ("§1.3 R9", "§1.3 R9"),
        ("§2.2 Findings, row 1", "§2.2 Findings, row 1"),
        ("Contradictions & Resolutions, paragraph 2", "paragraph 2"),
        ("§7.1", "§7.1"),
        ("矛盾与化解，第3段", "第3段"),
    ],
)
def test_only_the_part_that_leads_nowhere_is_marked(pointer, words):
    (finding,) = analyse({PATH: report(resolved_at(pointer), prose=PROSE)})
    assert (finding.rule, finding.severity) == ("tension/dangling-pointer", "warning")
    assert finding.locations[0].quote == words


@pytest.mark.parametrize(
    ("pointer", "message"),
    [
        ("Key Themes T9 ¶Sand", "nothing in “1. Key Themes” matches “T9 ¶Sand”"),
        ("Outlook > Theme 1", "nothing in the report matches “Outlook”"),
    ],
)
def test_the_step_that_is_not_found_is_named(pointer, message):
    (finding,) = analyse({PATH: report(resolved_at(pointer), prose=PROSE)})
    assert finding.message.endswith(message)


def test_free_words_that_are_not_under_their_heading_lead_nowhere():
    assert reached("Theme 12 posture") == []
    (finding,) = analyse({PATH: report(resolved_at("Theme 12 posture"), prose=PROSE)})
    assert (finding.rule, finding.severity) == ("tension/dangling-pointer", "info")


@pytest.mark.parametrize(
    ("passages", "quoted"),
    [
        (["**Strength:** Fair.", "north2020 and south2022 differ in hour."], [1]),
        (["One.", "Two.", "Three.", "North et al. (2020) began before South (2022)."], [3]),
        (["The hour differs.", "So does the age."], [0, 1]),
        (["One.", "Two.", "Three.", "Four."], []),
    ],
)
def test_under_a_heading_only_what_is_about_the_pair_is_quoted(passages, quoted):
    prose = "## Theme 1\n\n" + "\n\n".join(passages) + "\n\n## Inventory\n\n"
    assert reached("Theme 1", prose) == [passages[index] for index in quoted]


def test_a_number_means_the_passage_that_cites_the_pair():
    prose = "## Tensions\n\nSome remarks.\n\n| A | B |\n|-|-|\n| [@north2020] | [@south2022] |\n\n"
    assert reached("Tensions, ¶1", prose) == ["[@north2020] | [@south2022]"]
    assert reached("Tensions, paragraph 1", prose) == ["Some remarks."]


def test_a_line_that_starts_with_a_citation_does_not_end_its_paragraph():
    prose = "## Tensions\n\nNorth (2020)\n<!--ref:north--> saw a gain,\nat noon.\n\nSecond.\n\n"
    assert reached("Tensions, ¶1", prose) == ["North (2020) saw a gain, at noon."]
    assert reached("Tensions, ¶2", prose) == ["Second."]


def test_a_pointer_leads_into_another_file_of_the_dossier():
    def rules(pointer):
        other = "# Research\n\n## Summary\n\nOne paragraph.\n"
        files = {"first_reading.md": other, PATH: report(resolved_at(pointer))}
        found = analyse({f"specs/001-naps/{name}": text for name, text in files.items()})
        return [(finding.rule, finding.severity) for finding in found]

    assert rules("first_reading > Summary, ¶1") == []
    assert rules("first_reading.md, Summary, ¶2") == [("tension/dangling-pointer", "warning")]


@pytest.mark.parametrize(
    "prose", [PROSE, "Untitled.\n\nAgain.\n\n", "# Title\n\nOne.\n\n- Two\n\n"]
)
def test_every_passage_has_a_pointer_that_leads_back_to_it(prose):
    document = Document(PATH, report(prose=prose))
    units = [unit for unit in document.collect(units_in) if unit.kind != "heading"]
    assert units
    for unit in units:
        assert reached(pointer_to(unit, document), prose) == [unit.words]


@pytest.mark.parametrize("pointer", ["Tensions, ¶1", "Inventory"])
def test_a_pointer_is_placed_anew_after_an_edit_to_another_pair(pointer):
    def text(*others):
        listed = report(*others, resolved_at(pointer), prose="## Inventory\n\n")
        return f"{listed}\n## Tensions\n\nThe resolution.\n"

    document = None
    for each in (text(), text(pair(pair_id="CP-002"))):
        document = Document(PATH, each, document)
        (target,) = follow(document.collect(pairs)[-1], document)
        at = document.locate(target.units[0].section, *target.units[0].span)
        assert each.split("\n")[at.line - 1] == at.quote
