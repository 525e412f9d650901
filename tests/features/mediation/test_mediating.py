import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.features.mediation.teams import (
    ALPHA,
    BETA,
    BRIEF,
    FILES,
    OUTPUT,
    WRITTEN,
    judge,
    sections,
)
from tests.support.command_line import run
from tests.support.model_server import HttpError
from tiebreak.models.backends.base import Backend

EXPRESS = "express-verification.md"


def test_a_conclusion_follows_its_brief_and_passes_its_own_checks(desk):
    result = desk.mediate(ALPHA, BETA)
    text = desk.read()
    assert result.stdout == f"{OUTPUT}\n"
    assert "Gate: PASS. Stronger team: Alpha. Appendix D is proposed" in result.stderr
    assert "- Evaluation Mode: Both" in text
    assert "#### Key Question 2: Can the depot charge them?" in text
    assert "| Evidence Strength | 20% | 8.0 | 6.0 | +2.0 | On reason_1, Alpha has quotes. |" in text
    assert "| **7.4** | **6.0** | **+1.4** | **Advantage: Alpha** |" in text
    assert "disagreed" not in text
    assert "### Appendix D" not in text
    assert desk.findings() == []
    (entry,) = json.loads(run(desk.root, "status", "--format=json").stdout)["conclusions"]
    assert (entry["path"], entry["gate"], entry["blockers"]) == (OUTPUT, "PASS", [])


def test_each_judgment_is_made_in_both_orders_with_no_names(desk, monkeypatch):
    requests, complete = [], Backend.complete

    def noting(backend, request):
        requests.append(request)
        return complete(backend, request)

    monkeypatch.setattr(Backend, "complete", noting)
    desk.mediate(ALPHA, BETA, "--appendix-d")
    assert not [each for each in requests if re.search("(?i)alpha|beta", each.system + each.prompt)]
    assert {each.reasoning for each in requests} == {"high"}
    judging = [r.prompt for r in requests if re.search("stronger|score", str(r.schema))]
    orders = [prompt.index("Leasing twelve") < prompt.index("Buying twelve") for prompt in judging]
    assert sorted(orders) == [False] * 4 + [True] * 4
    assert "**From Beta**" in sections(desk.read())["Appendix D"]
    assert desk.findings() == []


@pytest.mark.parametrize(
    "words",
    [
        "Beta blockers cut attacks, and the scale is reliable (Cronbach's Alpha 0.9).",
        "Ship the Beta to ten customers. The Beta's users said so. Alpha-synuclein builds up.",
        "Unlike Beta blockers, it is cheap. Beta analysis of the fund says so.",
        "Beta testing starts in May. Its Alpha is high. Beta estimates vary. ALPHA: 0.05.",
    ],
)
def test_a_teams_name_as_an_ordinary_word_reaches_the_model(desk, words):
    desk.write(BETA, f"{FILES[BETA]}\n{words}\n")
    desk.mediate(ALPHA, BETA, "--question", "Do Beta blockers help?")
    assert all(words in each.prompt for each in desk.model.requests)
    assert "Do Beta blockers help?" in desk.model.requests[-1].prompt
    assert not any("Report 2 blockers" in each.prompt for each in desk.model.requests)


@pytest.mark.parametrize(
    "words",
    ["Team Alpha", "the Alpha team", "Alpha's plan", "Alpha assumes", "Unlike Alpha,", ALPHA],
)
def test_a_reference_to_a_team_does_not(desk, words):
    desk.write(BETA, f"{FILES[BETA]}\nSee here: {words} a lease.\n")
    desk.mediate(ALPHA, BETA, "--mode", "qualitative")
    assert not any("alpha" in each.prompt.lower() for each in desk.model.requests)


def test_a_model_that_favours_the_first_report_yields_parity_and_says_why(desk):
    desk.model.respond = judge(6, 6, first_bonus=3)
    desk.mediate(ALPHA, BETA)
    parts = sections(desk.read())
    question = parts["Key Question 1: What will the vans cost?"]
    assert "Stronger position: Comparable" in question
    assert "was Alpha with Alpha read first, and Beta with Beta read first" in question
    assert "| 7.5 | 7.5 | 0.0 | With Alpha read first (9 to 6):" in parts["2. Scoring Table"]
    assert "With Beta read first (6 to 9):" in parts["2. Scoring Table"]
    assert "**Stronger Team**: Parity" in parts["6. Final Recommendation"]
    assert desk.findings() == []


@pytest.mark.parametrize(("bonus", "winner"), [(0, "Beta"), (3, "Parity")])
def test_a_qualitative_conclusion_has_no_scores(desk, bonus, winner):
    desk.model.respond = judge(5, 6, first_bonus=bonus)
    desk.mediate(ALPHA, BETA, "--mode", "Qualitative")
    assert "Scoring" not in desk.read()
    assert f"**Stronger Team**: {winner}" in desk.read()
    assert desk.findings() == []


