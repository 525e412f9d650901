"""Every command that calls a model or prints a prompt, in every place that forbids it."""

import json
import re

import pytest

from tests.features.review.plans import conflict, finding, side
from tests.gate.places import (
    ALPHA,
    BAN,
    BETA,
    BRIEF,
    CANARY,
    CLOSED,
    CONCLUSION,
    LIMITS,
    OPEN,
    PAPERS,
    PLAN,
    SECRET,
    SPEC,
    SWITCHED_OFF_ABOVE,
    furnish,
    furnish_with_private_neighbours,
    furnish_with_quotations,
    plan,
    review,
    sent_to,
)
from tests.support.command_line import CHECKOUT, run
from tests.support.marked import write

SOURCE = CHECKOUT / "server/tiebreak"
CALLS = [
    "review specs",
    f"review {PLAN}",
    f"ask {PLAN}:3",
    f"ask {PLAN}:3-7",
    "ask specs",
    f"align {LIMITS}:3 --model --diff",
    "ask reviews",
    f"pairs {PAPERS}",
    "synthesize reviews",
    f"mediate {ALPHA} {BETA} -o new.md",
    f"mediate {ALPHA}",
    f"mediate {CONCLUSION} --revise Winter",
    f"mediate {CONCLUSION} --appendix-d",
]
PRINTS = [
    f"{command} --print-prompt"
    for command in ("review specs", f"ask {PLAN}:3-7", "ask reviews", f"pairs {PAPERS}")
]


@pytest.fixture
def attempt(model, tmp_path):
    """Gives all that left by either way, and what the user was told."""

    def attempt(folder, command):
        model.requests.clear()
        home = str(tmp_path / "home")
        done = run(folder, *command.split(), HOME=home, XDG_CONFIG_HOME=home, **model.environ())
        attempt.status = done.exit_code
        return sent_to(model) + (done.stdout if "--print-prompt" in command else ""), done.stderr

    return attempt


def test_no_command_is_missing_here():
    ways = re.compile(r"model_for|TerminalHost|terminal\.run")
    files = (*SOURCE.glob("cli/commands/*.py"), *SOURCE.glob("features/*/terminal_commands/*.py"))
    able = (file for file in files if ways.search(file.read_text()))
    assert {file.stem for file in able} - {"doctor"} == {each.split()[0] for each in CALLS}


def test_only_the_gate_calls_a_back_end():
    calls = re.compile(r"\.complete\b")
    callers = [file.name for file in SOURCE.rglob("*.py") if calls.search(file.read_text())]
    assert callers == ["gate.py"]


@pytest.mark.parametrize("command", CALLS + PRINTS)
def test_the_documents_go_and_their_private_neighbours_stay(tmp_path, attempt, command):
    left, told = attempt(furnish_with_private_neighbours(tmp_path), command)
    assert (attempt.status, CANARY in left, SECRET in left) == (0, True, False), told


@pytest.mark.parametrize("command", CALLS + PRINTS)
def test_verdicts_and_markers_stay_since_they_quote_other_files(tmp_path, attempt, command):
    left, told = attempt(furnish_with_quotations(tmp_path), command)
    assert (attempt.status, CANARY in left, SECRET in left) == (0, True, False), told


