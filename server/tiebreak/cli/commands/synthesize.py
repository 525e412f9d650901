from pathlib import Path
from typing import Literal

import click

from tiebreak.cli.acting import reporting_failure, tell
from tiebreak.cli.reading import announce, cancellable
from tiebreak.cli.targets import open_workspace
from tiebreak.cli.terminal import inert, say, shown
from tiebreak.features.synthesis.flows.asking import Advice, NoAdvice, consult
from tiebreak.features.synthesis.flows.composing import notes_on, verdict_block
from tiebreak.features.synthesis.flows.gathering import Gathered, Options, gather
from tiebreak.features.synthesis.flows.saving import refuse_if_it_cannot_be_saved, save
from tiebreak.models.model import model_for
from tiebreak.outcome import ActionError, BadSettings
from tiebreak.text.phrases import counted
from tiebreak.workspace.workspace import Workspace


@click.command()
@click.argument(
    "folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option(
    "--mode",
    type=click.Choice(["review", "research"], case_sensitive=False),
    help="By default, what the reports look like.",
)
@click.option("--context", default="", help="What was reviewed or researched, and why.")
@click.option("--research-question", default="", help="The question that the research answers.")
@click.option("--query-type", default="", help="The kind of question, such as how-to.")
@click.option("--depth", "--estimated-depth", default="", help="quick, standard or deep.")
@click.option(
    "--protected-paths",
    multiple=True,
    metavar="PATTERNS",
    help="Set aside findings about these files. Separate patterns with commas.",
)
@click.option("--force", is_flag=True, help="Replace a synthesis that a person wrote or changed.")
def synthesize(
    folder: Path,
    mode: Literal["review", "research"] | None,
    context: str,
    research_question: str,
    query_type: str,
    depth: str,
    protected_paths: tuple[str, ...],
    force: bool,
) -> None:
    """Merge a folder's review or research reports.

    This writes synthesis.md, findings.json and synthesis.md.verdict in DIR, and prints only the
    verdict block. If `tiebreak doctor` shows a model, the findings are sent to it.
    """
    options = Options(mode, context, research_question, query_type, depth, protected_paths, force)
    workspace = open_workspace(folder)
    with reporting_failure():
        try:
            with cancellable():
                block = _run(workspace, workspace.relative(folder), options)
        except ActionError as error:
            # A caller that reads only the block must not take silence for a pass.
            say(inert(verdict_block("error", 0, 0, {}, str(error))).rstrip())
            raise
    say(inert(block).rstrip())


def _run(workspace: Workspace, folder: str, options: Options) -> str:
    gathered = gather(workspace, folder, options)
    refuse_if_it_cannot_be_saved(workspace, gathered)
    kind = "review" if gathered.is_review else "research"
    reports = counted(len(gathered.reports), f"{kind} report")
    tell(f"Found {counted(len(gathered.places), 'finding')} in {reports}.", *notes_on(gathered))
    advice = _advice(workspace, gathered)
    if isinstance(advice, NoAdvice):
        tell(f"Using the built-in merge. {advice.reason}")
    else:
        tell(*advice.caveats)
    synthesis = save(workspace, gathered, advice)
    tell(f"Wrote {', '.join(shown(workspace.root, path) for path in synthesis.files)}.")
    return synthesis.block


def _advice(workspace: Workspace, gathered: Gathered) -> Advice | NoAdvice:
    if not gathered.issues:
        return NoAdvice("There are no findings to group.")
    try:
        model = model_for(workspace, files=gathered.files)
    except BadSettings:
        raise
    except ActionError as error:
        return NoAdvice(str(error))
    announce("the findings", gathered.files, model)
    return consult(gathered, model)
