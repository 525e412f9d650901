"""What the commands that act share: saving an outcome, and saying what failed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from tiebreak.cli.terminal import BadUsage, inert, say
from tiebreak.outcome import ActionError, BadSettings, Outcome
from tiebreak.session.terminal import Misuse
from tiebreak.text.escaping import one_line
from tiebreak.workspace import writer
from tiebreak.workspace.workspace import Workspace


def save(workspace: Workspace, action: Callable[[], Outcome]) -> Outcome:
    """Computes the edits and saves them under one lock, so that no other run's edit is lost."""
    with writer.locked(workspace.root):
        outcome = action()
        writer.save_edits(workspace.root, outcome.edits)
    return outcome


def tell(*lines: str) -> None:
    """Progress and remarks, which stay out of what a script reads."""
    for line in lines:
        say(one_line(line), err=True)


@contextmanager
def reporting_failure() -> Iterator[None]:
    try:
        yield
    except (BadSettings, Misuse) as error:
        raise BadUsage(inert(str(error))) from error
    except (ActionError, writer.WriteError) as error:
        if isinstance(error, ActionError) and error.details:
            say(inert(error.details), err=True)
        raise click.ClickException(inert(str(error))) from error
