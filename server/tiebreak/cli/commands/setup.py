from pathlib import Path

import click

from tiebreak.agents.hosts import AGENTS
from tiebreak.agents.installation import installing, make, removing
from tiebreak.agents.program import Command, this_program
from tiebreak.cli.terminal import BadUsage, inert, say
from tiebreak.workspace.root import find_root, shown


@click.command()
@click.argument("name", metavar="AGENT", type=click.Choice([*AGENTS], case_sensitive=False))
@click.option("--diff", is_flag=True, help="Print the changes, and make none.")
@click.option("--undo", is_flag=True, help="Take the skill and the hooks out again.")
@click.option(
    "--review", is_flag=True, help="Have the agent review what is unread before it ends a turn."
)
@click.option(
    "--shared", is_flag=True, help="Write files to commit, which find `tiebreak` on the PATH."
)
def setup(name: str, diff: bool, undo: bool, review: bool, shared: bool) -> None:
    """Give a coding agent Tiebreak's skill and hooks.

    AGENT is claude, codex, cursor or copilot. The files go into this project, and whatever else
    the agent's settings hold is kept. Run it again after an upgrade.
    """
    if undo and review:
        raise BadUsage("To end only the reviews, run setup again without --review and --undo.")
    agent, root = AGENTS[name], find_root(Path.cwd(), Path.cwd())
    program = Command() if shared else this_program()
    if undo:
        changes = removing(root, agent)
    else:
        changes = installing(root, agent, program, is_shared=shared, asks_for_review=review)
    if not diff:
        make(root, changes.files)
    for change in changes.files:
        path = shown(root, change.path)
        done = "Removed" if not change.after else "Updated" if change.before else "Wrote"
        say(inert("\n".join(change.as_diff(path)) if diff else f"{done} {path}"))
    if changes.kept_skill:
        path = shown(root, changes.kept_skill)
        advice = "" if undo else " To get today's skill, delete it and run this again."
        say(inert(f"Left {path} as it is, because it has your own text.{advice}"), err=diff)
    if not changes.files:
        state = "has nothing to undo" if undo else "is already set up"
        say(f"{agent.title} {state} here.", err=diff)
    elif not (diff or undo):
        say(f"{agent.title} is set up, from its next session on. {agent.last_step}".strip())
        if not shared:
            say("These files name a path on this machine. For files to commit, add --shared.")
