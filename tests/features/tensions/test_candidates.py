import contextlib
import json

import pytest
from click.testing import CliRunner

from tests.features.tensions.proposals import MOOD, proposing
from tests.features.tensions.reports import PATH, pair, report
from tests.support.model_server import HttpError, ModelServer
from tiebreak.cli import main
from tiebreak.documents.document import Document
from tiebreak.features.tensions.flows import candidates

TEXT = report(pair())
SWAPPED = {"paper_a": "west2021", "a_quote": MOOD["b_quote"]} | {
    "paper_b": "east2019",
    "b_quote": MOOD["a_quote"],
}
LISTED = {"paper_a": "south2022", "a_quote": "Naps changed nothing in nurses"} | {
    "paper_b": "north2020",
    "b_quote": "Naps improved recall in students",
}


@pytest.fixture
def cli(tmp_path):
    (tmp_path / PATH).write_text(TEXT)

    def run(*arguments, exits=0, **options):
        with contextlib.chdir(tmp_path):
            result = CliRunner().invoke(main, arguments, catch_exceptions=False, **options)
        assert result.exit_code == exits, result.output
        return result

    return run


def checked(*said):
    return candidates.checked(said, Document(PATH, TEXT))


@pytest.mark.parametrize(
    "change",
    [
        {"a_quote": "A short nap cured insomnia"},
        {"a_quote": "Naps improved recall in students"},  # said of another paper
        {"a_quote": "nap"},
        {"paper_a": "invented2024"},
        {"paper_b": "east2019", "b_quote": MOOD["a_quote"]},
        {"candidate_basis": []},
    ],
)
def test_a_proposal_that_the_report_does_not_bear_out_is_dropped(change):
    proposal = checked(MOOD | change)
    assert (proposal.candidates, proposal.unfounded) == ((), 1)


def test_a_paper_may_be_called_by_a_word_of_its_key():
    prose = "We read [@lee2023_owl] and [@kim2021_lark].\n\nOWL slept late. Lark rose early.\n\n"
    said = MOOD | {"paper_a": "lee2023_owl", "paper_b": "kim2021_lark"}
    right = said | {"a_quote": "OWL slept late", "b_quote": "Lark rose early"}
    crossed = said | {"a_quote": "Lark rose early", "b_quote": "OWL slept late"}
    proposal = candidates.checked([crossed, right], Document(PATH, report(prose=prose)))
    assert ([each.said for each in proposal.candidates], proposal.unfounded) == ([right], 1)


def test_duplicates_are_dropped_in_either_order():
    proposal = checked(MOOD, MOOD | SWAPPED, MOOD | LISTED)
    assert ([each.said for each in proposal.candidates], proposal.repeated) == ([MOOD], 2)


def test_proposals_are_saved_then_picked_and_are_pending(cli, tmp_path):
    with ModelServer(proposing(MOOD)) as model:
        listed = cli("pairs", PATH, env=model.environ())
        saved = cli("pairs", PATH, "--format", "json", env=model.environ()).stdout
    assert "Compared because: opposite finding direction" in listed.stdout
    assert "not a complete scan" in listed.stdout
    assert "Long naps left people" in model.requests[0].prompt
    assert "Figure 5" not in model.requests[0].prompt
    assert (tmp_path / PATH).read_text() == TEXT

    cli("pairs", PATH, "--answer", "-", "--add", "1", input=saved)
    (inventory,) = json.loads(cli("status", "--format", "json").stdout)["tension_inventories"]
    added = inventory["pairs"][1]
    assert (added["pair_id"], added["paper_a"]) == ("CP-002", "east2019")
    assert (added["state"], added["scholar_confirmation"]) == ("unresolved", "pending")
    assert (inventory["pairs_considered"], inventory["by_state"]["unresolved"]) == (2, 2)
    assert inventory["limits"] == ["Other pairs were not checked."]
    cli("check", PATH)
    cli("pairs", PATH, "--answer", "-", "--add", "1", input=saved, exits=2)


def test_neither_a_model_nor_a_fix_confirms(cli, tmp_path):
    answer = json.dumps({"pairs": [MOOD | {"scholar_confirmation": "confirmed"}]})
    cli("pairs", PATH, "--answer", "-", "--add", "1", input=answer)
    assert (tmp_path / PATH).read_text().count("scholar_confirmation: pending") == 2

    (tmp_path / PATH).write_text(TEXT.replace("pending", "confirmd"))
    cli("check", "--fix", PATH, exits=1)
    assert "confirmd" in (tmp_path / PATH).read_text()


def test_a_failed_call_changes_nothing_and_a_pointless_one_is_not_made(cli, tmp_path):
    with ModelServer(lambda *_: HttpError(401)) as model:
        cli("pairs", PATH, env=model.environ(), exits=1)
        assert (tmp_path / PATH).read_text() == TEXT
        model.requests.clear()
        (tmp_path / PATH).write_text("# Synthesis\n\nOne paper [@north2020].\n")
        assert "fewer than two" in cli("pairs", PATH, env=model.environ(), exits=1).stderr
        assert not model.requests
