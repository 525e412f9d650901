"""Have a model propose pairs of papers, and ask the scholar about each."""

from functools import partial

from tiebreak.features.tensions.flows import candidates
from tiebreak.features.tensions.flows.flow import propose_pairs
from tiebreak.session.editor import Editor

_ADD, _SKIP, _STOP = "Add", "Skip", "Stop"
_CANNOT_ASK = (
    "This editor cannot ask which to add. The proposals are in Tiebreak's log, and "
    "`tiebreak pairs` asks in a terminal."
)


async def run(editor: Editor) -> None:
    editor.start("search for pairs", partial(_propose, editor))


async def _propose(editor: Editor) -> None:
    proposal = await propose_pairs(editor, editor.path)
    proposed = proposal.candidates
    # An editor may cut a question short, and a dismissed one should not lose what was paid for.
    editor.log("\n".join([proposal.summary, *(line for each in proposed for line in each.lines)]))
    editor.tell(proposal.summary)
    for number, candidate in enumerate(proposed, 1):
        question = f"Pair {number} of {len(proposed)}: {'. '.join(candidate.lines)}."
        answer = await editor.ask(question, (_ADD, _SKIP, _STOP), otherwise=_CANNOT_ASK)
        if answer == _ADD:
            with editor.failures_shown():
                await editor.apply(
                    partial(candidates.add_candidates, path=editor.path, chosen=[candidate])
                )
        elif answer != _SKIP:
            return


COMMANDS = {"tiebreak.proposePairs": run}
