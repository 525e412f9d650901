"""Tries the settings that the user is choosing, with a question that holds none of their text."""

from typing import Any

from msgspec.structs import replace

from tiebreak.lsp.models import model_in_editor
from tiebreak.lsp.server import Server
from tiebreak.models.backends import Request
from tiebreak.models.backends.settings import overriding
from tiebreak.models.schemas import object_of
from tiebreak.outcome import ActionError
from tiebreak.session.project import NOWHERE
from tiebreak.workspace.settings import Settings
from tiebreak.workspace.workspace import Workspace

METHOD = "tiebreak/tryModel"

_QUESTION = Request(
    "You answer a test of the connection.",
    "Are you ready?",
    object_of({"ready": {"type": "boolean"}}),
)


def register(server: Server) -> None:
    @server.feature(METHOD)
    async def try_model(params: Any) -> dict[str, object]:
        try:
            return {"works": True, "message": await _trial(server, params._asdict())}
        except ActionError as error:
            return {"works": False, "message": str(error)}


async def _trial(server: Server, settings: dict[str, object]) -> str:
    if names := overriding(settings):
        raise ActionError(
            f"The environment overrides this choice. Start the editor without {', '.join(names)}."
        )
    options = replace(server.options, settings=settings)
    model = model_in_editor(server, Workspace(NOWHERE, Settings()), options=options)
    await model.answer(_QUESTION, (), "low")
    return f"It works. When you ask for a model, your text goes to {model.backend.destination}."
