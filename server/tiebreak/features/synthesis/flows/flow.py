"""Merges a folder's reports, with a model's help if there is one."""

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.features.synthesis.flows.advice import Advice, NoAdvice, consult
from tiebreak.features.synthesis.flows.composition import Synthesis, notes_on
from tiebreak.features.synthesis.flows.inputs import Gathered, Options, gather
from tiebreak.features.synthesis.flows.output import (
    in_the_way,
    not_ours,
    refuse_if_it_cannot_be_saved,
    save,
)
from tiebreak.outcome import ActionError, BadSettings
from tiebreak.session.calls import permitted_model, sending
from tiebreak.session.host import Cancelled, Dispatch, Host
from tiebreak.session.jobs import Job
from tiebreak.text.phrases import counted

_REPLACE = "Replace"


class Written(Struct, frozen=True):
    gathered: Gathered
    advice: Advice | NoAdvice
    synthesis: Synthesis


async def synthesize(host: Host, folder: str, options: Options) -> Written:
    workspace = host.workspace()
    job = Job(workspace.root, folder, "synthesis")
    with host.session.jobs.running(job, "A synthesis of this folder"):
        gathered = gather(workspace, folder, options)
        if host.is_interactive and not options.force and (names := in_the_way(workspace, gathered)):
            await _confirm_replacing(host, names)
            gathered = replace(gathered, options=replace(options, force=True))
        refuse_if_it_cannot_be_saved(host.workspace(), gathered)
        kind = "review" if gathered.is_review else "research"
        reports = counted(len(gathered.reports), f"{kind} report")
        found = f"Found {counted(len(gathered.places), 'finding')} in {reports}."
        host.remark(found, *notes_on(gathered))
        advice = await _advice(host, gathered)
        if isinstance(advice, NoAdvice):
            host.remark(f"Using the built-in merge. {advice.reason}")
        else:
            host.remark(*advice.caveats)
        return Written(gathered, advice, host.store(lambda now: save(now, gathered, advice)))


async def _confirm_replacing(host: Host, names: list[str]) -> None:
    answer = await host.ask(
        f"{not_ours(names)}. Replace that work?",
        (_REPLACE, "Cancel"),
        otherwise=f"Nothing was written: {not_ours(names)}.",
        is_grave=True,
    )
    if answer != _REPLACE:
        raise Cancelled


async def _advice(host: Host, gathered: Gathered) -> Advice | NoAdvice:
    if not gathered.issues:
        return NoAdvice("There are no findings to group.")
    try:
        model = await permitted_model(host, gathered.files)
    except BadSettings:
        raise
    except ActionError as error:
        return NoAdvice(str(error))
    dispatch = Dispatch(model, gathered.files, "the findings", "to merge the reports")
    async with sending(host, dispatch):
        return await consult(gathered, model)
