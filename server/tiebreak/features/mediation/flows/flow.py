"""Mediating, revising a conclusion, and answering its proposal of Appendix D."""

import posixpath
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from msgspec.structs import replace

from tiebreak.features.mediation.flows import tasks
from tiebreak.features.mediation.flows.draft import Draft, outline, scaffold
from tiebreak.features.mediation.flows.inputs import Inputs, brief_for, gather, inputs_of
from tiebreak.features.mediation.flows.judgments import Judgment
from tiebreak.features.mediation.flows.mediator import Mediator
from tiebreak.features.mediation.flows.options import Options
from tiebreak.features.mediation.flows.output import (
    changed,
    default_path,
    refuse_if_taken,
    save_new,
)
from tiebreak.features.mediation.flows.rivals import rivals_of
from tiebreak.features.mediation.flows.sections import Piece, pieces_named, pieces_of
from tiebreak.features.mediation.parser.brief import Mode
from tiebreak.features.mediation.parser.envelope import differences_in, stated_grade
from tiebreak.features.mediation.parser.fields import PENDING
from tiebreak.features.mediation.parser.outcome import Approval, has_appendix, status_edits
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.models.model import Model
from tiebreak.outcome import ActionError, BadSettings
from tiebreak.session.calls import doing_without, permitted_model, sending
from tiebreak.session.document_edits import document_at
from tiebreak.session.host import Cancelled, CannotAsk, Dispatch, Host
from tiebreak.session.jobs import Job
from tiebreak.text.escaping import escape_markdown, one_line

STDOUT = "-"  # as the output: the draft is returned, and no file is written
MAX_REMARKS = 4000  # characters
_BLANKS = "Leaving blanks where a judgment is wanted."
_ALONE, _MORE = "Verify it alone", "More…"
_AT_ONCE = 4  # choices, of which an editor has room for few


async def mediate(
    host: Host, first: str, options: Options, output: str | None = None, *, force: bool = False
) -> Draft:
    if host.is_interactive:
        options = await _completed(host, first, options)
    workspace = host.workspace()
    inputs, is_saved = gather(workspace, first, options), output != STDOUT
    path = default_path(workspace, inputs, may_be_numbered=host.is_interactive)
    if is_saved:
        path = output or path
        refuse_if_taken(workspace, inputs, path, force)
    if not options.scaffold and (model := await _model_if_any(host, inputs)):
        async with _mediator(host, inputs, model) as mediator:
            draft = await _drafted(mediator, path)
    else:
        draft = scaffold(inputs, path)
    host.remark(*(f"Gap: {gap}" for gap in draft.gate.declared))
    if is_saved:
        await host.apply(lambda now: save_new(now, inputs, draft, force))
    return draft


async def revise(host: Host, path: str, sections: Sequence[str], remarks: str) -> None:
    """With no sections, the model says which the remarks concern."""
    draft = _reopened(host, path)
    if not sections and not remarks.strip():
        raise BadSettings("Say what to reconsider, or name a section to redo.")
    if len(remarks) > MAX_REMARKS:
        raise BadSettings(f"The remarks are too long: over {MAX_REMARKS:,} characters.")
    earlier, pieces = draft.text, pieces_named(draft.conclusion, sections)
    inputs, draft.is_revision = inputs_of(host.workspace(), draft.conclusion), True
    model = await permitted_model(host, inputs.files)
    async with _mediator(host, inputs, model, one_line(remarks)) as mediator:
        pieces, judgment = pieces or await _concerned(draft, mediator), Judgment(draft, mediator)
        await judgment.redo(pieces)
    titles = [*(each.title for each in pieces), *judgment.parts - {each.part for each in pieces}]
    await _save(host, earlier, draft, f"Revised: {', '.join(titles)}.", *mediator.gaps)


