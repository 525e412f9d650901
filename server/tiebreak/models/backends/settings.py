"""What runs and where text goes. Only the user decides that, never a repository."""

import difflib
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import platformdirs

from tiebreak.models.backends.errors import excerpt

BACKENDS = ("auto", "editor", "codex", "claude", "openai", "anthropic", "none")
_EDITOR_KEYS = {
    "backend": "backend",
    "model": "model",
    "baseUrl": "base_url",
    "executable": "executable",
    "contextTokens": "context_tokens",
    "timeout": "timeout",
    "reviewOnSave": "review_on_save",
    "dailyCalls": "daily_calls",
}
_VARIABLES = {
    f"TIEBREAK_{key.upper()}": key for key in ("backend", "model", "base_url", "api_key", "timeout")
}
_OF_ONE_PROVIDER = ("model", "base_url", "api_key", "executable", "context_tokens", "calls_at_once")


class UserSettingsError(Exception):
    """A setting is wrong. `str()` names it, says where it is, and what it should be."""


@dataclass(frozen=True)
class UserSettings:
    backend: str = "auto"
    model: str | None = None
    base_url: str | None = None
    api_key: str | None = field(default=None, repr=False)
    executable: str | None = None
    review_on_save: bool = False
    daily_calls: int = 50  # for reviews that follow changes unasked
    context_tokens: int | None = None
    calls_at_once: int | None = None
    timeout: int | None = None
    # Where the user's file is or would be, and where each setting that is set came from.
    config_file: Path | None = None
    sources: Mapping[str, str] = field(default_factory=dict, compare=False)
    # Programs are found and run with this.
    environ: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)


def load_user_settings(
    editor: Mapping[str, object] | None = None, environ: Mapping[str, str] = os.environ
) -> UserSettings:
    """The config file, overridden by the editor's user settings, overridden by the environment."""
    path = _config_file(environ)
    layers = [
        _checked(_read(path), {key: key for key in _CHECKS}, str(path)),
        _checked(editor or {}, _EDITOR_KEYS, "the editor's settings"),
        _checked(environ, _VARIABLES, "the environment"),
    ]
    values: dict[str, Any] = {}
    sources: dict[str, str] = {}
    for layer in layers:
        earlier = values.get("backend", "auto")
        if "backend" in layer and earlier not in ("auto", "none", layer["backend"][0]):
            # A key, URL or model that was written for one provider must not follow to another.
            values = {key: value for key, value in values.items() if key not in _OF_ONE_PROVIDER}
        for key, (value, source) in layer.items():
            values[key], sources[key] = value, source
    # The key from the editor's secret storage goes only where it was entered for. It may be empty,
    # for a server that needs none, which must then not get the file's key.
    place = [values.get(key) for key in ("backend", "base_url")]
    is_for_here = place == [layers[1].get(key, [""])[0] for key in ("backend", "base_url")]
    if editor and "storedKey" in editor and is_for_here and "api_key" not in layers[2]:
        values.pop("api_key", None)
        for key, found in _checked(editor, {"storedKey": "api_key"}, "the editor").items():
            values[key], sources[key] = found
    return UserSettings(
        **values,
        config_file=path,
        sources={key: sources[key] for key in values},
        environ=dict(environ),
    )


def overriding(editor: Mapping[str, object], environ: Mapping[str, str] = os.environ) -> list[str]:
    """The variables that would lead a request elsewhere than the editor's settings say."""
    said = {key: editor.get(spelling) for spelling, key in _EDITOR_KEYS.items()}
    said |= {"api_key": editor.get("storedKey"), "timeout": None}
    return [
        name
        for name, key in _VARIABLES.items()
        if said[key] and environ.get(name, "").strip() not in ("", said[key])
    ]


def _config_file(environ: Mapping[str, str]) -> Path:
    home = Path(environ.get("XDG_CONFIG_HOME", ""))
    folder = (
        home / "tiebreak"
        if home.is_absolute()
        else platformdirs.user_config_path("tiebreak", appauthor=False)
    )
    if not folder.is_absolute():
        # It would be looked up in the current folder, which may be a cloned repository.
        raise UserSettingsError(
            f"The config folder {folder} is a relative path. "
            "Set XDG_CONFIG_HOME to an absolute one."
        )
    return folder / "config.toml"


def _read(path: Path) -> dict[str, object]:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise UserSettingsError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise UserSettingsError(f"Cannot read {path}: save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise UserSettingsError(f"{path} is not valid TOML: {error}.") from None
    for key in table:
        if key not in _CHECKS:
            close = difflib.get_close_matches(key.lower(), _CHECKS, n=1, cutoff=0.55)
            advice = (
                f"Did you mean '{close[0]}'?"
                if close
                else f"The settings are {', '.join(_CHECKS)}, all at the top level."
            )
            raise UserSettingsError(f"Unknown setting '{excerpt(key)}' in {path}. {advice}")
    return table


def _checked(
    given: Mapping[str, object], keys: Mapping[str, str], place: str
) -> dict[str, tuple[object, str]]:
    """Each setting that `given` holds, with its value and a phrase that says where it is."""
    layer: dict[str, tuple[object, str]] = {}
    for spelling, key in keys.items():
        value = given.get(spelling)
        if isinstance(value, str):
            value = value.strip()
        if value is None or value == "":
            continue
        source = f"{spelling} in {place}"
        try:
            layer[key] = _CHECKS[key](value), source
        except ValueError as error:
            raise UserSettingsError(f"{source} {error}.") from None
    return layer


def _text(value: object) -> str:
    if not isinstance(value, str) or not value.isprintable():
        raise ValueError("must be one line of text")
    return value


def _backend(value: object) -> str:
    name = _text(value).lower()
    if name not in BACKENDS:
        raise ValueError(f"is '{excerpt(name)}', but must be one of: {', '.join(BACKENDS)}")
    return name


def _model(value: object) -> str:
    if _text(value).startswith("-"):
        raise ValueError("must be a model's name, which cannot start with '-'")
    return _text(value)


def _base_url(value: object) -> str:
    text = _text(value)
    try:
        url = urlsplit(text)
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable or " " in text:
        raise ValueError("must be an http or https URL, such as http://localhost:11434/v1")
    if "@" in url.netloc:
        raise ValueError("must not hold a user name or password: put the key in api_key")
    return text


def _api_key(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[!-~]+", value):
        raise ValueError("must be the key alone, in ASCII, with no spaces or line breaks")
    return value


def _executable(value: object) -> str:
    text = os.path.expanduser(_text(value))  # noqa: PTH111 (Path would drop a leading "./")
    if not Path(text).is_absolute() and Path(text).name != text:
        raise ValueError("must be an absolute path, or the name of a program on PATH")
    return text


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be true or false, without quotes")
    return value


def _between(least: int, most: int) -> Callable[[object], int]:
    def check(value: object) -> int:
        # The environment has only text.
        if isinstance(value, str) and re.fullmatch(r"[0-9]{1,12}", value):
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            raise ValueError(f"must be a whole number from {least} to {most}")
        return value

    return check


_CHECKS: dict[str, Callable[[object], object]] = {
    "backend": _backend,
    "model": _model,
    "base_url": _base_url,
    "api_key": _api_key,
    "executable": _executable,
    "review_on_save": _switch,
    "daily_calls": _between(0, 100_000),
    "context_tokens": _between(1024, 100_000_000),
    "calls_at_once": _between(1, 32),
    "timeout": _between(1, 86_400),
}
