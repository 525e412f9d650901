"""Picks the one back end that the user's settings lead to. It runs and contacts nothing."""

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
    settings: UserSettings, *, codex_model: str | None = None, supplied: Backend | None = None
) -> Choice:
    """`codex_model` is a repository's wish: only Codex heeds it, and the user's model wins.

    `supplied` is a host's own back end, for a user who has named no other.
    """
    if supplied and settings.backend == "auto" and not (settings.base_url or settings.executable):
        return Choice(supplied, f"Using {supplied.name}, because backend is auto.")
    source = settings.sources.get("backend", "backend")
    try:
        if settings.backend == "none":
            raise NoBackend(
                f"Models are switched off: {source} is none. Change it to auto to use one."
            )
        if settings.backend in _SERVERS:
            server = _SERVERS[settings.backend](settings)
            return Choice(server, f"Using {server.name}, because {source} names it.")
        kind, program, why = _locate(settings, source)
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


def _locate(settings: UserSettings, source: str) -> tuple[type[ProgramBackend], Path, str]:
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
    raise NoBackend(
        f"No model back end was found. Install the Codex CLI ({Codex.install}) or the Claude CLI "
        "and sign in. Or, for a local server or an API key, set backend to openai or anthropic "
        f"in {settings.config_file or 'config.toml'} or with TIEBREAK_BACKEND."
    )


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