async def answer(host: Host, path: str, is_approved: bool, *, is_bare: bool = False) -> None:
    """With no model, an approved appendix is left as a blank."""
    draft, gaps = _reopened(host, path), []
    if draft.conclusion.is_express:
        raise ActionError("An Express Verification has one report, so it has no Appendix D.")
    if not {Part.PROPOSAL, Part.APPENDIX} & {*draft.conclusion.parts}:
        raise ActionError(f"There is no {Part.PROPOSAL} to answer. Add that section first.")
    earlier, approval = draft.text, Approval.APPROVED if is_approved else Approval.DECLINED
    draft.edit(status_edits(draft.conclusion, approval))
    if is_approved and not has_appendix(draft.conclusion):
        draft.put(Part.APPENDIX, PENDING)
        # With no model, the conclusion's reports need not be found.
        if not is_bare and _has_model(host, path):
            inputs = inputs_of(host.workspace(), draft.conclusion)
            if model := await _model_if_any(host, inputs):
                async with _mediator(host, inputs, model) as mediator:
                    await Judgment(draft, mediator).redo([Piece(Part.APPENDIX)])
                gaps = mediator.gaps
    await _save(host, earlier, draft, f"Appendix D is {approval.lower()}.", *gaps)


def _has_model(host: Host, path: str) -> bool:
    with doing_without(host.warn, _BLANKS):
        return bool(host.model([path]))
    return False


async def _model_if_any(host: Host, inputs: Inputs) -> Model | None:
    with doing_without(host.warn, _BLANKS):
        return await permitted_model(host, inputs.files)
    return None


async def _drafted(mediator: Mediator, path: str) -> Draft:
    inputs, questions = mediator.inputs, [*mediator.inputs.questions]
    if not questions and not inputs.is_express:
        questions = [*(await mediator.once(tasks.finding_questions())).series("question")]
    draft = outline(inputs, path, questions)
    judgment = Judgment(draft, mediator)
    await judgment.redo(pieces_of(draft.conclusion))
    passing = "PASS" if inputs.brief or inputs.questions else "not checked"
    grades = ["FAIL" if team in judgment.failing else passing for team in (0, 1)]
    name = mediator.model.name + ", in both orders" * (not inputs.is_express)
    draft.finish(inputs, name, grades, [*judgment.gaps, *mediator.gaps])
    return draft


async def _concerned(draft: Draft, mediator: Mediator) -> list[Piece]:
    pieces = pieces_of(draft.conclusion)
    answer = await mediator.once(tasks.routing([piece.described for piece in pieces]))
    chosen = [p for number, p in enumerate(pieces, 1) if answer.text(f"redo_{number}") == "YES"]
    if not chosen:
        raise ActionError("The model found no section that the remarks concern. Name the section.")
    return chosen


def _reopened(host: Host, path: str) -> Draft:
    brief = brief_for(host.workspace(), path)
    draft = Draft(document_at(host.workspace(), path), brief)
    host.refuse_if_read_only(path)
    return draft


async def _save(host: Host, earlier: str, draft: Draft, *sentences: str) -> None:
    """Only the envelope's values are brought into line, since the rest may be someone's words."""
    old = draft.conclusion
    draft.edit(old.edit(span, escape_markdown(right)) for _, span, right in differences_in(old))
    if stated := stated_grade(draft.conclusion):
        draft.edit([draft.conclusion.edit(stated[1], draft.gate.grade)])
    await host.apply(lambda now: changed(now, earlier, draft, " ".join(sentences)))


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
    question = f"Weigh {posixpath.basename(path)} against which report?"
    otherwise = "Choose the other report with a code action on this one's first heading."
    names, chosen = [*rivals], _MORE if rivals else _ALONE
    while chosen == _MORE:
        shown, rest = names[:_AT_ONCE], names[_AT_ONCE:]
        chosen = await _choice(host, question, [*shown, *[_MORE] * bool(rest), _ALONE], otherwise)
        names = rest
    return rivals.get(chosen, "")


async def _choice(host: Host, question: str, choices: Sequence[str], otherwise: str = "") -> str:
    chosen = await host.ask(question, choices, otherwise=otherwise)
    if chosen is None:
        raise Cancelled
    return chosen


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
