import json
import sys

import click

from tiebreak.agents.edits import edited_in
from tiebreak.agents.events import Event, Moment, read_event
from tiebreak.cli.terminal import BadUsage, inert, say
from tiebreak.outcome import ActionError


@click.command()
@click.option("--review", is_flag=True, help="At a turn's end, also ask to review what is unread.")
@click.option("--setup", is_flag=True, help="Print the settings that make Claude Code run this.")
def hook(review: bool, setup: bool) -> None:
    """Tell a coding agent what it broke in a plan.

    A coding agent runs this, with an event on stdin: at a prompt, after an edit, before it shows a
    plan and when it stops. It prints nothing unless there is something new. `tiebreak setup`
    installs it.
    """
    if setup:
        from tiebreak.agents.hosts import hooks_to_paste
        from tiebreak.agents.program import this_program

        command = this_program().followed_by("hook", *["--review"] * review)
        say(json.dumps({"hooks": hooks_to_paste(command)}, indent=2))
        say("Merge this into ~/.claude/settings.json, or run `tiebreak setup claude`.", err=True)
        return
    if sys.stdin.isatty():
        raise BadUsage("A coding agent runs this command. `tiebreak setup AGENT` installs it.")
    # Every failure exits with 1, which reaches the user. A 2 would stop the agent.
    try:
        event = read_event(sys.stdin.buffer.read())
        remark = _remark_on(event, review)
    except ActionError as error:
        raise click.ClickException(inert(str(error))) from error
    except Exception as error:
        fault = f"A fault in Tiebreak left the plans unchecked. Please report it: {error!r}"
        raise click.ClickException(inert(fault)) from error
    if remark:
        say(json.dumps(event.answer(remark)))


def _remark_on(event: Event, with_review: bool) -> str:
    edited = edited_in(event) if event.moment is Moment.EDIT else []
    if not edited and event.moment in (None, Moment.EDIT):
        return ""  # most edits are to code, and should wait for nothing more to load
    from tiebreak.agents.hooks import remark_on

    return remark_on(event, edited, with_review=with_review)
