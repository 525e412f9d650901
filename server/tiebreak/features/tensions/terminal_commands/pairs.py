import json
from pathlib import Path
from typing import BinaryIO

from tiebreak.features.tensions.flows import candidates
from tiebreak.features.tensions.flows.flow import propose_pairs
from tiebreak.models.gate import Gate, printed
from tiebreak.models.schemas import outside_answer
from tiebreak.session.document_edits import document_at
from tiebreak.session.terminal import (
    ANSWER,
    PRINT_PROMPT,
    Argument,
    Choice,
    Misuse,
    Option,
    Takes,
    Terminal,
)

PARAMETERS = (
    Argument("file", "FILE", Takes.READABLE_FILE),
    Option(
        "form",
        "--format",
        "With json, print the proposals in the form that --answer reads.",
        Choice(("text", "json")),
        default="text",
    ),
    Option(
        "numbers",
        "--add",
        "Add proposal N of those in --answer. May be repeated.",
        Takes.NUMBER,
        "N",
        is_repeatable=True,
    ),
    PRINT_PROMPT,
    ANSWER,
)


def run(
    terminal: Terminal,
    file: Path,
    form: str,
    numbers: tuple[int, ...],
    print_prompt: bool,
    answer: BinaryIO | None,
) -> None:
    """Have a model propose pairs of papers that a report's tension inventory lacks.

    This sends FILE to the model that `tiebreak doctor` shows. In a terminal, it asks which
    proposals to add. Elsewhere, save them with --format json, and pick with --answer and --add.
    """
    if numbers and answer is None:
        raise Misuse("--add picks from saved proposals, so it needs --answer.")
    workspace = terminal.open(file)
    path = workspace.relative(file)
    text, report = terminal.answer_in(answer, print_prompt), document_at(workspace, path)
    gate = Gate.of(workspace)
    gate.admit([path])
    if print_prompt:
        terminal.print(printed(candidates.request_for(report), [(gate, [path])]))
        return
    if text is None:
        proposal = terminal.run(workspace, lambda host: propose_pairs(host, path))
        numbered = dict(enumerate(proposal.candidates, 1))
    else:
        said = outside_answer(text, candidates.SCHEMA)["pairs"]
        proposal = candidates.checked(said, report)
        # A saved proposal keeps its number after others have been added.
        numbered = {said.index(each.said) + 1: each for each in proposal.candidates}
    if form == "json":
        terminal.print(json.dumps({"pairs": [each.said for each in numbered.values()]}, indent=2))
    if unknown := [number for number in numbers if number not in numbered]:
        raise Misuse(f"There is no new proposal {unknown[0]}. Leave out --add to list them.")
    chosen = [numbered[n] for n in dict.fromkeys(numbers)]
    if not numbers:
        terminal.print(proposal.summary, is_aside=form == "json")
        chosen = _picked(terminal, numbered) if form == "text" else []
    if chosen:
        outcome = terminal.save(
            workspace, lambda: candidates.add_candidates(workspace, path, chosen)
        )
        terminal.print(outcome.message, is_aside=form == "json")


def _picked(
    terminal: Terminal, numbered: dict[int, candidates.Candidate]
) -> list[candidates.Candidate]:
    chosen = []
    for number, candidate in numbered.items():
        terminal.print(f"\n{number}. " + "\n   ".join(candidate.lines))
        if terminal.confirm("Add it, as pending?"):
            chosen.append(candidate)
    return chosen
