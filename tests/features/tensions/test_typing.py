"""What a keystroke takes over from the last must be what a first reading gives."""

import pytest

from tests.features.tensions.reports import PATH, pair, report, resolved_at
from tests.support.marked import Earlier, analyse, findings_in, fixed
from tiebreak.workspace.workspace import Workspace

TEXT = report(
    resolved_at("Contradictions and resolutions, ¶2"),
    pair(pair_id="CP-002", overlap_topic="Mood"),
    note="**Coverage Note**: 4 papers, 2 candidate pairs considered. Others were not checked.",
)
STANDING = "tension/unresolved", "tension/unconfirmed"
LOST = ["tension/dangling-pointer"]
FIRST = "Students slept at noon and nurses at night, which explains the two results on recall.\n\n"


@pytest.mark.parametrize(
    ("old", "new", "added"),
    [
        ("Students slept", "Most students slept", []),
        ("Students slept", "Students\nslept", []),
        ("# Synthesis Report: naps\n", "# Synthesis Report: naps\n\n\n", []),
        ("Students slept", "A new opening.\n\nStudents slept", ["tension/moved-pointer"]),
        (FIRST, "", LOST),
        ("3. Contradictions and resolutions", "3. Outlook", LOST),
        ("Naps improved recall.", "Naps spoilt recall.", ["tension/stale-confirmation"]),
        ("so much.", "so much. All tensions were resolved.", ["tension/completeness-claim"]),
        ("so much.", "so much. We read 12 papers (6 trials, 5 surveys).", ["conflict/count"]),
    ],
)
def test_an_edit_and_its_undoing_equal_a_fresh_analysis(tmp_path, old, new, added):
    def opened():
        return Workspace(tmp_path, history=Earlier({PATH: [TEXT]}))

    typed, edited = opened(), TEXT.replace(old, new, 1)
    nudged = edited.replace("Nothing that we read", "Nothing we read")
    for text, expected in ((TEXT, []), (edited, added), (nudged, added), (TEXT, [])):
        fresh = opened()
        for workspace in (typed, fresh):
            workspace.set_text(PATH, text)
        findings = findings_in(typed)
        assert findings == findings_in(fresh)
        assert sorted(finding.rule for finding in findings) == sorted([*STANDING, *expected])


def test_a_pointer_to_a_renamed_heading_is_one_finding_whose_fix_follows_it():
    def faults(files):
        return [each for each in analyse(files, {PATH: [TEXT]}) if each.rule not in STANDING]

    files = {PATH: TEXT.replace("3. Contradictions and resolutions", "3. Outlook")}
    (finding,) = faults(files)
    (fix,) = finding.fixes
    assert fix.title == "Point to Synthesis Report > 3. Outlook, ¶2"
    assert faults(fixed(files, fix)) == []


def test_a_pointer_in_another_script_that_once_led_somewhere_is_more_than_a_hint():
    before = TEXT.replace("Contradictions and resolutions", "矛盾")
    files = {PATH: before.replace("3. 矛盾", "3. Outlook")}
    for earlier, severity in (({}, "hint"), ({PATH: [before]}, "warning")):
        found = [(f.rule, f.severity) for f in analyse(files, earlier) if f.rule not in STANDING]
        assert found == [("tension/dangling-pointer", severity)]
