"""Printing, such that a document's text cannot drive the terminal."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

from tiebreak.text.patterns import regex

T = TypeVar("T")

PATIENCE_SECONDS = 0.5  # shorter work shows no progress

_COLOUR = "tiebreak.colour"
_CONTROL = regex("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class BadUsage(click.ClickException):
    exit_code = 2


def inert(text: str) -> str:
    """The text with each control character as a visible mark. Tabs and newlines stay."""
    return _CONTROL.sub("\ufffd", text)


def say(text: str = "", *, err: bool = False) -> None:
    """Prints text that is already `inert`, and may be styled."""
    try:
        click.echo(text, err=err, color=_wants_colour())
    except BrokenPipeError:
        # The reader has seen enough, as `head` does. The work and the exit status still stand.
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())


def _wants_colour() -> bool | None:
    """None leaves it to whether the stream is a terminal."""
    context = click.get_current_context(silent=True)
    when = context.meta.get(_COLOUR, "auto") if context else "auto"
    if when != "auto":
        return bool(when == "always")
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR") or os.environ.get("CLICOLOR_FORCE", "0") not in ("", "0"):
        return True
    return False if os.environ.get("TERM") == "dumb" else None


def _remember_colour(context: click.Context, _: click.Parameter, when: str | None) -> None:
    if when:
        context.meta[_COLOUR] = when


COLOUR_OPTION = click.Option(
    ["--color"],
    type=click.Choice(["auto", "always", "never"]),
    expose_value=False,
    callback=_remember_colour,
    help="When to use colour. By default, on a terminal unless NO_COLOR is set.",
)


def with_progress(steps: Iterable[T], total: int, what: str) -> Iterator[T]:
    """Counts the steps on one line of a terminal, and leaves no trace."""
    is_watched = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    due, line = time.monotonic() + PATIENCE_SECONDS, ""
    try:
        for done, step in enumerate(steps, 1):
            if is_watched and time.monotonic() >= due:
                due, line = time.monotonic() + 0.1, f"{done:,} of {total:,} {what}"
                click.echo(f"\r{line}", err=True, nl=False)
            yield step
    finally:
        if line:
            click.echo(f"\r{' ' * len(line)}\r", err=True, nl=False)
