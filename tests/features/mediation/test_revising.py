import pytest

from tests.features.mediation.teams import (
    ALPHA,
    BETA,
    BRIEF,
    FILES,
    OUTPUT,
    WRITTEN,
    judge,
    redoing,
    sections,
)

ENVELOPE = "Handoff Envelope — MED-01 → Conductor"


def changes(before, after):
    """The headings of the sections that differ."""
    old = sections(before)
    return [title for title, text in sections(after).items() if old.get(title) != text]


@pytest.fixture
def desk(desk):
    desk.write(OUTPUT, WRITTEN)
    return desk


@pytest.mark.parametrize(
    ("section", "changed"),
    [
        ("q1", ["Key Question 1: What will the vans cost? [REVISED]"]),
        ("Question 2", ["Key Question 2: Can the depot charge them? [REVISED]"]),
        ("evidence", ["2. Scoring Table [REVISED]"]),
        ("3", ["3. Strengths and Weaknesses [REVISED]"]),
        ("divergence", ["5. Areas of Divergence [REVISED]"]),
        ("6", ["6. Final Recommendation [REVISED]"]),
        ("Action Items", ["7. Action Items [REVISED]", ENVELOPE]),
        ("9", ["9. Synthesis Proposal (Appendix D) [REVISED]"]),
    ],
)
def test_only_the_named_section_is_redone(desk, section, changed):
    for _ in range(2):
        desk.mediate(OUTPUT, "--section", section)
        assert changes(WRITTEN, desk.read()) == changed
    assert desk.findings() == []


@pytest.mark.parametrize("name", ["Risk", "Evidence"])
def test_a_dimension_is_meant_by_its_whole_name_though_another_title_has_it(desk, name):
    text = WRITTEN.replace("| Originality |", f"| {name} |")
    desk.write(OUTPUT, text)
    assert f"Revised: {name}." in desk.mediate(OUTPUT, "--section", name).stderr
    assert changes(text, desk.read()) == ["2. Scoring Table [REVISED]"]
    assert f"| {name} | 20% | 8.0 | 6.0 | +2.0 |" in desk.read()


def test_the_model_says_which_sections_the_remarks_concern(desk):
    desk.model.respond = redoing("Risks")
    assert "Revised: Risks." in desk.mediate(OUTPUT, "--revise", "Beta's winter matters").stderr
    assert changes(WRITTEN, desk.read()) == ["8. Risks [REVISED]"]
    assert "Report 2's winter matters" in desk.model.requests[-1].prompt


def test_remarks_that_concern_nothing_change_nothing(desk):
    desk.model.respond = redoing()
    assert "no section" in desk.mediate(OUTPUT, "--revise", "Thanks", exits=1).stderr
    assert desk.read() == WRITTEN


def test_scores_that_turn_the_outcome_redo_the_recommendation_and_the_envelope(desk):
    desk.model.respond = judge(2, 9)
    desk.mediate(OUTPUT, "--section", "Evidence Strength", "--revise", "The quotes have lapsed.")
    text = desk.read()
    redone = ["2. Scoring Table [REVISED]", "6. Final Recommendation [REVISED]", ENVELOPE]
    assert changes(WRITTEN, text) == redone
    assert "| Risk Coverage | 30% | 5.0 | 7.0 | -2.0 | Beta tries a winter first. |" in text
    assert "**4.0** | **7.8** | **-3.8** | **Significant advantage: Beta** |" in text
    assert "- Stronger Team: Beta" in text
    assert desk.findings() == []


def test_what_was_left_out_can_be_added(desk):
    desk.write(BRIEF, FILES[BRIEF].replace("them?\n", "them?\n3. Who repairs the batteries?\n"))
    desk.write(
        OUTPUT, WRITTEN.replace("### 4. Areas of Agreement\nBoth would go electric.\n\n", "")
    )
    assert any("is left out" in each for each in desk.findings())
    desk.mediate(OUTPUT, "--section", "Q3", "--section", "4")
    assert "#### Key Question 3: Who repairs the batteries? [REVISED]" in desk.read()
    assert "### 4. Areas of Agreement [REVISED]" in desk.read()
    assert desk.findings() == []


def test_an_express_verification_is_revised(desk):
    path = desk.mediate(BETA).stdout.strip()
    before, desk.model.respond = desk.read(path), judge(answer="Buy four.")
    desk.mediate(path, "--section", "answer")
    assert changes(before, desk.read(path)) == ["Answer to Main Question [REVISED]"]
    assert "no Appendix D" in desk.mediate(path, "--appendix-d", exits=1).stderr


def test_crlf_and_a_bom_are_kept(desk):
    desk.mediate(OUTPUT, "--section", "7", "--section", "2")
    clean = desk.read()
    desk.write(OUTPUT, "\ufeff" + WRITTEN.replace("\n", "\r\n"))
    desk.mediate(OUTPUT, "--section", "7", "--section", "2")
    assert desk.read() == "\ufeff" + clean.replace("\n", "\r\n")


@pytest.mark.parametrize(("words", "exits"), [("Both would go", 0), ("Winter range", 1)])
def test_what_is_typed_meanwhile_is_kept(desk, words, exits):
    def respond(*asked):
        desk.write(OUTPUT, WRITTEN.replace(words, f"Mine. {words}").replace("\n", "\n\n\n", 1))
        return judge()(*asked)

    desk.model.respond = respond
    result = desk.mediate(OUTPUT, "--section", "risks", exits=exits)
    assert f"Mine. {words}" in desk.read()
    assert "On risk_1" in (result.stderr if exits else desk.read())


def test_appendix_d_is_written_on_approval_alone(desk):
    assert "not a section" in desk.mediate(OUTPUT, "--section", "Appendix D", exits=2).stderr
    desk.mediate(OUTPUT, "--no-appendix-d")
    assert desk.read().count("Declined") == 2
    assert not desk.model.requests
    desk.mediate(OUTPUT, "--appendix-d", TIEBREAK_BACKEND="none")
    assert sections(desk.read())["Appendix D"].strip() == "[pending]"
    desk.mediate(OUTPUT, "--appendix-d")
    desk.mediate(OUTPUT, "--appendix-d")
    assert len(desk.model.requests) == 1
    assert "**Strategy**: On strategy, Alpha has quotes." in sections(desk.read())["Appendix D"]
    assert "Declined" not in desk.read()
    assert desk.findings() == []


@pytest.mark.parametrize("link", ["nowhere", "../secret.md", "linked.md", "[keys](.env)"])
def test_a_conclusion_leads_only_to_the_projects_markdown(desk, link):
    (desk.root.parent / "secret.md").write_text("A secret.")
    (desk.root / "linked.md").symlink_to("../secret.md")
    desk.write(".env", "A secret.")
    desk.write(OUTPUT, WRITTEN.replace(ALPHA, link))
    assert "report of Alpha" in desk.mediate(OUTPUT, "--section", "7", exits=1).stderr
    assert not desk.model.requests
