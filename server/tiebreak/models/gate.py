"""The one way out. Every prompt passes here with the files that its text came from.

The settings are read afresh each time, so a ban also stops a request that is under way.
"""

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct

from tiebreak.models.backends import Backend, Request
from tiebreak.outcome import ActionError, BadSettings
from tiebreak.workspace.bans import ban_on, exclusions_of, talisman_ban_on
from tiebreak.workspace.settings import SettingsError


class Banned(ActionError):
    """A setting keeps this text from models. The message says which."""


class Gate(Struct, frozen=True):
    """Paths are relative to `root`."""

    root: Path
    home: Path | None = None  # the user's, who may have a talisman.yml

    def withheld(self, paths: Iterable[str]) -> dict[str, str]:
        """The files to leave out of a prompt, each with a sentence that says so."""
        with _refusing_if_unreadable():
            found = exclusions_of(self.root, paths)
        return {path: f"{path} is kept from models: {why}." for path, why in found.items()}

    def admit(self, paths: Collection[str] = ()) -> None:
        """Raises `Banned` or `BadSettings`, unless a model may see the project and these files."""
        with _refusing_if_unreadable():
            if ban := ban_on(self.root, paths):
                raise Banned(f"Models are switched off: {ban}.")
        if withheld := self.withheld(paths):
            raise Banned(" ".join(withheld.values()))

    def admit_to_backend(self, paths: Collection[str]) -> None:
        """A talisman.yml has a say in what Tiebreak calls, and none in what it prints."""
        self.admit(paths)
        with _refusing_if_unreadable():
            if ban := talisman_ban_on(self.root, paths, self.home):
                raise Banned(f"The tiebreaker is switched off: {ban}.")

    async def send(
        self, backend: Backend, request: Request, paths: Collection[str]
    ) -> dict[str, Any]:
        self.admit_to_backend(paths)
        return await backend.complete(request)


def printed(request: Request, origins: Iterable[tuple[Gate, Collection[str]]]) -> str:
    """For any agent or chat window. One prompt may hold the text of several projects."""
    for gate, paths in origins:
        gate.admit(paths)
    schema = json.dumps(request.schema)
    return f"{request.system}\n{request.prompt.rstrip()} Give only JSON, in this schema:\n{schema}"


@contextmanager
def _refusing_if_unreadable() -> Iterator[None]:
    try:
        yield
    except SettingsError as error:
        raise BadSettings(f"No model is asked while settings cannot be read. {error}") from error
