"""Turns the paths on a command line into workspaces."""

from collections.abc import Iterable
from pathlib import Path

import click

from tiebreak.cli.terminal import BadUsage, inert
from tiebreak.workspace.git import GitError
from tiebreak.workspace.history import Since
from tiebreak.workspace.root import find_root
from tiebreak.workspace.workspace import Workspace

since_option = click.option(
    "--since",
    metavar="REV",
    help="Also find the lines that edits since this git commit have left stale.",
)


def open_workspace(path: Path, since: str | None = None) -> Workspace:
    root = find_root(path, Path.cwd())
    try:
        return Workspace(root, history=None if since is None else Since(root, since))
    except GitError as error:
        raise BadUsage(inert(f"--since: {error}")) from error


def by_workspace(
    paths: Iterable[Path], since: str | None = None
) -> list[tuple[Workspace, list[str]]]:
    """Each workspace that the paths lie in or hold, with those paths relative to its root."""
    found: dict[Path, tuple[Workspace, list[str]]] = {}
    waiting = [*paths][::-1]
    while waiting:
        root = find_root(path := waiting.pop(), Path.cwd())
        if root not in found:
            found[root] = open_workspace(path, since), []
        workspace, inside = found[root]
        inside.append(workspace.relative(path))
        waiting += workspace.roots_under(inside[-1])[::-1]
    return list(found.values())