@pytest.mark.parametrize(
    "closing",
    [
        {"pkg/tiebreak.toml": 'exclude = ["private.md"]'},
        {"tiebreak.toml": 'exclude = ["private.md"]'},
        {".gitignore": "private.md\n"},
    ],
    ids=["excluded", "excluded above", "ignored"],
)
def test_what_was_made_from_a_private_file_stays_with_it(tmp_path, attempt, closing):
    def report(word, days):
        finding = f"The {word} store is the fastest one"
        return f"# Research\n\n## Findings\n\n- {finding}.\n- **Lease**: {days} days, says {word}\n"

    project = tmp_path / "pkg"
    reports = {"a.md": (CANARY, 9), "b.md": (CANARY, 9), "private.md": (SECRET, 60)}
    write(tmp_path, OPEN | {f"pkg/research/{name}": report(*r) for name, r in reports.items()})
    for command in (
        "mediate research/a.md research/private.md --scaffold",
        "mediate research/private.md --scaffold",
        "synthesize research",
        "mediate research/synthesis.md --scaffold -o research/second.md",
        "escalate research/private.md:6",
    ):
        done = run(project, *command.split())
        assert done.exit_code == 0, done.output
    sides = (side(f"research/{n}", f"The {w} store", w) for n, (w, _) in [*reports.items()][1:])
    write(tmp_path, {"answer.json": json.dumps(finding(conflict(*sides)))})
    run(project, "review", "research", "--answer", "../answer.json")
    synthesis = project / "research/synthesis.md"
    synthesis.write_text(synthesis.read_text() + "\nA remark of our own.\n")
    made = [
        file.relative_to(project).as_posix()
        for file in project.rglob("*")
        if file.is_file() and file.name != "private.md" and SECRET in file.read_text()
    ]
    assert len(made) == 4, made  # a synthesis and its JSON, a record, a review
    conclusions = [
        each.relative_to(project).as_posix() for each in project.rglob("*conclusion*.md")
    ]
    assert conclusions  # a scaffold quotes nothing yet, and is there to be filled
    made += [*conclusions, "research/second.md"]

    write(tmp_path, closing)
    for path in made:
        for command in (f"ask {path}:1-99 --print-prompt", f"mediate {path} -o new.md --force"):
            assert attempt(project, command)[0] == "", command
    told = attempt(project, "review research --print-prompt")[1]
    assert "mediated-conclusion.md is kept from models: it draws on research/private.md" in told
    for command in ("review --all", "review --all --print-prompt", "ask"):
        left = attempt(project, f"{command} research")[0]
        assert (CANARY in left, SECRET in left) == (True, False), command
    assert SECRET not in attempt(project, "synthesize research --force")[0]


def test_a_conclusion_says_which_of_its_reports_keeps_it_back(tmp_path, attempt):
    project = furnish(tmp_path, OPEN | {"other/tiebreak.toml": BAN, "other/b.md": plan(SECRET, 1)})
    attempt(project, f"mediate {ALPHA} ../other/b.md -o new.md")
    left, told = attempt(project, "ask new.md:1-99")
    assert (left, "it draws on ../other/b.md, and `allow_models`" in told) == ("", True)


def test_a_conclusion_goes_with_the_ignored_folder_that_was_named(tmp_path, attempt):
    project = furnish(tmp_path, OPEN | {".gitignore": "vans/\n"})
    assert CANARY in attempt(project, f"mediate {CONCLUSION} --revise Winter")[0]


@pytest.mark.parametrize("place", CLOSED)
def test_nothing_leaves_a_closed_place(tmp_path, attempt, place):
    around, cause = CLOSED[place]
    project = furnish(tmp_path, around)
    for command in CALLS + PRINTS:
        left, told = attempt(project, command)
        assert (left, cause in told) == ("", True), (command, told)


@pytest.mark.parametrize("place", CLOSED)
@pytest.mark.parametrize("command", ["review .", "ask .", "review . --print-prompt"])
def test_nothing_leaves_it_from_above(tmp_path, attempt, place, command):
    furnish(tmp_path, {".git/a": ""} | CLOSED[place][0])
    assert attempt(tmp_path, command)[0] == ""


def test_a_talisman_above_stops_every_call_and_no_printing(tmp_path, attempt):
    project = furnish(tmp_path, SWITCHED_OFF_ABOVE)
    for command in CALLS:
        left, told = attempt(project, command)
        assert (left, "codex.disabled" in told) == ("", True), command
    assert CANARY in attempt(project, PRINTS[0])[0]


