"""The model that a workspace may use: the user's back end, behind the repository's gate."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path

from msgspec import Struct

from tiebreak.models.backends import (
    REASONING_LEVELS,
    Backend,
    UserSettingsError,
    choose_backend,
    load_user_settings,
)
from tiebreak.models.gate import Gate
from tiebreak.outcome import ActionError, BadSettings
from tiebreak.workspace.settings import SettingsError
from tiebreak.workspace.talisman import read_talisman
from tiebreak.workspace.workspace import Workspace


class Model(Struct, frozen=True):
    backend: Backend  # its `destination` says where text goes
    reason: str  # why this one
    timeout: float
    reasoning: str
    gate: Gate

    @property
    def name(self) -> str:
        return self.backend.model or self.backend.name


def reviews_on_save(editor: Mapping[str, object]) -> bool:
    """Faulty settings are reported when a model is asked for, and not at every save."""
    try:
        return load_user_settings(editor, os.environ).review_on_save
    except UserSettingsError:
        return False


def model_for(
    workspace: Workspace,
    editor: Mapping[str, object] | None = None,
    environ: Mapping[str, str] = os.environ,
    *,
    files: Collection[str] = (),
) -> Model:
    """`editor` holds the editor's user settings. Nothing is run or contacted.

    Raises `ActionError` if there is none for the project and `files`, saying why.
    """
    home = environ.get("HOME") or environ.get("USERPROFILE")
    gate = Gate(workspace.root, Path(home) if home else None)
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
    choice = choose_backend(settings, codex_model=talisman.model)
    if choice.backend is None:
        raise ActionError(choice.reason)
    return Model(choice.backend, choice.reason, talisman.timeout, talisman.reasoning, gate)
