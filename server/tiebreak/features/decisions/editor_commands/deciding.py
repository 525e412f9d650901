"""Decide, and carry the decision through as one change that one undo takes back."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from tiebreak.features.decisions.flows import decision
from tiebreak.features.decisions.flows.alignment import Request, outcome_of, plan_for, unfollowed_in
from tiebreak.features.decisions.flows.lookup import analyses_of, target_of_finding
from tiebreak.features.decisions.flows.plan_lines import dossier_of
from tiebreak.features.decisions.flows.rewording import Rewrite, in_todays_text, rewrites_for
from tiebreak.features.decisions.flows.workflow import synchronise
from tiebreak.features.decisions.parser.record import Record
from tiebreak.findings import Finding
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.editor import Editor
from tiebreak.session.host import CannotAsk
from tiebreak.text.phrases import counted
from tiebreak.workspace.workspace import Workspace

_APPLY, _SKIP = "Apply", "Skip"
_ALIGN, _LATER = "Bring into line", "Not now"
_UNSEEN = "This editor cannot show a rewrite before it is made. Use `tiebreak align --model`."


async def decide(editor: Editor, path: str, choice: str, why: str) -> None:
    """With no reason, the record's rationale is left for the author to type."""
    decided: list[tuple[Workspace, Record]] = []

    def attempt(workspace: Workspace) -> Outcome:
        outcome, after = decision.decide(workspace, path, decision.Ruling(choice, why))
        decided.append((workspace, after))
        return outcome

    await editor.record(attempt)
    # A record that is open in the editor has only now been changed.
    synchronise(*decided[-1])
    editor.workspace()  # publishes what follows
    record = decided[-1][1]
    _offer_to_align(editor, lambda now: unfollowed_in(dossier_of(now, record), record.id))


async def decide_value(editor: Editor, path: str, value: str) -> None:
    """For a value that is neither side's."""
    if not value.strip():
        raise ActionError("Tick the last box, and write “Use” and the value as the decision.")
    await decide(editor, path, value, "")


async def accept_advice(editor: Editor, target: dict[str, Any]) -> None:
    await editor.apply(lambda workspace: decision.accept_advice(workspace, target))

    def unfollowed(workspace: Workspace) -> Iterator[Finding]:
        every = (each for x in analyses_of(workspace, editor.path) for each in unfollowed_in(x, ""))
        return (x for x in every if x.conflict and x.conflict.subject == target["subject"])

    _offer_to_align(editor, unfollowed)


async def align(editor: Editor, target: dict[str, Any], line: int, winner: str) -> None:
    editor.start("alignment", partial(_align, editor, Request(target, line, winner)))


async def _align(editor: Editor, request: Request) -> None:
    plan, rewrites = plan_for(editor.workspace(), request), []
    try:
        rewrites = await rewrites_for(editor, plan) if plan.unworded else []
    except ActionError as error:
        if not plan.fix.edits:
            raise
        editor.warn(str(error))
    if not editor.shows_previews:
        rewrites = [each for each in rewrites if await _is_approved(editor, each)]

    def apply(workspace: Workspace) -> Outcome:
        plan, edits = plan_for(workspace, request), in_todays_text(rewrites, workspace)
        return outcome_of(plan, edits, is_previewed=editor.shows_previews)

    await editor.apply(apply)


async def _is_approved(editor: Editor, rewrite: Rewrite) -> bool:
    changes = "; ".join(f"“{each.at.quote}” becomes “{each.text}”" for each in rewrite.edits)
    question = f"In {rewrite.lines.brief}, {changes}. The line is now: {rewrite.lines.quote}"
    return await editor.ask(question, (_APPLY, _SKIP), otherwise=_UNSEEN) == _APPLY


def _offer_to_align(editor: Editor, unfollowed: Callable[[Workspace], Iterable[Finding]]) -> None:
    """After a decision. Where no question can be asked, the lens and the code action remain."""

    async def flow() -> None:
        finding = next(iter(unfollowed(editor.workspace())), None)
        if finding is None:
            return
        at, count = finding.locations[0], counted(len(finding.locations), "passage")
        request = Request(target_of_finding(finding, at), at.line, finding.winner)
        question = f"The decision is {finding.winner}, which is not yet in {count}."
        if plan_for(editor.workspace(), request).unworded:
            question += " A model would reword them."
        with suppress(CannotAsk):
            if await editor.ask(question, (_ALIGN, _LATER), otherwise=_UNSEEN) == _ALIGN:
                await _align(editor, request)

    editor.start("alignment", flow)


COMMANDS = {
    "tiebreak.decide": decide,
    "tiebreak.decideValue": decide_value,
    "tiebreak.acceptAdvice": accept_advice,
    "tiebreak.align": align,
}
