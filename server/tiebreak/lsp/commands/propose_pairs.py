"""Have a model propose pairs of papers, and ask the scholar about each."""

from functools import partial

from lsprotocol import types

from tiebreak.features.tensions.flows import candidates
from tiebreak.lsp.model_calls import in_thread, only_one, permitted_model
from tiebreak.lsp.outcomes import carry_out, current_project, failures_shown
from tiebreak.lsp.questions import choice_of
from tiebreak.lsp.server import Server
from tiebreak.session.editing import document_at

NAME = "tiebreak.proposePairs"
_ADD, _SKIP, _STOP = "Add", "Skip", "Stop"
_CANNOT_ASK = (
    "This editor cannot ask which to add. The proposals are in Tiebreak's log, and "
    "`tiebreak pairs` asks in a terminal."
)


async def run(server: Server, uri: str) -> None:
    server.in_background(_propose(server, uri))


async def _propose(server: Server, uri: str) -> None:
    with failures_shown(server):
        path = server.projects.locate(uri)[1]
        with only_one((NAME, uri), "A search for pairs"):
            proposed = await _search(server, uri, path)
        # Outside `only_one`: a question that nobody answers must not block the next search.
        for number, candidate in enumerate(proposed, 1):
            question = f"Pair {number} of {len(proposed)}: {candidate.described}"
            answer = await choice_of(server, question, (_ADD, _SKIP, _STOP), otherwise=_CANNOT_ASK)
            if answer == _ADD:
                adding = partial(candidates.add_candidates, path=path, chosen=[candidate])
                with failures_shown(server):
                    await carry_out(server, uri, adding)
            elif answer != _SKIP:
                return


async def _search(server: Server, uri: str, path: str) -> tuple[candidates.Candidate, ...]:
    request = candidates.request_for(document_at(current_project(server, uri).workspace, path))
    model = await permitted_model(server, uri, [path])
    if model is None:
        return ()
    title = f"Asking {model.backend.name} for pairs of papers"
    said = await in_thread(server, title, [path], partial(candidates.asked, request, path, model))
    if said is None:
        server.tell("The search for pairs was cancelled, and nothing was changed.")
        return ()
    proposal = candidates.checked(said, document_at(current_project(server, uri).workspace, path))
    # An editor may cut a question short, and a dismissed one should not lose what was paid for.
    listed = "\n".join([proposal.summary, *(each.described for each in proposal.candidates)])
    server.window_log_message(types.LogMessageParams(types.MessageType.Info, listed))
    server.tell(proposal.summary)
    return proposal.candidates
