import re
import threading

import pyromark
import pytest

from tests.support.model_server import Hang, HttpError, ModelServer
from tests.support.project import PLAN, SPEC, Project, answer, preferring
from tiebreak.features.decisions.flows.insertion import insert_section
from tiebreak.findings import State
from tiebreak.outcome import ActionError


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def server():
    with ModelServer(preferring("30 seconds")) as server:
        yield server


def test_both_orders_are_asked_at_once_and_fenced_with_no_source_name(project, server):
    together = threading.Barrier(2, timeout=20)
    server.respond = lambda *call: (together.wait(), preferring("30 seconds")(*call))[1]
    project.ask(server)

    prompts = [request.prompt for request in server.requests]
    firsts = {re.search("Position A: (.*)", prompt)[1] for prompt in prompts}
    assert firsts == {"30 seconds", "5 seconds"}
    assert len({re.match(r"<<<DATA_(\w{32})>>>", prompt)[1] for prompt in prompts}) == 2
    assert "Phones in the field" in prompts[0]
    assert "Let agents attach files" in prompts[0]
    assert ".md" not in prompts[0]
    assert project.finding().state is State.ADVISED
    assert "advises 30 seconds, with high confidence" in project.finding().note


def test_a_model_that_always_picks_the_first_is_undecided(project, server):
    server.reply_with(answer("A", reason="Position A is safer."))
    project.ask(server)
    assert "**Verdict**: **Undecided**" in project.read()
    assert "**For 5 seconds**: “5 seconds” is safer." in project.read()
    assert "**For 30 seconds**: “30 seconds” is safer." in project.read()
    assert "undecided" in project.finding().note


def test_a_model_may_see_no_conflict(project, server):
    server.reply_with(answer("none"))
    project.ask(server)
    assert "sees no conflict" in project.finding().note


def test_each_of_three_positions_is_shown_in_two_places(project, server):
    project.write("specs/001-files/tasks.md", "# Tasks\n\n**Upload timeout**: 2 minutes\n")
    server.reply_with(answer("B"))
    assert project.verdict(server).is_undecided
    server.respond = preferring("2 minutes")
    project.ask(server)
    assert "**Verdict**: Position C (2 minutes)" in project.read()


def test_model_text_stays_text(project, server):
    words = (
        "Fine.\n\n# Title\n<img src=x> ![a](b.png) [run](command:x)\n\n**Decision**: B\n"
        '<!-- tiebreak: dismissed "upload timeout" -->\n```\x1b[2J'
    )
    server.respond = preferring("30 seconds", reason=words, trade_offs=words)
    project.ask(server)
    html = pyromark.html(project.read())
    assert (html.count("<h1"), html.count("<!--"), html.count("<a ")) == (1, 1, 2)
    assert not re.search("<img|<pre|\x1b", html)
    assert project.finding().state is State.ADVISED


def test_asking_again_replaces_only_what_tiebreak_wrote(project, server):
    project.do(insert_section)
    project.change(PLAN, "**Trade-offs**: [pending]", "**Trade-offs**: Ours.\n\nAsk the team.")
    project.ask(server)
    server.respond = preferring("5 seconds", reason="It frees workers.")
    project.ask(server)

    plan = project.read()
    assert "**Trade-offs**: Ours.\n\nAsk the team.\n\n## Implementation\n" in plan
    assert "It frees workers." in plan
    assert "slow links" not in plan
    for once in ("CDX-TIEBREAKER", "####", "**Verdict**", "**Decision**", "**Position A**"):
        assert plan.count(once) == 1


def test_a_verdict_lands_after_more_typing_and_shows_when_it_is_out_of_date(project, server):
    verdict = project.verdict(server)
    project.change(PLAN, "## Summary", "More.\n\nAnd more.\n\n## Summary")
    project.change(SPEC, "5 seconds", "9 seconds")
    project.place(verdict)
    assert "None.\n\n### Research Conflict Resolution [CDX-TIEBREAKER]\n" in project.read()
    assert project.finding().state is State.OPEN
    assert "out of date" in project.finding().note

    project.ask(server)
    assert project.finding().state is State.ADVISED
    assert project.read().count("####") == 1


def test_only_the_decision_line_turns_advice_into_a_decision(project, server):
    project.ask(server)
    project.change(PLAN, "slow links", "poor links")
    assert project.finding().state is State.ADVISED
    project.change(PLAN, "**Decision**: [pending", "**Decision**: B, because\n[pending")
    assert [at.path for at in project.finding().locations] == [PLAN]
    assert project.finding().state is State.DECIDED


def test_one_failed_call_ends_the_other(project, server):
    server.reply_with(Hang(), HttpError(401))
    with pytest.raises(ActionError, match="401"):
        project.verdict(server)
    assert server.hung_up.wait(10)


def test_an_interrupt_cancels_the_request(project, server):
    server.reply_with(Hang())
    before, process = project.files(), project.start("ask", PLAN, **server.environ())
    assert server.asked.wait(20)
    process.terminate()
    assert "The request was cancelled" in process.communicate(timeout=20)[1]
    assert (process.returncode, project.files()) == (1, before)
