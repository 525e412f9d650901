"""Merge the reports in a document's folder."""

import posixpath
from functools import partial

from lsprotocol import types
from msgspec.structs import replace

from tiebreak.features.synthesis.flows.asking import Advice, NoAdvice, consult
from tiebreak.features.synthesis.flows.composing import notes_on
from tiebreak.features.synthesis.flows.gathering import Gathered, Options, gather
from tiebreak.features.synthesis.flows.saving import (
    in_the_way,
    not_ours,
    refuse_if_it_cannot_be_saved,
    save,
)
from tiebreak.features.synthesis.parser.companions import SYNTHESIS
from tiebreak.findings import Location
from tiebreak.lsp.model_calls import in_thread, only_one, permitted_model
from tiebreak.lsp.outcomes import carry_out, current_project, failures_shown
from tiebreak.lsp.project import NOWHERE
from tiebreak.lsp.questions import choice_of
from tiebreak.lsp.server import Server
from tiebreak.outcome import ActionError, BadSettings, Outcome
from tiebreak.workspace.workspace import Workspace

NAME = "tiebreak.synthesize"
_REPLACE = "Replace"


async def run(server: Server, uri: str, options: Options) -> None:
    server.in_background(_synthesize(server, uri, options))


async def _synthesize(server: Server, uri: str, options: Options) -> None:
    with failures_shown(server):
        workspace = current_project(server, uri).workspace
        if workspace.root == NOWHERE:
            raise ActionError("Save this report in a folder with the others first.")
        folder = posixpath.dirname(server.projects.locate(uri)[1])
        with only_one((NAME, workspace.root, folder), "A synthesis of this folder"):
            gathered = gather(workspace, folder, options)
            if not options.force and (names := in_the_way(workspace, gathered)):
                if not await _may_replace(server, names):
                    return
                gathered = replace(gathered, options=replace(options, force=True))
            refuse_if_it_cannot_be_saved(current_project(server, uri).workspace, gathered)
            advice = await _advice(server, uri, gathered)
            if advice is None:
                server.tell("The synthesis was cancelled, and nothing was changed.")
            else:
                await carry_out(server, uri, partial(_saved, gathered, advice))


async def _may_replace(server: Server, names: list[str]) -> bool:
    answer = await choice_of(
        server,
        f"{not_ours(names)}. Replace that work?",
        (_REPLACE, "Cancel"),
        otherwise=f"Nothing was written: {not_ours(names)}.",
        kind=types.MessageType.Warning,
    )
    return answer == _REPLACE


async def _advice(server: Server, uri: str, gathered: Gathered) -> Advice | NoAdvice | None:
    """None if the user cancels."""
    if not gathered.issues:
        return NoAdvice("There are no findings to group.")
    try:
        model = await permitted_model(server, uri, gathered.files)
    except BadSettings:
        raise
    except ActionError as error:
        return NoAdvice(str(error))
    if model is None:
        return None
    title = f"Asking {model.backend.name} to merge the reports"
    return await in_thread(server, title, gathered.files, partial(consult, gathered, model))


def _saved(gathered: Gathered, advice: Advice | NoAdvice, workspace: Workspace) -> Outcome:
    synthesis = save(workspace, gathered, advice)
    failures = [advice.reason] if isinstance(advice, NoAdvice) and advice.has_failed else []
    return Outcome(
        f"Wrote {SYNTHESIS}: {synthesis.summary}.",
        show=Location(gathered.path_of(SYNTHESIS), 1, 1, 1, 1),
        details="\n".join(notes_on(gathered)),
        warnings=tuple(failures),
    )
