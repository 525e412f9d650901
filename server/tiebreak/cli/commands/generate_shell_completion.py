import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from tiebreak.cli.terminal import say

_SHELLS = {each.name: each for each in (BashComplete, FishComplete, ZshComplete)}


@click.command()
@click.argument("shell", type=click.Choice(_SHELLS))
@click.pass_context
def generate_shell_completion(context: click.Context, shell: str) -> None:
    """Print a shell's completion script."""
    program = context.find_root().command
    say(_SHELLS[shell](program, {}, "tiebreak", "_TIEBREAK_COMPLETE").source())
