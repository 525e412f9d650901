"""Mediating, revising and answering from an editor: its questions, its consent and its edits."""

import posixpath
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from lsprotocol import types
from msgspec.structs import replace

from tiebreak.features.mediation.flows.draft import Draft
from tiebreak.features.mediation.flows.inputs import Inputs, gather
from tiebreak.features.mediation.flows.mediating import drafted
from tiebreak.features.mediation.flows.mediator import Mediator, read_remarks
from tiebreak.features.mediation.flows.options import Options
from tiebreak.features.mediation.flows.reopening import inputs_of, reopen
from tiebreak.features.mediation.flows.revising import (
    answered,
    refuse_if_nothing_is_proposed,
    revised,
)
from tiebreak.features.mediation.flows.saving import changed, free_path, refuse_if_taken, save_new
from tiebreak.features.mediation.flows.scaffold import scaffold
from tiebreak.features.mediation.flows.sections import pieces_named
from tiebreak.features.mediation.parser.conclusion import Mode
from tiebreak.features.mediation.parser.outcome import has_appendix
from tiebreak.lsp.mediated import rivals_of
from tiebreak.lsp.model_calls import in_thread, model_at, only_one, permitted_model
from tiebreak.lsp.outcomes import carry_out, current_project, failures_shown
from tiebreak.lsp.project import NOWHERE
from tiebreak.lsp.questions import CannotAsk, choice_of
from tiebreak.lsp.server import Server
from tiebreak.models.model import Model
from tiebreak.outcome import ActionError, BadSettings, Outcome, failing_on
from tiebreak.text.inline import for_message
from tiebreak.workspace.reading import is_inside
from tiebreak.workspace.workspace import Workspace
from tiebreak.workspace.writing import WriteError

T = TypeVar("T")

_ALONE = "Verify it alone"


class _Declined(Exception):
    """The user closed a question, refused consent or cancelled."""


async def mediate(server: Server, uri: str, options: Options) -> None:
    with _endings_shown(server):
        path = _saved_path(server, uri)
        if options.second is None:
            options = replace(options, second=await _rival(server, uri, path))
        workspace = _workspace(server, uri)
        if not all(
            is_inside(workspace.root, each or "") for each in (options.second, options.brief)
        ):
            raise ActionError("The other report and the brief must be files of this project.")
        inputs = gather(workspace, path, options)
        is_stated = options.mode or options.weights or (inputs.brief and inputs.brief.mode)
        if not is_stated and not inputs.is_express:
            modes = {mode.written: mode.value for mode in Mode}
            chosen = await _choice(server, "How should the reports be evaluated?", [*modes])
            options = replace(options, mode=modes.get(chosen or ""))
            inputs = gather(_workspace(server, uri), path, options)
        workspace = _workspace(server, uri)
        output = free_path(workspace, inputs)
        refuse_if_taken(workspace, inputs, output, force=False)
        model = None if options.scaffold else await _model_if_any(server, uri, lambda: inputs)
        if model:
            draft = await _with(server, inputs, model, lambda mediator: drafted(mediator, output))
        else:
            draft = scaffold(inputs, output)
        await carry_out(server, uri, partial(_created, inputs, draft))


async def revise(server: Server, uri: str, sections: Sequence[str], remarks: str) -> None:
    with _endings_shown(server):
        path = _saved_path(server, uri)
        remarks, workspace = read_remarks(remarks, sections), _workspace(server, uri)
        draft = reopen(workspace, path)
        pieces, inputs = pieces_named(draft, sections), inputs_of(workspace, draft)
        model = await _model(server, uri, inputs)
        new, message = await _with(
            server, inputs, model, lambda m: revised(draft, replace(m, remarks=remarks), pieces)
        )
        await carry_out(server, uri, lambda workspace: changed(workspace, draft, new, message))


async def answer(server: Server, uri: str, is_approved: bool) -> None:
    with _endings_shown(server):
        path = _saved_path(server, uri)
        draft = reopen(_workspace(server, uri), path)
        refuse_if_nothing_is_proposed(draft)
        is_wanted = is_approved and not has_appendix(draft.conclusion)

        def inputs() -> Inputs:
            return inputs_of(_workspace(server, uri), draft)

        if is_wanted and (model := await _model_if_any(server, uri, inputs)):
            new, message = await _with(server, inputs(), model, partial(answered, draft, True))
        else:
            new, message = answered(draft, is_approved, None)
        await carry_out(server, uri, lambda workspace: changed(workspace, draft, new, message))


@contextmanager
def _endings_shown(server: Server) -> Iterator[None]:
    with failures_shown(server), failing_on(WriteError):
        try:
            yield
        except _Declined:
            server.tell("The mediation was cancelled, and nothing was changed.")


def _saved_path(server: Server, uri: str) -> str:
    if _workspace(server, uri).root == NOWHERE:
        raise ActionError("Save this document in a folder with the reports first.")
    return server.projects.locate(uri)[1]


def _workspace(server: Server, uri: str) -> Workspace:
    return current_project(server, uri).workspace


def _created(inputs: Inputs, draft: Draft, workspace: Workspace) -> Outcome:
    outcome = save_new(workspace, inputs, draft)
    name = posixpath.basename(draft.document.path)
    return replace(outcome, message=for_message(f"Wrote {name}. {outcome.message}"))


async def _rival(server: Server, uri: str, path: str) -> str:
    rivals = {posixpath.basename(each): each for each in rivals_of(_workspace(server, uri), path)}
    if not rivals:
        return ""
    question = f"Weigh {posixpath.basename(path)} against which report?"
    chosen = await _choice(server, question, [*rivals, _ALONE])
    if chosen is None:
        raise ActionError("Choose the other report with a code action on this one's first heading.")
    return rivals.get(chosen, "")


async def _choice(server: Server, question: str, choices: Sequence[str]) -> str | None:
    """None if the editor cannot ask."""
    try:
        chosen = await choice_of(server, question, choices)
    except CannotAsk:
        return None
    if chosen is None:
        raise _Declined
    return chosen


async def _model(server: Server, uri: str, inputs: Inputs) -> Model:
    model = await permitted_model(server, uri, inputs.files)
    if model is None:
        raise _Declined
    return model


async def _model_if_any(server: Server, uri: str, inputs: Callable[[], Inputs]) -> Model | None:
    """With no model, a conclusion's reports need not be found."""
    try:
        model_at(server, uri)
        return await _model(server, uri, inputs())
    except BadSettings:
        raise
    except ActionError as error:
        server.tell(
            f"Leaving blanks where a judgment is wanted. {error}", types.MessageType.Warning
        )
        return None


async def _with(server: Server, inputs: Inputs, model: Model, work: Callable[[Mediator], T]) -> T:
    title = f"Asking {model.backend.name} to mediate"
    with only_one((__name__, frozenset(inputs.reports)), "A mediation of these reports"):
        done = await in_thread(
            server, title, inputs.files, lambda cancel: work(Mediator(inputs, model, cancel))
        )
    if done is None:
        raise _Declined
    return done
