"""A stored finding's words stay here once a file that their writer saw is kept from models."""

import json

import pytest

from tests.features.review.plans import DELETED, KEPT, checked, conflict, finding, reviewing, side
from tests.support.model_server import example_of
from tests.support.project import PLAN, SPEC

NOTES, NEIGHBOUR = "specs/001-files/research.md", "specs/002-deal/plan.md"
STANDING = ".specify/memory/constitution.md"
SECRET = "Under the cormorant deal the agent can resume a failed upload that is kept."
WORDS = {"subject": "cormorant uploads", "explanation": "It breaks the cormorant deal."}
REGROUPED = f'[dossiers]\nfiles = ["{SPEC}", "{PLAN}"]\n'


def review(project, server, secret=NOTES, found=None):
    project.write(secret, f"# Deal\n\n## Failures\n\n{SECRET}\n")
    server.reset(reviewing(finding(found or conflict(**WORDS))))
    project.run("review", PLAN, **server.environ())
    assert SECRET in server.requests[0].prompt


def telling(project, server, spec=SPEC, plan=PLAN):
    """The commands whose prompts hold the secret word, apart from its own sentence."""
    project.change(plan, "It runs alone.", "It runs twice.")
    reviewer = reviewing({"conflicts": []})
    prompts = {"confirm": project.run("review", plan, "--confirm", "--print-prompt")[1]}
    for command, *more in (("review", plan), ("align", f"{spec}:5", "--model"), ("ask", plan)):
        server.reset(reviewer if command == "review" else lambda _, schema: example_of(schema))
        project.run(command, *more, **server.environ())
        prompts[command] = "\n".join(each.prompt for each in server.requests)
    assert all(KEPT in prompt for prompt in prompts.values())
    return [name for name, text in prompts.items() if "cormorant" in text.replace(SECRET, "")]


@pytest.mark.parametrize("secret", [NOTES, NEIGHBOUR])
def test_they_are_sent_while_every_file_may_be(project, server, secret):
    review(project, server, secret)
    assert telling(project, server) == ["confirm", "review", "align", "ask"]


@pytest.mark.parametrize(
    ("secret", "path", "text"),
    [
        (NOTES, "tiebreak.toml", 'exclude = ["research.md"]\n'),
        (NOTES, "tiebreak.toml", f'exclude = ["research.md"]\n{REGROUPED}'),
        (NOTES, ".gitignore", "research.md\n"),
        (STANDING, "tiebreak.toml", 'exclude = ["constitution.md"]\n'),
        (NEIGHBOUR, "tiebreak.toml", 'exclude = ["002-deal/"]\n'),
        (NEIGHBOUR, "specs/002-deal/tiebreak.toml", "allow_models = false\n"),
    ],
)
def test_they_are_held_back_once_one_may_not(project, server, secret, path, text):
    review(project, server, secret)
    project.write(path, text)
    assert telling(project, server) == []


@pytest.mark.parametrize(("excluded", "commands"), [("research.md", 0), ("other.md", 4)])
def test_a_renamed_folder_makes_no_difference(project, server, excluded, commands):
    review(project, server)
    (project.root / "specs/001-files").rename(project.root / "specs/007-new")
    project.write("tiebreak.toml", f'exclude = ["{excluded}"]\n')
    paths = ("specs/007-new/spec.md", "specs/007-new/plan.md")
    assert len(telling(project, server, *paths)) == commands


def test_a_side_that_outlives_its_excluded_passage_loses_that_value(project, server):
    kept = side(NOTES, SECRET, "cormorant deal") | {"also": [{"file": SPEC, "quote": KEPT}]}
    review(project, server, found=conflict(kept, side(PLAN, DELETED, "deletes")))
    project.write("tiebreak.toml", 'exclude = ["research.md"]\n')
    assert telling(project, server) == []


def test_two_sides_still_conflict_when_a_third_is_excluded(project, server):
    sides = side(SPEC, KEPT), side(PLAN, DELETED), side(NOTES, SECRET)
    review(project, server, found=conflict(*sides, **WORDS))
    project.write("tiebreak.toml", 'exclude = ["research.md"]\n')
    server.reset(reviewing({"conflicts": []}))
    project.run("review", PLAN, **server.environ())
    (found,) = checked(project)[1]
    assert (found["confirmed"], [at["path"] for at in found["locations"]]) == (True, [PLAN, SPEC])
    assert not any("cormorant" in each.prompt for each in server.requests)


@pytest.mark.parametrize("secret", [NOTES, "specs/002-deal/research.md", "shop/plans/deal.md"])
@pytest.mark.parametrize("is_answered_first", [True, False])
def test_an_outside_model_saw_all_of_its_prompt(project, server, secret, is_answered_first):
    project.write(secret, f"# Deal\n\n{SECRET}\n")
    project.write("shop/tiebreak.toml", "")
    prompt = project.run("review", ".", "--print-prompt")[1]
    assert SECRET in prompt
    (ticket,) = json.loads(prompt.splitlines()[-1])["properties"]["ticket"]["enum"]
    project.write("../answer.json", json.dumps(finding(conflict(**WORDS)) | {"ticket": ticket}))
    steps = [
        lambda: project.run("review", ".", "--answer", "../answer.json"),
        lambda: project.write("tiebreak.toml", f'exclude = ["{secret}"]\n'),
    ]
    for step in steps if is_answered_first else reversed(steps):
        step()
    prompt = project.run("review", PLAN, "--confirm", "--print-prompt")[1]
    assert (KEPT in prompt, "cormorant" in prompt) == (True, False)
