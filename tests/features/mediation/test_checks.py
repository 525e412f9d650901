"""One slip at a time in a whole conclusion. The cases in tests/rules show each rule alone."""

import re

import pytest

from tests.features.mediation.teams import BRIEF, FILES, OUTPUT, WRITTEN, sections
from tests.support.marked import analyse, fixed

AGREEMENT = "### 4. Areas of Agreement\nBoth would go electric.\n"
RISKS = "### 8. Risks" + sections(WRITTEN)["8. Risks"]


def files(text):
    return {BRIEF: FILES[BRIEF], OUTPUT: text}


def rules(text):
    return {finding.rule.removeprefix("mediation/") for finding in analyse(files(text))}


def gate(text):
    found = (f.message for f in analyse(files(text)) if f.rule == "mediation/gate")
    return re.match(r"Gate: ([A-Z ]+[A-Z])", next(found, "Gate: PASS"))[1]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", text),
        lambda text: text.replace("| -", "| −"),
        lambda text: text.replace("\n- ", "\n* "),
        lambda text: text.replace("**", ""),
        lambda text: re.sub(r"(?m)^##### (.*)", r"**\1**", text),
        lambda text: text.replace("**Type:**", "```\n**Type:**") + "```\n",
        lambda text: text.replace("Alpha", "North").replace("Beta", "South"),
        lambda text: re.sub(r"(?m)^#.*", lambda found: found[0].upper(), text),
        lambda text: re.sub(r"(?m)^#", "", text),
        lambda text: re.sub(r"\b(\d)0%", r"0.\1", text).replace("100%", "1.0"),
        lambda text: (
            f"---\nsession: 4\n---\n# Notes\n\nFor the owner.\n\n{text}\n## Later\n\nMore.\n"
        ),
        lambda text: text.replace("Dimension | Weight", "Kriterium | Gewicht").replace(
            "Delta | Justification", "Abstand | Grund"
        ),
    ],
)
def test_a_sound_conclusion_is_quiet_and_still_checked_however_it_is_typed(save):
    assert rules(save(WRITTEN)) == set()
    assert "total" in rules(save(WRITTEN.replace("**6.3**", "**6.8**")))


@pytest.mark.parametrize(
    ("old", "new", "rule", "grade"),
    [
        ("**6.3**", "**6.8**", "total", "CONDITIONAL PASS"),
        ("| -2.0", "| +2.0", "delta", "CONDITIONAL PASS"),
        ("| 50%", "| 60%", "weights", "CONDITIONAL PASS"),
        ("Advantage: Alpha", "Parity", "standing", "CONDITIONAL PASS"),
        ("Advantage: Alpha", "Advantage: Beta", "standing", "CONDITIONAL PASS"),
        ("Advantage: Alpha", "Significant advantage", "standing", "CONDITIONAL PASS"),
        (AGREEMENT, "", "section", "CONDITIONAL PASS"),
        ("- Action Items: 3", "- Action Items: 5", "envelope", "CONDITIONAL PASS"),
        ("- Stronger Team: Alpha", "- Stronger Team: Beta", "envelope", "CONDITIONAL PASS"),
        ("**Mode:** Full", "**Mode:** Quick", "envelope", "CONDITIONAL PASS"),
        ("Proposed YES", "Proposed NO", "envelope", "CONDITIONAL PASS"),
        ("Alpha has quotes.", "", "unjustified-score", "FAIL"),
        ("It would start with four.\n", "", "evaluation", "FAIL"),
        ("2: Can the depot charge them?", "2: Is pink a good colour?", "out-of-scope", "FAIL"),
        (sections(WRITTEN)["7. Action Items"], "\nDo better.\n\n", "missing-actions", "FAIL"),
        ("### Hand", "### Appendix D\nLease four.\n\n### Hand", "unapproved-synthesis", "FAIL"),
        ("3. The CFO signs the lease in Q2.", "3. Sign it.", "vague-action", "PASS"),
        ("A cheap trial.", "none", "unbalanced", "PASS"),
        ("Only the lease has checked prices.", "Alpha wrote more.", "length-bias", "PASS"),
        ("Team**: Alpha", "Team**: Parity", "winner", "CONDITIONAL PASS"),
    ],
)
def test_a_slip_is_found_and_sets_the_gate(old, new, rule, grade):
    assert old in WRITTEN
    text = WRITTEN.replace(old, new)
    if rule == "out-of-scope":
        text = text.replace("Eight vans a night", "It is").replace("charge", "paint")
    assert rule in rules(text)
    assert gate(text) == grade


