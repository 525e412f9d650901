"""Puts a question to the user, in an editor that may have no way to show one."""

from collections.abc import Iterable

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tiebreak.lsp.server import Server
from tiebreak.outcome import ActionError
from tiebreak.text.inline import for_message


class CannotAsk(ActionError):
    """The editor shows no questions. The message says what to do instead."""


async def choice_of(
    server: Server,
    question: str,
    choices: Iterable[str],
    *,
    otherwise: str = "This editor cannot show a question.",
    kind: types.MessageType = types.MessageType.Info,
) -> str | None:
    """None if the user closes the question. Raises `CannotAsk`, with the words of `otherwise`."""
    items = [*map(types.MessageActionItem, choices)]
    params = types.ShowMessageRequestParams(kind, for_message(question), items)
    try:
        answer = await server.window_show_message_request_async(params)
    except JsonRpcException as error:
        raise CannotAsk(otherwise) from error
    return answer.title if answer else None
