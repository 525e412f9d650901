"""Request a tiebreaker."""

import json
from functools import partial
from typing import Any

from tiebreak.features.tiebreaker.flows.ask import case_for, judge, place_verdict
from tiebreak.lsp.model_calls import in_thread, only_one, permitted_model
from tiebreak.lsp.outcomes import carry_out, current_project, failures_shown
from tiebreak.lsp.server import Server

NAME = "tiebreak.ask"


async def run(server: Server, uri: str, target: dict[str, Any]) -> None:
    # Some editors give up on a command that takes as long as a model does.
    server.in_background(_ask(server, uri, target))


async def _ask(server: Server, uri: str, target: dict[str, Any]) -> None:
    with failures_shown(server):
        files = case_for(current_project(server, uri).workspace, target).files
        model = await permitted_model(server, uri, files)
        if model is None:
            return
        project = current_project(server, uri)
        case = case_for(project.workspace, target)
        # From whichever side it is asked, one conflict is paid for once.
        key = json.dumps([str(project.root), target | {"path": ""}], sort_keys=True)
        with only_one(key, f"A tiebreaker on {case.subject}"):
            title = f"Asking {model.backend.name} for a tiebreaker on {case.subject}"
            verdict = await in_thread(server, title, case.files, partial(judge, case, model))
        if verdict is None:
            server.tell("The tiebreaker was cancelled, and nothing was changed.")
        else:
            await carry_out(server, uri, lambda workspace: place_verdict(workspace, verdict))
