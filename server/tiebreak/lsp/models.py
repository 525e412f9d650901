"""The model for a request in the editor, and the way to the editor's own models."""

import asyncio
import uuid
from collections.abc import Collection
from functools import partial

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tiebreak.lsp.server import Server
from tiebreak.models.backends.editor import EditorModel, Offered, Reply
from tiebreak.models.model import Model, Supply, model_for
from tiebreak.outcome import ActionError
from tiebreak.session.options import Options
from tiebreak.workspace.workspace import Workspace

CHAT = "tiebreak/chat"
# The extension gives a button to any message that has these words.
_REMEDY = "To set up a model, run Choose a Model…"


def model_in_editor(
    server: Server,
    workspace: Workspace,
    files: Collection[str] = (),
    *,
    is_unasked: bool = False,
    options: Options | None = None,
) -> Model:
    """For an unasked call, the editor may show no question of its own."""
    options = options or server.options
    if not options.trusted:
        raise ActionError("No model is asked in an untrusted workspace. Trust it, and ask again.")
    supply = None
    if options.language_models is not None:
        chat = partial(_chat, server, is_unasked)
        supply = Supply(partial(EditorModel, options.language_models, chat), _REMEDY)
    return model_for(workspace, options.settings, files=files, supply=supply)


def title_of(model: Model) -> str:
    return model.name if isinstance(model.backend, EditorModel) else model.backend.name


async def _chat(server: Server, is_unasked: bool, model: Offered, text: str) -> Reply:
    number = str(uuid.uuid4())
    params = {"vendor": model.vendor, "id": model.id, "text": text, "isUnasked": is_unasked}
    try:
        reply = await server.protocol.send_request_async(CHAT, params, number)
        return msgspec.convert(reply._asdict() if reply else {}, Reply)
    except asyncio.CancelledError:
        if not server.is_stopping:
            server.protocol.notify_plain(types.CANCEL_REQUEST, {"id": number})
        raise
    except (JsonRpcException, msgspec.ValidationError) as error:
        return Reply(failure="Unknown", message=str(error))
