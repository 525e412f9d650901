"""A review follows a dossier whose folder is renamed."""

import json
import os
import shutil

import pytest

from tests.features.review.plans import (
    KEPT,
    checked,
    conflict,
    coverage,
    filler,
    finding,
    reviewing,
    side,
)
from tests.support.project import PLAN, SPEC

OLD, NEW, OTHER = "specs/001-files", "specs/007-uploads", "specs/002-purge/plan.md"


def rename(project, old=OLD, new=NEW):
    os.renames(project.root / old, project.root / new)


def review(project, server, path="."):
    """The requests that it took."""
    before = len(server.requests)
    assert project.run("review", path, **server.environ())[0] == 0
    return server.requests[before:]


def confirmed(project):
    found = (each for each in checked(project)[1] if each.get("confirmed"))
    return [sorted(at["path"] for at in each["locations"]) for each in found]


@pytest.mark.parametrize("new", [NEW, "specs/active/001-files", "shop/specs/001-files"])
def test_nothing_is_paid_for_again(project, server, new):
    review(project, server)
    rename(project, new=new)
    assert confirmed(project) == [[f"{new}/plan.md", f"{new}/spec.md"]]
    assert review(project, server) == []


def test_a_dossier_that_the_settings_name_follows_too(project, server):
    project.write("tiebreak.toml", '[dossiers]\nfiles = ["specs/*/*.md"]\n')
    review(project, server)
    rename(project)
    assert (review(project, server), len(confirmed(project))) == ([], 1)


def test_files_that_stay_together_keep_their_review_under_any_name(project, server):
    project.write("tiebreak.toml", '[dossiers]\nfiles = ["specs/*/*.md"]\n')
    review(project, server)
    for settings in ('[dossiers]\nuploads = ["specs/*/*.md"]\n', ""):
        project.write("tiebreak.toml", settings)
        assert (review(project, server), confirmed(project)) == ([], [[PLAN, SPEC]])


def test_files_that_are_parted_are_unread(project, server):
    review(project, server)
    project.write("tiebreak.toml", f'[dossiers]\none = ["{PLAN}"]\ntwo = ["{SPEC}"]\n')
    assert [each["model"] for each in coverage(project)] == [None, None]


def test_only_an_edit_is_read_and_the_new_review_stands_alone(project, server):
    project.write(SPEC, project.read(SPEC) + filler("easel", 3))
    review(project, server)
    (old,) = (project.root / ".pic/reviews").iterdir()
    project.change(SPEC, "stripe 1x1", "no stripe")
    rename(project)
    server.respond = reviewing({"conflicts": []})
    (request,) = review(project, server)
    assert "[edited] - The easel paints no stripe." in request.prompt
    assert request.prompt.count("\n[edited] ") == 1
    old.unlink()
    assert (review(project, server), len(confirmed(project))) == ([], 1)


def test_a_finding_beside_an_edit_is_still_judged_again(project, server):
    review(project, server)
    project.change(SPEC, "15 seconds", "a minute")
    rename(project)
    assert [(x["unread_lines"], x["unconfirmed"]) for x in coverage(project)] == [(1, 1)]


def found_across(project, server, finder):
    purged = "A failed upload is purged, so no agent can resume it."
    project.write(OTHER, f"# Plan\n\n## Failures\n\n{purged}\n{filler('brush', 1)}")
    server.respond = reviewing(finding(conflict(side(SPEC, KEPT), side(OTHER, purged))))
    review(project, server, finder)
    server.respond = reviewing({"conflicts": []})
    review(project, server)


def test_its_conflict_with_another_dossier_follows(project, server):
    found_across(project, server, PLAN)
    rename(project)
    assert (review(project, server), confirmed(project)) == ([], [[OTHER, f"{NEW}/spec.md"]])


def test_it_is_unread_if_another_dossiers_finding_would_vanish_in_silence(project, server):
    found_across(project, server, OTHER)
    rename(project)
    project.change(OTHER, "stripe 0x1", "no stripe")
    review(project, server, OTHER)
    assert [each["dossier"] for each in coverage(project) if not each["model"]] == [NEW]


def test_a_copy_is_not_taken_for_read(project, server):
    review(project, server)
    shutil.copytree(project.root / OLD, project.root / NEW)
    assert {x["dossier"]: x["model"] for x in coverage(project)} == {OLD: "stand-in", NEW: None}


def test_other_text_does_not_inherit_a_deleted_dossiers_review(project, server):
    review(project, server)
    rename(project)
    project.write(f"{NEW}/spec.md", f"# Spec\n{filler('easel', 1)}")
    assert [each["model"] for each in coverage(project)] == [None]


def test_an_archive_takes_no_findings_along(project, server):
    review(project, server)
    rename(project, new="specs/archive/001-files")
    assert checked(project) == (0, [])


def test_an_explanation_is_not_sent_if_a_file_is_excluded_at_its_new_place(project):
    project.write(f"{OLD}/research.md", "# Research\n\nThe cormorant deal needs it.\n")
    answer = finding(conflict(explanation="It breaks the cormorant deal."))
    project.write("../answer.json", json.dumps(answer))
    project.run("review", ".", "--answer", "../answer.json")
    project.write("tiebreak.toml", f'exclude = ["{NEW}/research.md"]\n')
    rename(project)
    prompt = project.run("review", ".", "--confirm", "--print-prompt")[1]
    assert (KEPT in prompt, "cormorant" in prompt) == (True, False)
