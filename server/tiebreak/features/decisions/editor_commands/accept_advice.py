"""Make a tiebreaker's advice the decision."""

from collections.abc import Iterator
from typing import Any

from tiebreak.features.decisions.flows.alignment import unfollowed_in
from tiebreak.features.decisions.flows.decision import accept_advice
from tiebreak.features.decisions.flows.in_editor import offer_to_align
from tiebreak.features.decisions.flows.lookup import analyses_of
from tiebreak.findings import Finding
from tiebreak.session.editor import Editor
from tiebreak.workspace.workspace import Workspace

NAME = "tiebreak.acceptAdvice"


async def run(editor: Editor, target: dict[str, Any]) -> None:
    await editor.apply(lambda workspace: accept_advice(workspace, target))

    def unfollowed(workspace: Workspace) -> Iterator[Finding]:
        every = (each for x in analyses_of(workspace, editor.path) for each in unfollowed_in(x, ""))
        return (x for x in every if x.conflict and x.conflict.subject == target["subject"])

    offer_to_align(editor, unfollowed)