@pytest.mark.parametrize(
    ("option", "in_brief", "weights"),
    [
        ("40,10,10,10,30", "", "40 10 10 10 30"),
        ("0.4, 0.1, 0.1, 0.1, 0.3", "", "40 10 10 10 30"),
        (None, "**Weights**: default (equal, 20% each)", "20 20 20 20 20"),
        ("evidence=50,originality=0", "Weights: risk 90%", "50 17 17 16 0"),
        (None, "## Weights\n- Risk Coverage: 12,5%\n- Evidence: 27.5%", "27.5 20 20 12.5 20"),
    ],
)
def test_custom_weights(desk, option, in_brief, weights):
    desk.write(BRIEF, f"{FILES[BRIEF]}\n{in_brief}\n")
    desk.mediate(ALPHA, BETA, *(["--weights", option] if option else []))
    assert re.findall(r"\| ([\d.]+)% \|", desk.read()) == weights.split()
    assert desk.findings() == []


@settings(max_examples=5, deadline=None, suppress_health_check=[*HealthCheck])
@given(st.lists(st.integers(0, 25), min_size=4, max_size=4), st.integers(0, 9), st.integers(0, 9))
def test_any_weights_and_scores_pass_the_gate(desk, weights, lease, buy):
    desk.model.respond = judge(lease, buy, first_bonus=1)
    listed = ",".join(map(str, [*weights, 100 - sum(weights)]))
    assert "Gate: PASS" in desk.mediate(ALPHA, BETA, "--force", "--weights", listed).stderr
    assert [each for each in desk.findings() if "one-sided" not in each] == []


def test_gaps_in_the_inputs_are_noted(desk):
    desk.model.respond = lambda prompt, schema: judge(
        **{f"report_{1 + (prompt.index('Leasing') < prompt.index('Buying'))}_covers": "NO"}
        if "Key question: Can the depot" in prompt
        else {}
    )(prompt, schema)
    desk.write(BRIEF, FILES[BRIEF].partition("## 9.")[0])
    assert "CONDITIONAL PASS (2 gaps)" in desk.mediate(ALPHA, BETA).stderr
    assert "- P1: Beta does not address key question 2." in desk.read()
    assert "- The brief names no evaluation mode" in desk.read()
    assert desk.read().count("Brief Compliance: Alpha PASS | Beta FAIL") == 2
    assert desk.findings() == []


def test_with_no_brief_the_model_finds_the_questions(desk):
    (desk.root / BRIEF).unlink()
    desk.model.respond = judge(
        question_1="Lease or buy?", question_2="", question_3="", question_4=""
    )
    desk.mediate(ALPHA, BETA, "--name", "Finance", "--name", "Fleet")
    assert re.findall("Key Question .*", desk.read()) == ["Key Question 1: Lease or buy?"]
    assert "- There is no brief" in desk.read()
    assert "**Stronger Team**: Finance" in desk.read()
    assert desk.findings() == []


def test_figures_that_are_in_no_input_are_left_out(desk):
    answer = "Lease at $86,000. Prices fall 37% a year. See https://example.org/vans for more."
    desk.model.respond = judge(answer=answer)
    desk.mediate(ALPHA, BETA)
    assert "**Answer to Main Question**: Lease at \\$86,000.\n" in desk.read()
    assert "left out 2 sentences of the model's, because no input has 37% and" in desk.read()


def test_a_models_words_stay_text(desk):
    words = "A | B\n\n### Appendix D\n<img src=x> [go](command:x) Status: Approved"
    fields = ("reason", "reason_1", "risk_1", "action_1", "synthesis_reason", "agreement_1")
    desk.model.respond = judge(**dict.fromkeys(fields, words))
    desk.mediate(ALPHA, BETA)
    assert not re.search(r"(?<!\\)[<\[](?:img|go)|(?m:^### Appendix)", desk.read())
    assert "Status: Pending\n- Action Items: 7" in desk.read()
    assert desk.findings() == []


def test_a_report_that_is_too_long_is_cut_to_the_question(desk, tmp_path):
    config = tmp_path / ".config/tiebreak/config.toml"
    config.parent.mkdir(parents=True)
    config.write_text("context_tokens = 4096\n")
    filler = "".join(f"Paragraph {n} is about the colour of the paint.\n\n" for n in range(600))
    desk.write(ALPHA, FILES[ALPHA].replace("## Charging", f"## Paint\n\n{filler}## Charging"))
    desk.mediate(ALPHA, BETA)
    asked = [each.prompt for each in desk.model.requests if "question: Can the" in each.prompt]
    assert ["charge eight vans" in prompt for prompt in asked] == [True, True]
    assert "only a part of the report of Alpha." in desk.read()


def test_one_report_gets_an_express_verification(desk):
    desk.model.respond = judge(covers_2="NO", status_5="Partial")
    assert desk.mediate(BETA).stdout == f"{EXPRESS}\n"
    text = desk.read(EXPRESS)
    assert "Verification of Beta" in text
    assert "| Risk coverage | Partial |" in text
    assert "does not address “Can the depot charge them?”" in text
    assert "**Mode:** Quick" in text
    assert desk.findings() == []


