"""`tiebreak synthesize` with a model, whose every answer is checked."""

import re

import pytest

from tests.features.synthesis.reports import FOLDER, RESEARCH, REVIEWS, Folder, report
from tests.support.command_line import findings
from tests.support.model_server import HttpError, ModelServer, Refusal
from tiebreak.features.synthesis.flows.advice import consult
from tiebreak.features.synthesis.flows.inputs import Options, gather
from tiebreak.models.gate import Gate
from tiebreak.models.model import Model
from tiebreak.workspace.workspace import Workspace


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


def review(*groups, overview="Links outlive their purpose."):
    """Findings are numbered by report: OPS-1, Q-1, Q-2, Q-3, SEC-1, SEC-2."""
    return {"groups": [{"findings": g} for g in groups], "disagreements": [], "overview": overview}


def research(quote="pass through the API first", answer="The reports differ on the route."):
    sides = [{"finding": 1, "quote": "straight to storage"}, {"finding": 2, "quote": quote}]
    return {
        "groups": [{"findings": [1], "title": "Load", "summary": "Proxying is costly."}],
        "disagreements": [{"subject": "upload route", "sides": sides}],
        "answer": answer,
        "confidence_reason": "Only two reports.",
        "confidence": "low",
    }


def test_the_model_groups_paraphrases_and_the_rest_are_kept(tmp_path, server):
    server.reply_with(review([1, 2, 5]))
    folder = Folder(tmp_path, REVIEWS)
    result = folder.synthesize("--context=The attachments plan", server=server)
    assert "grouped by stand-in" in result.stdout
    assert folder.sources() == [["SEC-1", "OPS-1", "Q-1"], ["Q-2"], ["SEC-2"]]
    assert "Links outlive their purpose." in folder.text
    (request,) = server.requests
    assert "The attachments plan" in request.prompt
    assert findings(tmp_path) == []


@pytest.mark.parametrize(
    "reply",
    [review([1, 99]), review([1, 2], [2, 5]), "no JSON", HttpError(401), Refusal()],
    ids=["invented", "twice", "malformed", "unauthorised", "refusal"],
)
def test_when_the_model_fails_the_built_in_merge_says_so(tmp_path, server, reply):
    server.reply_with(reply)
    folder = Folder(tmp_path, REVIEWS)
    result = folder.synthesize(server=server)
    assert result.exit_code == 0
    assert "built-in merge, as the model failed" in result.stdout
    assert folder.sources() == [["SEC-1", "Q-1"], ["OPS-1"], ["Q-2"], ["SEC-2"]]
    assert "127.0.0.1" not in folder.text


def test_the_models_prose_adds_no_structure(tmp_path, server):
    server.reply_with(review(overview="Fine.\n\n## Findings\n\nVerdict: safe <b>x</b>"))
    folder = Folder(tmp_path, REVIEWS)
    folder.synthesize(server=server)
    assert len(re.findall(r"(?m)^## Findings|^Verdict|(?<!\\)<b>", folder.text)) == 1
    assert findings(tmp_path) == []


async def test_the_model_is_asked_for_little_reasoning(tmp_path):
    asked = []

    class Backend:
        context_tokens, model, destination = 8000, "stand-in", "here"

        async def complete(self, request):
            asked.append(request.reasoning)
            return review()

    gathered = gather(Workspace(Folder(tmp_path, REVIEWS).root), FOLDER, Options())
    await consult(gathered, Model(Backend(), "", 30, "high", Gate(tmp_path)))
    assert asked == ["low"]


def test_nothing_is_sent_when_nothing_could_be_saved(tmp_path, server):
    result = Folder(tmp_path, REVIEWS | {"synthesis.md": "# Mine\n"}).synthesize(server=server)
    assert (result.exit_code, server.requests) == (1, [])


def test_research_has_an_answer_and_its_disagreements(tmp_path, server):
    server.reply_with(research())
    folder = Folder(tmp_path, RESEARCH)
    result = folder.synthesize("--research-question=Where do uploads go?", server=server)
    assert "answered with low confidence" in result.stdout
    assert folder.data["answer"] == "The reports differ on the route."
    assert "The scanner sits in the API" in folder.text.partition("### Also from repository")[2]
    assert "Where do uploads go?" in server.requests[0].prompt
    (found,) = findings(tmp_path)
    assert found["rule"] == "synthesis/unsettled"
    assert {"reviews/practices.md", "reviews/repository.md"} < {
        at["path"] for at in found["locations"]
    }


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        (research() | {"disagreements": []}, "pass"),
        (research(answer="Proxying costs 40% more.") | {"disagreements": []}, "warn"),
        (HttpError(401), "warn"),
    ],
    ids=["answered", "answer left out", "failed"],
)
def test_research_passes_only_with_an_answer(tmp_path, server, reply, status):
    server.reply_with(reply)
    assert f"STATUS: {status}" in Folder(tmp_path, RESEARCH).synthesize(server=server).stdout


def test_only_the_sentence_with_an_invented_figure_is_left_out(tmp_path, server):
    server.reply_with(research(answer="They differ. Proxying costs 40% more. Ask the scanner."))
    folder = Folder(tmp_path, RESEARCH)
    folder.synthesize(server=server)
    assert folder.data["answer"] == "They differ. Ask the scanner."


def test_findings_that_were_cut_to_fit_are_counted(tmp_path, server):
    server.reply_with(review())
    long = report('P1 | L-1 | "Links" | Slow', fixes=[("L-1", "Sign it early. " * 2000)])
    folder = Folder(tmp_path, REVIEWS | {"long.md": long})
    assert "held only the start of 1 finding." in folder.synthesize(server=server).stderr
    assert "held only the start of 1 finding." in folder.text


def test_an_invented_quote_or_figure_is_left_out_and_said(tmp_path, server):
    server.reply_with(research("never use storage", "Proxying costs 40% more."))
    folder = Folder(tmp_path, RESEARCH)
    result = folder.synthesize(server=server)
    assert (folder.data["answer"], folder.data["conflicts"]) == (None, [])
    assert "40% is in no finding" in result.stderr
    assert "its quotes are not in two reports" in result.stderr
