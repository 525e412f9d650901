"""Have a model propose pairs of papers, and ask the scholar about each."""

from functools import partial

from tiebreak.features.tensions.flows import candidates
from tiebreak.features.tensions.flows.flow import propose_pairs
from tiebreak.lsp.host import EditorHost
from tiebreak.lsp.outcomes import failures_shown
from tiebreak.lsp.server import Server

NAME = "tiebreak.proposePairs"
_ADD, _SKIP, _STOP = "Add", "Skip", "Stop"
_CANNOT_ASK = (
    "This editor cannot ask which to add. The proposals are in Tiebreak's log, and "
    "`tiebreak pairs` asks in a terminal."
)


async def run(server: Server, uri: str) -> None:
    host = EditorHost(server, uri)
    host.start("search for pairs", partial(_propose, server, host))


async def _propose(server: Server, host: EditorHost) -> None:
    proposal = await propose_pairs(host, host.path)
    proposed = proposal.candidates
    # An editor may cut a question short, and a dismissed one should not lose what was paid for.
    server.log("\n".join([proposal.summary, *(each.described for each in proposed)]))
    server.tell(proposal.summary)
    for number, candidate in enumerate(proposed, 1):
        question = f"Pair {number} of {len(proposed)}: {candidate.described}"
        answer = await host.ask(question, (_ADD, _SKIP, _STOP), otherwise=_CANNOT_ASK)
        if answer == _ADD:
            with failures_shown(server):
                await host.apply(
                    partial(candidates.add_candidates, path=host.path, chosen=[candidate])
                )
        elif answer != _SKIP:
            return