def test_a_project_in_the_home_folder_still_overrules_the_users_talisman(tmp_path, attempt):
    around = {
        ".claude/talisman.yml": "codex:\n  disabled: true\n",
        "pkg/.rune/talisman.yml": "codex:\n  disabled: false\n",
    }
    assert CANARY in attempt(furnish(tmp_path / "home", OPEN | around), "review specs")[0]


def test_a_link_to_a_project_does_not_lift_the_ban_above_it(tmp_path, attempt):
    project = furnish(tmp_path / "closed", CLOSED["a ban above a .pic folder"][0])
    (tmp_path / "link").symlink_to(project)
    left, told = attempt(tmp_path, "review link/specs")
    assert (left, "allow_models" in told) == ("", True)


def test_settings_behind_a_broken_link_refuse(tmp_path, attempt):
    project = furnish(tmp_path, {"pkg/.pic/a": ""})
    (tmp_path / "tiebreak.toml").symlink_to("gone.toml")
    left, told = attempt(project, "review specs")
    assert (left, attempt.status, "leads to no file" in told) == ("", 2, True)


@pytest.mark.parametrize(
    "command",
    [
        "ask {}:3-7",
        "ask {}:3-7 --print-prompt",
        f"mediate {ALPHA} {{}} -o new.md",
        f"mediate {ALPHA} {BETA} --brief {{}} -o new.md",
        "pairs {}",
        "pairs {} --print-prompt",
    ],
)
@pytest.mark.parametrize("name", ["own.md", "outer.md", "vendor/plan.md", "link-2.md", "link-4.md"])
def test_naming_a_forbidden_file_does_not_send_it(tmp_path, attempt, command, name):
    project = furnish_with_private_neighbours(tmp_path)
    left, told = attempt(project, command.format(f"specs/001-files/{name}"))
    assert (left, bool(re.search("`exclude`|`allow_models`", told))) == ("", True), told


def test_an_ignored_file_goes_when_it_is_named(tmp_path, attempt):
    project = furnish_with_private_neighbours(tmp_path)
    assert SECRET in attempt(project, "ask specs/001-files/notes.local.md:3-7")[0]


def test_a_report_of_another_project_keeps_that_projects_ban(tmp_path, attempt):
    project = furnish(tmp_path, OPEN | {"other/tiebreak.toml": BAN, "other/b.md": plan(SECRET, 1)})
    left, told = attempt(project, f"mediate {ALPHA} ../other/b.md -o new.md")
    assert (left, "other/tiebreak.toml is false" in told) == ("", True)


@pytest.mark.parametrize("excluded", [BRIEF, CONCLUSION, BETA])
def test_a_revision_needs_all_its_files_to_be_allowed(tmp_path, attempt, excluded):
    project = furnish(tmp_path, OPEN | {"tiebreak.toml": f'exclude = ["pkg/{excluded}"]'})
    left, told = attempt(project, f"mediate {CONCLUSION} --revise Winter")
    assert (left, f"{excluded} is kept from models" in told) == ("", True)


def test_a_report_that_is_excluded_above_is_merged_with_no_model(tmp_path, attempt):
    around = {"tiebreak.toml": 'exclude = ["legal.md"]', "pkg/reviews/legal.md": review(SECRET)}
    project = furnish(tmp_path, OPEN | around)
    assert (attempt(project, "synthesize reviews")[0], attempt.status) == ("", 0)
    assert SECRET in (project / "reviews/synthesis.md").read_text()
    assert SECRET not in attempt(project, "ask reviews")[0]


def test_a_conflict_with_a_side_that_is_excluded_above_is_not_judged(tmp_path, attempt):
    project = furnish(tmp_path, OPEN | {"tiebreak.toml": 'exclude = ["spec.md"]'})
    left, told = attempt(project, f"ask {PLAN}:3")
    assert (left, f"{SPEC} is kept from models" in told) == ("", True)


