"""A review that the user asks for in an editor, and the offer that follows the first."""

from tiebreak.features.review.flows import standing_order, summary
from tiebreak.features.review.flows.flow import Review, Reviewed
from tiebreak.features.review.flows.reading import Reading
from tiebreak.features.review.flows.selection import Extent, layouts_to_review, readings_of
from tiebreak.outcome import ActionError
from tiebreak.session.calls import permitted_model
from tiebreak.session.editor import Editor
from tiebreak.session.host import CannotAsk
from tiebreak.session.project import NOWHERE
from tiebreak.workspace.workspace import Workspace

_KEEP, _NO, _STOP = "Keep Reviewed", "No", "Stop"
_OTHERWISE = "This editor shows no questions. Set review_on_save in your config.toml instead."


def start_review(editor: Editor, extent: Extent) -> None:
    def choose(workspace: Workspace) -> list[Reading]:
        return readings_of(workspace, layouts_to_review(workspace, editor.path), extent)

    async def flow() -> None:
        ended: list[Reviewed] = []
        used = await Review(editor, ended.append).run(choose)
        if not ended:
            editor.tell("Nothing to review: this dossier has no text.")
        for each in ended:
            if each.result.read or not each.failures:
                said = summary.summary(editor.workspace(), each.result, each.judged)
                editor.tell(f"{said} {summary.cost(used)}".strip())
                editor.warn(*each.result.caveats)
            if each.failures:
                raise ActionError(" ".join(each.failures))
        root = editor.workspace().root
        if used.calls and root != NOWHERE and standing_order.answer_for(root) is None:
            editor.start("question", offer)

    async def offer() -> None:
        try:
            await ask_to_keep_reviewed(editor)
        except CannotAsk as error:
            editor.log(str(error))

    if layouts_to_review(editor.workspace(), editor.path):
        editor.start("review", flow)
    else:
        editor.tell("Nothing to review: this file is no plan, spec or research report.")


async def ask_to_keep_reviewed(editor: Editor) -> None:
    root, allowance = editor.workspace().root, standing_order.allowance(editor.settings)
    if standing_order.answer_for(root):
        question = f"{root.name} is kept reviewed. {allowance.words}"
        if await editor.ask(question, (_STOP, _KEEP), otherwise=_OTHERWISE) == _STOP:
            editor.store(lambda _: standing_order.remember(root, is_on=False))
        return
    question = (
        f"Keep {root.name} reviewed? Each change to a plan, also an agent's, then goes to "
        f"{editor.model().backend.destination} after a save or a pause. That takes at most "
        f"{allowance.limit} calls a day, which the setting dailyCalls changes."
    )
    answer = await editor.ask(question, (_KEEP, _NO), otherwise=_OTHERWISE)
    if answer == _KEEP:
        await permitted_model(editor, [editor.path])
    if answer:
        editor.store(lambda _: standing_order.remember(root, is_on=answer == _KEEP))
