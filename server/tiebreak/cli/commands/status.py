import json
from functools import reduce
from operator import add
from pathlib import Path
from types import ModuleType

import click
from msgspec.structs import replace

from tiebreak.cli.incomplete import exit_if_incomplete, failures_as_json
from tiebreak.cli.targets import by_workspace, since_option
from tiebreak.cli.terminal import inert, say
from tiebreak.engine.failures import Failure, failures_in_words, noting_failures
from tiebreak.engine.registry import views
from tiebreak.session.status import Part, Survey
from tiebreak.workspace.listing import lies_in
from tiebreak.workspace.workspace import Analysis, Workspace


@click.command()
@click.argument("path", default=".", type=click.Path(exists=True, readable=False, path_type=Path))
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@click.option(
    "--mend",
    is_flag=True,
    help="First bring the state file, the log and the plans into line with the records.",
)
@since_option
def status(path: Path, form: str, mend: bool, since: str | None) -> None:
    """List conflicts by state, open records, blocked tasks and each dossier's readiness."""
    roots = [(workspace, inside) for workspace, (inside,) in by_workspace([path], since)]
    modules = views(lambda each: each.status)
    for root in roots if mend else ():
        _mend(_survey(*root), modules)
    with noting_failures() as failures:
        surveys = [_survey(*root) for root in roots]
        failed = frozenset(each.dossier for each in failures)
        surveys = [replace(each, incomplete=failed) for each in surveys]
        parts = [reduce(add, map(module.part, surveys)) for module in modules]
    _print(form, parts, failures)
    exit_if_incomplete(failures)


def _print(form: str, parts: list[Part], failures: list[Failure]) -> None:
    if form == "json":
        keys = {key: value for part in parts for key, value in part.json.items()}
        say(json.dumps({"version": 1, **keys, "failures": failures_as_json(failures)}, indent=2))
        return
    paragraphs = [
        "\n  ".join([click.style(f"{heading} ({len(lines)})", bold=True), *map(inert, lines)])
        for part in parts
        for heading, lines in part.text.items()
        if lines
    ]
    paragraphs += failures_in_words(failures)
    say("\n\n".join(paragraphs) or "No conflict was found, and no record is open.")


def _survey(workspace: Workspace, path: str) -> Survey:
    def seen_from_here(analysis: Analysis) -> Analysis:
        here = (x for x in analysis.findings if any(lies_in(at.path, [path]) for at in x.locations))
        return replace(analysis, findings=(*here,), settled=())

    own = workspace.layouts_under(path)
    others = map(workspace.analyse, workspace.layouts_about(path)[len(own) :])
    return Survey(workspace, path, (*map(workspace.analyse, own),), (*map(seen_from_here, others),))


def _mend(survey: Survey, modules: list[ModuleType]) -> None:
    # Only a run that writes should pay for loading the writer.
    from tiebreak.cli.feature_commands import ClickTerminal

    terminal = ClickTerminal()
    for module in modules:
        for action in module.mends(survey) if hasattr(module, "mends") else ():
            terminal.tell(terminal.save(survey.workspace, action).message)