@pytest.mark.parametrize("command", ["review .", "ask .", "review . --print-prompt"])
def test_from_above_each_project_follows_its_own_settings(tmp_path, attempt, command):
    closed = {f"closed/{PLAN}": plan(SECRET, 1), f"closed/{SPEC}": plan(SECRET, 2)}
    furnish(tmp_path, OPEN | closed | {"closed/tiebreak.toml": BAN})
    left, told = attempt(tmp_path, command)
    assert (attempt.status, CANARY in left, SECRET in left) == (0, True, False)
    assert "closed: Models are switched off" in told
    assert not (tmp_path / ".pic").exists()


def test_an_outside_answer_goes_to_the_project_that_it_quotes(tmp_path):
    texts = {
        "one": ("Scans are kept.", "Scans are deleted."),
        "two": ("Logs rotate.", "Logs grow."),
    }
    conflicts = []
    for name, (first, second) in texts.items():
        documents = {PLAN: f"# Plan\n\n{first}\n", SPEC: f"# Spec\n\n{second}\n"}
        write(tmp_path / name, documents | {"tiebreak.toml": ""})
        conflicts.append(conflict(side(PLAN, first, "yes"), side(SPEC, second, "no")))
    write(tmp_path, {"tiebreak.toml": "", "answer.json": json.dumps(finding(*conflicts))})
    said = run(tmp_path, "review", ".", "--answer", "answer.json").stdout
    for name, (first, _) in texts.items():
        assert f"In {name}, specs/001-files: the model read 4 lines, and quoted 1 conflict" in said
        (kept,) = (tmp_path / name).glob(".pic/reviews/*.json")
        assert (first[:-1] in kept.read_text(), kept.read_text().count('"quote"')) == (True, 2)


def test_a_ban_stops_a_request_that_is_under_way(tmp_path, attempt, model):
    project = furnish(tmp_path, OPEN | {"pkg/specs/002-next/plan.md": plan(SECRET, 1)})

    respond = model.respond

    def ban(prompt, schema):
        write(tmp_path, {"tiebreak.toml": BAN})
        return respond(prompt, schema)

    model.respond = ban
    write(tmp_path, {"home/tiebreak/config.toml": "calls_at_once = 1\n"})
    assert "allow_models" in attempt(project, "review specs")[1]
    assert (len(model.requests), attempt.status) == (1, 1)
    write(tmp_path, OPEN)
    assert "allow_models" in attempt(project, f"mediate {CONCLUSION} --revise Winter")[1]
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    ("command", "files"),
    [
        (f"review {PLAN}", "plan.md and spec.md in specs/001-files"),
        (f"review {PLAN} --print-prompt", "plan.md and spec.md in specs/001-files"),
        (f"ask {PLAN}:3", "plan.md and spec.md in specs/001-files"),
        ("ask reviews", "quality.md and security.md in reviews"),
        ("synthesize reviews", "quality.md and security.md in reviews"),
        (f"pairs {PAPERS}", PAPERS),
        (f"mediate {ALPHA}", "team-alpha.md and brief.md in vans"),
        (
            f"mediate {CONCLUSION} --revise Winter",
            "team-alpha.md, team-beta.md, brief.md and mediated-conclusion.md in vans",
        ),
    ],
)
def test_the_files_are_named_first(tmp_path, attempt, command, files):
    told = attempt(furnish_with_private_neighbours(tmp_path), command)[1]
    assert re.search(rf"(?m)^(Sending .* of|The prompt .* from) {files}( to|\.) ", told), told


def test_doctor_shows_what_stays_and_calls_nothing(tmp_path, model):
    project = furnish_with_private_neighbours(tmp_path)
    said = run(project, "doctor", PLAN, HOME=str(tmp_path), **model.environ()).stdout
    assert "outer.md  (kept from models)" in said
    assert (f"{SPEC}\n" in said, model.requests) == (True, [])
