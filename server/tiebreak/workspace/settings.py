"""A project's `tiebreak.toml`. It can choose what is checked, never what runs."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta

from tiebreak.engine.registry import all_rules, rule_named
from tiebreak.outcome import BadSettings
from tiebreak.workspace.globs import matcher

FILE_NAME = "tiebreak.toml"
_USER_ONLY = frozenset(
    ("backend", "model", "executable", "base_url", "api_key", "context_tokens", "review_on_save")
)

_PATTERN_KEYS = ("include", "exclude", "standing")

Level = Literal["error", "warning", "info", "hint", "off"]


class SettingsError(BadSettings):
    """Of a project's own file."""


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A project's settings for Tiebreak."""

    include: Annotated[
        tuple[str, ...],
        Meta(description="Files to check whatever their shape. Patterns as in .gitignore."),
    ] = ()
    exclude: Annotated[
        tuple[str, ...], Meta(description="Files never to read. Patterns as in .gitignore.")
    ] = ()
    standing: Annotated[
        tuple[str, ...],
        Meta(description="Files that bind every dossier. Patterns as in .gitignore."),
    ] = ()
    records: Annotated[
        str, Meta(description="The folder for CON-NNN records, inside the project.")
    ] = ".pic/conflicts"
    allow_models: Annotated[
        bool, Meta(description="false keeps the project's text from every model.")
    ] = True
    dossiers: Annotated[
        dict[str, tuple[str, ...]],
        Meta(description="For each name, patterns of the files that must agree."),
    ] = {}
    severity: Annotated[
        dict[str, Level],
        Meta(description="For each rule, how severe its findings are."),
    ] = {}
    vocabulary: Annotated[
        dict[str, tuple[str | tuple[str, ...], ...]],
        Meta(description="For each subject, its rival options: a name, or a list of spellings."),
    ] = {}


def read_settings(root: Path) -> Settings:
    file = root / FILE_NAME
    try:
        table = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        if chosen := sorted(_USER_ONLY & table.keys()):
            raise ValueError(
                f"`{chosen[0]}` is a user's setting, which a repository may not choose"
            )
        _refuse_unknown("key", table, Settings.__struct_fields__)
        _refuse_misplaced(table)
        if isinstance(levels := table.get("severity"), dict):
            # Loading every family is slow, so that waits until a name needs a suggestion.
            if not all(map(rule_named, levels)):
                _refuse_unknown("rule", levels, all_rules())
            _refuse_unknown("severity", map(str, levels.values()), get_args(Level))
        settings = msgspec.convert(table, Settings)
        groups = settings.include, settings.exclude, settings.standing, *settings.dossiers.values()
        for patterns in groups:
            matcher(patterns)
        _refuse_escape(settings.records)
    except (FileNotFoundError, NotADirectoryError):
        if file.is_symlink():
            raise SettingsError(f"{file}: this link leads to no file") from None
        return Settings()
    except (OSError, ValueError, RecursionError, re.error) as error:
        raise SettingsError(f"{file}: {error}") from error
    return settings


def json_schema() -> dict[str, Any]:
    schema = msgspec.json.schema(Settings)["$defs"]["Settings"]
    levels = {"enum": [*get_args(Level)]}
    schema["properties"]["severity"] |= {
        "properties": {
            name: {"description": rule.summary, **levels} for name, rule in all_rules().items()
        },
        "additionalProperties": False,
    }
    for table in ("dossiers", "vocabulary"):
        schema["properties"][table]["propertyNames"] = {"not": {"enum": [*_PATTERN_KEYS]}}
    # Draft 7 is the latest that TOML editors support well.
    return {"$schema": "http://json-schema.org/draft-07/schema#", **schema, "title": FILE_NAME}


def _refuse_unknown(what: str, given: Iterable[str], known: Iterable[str]) -> None:
    names = list(known)
    for name in given:
        if name not in names:
            from difflib import get_close_matches

            close = get_close_matches(name, names, n=1)
            hint = f"did you mean `{close[0]}`?" if close else f"known: {', '.join(names)}"
            raise ValueError(f"unknown {what} `{name}`; {hint}")


def _refuse_misplaced(settings: dict[str, Any]) -> None:
    """In TOML, a line that is added at the end belongs to the last table."""
    for name, table in settings.items():
        for key, value in table.items() if isinstance(table, dict) else ():
            is_an_entry = isinstance(value, list) and key not in _PATTERN_KEYS
            if key in Settings.__struct_fields__ and not is_an_entry:
                raise ValueError(
                    f"`{key}` stands under `[{name}]`, where it is no setting. "
                    "Move it above the first `[…]` line, or give that entry another name"
                )


def _refuse_escape(records: str) -> None:
    for path in (PurePosixPath(records), PureWindowsPath(records)):
        if path.anchor or ".." in path.parts or not path.parts:
            raise ValueError("`records` must be a folder inside the project")
