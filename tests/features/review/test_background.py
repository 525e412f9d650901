"""What a review reads beyond its dossier, and what becomes of a conflict that it finds there."""

from tests.features.review.plans import (
    checked,
    conflict,
    coverage,
    filler,
    finding,
    reviewing,
    side,
)
from tests.support.project import PLAN, SPEC

OTHER, RULES = "specs/002-purge/plan.md", "docs/adr/0001-storage.md"
KEPT = "A failed upload of a partial file is kept on the storage disk."
PURGED = "A failed upload of a partial file is purged from the storage disk."
ACCEPTED = "# Storage\n\nStatus: Accepted\n\n{}\n"


def prompt_for(project, path=PLAN):
    return project.run("review", path, "--print-prompt")[1]


def keeping(project):
    project.write(SPEC, "# Spec\n")
    project.write(PLAN, f"# Plan\n\n{KEPT}\n")


def test_two_dossiers_that_both_report_a_conflict_have_one_finding(project, server):
    keeping(project)
    project.write(OTHER, f"# Purge\n\n{PURGED}\n")
    sides = side(PLAN, KEPT, "is kept"), side(OTHER, PURGED, "is purged")
    server.respond = reviewing(finding(conflict(*sides)))
    assert project.run("review", ".", **server.environ())[0] == 0
    (found,) = checked(project)[1]
    assert [at["path"] for at in found["locations"]] == [PLAN, OTHER]


def test_a_neighbour_is_sent_if_it_shares_a_subject_or_is_named(project):
    keeping(project)
    project.write(OTHER, f"# Purge\n\n{PURGED}\n")
    project.write("specs/003-logo/plan.md", "# Logo\n\nPaint it green.\n")
    assert PURGED in prompt_for(project)
    assert "Paint it green" not in prompt_for(project)
    project.write(SPEC, "# Spec\n\nSee [that](../003-logo/plan.md).\n")
    assert "Paint it green" in prompt_for(project)


def test_of_a_long_standing_document_the_passage_that_bears_is_sent(project):
    keeping(project)
    project.write(RULES, ACCEPTED.format(f"{filler('brush', 60)}\n## Disks\n\n{PURGED}"))
    prompt = prompt_for(project)
    assert PURGED in prompt
    assert prompt.count("paints stripe") < 60 * 9 / 2


def test_a_title_and_a_status_are_not_worth_sending(project):
    keeping(project)
    project.write(RULES, ACCEPTED.format(""))
    assert RULES not in prompt_for(project)


def test_an_edit_to_a_standing_document_unreads_only_what_it_bears_on(project, server):
    keeping(project)
    project.write("specs/003-logo/plan.md", "# Logo\n\nPaint it green.\n")
    project.write(RULES, ACCEPTED.format(KEPT))
    server.respond = reviewing({"conflicts": []})
    project.run("review", ".", **server.environ())
    project.change(RULES, "kept on", "purged from")
    unread = {each["dossier"] for each in coverage(project) if each["unread_lines"]}
    assert unread == {"specs/001-files", RULES}