def test_three_gaps_fail_the_gate():
    text = WRITTEN.replace(AGREEMENT, "").replace(RISKS, "")
    assert gate(text) == "CONDITIONAL PASS"
    assert gate(text.replace("**6.3**", "**9.9**")) == "FAIL"


def test_one_fix_recomputes_the_whole_table():
    slips = {"+2.0": "", "+1.5": "-1.5", "**7.0**": "**6.1**", "+0.7": "-0.2"}
    text = WRITTEN.replace("Advantage: Alpha", "Parity")
    for old, new in slips.items():
        text = text.replace(old, new)
    (fix, *_) = (fix for f in analyse(files(text)) for fix in f.fixes if fix.safe)
    assert fixed(files(text), fix)[OUTPUT].split() == WRITTEN.split()


def test_a_claim_in_a_sentence_is_left_for_a_person_to_reword():
    text = WRITTEN.replace("**Advantage: Alpha**", "Beta has a significant advantage. See above.")
    assert [f.fixes for f in analyse(files(text)) if "standing" in f.rule] == [()]


def test_a_long_table_is_checked_to_its_end():
    rows = "| Price | 0% | 8 | 6 | +2 | Low. |\n" * 200 + "| Paint | 0% | 80 | 6 | +74 | Red. |\n"
    assert "range" in rules(WRITTEN.replace("| Originality", f"{rows}| Originality"))


FLIPPED = {
    "| 8.0 | 6.0 | +2.0": "| 4.0 | 6.0 | -2.0",
    "**7.0** | **6.3** | **+0.7** | **Advantage: Alpha**": "**5.0** | **6.3** | **-1.3** | ",
}


@pytest.mark.parametrize("named", ["Alpha", "Parity"])
def test_totals_that_turn_to_the_other_team_lower_the_gate(named):
    text = WRITTEN
    for old, new in FLIPPED.items():
        text = text.replace(old, new)
    said = re.sub(r"(Stronger Team\**: )Alpha", rf"\1{named}", text)
    assert (rules(said), gate(said)) == ({"winner", "gate", "envelope"}, "CONDITIONAL PASS")
    assert rules(re.sub(r"(Stronger Team\**: )Alpha", r"\1Beta", text)) == set()


@pytest.mark.parametrize(
    ("scores", "found"),
    [
        ("Scoring: Alpha 8.0 / Beta 6,5", set()),
        ("Scoring: Alpha 7.5 / Beta 7.0 for Evidence, Alpha 6.5 / Beta 8.0 for Risk.", set()),
        ("Scoring: Alpha 16 / Beta 6.0", {"range", "gate", "envelope"}),
        ("**Scores (if weighted):** Alpha: 8, Beta: **-1**", {"range", "gate", "envelope"}),
        ("Scoring: Alpha 3.0 / Beta 9.0", {"winner"}),
    ],
)
def test_a_key_questions_scores_are_checked(scores, found):
    assert rules(WRITTEN.replace("own quotes.\n", f"own quotes.\n- {scores}\n")) == found


def test_a_briefs_every_question_is_compared():
    more = "".join(f"{n}. Is topic{'x' * n} settled?\n" for n in range(3, 121))
    brief = FILES[BRIEF].replace("them?\n", f"them?\n{more}")
    found = analyse({BRIEF: brief, OUTPUT: WRITTEN})
    assert sum(each.rule == "mediation/missing-question" for each in found) == 118


def test_a_conclusions_two_positions_are_no_conflict():
    text = WRITTEN.replace("A lease is $86,000 a year.", "**Timeout**: 5 seconds")
    text = text.replace("A purchase is $410,000.", "**Timeout**: 9 seconds")
    assert analyse({"specs/001-vans/plan.md": f"# Plan\n\n{text}"}) == []
