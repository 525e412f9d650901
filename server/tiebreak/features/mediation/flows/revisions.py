"""Changes to a conclusion that exists: the user's word on Appendix D, and revisions."""

from collections.abc import Sequence

from msgspec.structs import replace

from tiebreak.features.mediation.flows import tasks
from tiebreak.features.mediation.flows.appraisal import (
    APPRAISED,
    RECOMMENDED,
    favoured,
    with_appendix,
    with_appraisal,
    with_recommendation,
    with_verification,
)
from tiebreak.features.mediation.flows.comparison import with_comparison, with_scores
from tiebreak.features.mediation.flows.draft import Draft
from tiebreak.features.mediation.flows.mediator import Mediator
from tiebreak.features.mediation.flows.sections import Piece, pieces_of
from tiebreak.features.mediation.parser.analysis import questions_in
from tiebreak.features.mediation.parser.blanks import appended, blank_question
from tiebreak.features.mediation.parser.envelope import stated_grade, status_edits
from tiebreak.features.mediation.parser.lines import PENDING
from tiebreak.features.mediation.parser.outcome import Approval, has_appendix, winner_of
from tiebreak.features.mediation.parser.outline import EXPRESS, Part
from tiebreak.features.mediation.rules.summary import differences_in
from tiebreak.outcome import ActionError
from tiebreak.text.escaping import escape_markdown


async def answered(draft: Draft, is_approved: bool, mediator: Mediator | None) -> tuple[Draft, str]:
    """With no mediator, an approved appendix is left as a blank."""
    approval = Approval.APPROVED if is_approved else Approval.DECLINED
    draft = draft.edited(status_edits(draft.conclusion, approval))
    if is_approved and not has_appendix(draft.conclusion):
        draft = (
            await with_appendix(draft, mediator)
            if mediator
            else draft.with_part(Part.APPENDIX, PENDING)
        )
    return _with_true_envelope(draft), _told(f"Appendix D is {approval.lower()}.", mediator)


def refuse_if_nothing_is_proposed(draft: Draft) -> None:
    if draft.conclusion.is_express:
        raise ActionError("An Express Verification has one report, so it has no Appendix D.")
    if not {Part.PROPOSAL, Part.APPENDIX} & {*draft.conclusion.parts}:
        raise ActionError(f"There is no {Part.PROPOSAL} to answer. Add that section first.")


async def revised(draft: Draft, mediator: Mediator, pieces: Sequence[Piece]) -> tuple[Draft, str]:
    """With no pieces, the model says which the remarks concern. Also gives a message."""
    pieces = pieces or await _concerned(draft, mediator)
    parts, titles = {piece.part for piece in pieces}, [piece.title for piece in pieces]
    draft = replace(draft, marks_changes=True)
    if draft.conclusion.is_express:
        notes = f"The earlier verification:\n{draft.said_in(*EXPRESS[1:])}"
        answer = await mediator.once(tasks.verifying(mediator.inputs.questions, notes))
        draft = with_verification(draft, answer, parts)
    else:
        draft, redone = await _redone(draft, mediator, pieces)
        titles += redone - parts
    return _with_true_envelope(draft), _told(f"Revised: {', '.join(titles)}.", mediator)


def _told(message: str, mediator: Mediator | None) -> str:
    return " ".join([message, *(mediator.gaps if mediator else ())])


async def _redone(
    draft: Draft, mediator: Mediator, pieces: Sequence[Piece]
) -> tuple[Draft, set[Part]]:
    parts = {piece.part for piece in pieces}
    before = favoured(draft)
    for piece in (each for each in pieces if each.part is Part.ANALYSIS):
        draft = await _with_question(draft, mediator, piece)
    if rows := [p.index for p in pieces if p.part is Part.SCORES and p.index is not None]:
        draft = await with_scores(draft, mediator, rows)
    # New totals that name another team concern the recommendation too.
    if favoured(draft) not in (before, winner_of(draft.conclusion)):
        parts.add(Part.RECOMMENDATION)
    needs_verdict = Part.RECOMMENDATION in parts and favoured(draft) is None
    appraisal = []
    if needs_verdict or parts & {*APPRAISED}:
        appraisal = await mediator.in_both_orders(tasks.appraising())
        draft = with_appraisal(draft, appraisal, parts)
    if parts & {*RECOMMENDED}:
        draft = await with_recommendation(draft, mediator, appraisal, parts)
    if Part.APPENDIX in parts:
        draft = await with_appendix(draft, mediator)
    return draft, parts


async def _concerned(draft: Draft, mediator: Mediator) -> list[Piece]:
    pieces = pieces_of(draft)
    answer = await mediator.once(tasks.routing([piece.described for piece in pieces]))
    chosen = [p for number, p in enumerate(pieces, 1) if answer.text(f"redo_{number}") == "YES"]
    if not chosen:
        raise ActionError(
            "The model found no section that the remarks concern, so nothing was changed. "
            "Name the section."
        )
    return chosen


async def _with_question(draft: Draft, mediator: Mediator, piece: Piece) -> Draft:
    count = len(questions_in(draft.conclusion))
    index = min(piece.index or 0, count)
    if index == count:
        blank = blank_question(draft.conclusion, count + 1, piece.wording)
        draft = draft.edited([appended(draft.conclusion, Part.ANALYSIS, blank)])
    return (await with_comparison(draft, mediator, index))[0]


def _with_true_envelope(draft: Draft) -> Draft:
    """Changes only its values, since the rest may be someone's own words."""
    differences = differences_in(draft.conclusion)
    draft = draft.edited(draft.case.edit(d.stated, escape_markdown(d.right)) for d in differences)
    stated = stated_grade(draft.conclusion)
    return draft.edited([draft.case.edit(stated[1], draft.gate.grade)]) if stated else draft
