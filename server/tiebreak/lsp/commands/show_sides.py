"""Go to the other side of a conflict. A client may take this over, and show the sides together."""

from typing import Any

from lsprotocol import types

from tiebreak.lsp.server import Server
from tiebreak.outcome import ActionError

NAME = "tiebreak.showSides"


async def run(server: Server, _uri: str, places: list[dict[str, Any]]) -> None:
    if not server.shows_documents:
        raise ActionError("This editor cannot be asked to open a file. The hover quotes each side.")
    for place in places[:2][-1:]:
        ends = (types.Position(**place["range"][end]) for end in ("start", "end"))
        await server.window_show_document_async(
            types.ShowDocumentParams(place["uri"], take_focus=True, selection=types.Range(*ends))
        )
