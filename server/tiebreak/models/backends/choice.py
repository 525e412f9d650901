"""Picks the one back end that the user's settings lead to. It runs and contacts nothing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from tiebreak.models.backends.anthropic import Anthropic
from tiebreak.models.backends.base import Backend
from tiebreak.models.backends.claude import Claude
from tiebreak.models.backends.codex import Codex
from tiebreak.models.backends.errors import NoBackend
from tiebreak.models.backends.openai import OpenAI
from tiebreak.models.backends.program import ProgramBackend, find_program
from tiebreak.models.backends.server import ServerBackend
from tiebreak.models.backends.settings import UserSettings
from tiebreak.text.patterns import regex

# In the order that `auto` tries them.
_PROGRAMS: dict[str, type[ProgramBackend]] = {"codex": Codex, "claude": Claude}
_SERVERS: dict[str, type[ServerBackend]] = {"openai": OpenAI, "anthropic": Anthropic}
_PLAIN_MODEL_NAME = regex(r"[A-Za-z0-9][A-Za-z0-9._:/-]{0,79}")


@dataclass(frozen=True)
class Choice:
    backend: Backend | None
    reason: str


def choose_backend(
    settings: UserSettings,
    *,
    codex_model: str | None = None,
    of_editor: Callable[[UserSettings], Backend] | None = None,
) -> Choice:
    """`codex_model` is a repository's wish: only Codex heeds it, and the user's model wins.

    `of_editor` gives one of the editor's own models, or raises `NoBackend`.
    """
    source = settings.sources.get("backend", "backend")
    try:
        if settings.backend == "none":
            raise NoBackend(
                f"Models are switched off: {source} is none. Change it to auto to use one."
            )
        if settings.backend in _SERVERS:
            server = _SERVERS[settings.backend](settings)
            return Choice(server, f"Using {server.destination}, because {source} is {server.name}.")
        if settings.backend == "editor":
            if not of_editor:
                raise NoBackend(
                    f"The editor's language models can be asked only in VS Code, but {source} "
                    "names them. Set backend (or TIEBREAK_BACKEND) to another back end here."
                )
            own = of_editor(settings)
            return Choice(own, f"Using the editor's {own.model}, because {source} is editor.")
        if not (located := _locate(settings, source)):
            return _with_no_program(settings, of_editor)
        kind, program, why = located
    except NoBackend as missing:
        return Choice(None, str(missing))

    reason = f"Using the {kind.title} at {program}, because {why}."
    if settings.base_url:
        reason += " It has its own provider settings, so base_url is not used."
    if kind is Codex and codex_model and not settings.model:
        if isinstance(codex_model, str) and _PLAIN_MODEL_NAME.fullmatch(codex_model):
            settings = replace(settings, model=codex_model)
            reason += " The repository names the model."
        else:
            reason += " The repository's model is ignored, because it is not a plain model name."
    return Choice(kind(program, settings), reason)


def _with_no_program(
    settings: UserSettings, of_editor: Callable[[UserSettings], Backend] | None
) -> Choice:
    if not of_editor:
        raise NoBackend(
            f"No model back end was found. Install the Codex CLI ({Codex.install}) or the Claude "
            "CLI and sign in. Or, for a local server or an API key, set backend to openai or "
            f"anthropic in {settings.config_file or 'config.toml'} or with TIEBREAK_BACKEND. "
            "`tiebreak review --print-prompt` needs none: it lets any chat window be the model."
        )
    try:
        own = of_editor(settings)
    except NoBackend as missing:
        raise NoBackend(f"No model is set up. {missing}") from None
    return Choice(own, f"Using the editor's {own.model}, because neither CLI is on PATH.")


def _locate(settings: UserSettings, source: str) -> tuple[type[ProgramBackend], Path, str] | None:
    if settings.backend != "auto":
        kind = _PROGRAMS[settings.backend]
        return kind, _installed(kind, settings), f"{source} names it"
    if settings.base_url:
        # Someone who names a server does not expect their text to go to a CLI's provider.
        raise NoBackend(
            "No model back end is chosen: base_url is set, but backend is auto. "
            "Set backend (or TIEBREAK_BACKEND) to openai or anthropic to use that server."
        )
    if settings.executable:
        for name, kind in _PROGRAMS.items():
            if name in Path(settings.executable).name.lower():
                return kind, _installed(kind, settings), "the executable setting names it"
        raise NoBackend(
            f"Cannot tell which program {settings.executable} is. Set backend to codex or claude."
        )
    for name, kind in _PROGRAMS.items():
        if program := find_program(name, settings.environ):
            return kind, program, "backend is auto, and it is the first of codex and claude on PATH"
    return None


def _installed(kind: type[ProgramBackend], settings: UserSettings) -> Path:
    if program := find_program(settings.executable or kind.name, settings.environ):
        return program
    if settings.executable:
        source = settings.sources.get("executable", "executable")
        raise NoBackend(
            f"There is no program to run at {settings.executable}. Correct or remove {source}."
        )
    raise NoBackend(
        f"The {kind.title} is not on PATH. Install it ({kind.install}), or set executable to its "
        "full path."
    )
