"""Mediating, revising a conclusion, and answering its proposal of Appendix D."""

import posixpath
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial

from msgspec.structs import replace

from tiebreak.features.mediation.flows.draft import Draft
from tiebreak.features.mediation.flows.first_draft import drafted
from tiebreak.features.mediation.flows.inputs import Inputs, gather
from tiebreak.features.mediation.flows.mediator import Mediator, read_remarks
from tiebreak.features.mediation.flows.options import Options
from tiebreak.features.mediation.flows.output import changed, free_path, refuse_if_taken, save_new
from tiebreak.features.mediation.flows.revisions import (
    answered,
    refuse_if_nothing_is_proposed,
    revised,
)
from tiebreak.features.mediation.flows.rivals import rivals_of
from tiebreak.features.mediation.flows.saved_conclusion import inputs_of, reopen
from tiebreak.features.mediation.flows.scaffold import scaffold
from tiebreak.features.mediation.flows.sections import pieces_named
from tiebreak.features.mediation.parser.conclusion import Mode
from tiebreak.features.mediation.parser.outcome import has_appendix
from tiebreak.models.model import Model
from tiebreak.outcome import ActionError, BadSettings, Outcome
from tiebreak.session.calls import permitted_model, sending
from tiebreak.session.host import Cancelled, CannotAsk, Dispatch, Host
from tiebreak.session.jobs import Job
from tiebreak.text.inline import for_message
from tiebreak.workspace.workspace import Workspace

_ALONE = "Verify it alone"


async def mediate(
    host: Host,
    first: str,
    options: Options,
    place: Callable[[Workspace, Inputs], str] = free_path,
    *,
    force: bool = False,
    is_saved: bool = True,
) -> Draft:
    if host.is_interactive:
        options = await _completed(host, first, options)
    workspace = host.workspace()
    inputs = gather(workspace, first, options)
    path = place(workspace, inputs)
    if is_saved:
        refuse_if_taken(workspace, inputs, path, force)
    if model := None if options.scaffold else await _model_if_any(host, inputs.files):
        async with _mediator(host, inputs, model) as mediator:
            draft = await drafted(mediator, path)
    else:
        draft = scaffold(inputs, path)
    host.remark(*(f"Gap: {gap}" for gap in draft.gate.declared))
    if is_saved:
        await host.apply(partial(_created, inputs, draft, force))
    return draft


async def revise(host: Host, path: str, sections: Sequence[str], remarks: str) -> None:
    workspace = host.workspace()
    draft, remarks = reopen(workspace, path), read_remarks(remarks, sections)
    pieces, inputs = pieces_named(draft, sections), inputs_of(workspace, draft)
    host.refuse_if_read_only(path)
    model = await permitted_model(host, inputs.files)
    async with _mediator(host, inputs, model, remarks) as mediator:
        new, message = await revised(draft, mediator, pieces)
    await host.apply(lambda now: changed(now, draft, new, message))


async def answer(host: Host, path: str, is_approved: bool, *, is_bare: bool = False) -> None:
    draft = reopen(host.workspace(), path)
    refuse_if_nothing_is_proposed(draft)
    host.refuse_if_read_only(path)
    is_wanted = is_approved and not is_bare and not has_appendix(draft.conclusion)
    # With no model, the conclusion's reports need not be found.
    if is_wanted and _has_a_model(host, [path]):
        inputs = inputs_of(host.workspace(), draft)
        if model := await _model_if_any(host, inputs.files):
            async with _mediator(host, inputs, model) as mediator:
                new, message = await answered(draft, True, mediator)
            return await host.apply(lambda now: changed(now, draft, new, message))
    new, message = await answered(draft, is_approved, None)
    return await host.apply(lambda now: changed(now, draft, new, message))


async def _completed(host: Host, path: str, options: Options) -> Options:
    """Asks for the other report and the mode, where nothing states them."""
    if options.second is None:
        options = replace(options, second=await _rival(host, path))
    inputs = gather(host.workspace(), path, options)
    is_stated = options.mode or options.weights or (inputs.brief and inputs.brief.mode)
    if is_stated or inputs.is_express:
        return options
    modes = {mode.written: mode.value for mode in Mode}
    try:
        chosen = await _choice(host, "How should the reports be evaluated?", [*modes])
    except CannotAsk:
        return options
    return replace(options, mode=modes.get(chosen))


async def _rival(host: Host, path: str) -> str:
    rivals = {posixpath.basename(each): each for each in rivals_of(host.workspace(), path)}
    if not rivals:
        return ""
    question = f"Weigh {posixpath.basename(path)} against which report?"
    otherwise = "Choose the other report with a code action on this one's first heading."
    return rivals.get(await _choice(host, question, [*rivals, _ALONE], otherwise), "")


async def _choice(host: Host, question: str, choices: Sequence[str], otherwise: str = "") -> str:
    chosen = await host.ask(question, choices, otherwise=otherwise)
    if chosen is None:
        raise Cancelled
    return chosen


def _has_a_model(host: Host, files: Collection[str]) -> bool:
    with _else_blanks(host):
        return bool(host.model(files))
    return False


async def _model_if_any(host: Host, files: Collection[str]) -> Model | None:
    with _else_blanks(host):
        return await permitted_model(host, files)
    return None


@contextmanager
def _else_blanks(host: Host) -> Iterator[None]:
    try:
        yield
    except BadSettings:
        raise
    except ActionError as error:
        host.warn(f"Leaving blanks where a judgment is wanted. {error}")


@asynccontextmanager
async def _mediator(
    host: Host, inputs: Inputs, model: Model, remarks: str = ""
) -> AsyncIterator[Mediator]:
    reports = sorted(report.path for report in inputs.reports)
    job = Job(model.gate.root, posixpath.dirname(reports[0]), ("mediation", *reports))
    with host.session.jobs.running(job, "A mediation of these reports"):
        async with sending(host, Dispatch(model, inputs.files, "the text", "to mediate")):
            with model.resumable() as judge:
                yield Mediator(inputs, judge, lambda title: host.remark(f"{title}…"), remarks)


def _created(inputs: Inputs, draft: Draft, force: bool, workspace: Workspace) -> Outcome:
    outcome = save_new(workspace, inputs, draft, force)
    name = posixpath.basename(draft.document.path)
    return replace(outcome, message=for_message(f"Wrote {name}. {outcome.message}"))
