"""Have a model propose pairs of papers, and ask the scholar about each."""

from functools import partial

from lsprotocol import types

from tiebreak.actions import candidates
from tiebreak.actions.editing import document_at
from tiebreak.lsp.model_calls import in_thread, only_one, permitted_model
from tiebreak.lsp.outcomes import carry_out, current_project, failures_shown
from tiebreak.lsp.server import Server
from tiebreak.text.inline import for_message

NAME = "tiebreak.proposePairs"
_ADD, _SKIP, _STOP = "Add", "Skip", "Stop"


async def run(server: Server, uri: str) -> None:
    server.in_background(_propose(server, uri))


async def _propose(server: Server, uri: str) -> None:
    with failures_shown(server), only_one((NAME, uri), "A search for pairs"):
        path = server.projects.locate(uri)[1]
        request = candidates.request_for(document_at(current_project(server, uri).workspace, path))
        model = await permitted_model(server, uri)
        if model is None:
            return
        title = f"Asking {model.backend.name} for pairs of papers"
        said = await in_thread(server, title, partial(candidates.asked, request, model))
        if said is None:
            server.tell("The search for pairs was cancelled, and nothing was changed.")
            return
        proposal = candidates.checked(
            said, document_at(current_project(server, uri).workspace, path)
        )
        # An editor may cut a question short, and a dismissed one should not lose what was paid for.
        listed = "\n".join([proposal.summary, *(each.described for each in proposal.candidates)])
        server.window_log_message(types.LogMessageParams(types.MessageType.Info, listed))
        server.tell(proposal.summary)
    # Outside `only_one`: a question that nobody answers must not block the next search.
    for number, candidate in enumerate(proposal.candidates, 1):
        with failures_shown(server):
            question = f"Pair {number} of {len(proposal.candidates)}: {candidate.described}"
            answer = await _ask(server, question)
            if answer == _ADD:
                adding = partial(candidates.add_candidates, path=path, chosen=[candidate])
                await carry_out(server, uri, adding)
            elif answer != _SKIP:
                return


async def _ask(server: Server, question: str) -> str:
    choices = [types.MessageActionItem(title) for title in (_ADD, _SKIP, _STOP)]
    params = types.ShowMessageRequestParams(types.MessageType.Info, for_message(question), choices)
    answer = await server.window_show_message_request_async(params)
    return answer.title if answer else _STOP
