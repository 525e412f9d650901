import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import click

from tiebreak.cli.acting import reporting_failure, save
from tiebreak.cli.host import TerminalHost, run
from tiebreak.cli.reading import answer_in, outside_options
from tiebreak.cli.targets import open_workspace
from tiebreak.cli.terminal import BadUsage, inert, say
from tiebreak.features.tensions.flows import candidates
from tiebreak.features.tensions.flows.flow import propose_pairs
from tiebreak.models.gate import Gate
from tiebreak.session.editing import document_at


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    help="With json, print the proposals in the form that --answer reads.",
)
@click.option(
    "--add",
    "numbers",
    type=click.IntRange(min=1),
    multiple=True,
    metavar="N",
    help="Add proposal N of those in --answer. May be repeated.",
)
@outside_options
def pairs(
    file: Path, form: str, numbers: tuple[int, ...], print_prompt: bool, answer: BinaryIO | None
) -> None:
    """Have a model propose pairs of papers that a report's tension inventory lacks.

    This sends FILE to the model that `tiebreak doctor` shows. In a terminal, it asks which
    proposals to add. Elsewhere, save them with --format json, and pick with --answer and --add.
    """
    if numbers and answer is None:
        raise BadUsage("--add picks from saved proposals, so it needs --answer.")
    workspace = open_workspace(file)
    path = workspace.relative(file)
    with reporting_failure():
        text, report = answer_in(answer, print_prompt), document_at(workspace, path)
        gate = Gate.of(workspace)
        gate.admit([path])
        if print_prompt:
            say(inert(candidates.printed_prompt(gate, report)))
            return
        if text is None:
            proposal = run(propose_pairs(TerminalHost(workspace), path))
            numbered = dict(enumerate(proposal.candidates, 1))
        else:
            said = candidates.answered(text)
            proposal = candidates.checked(said, report)
            # A saved proposal keeps its number after others have been added.
            numbered = {said.index(each.said) + 1: each for each in proposal.candidates}
        if form == "json":
            say(json.dumps({"pairs": [each.said for each in numbered.values()]}, indent=2))
        if unknown := [number for number in numbers if number not in numbered]:
            raise BadUsage(f"There is no new proposal {unknown[0]}. Leave out --add to list them.")
        chosen: Sequence[candidates.Candidate] = [numbered[n] for n in dict.fromkeys(numbers)]
        if not numbers:
            say(inert(proposal.summary), err=form == "json")
            chosen = _picked(numbered) if form == "text" else ()
        if chosen:
            outcome = save(workspace, lambda: candidates.add_candidates(workspace, path, chosen))
            say(inert(outcome.message), err=form == "json")


def _picked(numbered: dict[int, candidates.Candidate]) -> list[candidates.Candidate]:
    chosen = []
    for number, candidate in numbered.items():
        say(inert(f"\n{number}. {candidate.described}"))
        if sys.stdin.isatty() and sys.stdout.isatty() and click.confirm("Add it, as pending?"):
            chosen.append(candidate)
    return chosen
