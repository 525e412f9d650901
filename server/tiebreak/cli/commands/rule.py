from difflib import get_close_matches

import click
from click.shell_completion import CompletionItem

from tiebreak.cli.terminal import BadUsage, inert, say
from tiebreak.engine.registry import all_rules


def _names(_context: click.Context, _: click.Parameter, typed: str) -> list[CompletionItem]:
    rules = (each for each in all_rules().values() if each.name.startswith(typed))
    return [CompletionItem(each.name, help=each.summary) for each in rules]


@click.command()
@click.argument("name", required=False, shell_complete=_names)
def rule(name: str | None) -> None:
    """Explain a rule, or list them all."""
    rules = all_rules()
    if name is None:
        width = max(map(len, rules))
        for each in rules.values():
            say(f"{click.style(each.name.ljust(width), bold=True)}  {each.summary}")
    elif name in rules:
        say(f"{click.style(name, bold=True)} ({rules[name].severity})\n")
        say(rules[name].documentation.strip())
    else:
        close = get_close_matches(name, rules, n=1, cutoff=0.4)
        hint = f"Did you mean {close[0]}?" if close else "`tiebreak rule` lists them."
        raise BadUsage(f"There is no rule {inert(name)}. {hint}")
