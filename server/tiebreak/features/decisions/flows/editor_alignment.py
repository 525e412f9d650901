"""Aligning in the editor: one change that one undo takes back, with a model's part shown first."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from tiebreak.features.decisions.flows.alignment import Request, outcome_of, plan_for
from tiebreak.features.decisions.flows.lookup import target_of_finding
from tiebreak.features.decisions.flows.rewording import Rewrite, in_todays_text, rewrites_for
from tiebreak.findings import Finding
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.editor import Editor
from tiebreak.session.host import CannotAsk
from tiebreak.text.phrases import counted
from tiebreak.workspace.workspace import Workspace

_APPLY, _SKIP = "Apply", "Skip"
_ALIGN, _LATER = "Bring into line", "Not now"
_UNSEEN = "This editor cannot show a rewrite before it is made. Use `tiebreak align --model`."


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
        return (
            outcome_of(plan, proposed=edits) if editor.shows_previews else outcome_of(plan, edits)
        )

    await editor.apply(apply)


async def _is_approved(editor: Editor, rewrite: Rewrite) -> bool:
    changes = "; ".join(f"“{each.at.quote}” becomes “{each.text}”" for each in rewrite.edits)
    question = f"In {rewrite.lines.brief}, {changes}. The line is now: {rewrite.lines.quote}"
    return await editor.ask(question, (_APPLY, _SKIP), otherwise=_UNSEEN) == _APPLY


def offer_to_align(editor: Editor, unfollowed: Callable[[Workspace], Iterable[Finding]]) -> None:
    """After a decision. Where no question can be asked, the lens and the code action remain."""

    async def flow() -> None:
        if finding := next(iter(unfollowed(editor.workspace())), None):
            at, count = finding.locations[0], counted(len(finding.locations), "passage")
            request = Request(target_of_finding(finding, at), at.line, finding.winner)
            how = " A model would reword them." * bool(
                plan_for(editor.workspace(), request).unworded
            )
            question = f"The decision is {finding.winner}, which is not yet in {count}.{how}"
            with suppress(CannotAsk):
                if await editor.ask(question, (_ALIGN, _LATER), otherwise=_UNSEEN) == _ALIGN:
                    await align(editor, request)

    editor.start("alignment", flow)
