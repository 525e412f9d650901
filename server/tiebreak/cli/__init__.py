"""The command line. Each command is one module, imported only when it is run."""

import atexit
import gc
import importlib
import io
import pkgutil
import sys
from collections.abc import Iterable

import click

from tiebreak.cli import commands
from tiebreak.cli.terminal import COLOUR_OPTION, BadUsage, inert, say
from tiebreak.outcome import ActionError, BadSettings

# Loading and parsing make many objects and few cycles, so Python's default collects in vain.
_ALLOCATIONS_PER_COLLECTION = 700_000
_SHORT_LIVED = ("check", "hook", "status")


def _own_commands() -> dict[str, str]:
    modules = pkgutil.iter_modules(commands.__path__, f"{commands.__name__}.")
    return _by_command(module.name for module in modules)


def _feature_commands() -> dict[str, str]:
    # `--version` need not load the features.
    from tiebreak.engine.registry import features, module_names_in

    return _by_command(
        name for each in features() for name in module_names_in(each.terminal_commands)
    )


def _by_command(modules: Iterable[str]) -> dict[str, str]:
    return {module.rpartition(".")[2].replace("_", "-"): module for module in modules}


class _LazyCommands(click.Group):
    def list_commands(self, _ctx: click.Context, /) -> list[str]:
        return sorted(_own_commands() | _feature_commands())

    def get_command(self, _ctx: click.Context, name: str, /) -> click.Command | None:
        command: click.Command
        if module := _own_commands().get(name):
            command = getattr(importlib.import_module(module), name.replace("-", "_"))
        elif module := _feature_commands().get(name):
            from tiebreak.cli.feature_commands import command_of

            command = command_of(name, importlib.import_module(module))
        else:
            return None
        if COLOUR_OPTION not in command.params:
            command.params.append(COLOUR_OPTION)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] in _SHORT_LIVED:
            gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
            atexit.register(gc.freeze)  # nor need it search the heap on the way out
        elif args[0] not in (names := self.list_commands(ctx)) and not ctx.resilient_parsing:
            from difflib import get_close_matches

            for close in get_close_matches(args[0], names, n=1):
                ctx.fail(f"There is no command {inert(args[0])}. Did you mean {close}?")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except ActionError as error:
            if error.details:
                say(inert(error.details), err=True)
            refusal = BadUsage if isinstance(error, BadSettings) else click.ClickException
            raise refusal(inert(str(error))) from error


@click.group(
    cls=_LazyCommands,
    params=[COLOUR_OPTION],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(
    None, "-V", "--version", package_name="tiebreak", message="tiebreak %(version)s"
)
def main() -> None:
    """A type checker for plans: finds where Markdown plans, specs and research disagree."""
    # A pipe on Windows would otherwise take a code page that lacks most of what plans quote.
    for stream, errors in ((sys.stdout, "strict"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors)
