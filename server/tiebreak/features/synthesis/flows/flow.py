"""Merges a folder's reports, with a model's help if there is one, and never over anyone's work."""

import os
from datetime import date

from msgspec.structs import replace

from tiebreak.features.synthesis.flows import research_mode, review_mode
from tiebreak.features.synthesis.flows.advice import Advice, consult
from tiebreak.features.synthesis.flows.composition import Synthesis, finished, notes_on
from tiebreak.features.synthesis.flows.inputs import Gathered, Options, gather
from tiebreak.features.synthesis.parser.companions import FINDINGS, SIDECAR, SYNTHESIS
from tiebreak.features.synthesis.parser.seal import is_as_sealed, is_json_as_sealed
from tiebreak.findings import Location
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.calls import doing_without, permitted_model, sending
from tiebreak.session.document_edits import overwritten, wrote
from tiebreak.session.host import Cancelled, Dispatch, Host
from tiebreak.session.jobs import Job
from tiebreak.text.phrases import counted, listed
from tiebreak.text.source import Source
from tiebreak.workspace import writer
from tiebreak.workspace.file_text import read_text
from tiebreak.workspace.workspace import Workspace

_REPLACE = "Replace"


async def synthesize(host: Host, folder: str, options: Options) -> Synthesis:
    workspace = host.workspace()
    job = Job(workspace.root, folder, "synthesis")
    with host.session.jobs.running(job, "A synthesis of this folder"):
        gathered = gather(workspace, folder, options)
        if host.is_interactive and (loss := _loss(workspace, gathered)):
            question, refusal = f"{loss} Replace it?", f"Nothing was written. {loss}"
            choices = _REPLACE, "Cancel"
            if await host.ask(question, choices, otherwise=refusal, is_grave=True) != _REPLACE:
                raise Cancelled
            gathered = replace(gathered, options=replace(options, force=True))
        _refuse_if_it_cannot_be_saved(host, gathered)
        kind = "review" if gathered.is_review else "research"
        reports = counted(len(gathered.reports), f"{kind} report")
        findings = counted(len(gathered.issues) + len(gathered.set_aside), "finding")
        host.remark(f"Found {findings} in {reports}.", *notes_on(gathered))
        advice = await _advice(host, gathered)
        host.warn(
            *advice.caveats, *[f"Using the built-in merge. {advice.failure}"] * bool(advice.failure)
        )
        mode = review_mode if gathered.is_review else research_mode
        synthesis = finished(mode.draft_of(gathered, advice), gathered, advice, date.today())
        _refuse_if_it_cannot_be_saved(host, gathered, synthesis.files[gathered.path_of(SYNTHESIS)])
        if host.is_interactive:
            await host.apply(lambda now: _saved(now, gathered, synthesis))
        else:  # `apply` would leave a folder for its lock behind
            _saved(host.workspace(), gathered, synthesis)
        return synthesis


async def _advice(host: Host, gathered: Gathered) -> Advice:
    model = None
    with doing_without(host.remark, "Using the built-in merge."):
        model = await permitted_model(host, gathered.files) if gathered.issues else None
    if model is None:
        return Advice()
    async with sending(host, Dispatch(model, gathered.files, "the findings", "to merge reports")):
        return await consult(gathered, model)


def _loss(workspace: Workspace, gathered: Gathered) -> str:
    """What someone else wrote, on disk or in an editor, if the user has not given it up."""
    names = []
    for name, is_ours in ((SYNTHESIS, is_as_sealed), (FINDINGS, is_json_as_sealed)):
        path = gathered.path_of(name)
        file = workspace.root / path
        saved = read_text(file, path) if os.path.lexists(file) else ""
        for text in (saved, workspace.files.unsaved.get(path, "")):
            if not isinstance(text, str) or (Source(text).text.strip() and not is_ours(text)):
                names.append(name)
    if gathered.options.force or not names:
        return ""
    return f"Some of the text in {listed(dict.fromkeys(names))} was not written by Tiebreak."


def _refuse_if_it_cannot_be_saved(host: Host, gathered: Gathered, text: str = "") -> None:
    """A model's answer costs money, so this is asked before as well as after."""
    workspace = host.workspace()
    for path in map(gathered.path_of, (FINDINGS, SYNTHESIS, SYNTHESIS + SIDECAR)):
        target = writer.writable(workspace.root, path)
        if target.is_dir() or (workspace.root / path).is_symlink():
            raise ActionError(f"Cannot write {path}: it is a folder or a link.")
    if loss := _loss(workspace, gathered):
        how = "Synthesize again" if host.is_interactive else "Give --force"
        raise ActionError(f"Nothing was written. {loss} {how} to replace it.", details=text)


def _saved(workspace: Workspace, gathered: Gathered, synthesis: Synthesis) -> Outcome:
    path, files = gathered.path_of(SYNTHESIS), synthesis.files.items()
    edits = tuple(edit for each, text in files for edit in overwritten(workspace, each, text))
    message = f"{wrote(workspace, path)} Result: {synthesis.summary}."
    return Outcome(message, edits, Location(path, 1, 1, 1, 1), "\n".join(notes_on(gathered)))
