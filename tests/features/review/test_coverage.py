"""Silence is not a pass, and stored reviews go with the branch."""

import json
import shutil
import subprocess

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

NAME = "specs/001-files"


def test_check_and_status_say_what_a_model_has_read(project, server):
    def said():
        lines = project.run("check")[1].splitlines()
        (line,) = (each for each in lines if each.startswith(NAME))
        assert line[:-1].replace(NAME, "It") in project.run("status")[1]
        assert json.loads(project.run("status", "--format=json")[1])["reviews"] == coverage(project)
        return line

    server.reply_with({"conflicts": []})
    assert said() == f"{NAME} has not been read by a model (9 lines)."
    project.run("review", ".", **server.environ())
    assert said().startswith(f"{NAME} was read in full by stand-in on 20")
    project.change(SPEC, "15 seconds", "a minute")
    assert said().startswith(f"{NAME} has 1 of 9 lines unread or changed since a reading by")


def test_ci_can_demand_a_review_with_no_model(project, server):
    assert checked(project) == (0, [])
    project.write("tiebreak.toml", '[severity]\n"review/unread" = "error"\n')
    status, found = checked(project)
    assert (status, [each["rule"] for each in found]) == (1, ["review/unread"] * 2)
    project.write("../answer.json", json.dumps(finding()))
    project.run("review", ".", "--answer", "../answer.json")
    assert ["second reading" in x["message"] for x in checked(project)[1]].count(True) == 1
    server.respond = reviewing(verdict="none")
    project.run("review", ".", **server.environ())
    assert checked(project) == (0, [])
    project.change(SPEC, "15 seconds", "a minute")
    assert (SPEC, 7) in [
        (x["locations"][0]["path"], x["locations"][0]["line"]) for x in checked(project)[1]
    ]
    project.change(PLAN, "[ ]", "[x]")
    assert checked(project) == (0, [])


def test_reviews_of_neighbouring_sections_on_two_branches_merge(project, server):
    def git(*arguments):
        who = "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
        command = [shutil.which("git"), *who, *arguments]
        subprocess.run(command, cwd=project.root, env=project.environ, check=True)

    def review_and_commit(*conflicts):
        server.respond = reviewing({"conflicts": list(conflicts)})
        assert project.run("review", ".", **server.environ())[0] == 0
        git("add", ".")
        git("commit", "-qm", "Review")

    project.write(SPEC, project.read(SPEC) + filler("easel", 4))
    git("init", "-q", "-b", "main")
    review_and_commit()
    for number in (1, 2):
        git("switch", "-qc", f"branch-{number}", "main")
        project.change(SPEC, f"paints stripe {number}x4", f"erases stripe {number}x3")
        sides = (side(SPEC, f"{verb} stripe {number}x3", verb) for verb in ("erases", "paints"))
        review_and_commit(conflict(*sides, subject=f"stripe {number}"))
    git("merge", "-q", "--no-edit", "branch-1")
    assert [each["confirmed"] for each in checked(project)[1]] == [True, True]
    assert coverage(project)[0]["unread_lines"] == 0


def test_a_conflict_with_another_live_dossier_is_one_finding(project, server):
    other, purged = (
        "specs/002-purge/plan.md",
        "A failed upload is purged, so no agent can resume it.",
    )
    project.write(other, f"# Plan\n\n## Failures\n\n{purged}\n")
    sides = side(SPEC, "A failed upload is kept", "kept"), side(other, purged, "purged")
    server.respond = reviewing(finding(conflict(*sides)))
    assert project.run("review", ".", **server.environ())[0] == 0
    (found,) = checked(project)[1]
    assert ([at["path"] for at in found["locations"]], found["confirmed"]) == ([SPEC, other], True)


def test_the_findings_of_a_dossier_in_a_folder_above_are_not_taken_over(project, server):
    above, phase = ".planning/PROJECT.md", ".planning/phases/01-mail/01-01-PLAN.md"
    project.write(above, "# Project\n\nWe ship in spring.\n\nNothing ships before autumn.\n")
    project.write(".planning/ROADMAP.md", "# Roadmap\n\n### Phase 1: Mail\n")
    project.write(phase, "# Plan\n\nSend the mail.\n")
    sides = side(above, "We ship in spring", "spring"), side(above, "before autumn", "autumn")
    project.write("../answer.json", json.dumps(finding(conflict(*sides))))
    project.run("review", above, "--answer", "../answer.json")
    waiting = {each["dossier"]: each["unconfirmed"] for each in coverage(project)}
    assert (waiting[".planning"], waiting[".planning/phases/01-mail"]) == (1, 0)


def test_indentation_is_a_change_in_code(project, server):
    project.write(SPEC, "# Spec\n\n```python\nif sure:\n    ask()\n    purge()\n```\n")
    project.run("review", PLAN, **server.environ())
    project.change(SPEC, "    purge", "purge")
    assert coverage(project)[0]["unread_lines"] == 1


def test_a_standing_folder_does_not_bring_along_what_git_ignores(project):
    project.write("tiebreak.toml", 'standing = ["handbook/", "named.local.md"]\n')
    project.write(".gitignore", "*.local.md\n")
    for name in ("handbook/open", "handbook/notes.local", "named.local"):
        project.write(f"{name}.md", f"# Rules\n\nA failed upload is kept, says {name}.\n")
    prompt = project.run("review", PLAN, "--print-prompt")[1]
    assert [name in prompt for name in ("/open", "named.local", "notes.local")] == [
        True,
        True,
        False,
    ]


def test_a_ticked_openspec_change_is_read_until_it_is_archived(project):
    for folder in ("add-tags", "archive/2026-01-02-add-pins"):
        project.write(f"openspec/changes/{folder}/proposal.md", f"# Why\n\nWe {folder}.\n")
        project.write(f"openspec/changes/{folder}/tasks.md", "# Tasks\n\n- [x] 1.1 Build it\n")
    prompt = project.run("review", "openspec", "--print-prompt")[1]
    assert ("add-tags" in prompt, "add-pins" in prompt) == (True, False)


def test_a_change_that_is_known_by_its_files_alone_stays_open_too(project):
    project.write("changes/add-tags/proposal.md", "# Why\n\nWe add tags.\n")
    project.write("changes/add-tags/tasks.md", "# Tasks\n\n- [x] 1.1 Build it\n")
    project.change(PLAN, "[ ]", "[x]")
    finished = {each["dossier"]: each["finished"] for each in coverage(project)}
    assert finished == {"changes/add-tags/proposal.md": False, NAME: True}


def test_a_standing_line_in_two_conflicts_is_not_acted_on_by_chance(project):
    project.write(".kiro/steering/tech.md", "# Tech\n\n- **Database**: PostgreSQL\n")
    for name in ("bus", "ferry"):
        project.write(f".kiro/specs/{name}/design.md", "# Design\n\n- **Database**: MongoDB\n")
    status, _, err = project.run("dismiss", ".kiro/steering/tech.md:3:17", "--why", "It is fine")
    assert (status, "bus/design.md:3" in err, "ferry/design.md:3" in err) == (2, True, True)
