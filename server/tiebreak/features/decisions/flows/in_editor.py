"""Carrying a decision through in the editor, as one change that one undo takes back."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from tiebreak.features.decisions.flows.alignment import Request, outcome_of, plan_for, unfollowed_in
from tiebreak.features.decisions.flows.decision import Ruling, decide
from tiebreak.features.decisions.flows.lookup import target_of_finding
from tiebreak.features.decisions.flows.plan_lines import dossier_of
from tiebreak.features.decisions.flows.rewording import Rewrite, in_todays_text, rewrites_for
from tiebreak.features.decisions.flows.workflow import synchronise
from tiebreak.features.decisions.parser.record import Record
from tiebreak.findings import Finding
from tiebreak.outcome import ActionError, Outcome, failing_on
from tiebreak.session.editor import Editor
from tiebreak.session.host import CannotAsk
from tiebreak.text.phrases import counted
from tiebreak.workspace.workspace import Workspace
from tiebreak.workspace.writer import WriteError

_APPLY, _SKIP = "Apply", "Skip"
_ALIGN, _LATER = "Bring into line", "Not now"
_UNSEEN = "This editor cannot show a rewrite before it is made. Use `tiebreak align --model`."


async def decide_in(editor: Editor, path: str, ruling: Ruling) -> None:
    decided: list[tuple[Workspace, Record]] = []

    def attempt(workspace: Workspace) -> Outcome:
        outcome, after = decide(workspace, path, ruling)
        decided.append((workspace, after))
        return outcome

    await editor.record(attempt)
    # A record that is open in the editor has only now been changed.
    with failing_on(WriteError):
        synchronise(*decided[-1])
    editor.workspace()  # publishes what follows
    record = decided[-1][1]
    offer_to_align(editor, lambda now: unfollowed_in(dossier_of(now, record), record.id))


async def align(editor: Editor, request: Request) -> None:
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


def offer_to_align(editor: Editor, unfollowed: Callable[[Workspace], Iterable[Finding]]) -> None:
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
                await align(editor, request)

    editor.start("alignment", flow)
