import os
from pathlib import Path

import click

from tiebreak.cli.targets import by_workspace
from tiebreak.cli.terminal import inert, say
from tiebreak.cli.unread import unread_lines
from tiebreak.engine.registry import store_layouts, views
from tiebreak.models.gate import Gate
from tiebreak.models.model import model_for, user_settings
from tiebreak.outcome import ActionError, BadSettings
from tiebreak.workspace.root import shown
from tiebreak.workspace.settings import FILE_NAME, Settings
from tiebreak.workspace.surroundings import standing_of
from tiebreak.workspace.unread import unread_near, why_unread
from tiebreak.workspace.workspace import Workspace

_MAX_STANDING = 3


@click.command()
@click.argument("path", default=".", type=click.Path(exists=True, path_type=Path))
def doctor(path: Path) -> None:
    """Show the settings, the model that would be used, the dossiers, and what is not read.

    It runs no model and writes nothing.
    """
    for index, (workspace, (inside,)) in enumerate(by_workspace([path])):
        if index:
            say()
        _project(workspace)
        _dossiers(workspace, inside)
        _unread(workspace, inside)
        _model(workspace)


def _project(workspace: Workspace) -> None:
    _heading("Project")
    _row("root", workspace.root)
    has_file = os.path.lexists(workspace.root / FILE_NAME)
    _row("settings", FILE_NAME if has_file else f"the defaults (no {FILE_NAME})")
    for name in Settings.__struct_fields__:
        value = getattr(workspace.settings, name)
        if value != getattr(Settings(), name) and name != "records":
            _row(name, ", ".join(value) if isinstance(value, tuple | dict) else str(value).lower())
    for view in views(lambda each: each.doctor):
        for name, value in view.facts(workspace):
            _row(name, value)


def _dossiers(workspace: Workspace, inside: str) -> None:
    say()
    _heading("Dossiers")
    layouts = workspace.layouts_under(inside)
    for layout in layouts:
        say(inert(f"  {layout.name or '.'} ({layout.dialect})"))
        withheld = Gate.of(workspace).withheld(layout.paths)
        roles = {layout.home: "  (verdicts go here)"} | dict.fromkeys(layout.borrowed, "  (shared)")
        for path in layout.paths:
            ban = "  (kept from models)" if path in withheld else ""
            say(inert(f"    {shown(workspace.root, path)}{roles.get(path, '')}{ban}"))
        if standing := workspace.recall(standing_of, layout).documents:
            names = [shown(workspace.root, path) for path in standing]
            more = f" and {len(names) - _MAX_STANDING} more" if names[_MAX_STANDING:] else ""
            say(inert(f"    Bound, while live, by {', '.join(names[:_MAX_STANDING])}{more}"))
    if not layouts:
        say(f"  None. To check other Markdown, list it under `include` in {FILE_NAME}.")


def _unread(workspace: Workspace, inside: str) -> None:
    read = {path for layout in workspace.layouts_under(inside) for path in layout.paths}
    unread = unread_near(workspace, [inside])
    is_stored = any(inside in layout.own for layout in store_layouts(workspace))
    is_checked = bool(read) or (is_stored and workspace.document(inside) is not None)
    if not is_checked and (workspace.root / inside).is_file():
        unread = [why_unread(workspace, inside)]
    if unread:
        say()
        _heading(f"Not read ({len(unread)})")
        for line in unread_lines(workspace, unread, read):
            say(inert(line))


def _model(workspace: Workspace) -> None:
    say()
    _heading("Model")
    settings = user_settings({})
    file = settings.config_file
    _row("your settings", f"{file}{'' if file and os.path.lexists(file) else ' (no such file)'}")
    for name, source in settings.sources.items():
        _row(name, f"set by {source}")
    try:
        model = model_for(workspace)
    except BadSettings:
        raise
    except ActionError as error:
        _row("back end", "none")
        _row("why", error)
        return
    _row("back end", f"{model.backend.name} ({model.backend.model})")
    _row("why", model.reason)
    _row("text goes to", model.backend.destination)
    _row("tiebreaker", f"{model.reasoning} reasoning, for up to {model.timeout:g} s")


def _heading(title: str) -> None:
    say(click.style(title, bold=True))


def _row(name: str, value: object) -> None:
    say(inert(f"  {name:14} {value}"))
