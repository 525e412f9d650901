"""What a scholar does to an inventory or a pair. Only a person's own action leads here."""

from tiebreak.features.tensions.flows.escalate_pair import escalate_pair
from tiebreak.features.tensions.flows.inventory import add_pairs, insert_inventory
from tiebreak.features.tensions.flows.pairs import Named, confirm, dispute, resolve
from tiebreak.session.editor import Editor


async def _insert(editor: Editor) -> None:
    await editor.apply(lambda workspace: insert_inventory(workspace, editor.path))


async def _insert_at(editor: Editor, line: int) -> None:
    await editor.apply(lambda workspace: insert_inventory(workspace, editor.path, line))


async def _add(editor: Editor) -> None:
    await editor.apply(lambda workspace: add_pairs(workspace, editor.path, [{}]))


async def _confirm(editor: Editor, pair: str, line: int) -> None:
    await editor.apply(lambda workspace: confirm(workspace, Named(editor.path, pair, line)))


async def _dispute(editor: Editor, pair: str, line: int, why: str) -> None:
    await editor.apply(lambda workspace: dispute(workspace, Named(editor.path, pair, line), why))


async def _resolve(editor: Editor, pair: str, line: int, passage: int) -> None:
    named = Named(editor.path, pair, line)
    await editor.apply(lambda workspace: resolve(workspace, named, passage))


async def _escalate(editor: Editor, pair: str, line: int) -> None:
    await editor.record(lambda workspace: escalate_pair(workspace, Named(editor.path, pair, line)))


COMMANDS = {
    "tiebreak.insertInventory": _insert,
    "tiebreak.insertInventoryAt": _insert_at,
    "tiebreak.addPair": _add,
    "tiebreak.confirmPair": _confirm,
    "tiebreak.disputePair": _dispute,
    "tiebreak.resolvePair": _resolve,
    "tiebreak.escalatePair": _escalate,
}
