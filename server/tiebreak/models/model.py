"""The model that a workspace may use: the user's back end, behind the repository's gate."""

import asyncio
import dataclasses
import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from tiebreak.models.backends import (
    REASONING_LEVELS,
    Backend,
    BackendError,
    Request,
    Usage,
    UserSettings,
    UserSettingsError,
    choose_backend,
    load_user_settings,
)
from tiebreak.models.fence import wording_of
from tiebreak.models.gate import Gate
from tiebreak.outcome import ActionError, BadSettings
from tiebreak.text.digest import digest_of
from tiebreak.workspace.settings import SettingsError
from tiebreak.workspace.talisman import read_talisman
from tiebreak.workspace.workspace import Workspace

Answers = dict[str, dict[str, Any]]  # by a digest of the model and the request

_MAX_SPARE = 200


class CallFailed(ActionError):
    """A back end gave no answer."""


class Supply(Struct, frozen=True):
    """What an editor adds to the back ends."""

    backend: Callable[[UserSettings], Backend]
    remedy: str = ""  # ends each message that there is no model, or that a call failed


class Model(Struct, frozen=True):
    backend: Backend  # its `destination` says where text goes
    reason: str  # why this one
    timeout: float
    reasoning: str
    gate: Gate
    spare: Answers = field(default_factory=dict)  # paid for by work that then broke off
    paid: Answers = field(default_factory=dict)
    remedy: str = ""
    # Copies of a model share these two.
    used: list[Usage] = field(default_factory=list)  # one for each call that was paid for
    slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(4))

    @property
    def name(self) -> str:
        return self.backend.model or self.backend.name

    @property
    def usage(self) -> Usage:
        return sum(self.used, Usage())

    async def answer(
        self, request: Request, files: Collection[str], reasoning: str = ""
    ) -> dict[str, Any]:
        """`files` are those that the text came from. Too many calls at once wait their turn."""
        request = dataclasses.replace(
            request,
            reasoning=reasoning or self.reasoning,
            timeout=self.timeout,
            meter=self.used.append,
        )
        asked = self.backend.destination, self.name, request.reasoning, wording_of(request)
        key = digest_of("\0".join(asked), 64)
        answer = self.spare.pop(key, None)
        try:
            # The gate and the time limit come after the wait, which may be long.
            async with self.slots:
                answer = answer or await self.gate.send(self.backend, request, files)
        except BackendError as error:
            raise CallFailed(f"{error} {self.remedy}".rstrip()) from error
        self.paid[key] = answer
        return answer

    async def answers(
        self, requests: Sequence[Request], files: Collection[str], reasoning: str = ""
    ) -> list[dict[str, Any]]:
        """Asks them all at once. The first failure stops the rest."""
        try:
            async with asyncio.TaskGroup() as group:
                calls = [group.create_task(self.answer(r, files, reasoning)) for r in requests]
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        return [call.result() for call in calls]

    @contextmanager
    def resumable(self) -> Iterator["Model"]:
        """For calls that are of use only together: if one fails, a new try reuses the others.

        Any other failure may lie in the answers themselves, so those are asked for again.
        """
        model = replace(self, paid={})
        try:
            yield model
        except (CallFailed, asyncio.CancelledError):
            self.spare.update(model.paid)
            for key in list(self.spare)[:-_MAX_SPARE]:
                del self.spare[key]
            raise


def user_settings(editor: Mapping[str, object]) -> UserSettings:
    try:
        return load_user_settings(editor, os.environ)
    except UserSettingsError as error:
        raise BadSettings(str(error)) from error


def model_for(
    workspace: Workspace,
    editor: Mapping[str, object] | None = None,
    environ: Mapping[str, str] = os.environ,
    *,
    files: Collection[str] = (),
    supply: Supply | None = None,
) -> Model:
    """`editor` holds the editor's user settings. Nothing is run or contacted.

    Raises `ActionError` if there is none for the project and `files`, saying why.
    """
    home = environ.get("HOME") or environ.get("USERPROFILE")
    gate = Gate.of(workspace, Path(home) if home else None)
    try:
        settings = load_user_settings(editor, environ)
        talisman = read_talisman(gate.root, gate.home)
    except (UserSettingsError, SettingsError) as error:
        raise BadSettings(str(error)) from error
    gate.admit_to_backend(files)
    if talisman.reasoning not in REASONING_LEVELS:
        raise BadSettings(
            "`codex.research_tiebreaker.reasoning` in talisman.yml must be one of: "
            f"{', '.join(REASONING_LEVELS)}."
        )
    own, remedy = (supply.backend, supply.remedy) if supply else (None, "")
    choice = choose_backend(settings, codex_model=talisman.model, of_editor=own)
    if choice.backend is None:
        raise ActionError(f"{choice.reason} {remedy}".rstrip())
    return Model(
        choice.backend,
        choice.reason,
        settings.timeout or talisman.timeout,
        talisman.reasoning,
        gate,
        remedy=remedy,
        slots=asyncio.Semaphore(settings.calls_at_once or choice.backend.calls_at_once),
    )