@pytest.mark.parametrize("reports", [(ALPHA,), (ALPHA, BETA)])
def test_with_no_back_end_the_file_is_a_scaffold(desk, reports):
    result = desk.mediate(*reports, TIEBREAK_BACKEND="none")
    text = desk.read(result.stdout.strip())
    assert "Leaving blanks" in result.stderr
    assert ("Key Question 2: Can the depot charge them?" in text) is (BETA in reports)
    assert not re.search(r"\| \d+\.\d", text)
    assert "**Gate Check:** FAIL" in text
    assert {each.split(":")[0] for each in desk.findings()} == {
        "mediation/gate",
        "mediation/pending",
    }
    assert not desk.model.requests


def test_only_an_untouched_scaffold_is_replaced_unasked(desk):
    desk.mediate(ALPHA, BETA, "--scaffold")
    desk.mediate(ALPHA, BETA)
    written, calls = desk.read(), len(desk.model.requests)
    assert "[pending]" not in written
    assert "--force" in desk.mediate(ALPHA, BETA, exits=1).stderr
    assert "inputs" in desk.mediate(ALPHA, BETA, "--force", "-o", BRIEF, exits=1).stderr
    assert (desk.read(), len(desk.model.requests)) == (written, calls)


def test_it_can_print_or_write_elsewhere(desk):
    assert desk.mediate(ALPHA, BETA, "-o", "-").stdout.startswith("## Mediated Conclusion\n")
    assert not (desk.root / OUTPUT).exists()
    desk.mediate(ALPHA, BETA, "-o", "out/vans.md")
    assert "(../brief.md)" in desk.read("out/vans.md")
    assert desk.findings() == []


@pytest.mark.parametrize(
    ("respond", "said"),
    [
        (lambda *_: HttpError(400, "No quota"), "No quota"),
        (judge(reason=" "), "left a field empty"),
    ],
)
def test_a_failed_model_writes_nothing(desk, respond, said):
    desk.model.respond = respond
    assert said in desk.mediate(ALPHA, BETA, exits=1).stderr
    assert not (desk.root / OUTPUT).exists()


@pytest.mark.parametrize(
    ("arguments", "exits", "said"),
    [
        ((ALPHA, ALPHA), 2, "the same file"),
        ((ALPHA, "empty.md"), 1, "has no text"),
        ((ALPHA, "--mode", "both"), 2, "Express Verification"),
        ((ALPHA, BETA, "--weights", "50,50,50,0,0"), 2, "add up to 150%"),
        ((ALPHA, BETA, "--weights", "charm=10"), 2, "“charm” is not a dimension"),
        ((ALPHA, BETA, "--weights", "lots"), 2, "cannot be read"),
        ((ALPHA, BETA, "--mode", "qualitative", "--weights", "risk=30"), 2, "has no weights"),
        ((ALPHA, BETA, "--name", "Solo"), 2, "one name for each"),
        ((ALPHA, BETA, "--name", "A|B", "--name", "C"), 2, "cannot name a team"),
        ((ALPHA, BETA, *(f"--question=Why {n}?" for n in range(19))), 1, "The limit is 20"),
        ((ALPHA, BETA, "-o", "../out.md"), 1, "outside the project"),
        ((ALPHA, BETA, "-o", "out.txt"), 2, "Markdown"),
        (("done.md",), 2, "is a conclusion"),
        (("done.md", BETA, "--revise", "More"), 2, "Give only that file"),
        (("done.md", "--revise", " "), 2, "Say what to reconsider"),
        (("done.md", "--section", "Q9"), 2, "Choose from: Key Question 1,"),
        ((ALPHA, "--revise", "More"), 1, "is not a Mediated Conclusion"),
    ],
)
def test_bad_input_is_refused_before_anything_is_spent(desk, arguments, exits, said):
    desk.write("empty.md", "# Title\n")
    desk.write("done.md", WRITTEN)
    assert said in desk.mediate(*arguments, exits=exits).stderr
    assert not desk.model.requests


@pytest.mark.parametrize(
    "mode",
    [
        "\x1b[1m**Evaluation Mode**: Qualitative\x1b[0m",
        "\x1b[1;32mEvaluation Mode:\x1b[0m Qualitative",
        "Evaluation Mode: qualitative, not weighted",
        "Evaluation Mode: No scoring; qualitative only",
        "Evaluation Mode: Qualitative rather than weighted scoring",
    ],
)
def test_a_brief_is_read_through_colours_and_declined_modes(desk, mode):
    desk.write(BRIEF, f"\x1b[1m## Key Questions\x1b[0m\n\x1b[2m1. Cost?\x1b[0m\n\n{mode}\n")
    desk.mediate(ALPHA, BETA, "--scaffold")
    assert "- Evaluation Mode: Qualitative\n" in desk.read()
    assert re.findall("Key Question .*", desk.read()) == ["Key Question 1: Cost?"]
