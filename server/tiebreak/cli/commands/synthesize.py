from pathlib import Path
from typing import Literal

import click

from tiebreak.cli.acting import reporting_failure, tell
from tiebreak.cli.host import TerminalHost, run
from tiebreak.cli.targets import open_workspace
from tiebreak.cli.terminal import inert, say, shown
from tiebreak.features.synthesis.flows import flow
from tiebreak.features.synthesis.flows.composing import verdict_block
from tiebreak.features.synthesis.flows.gathering import Options
from tiebreak.outcome import ActionError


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
    host = TerminalHost(workspace)
    with reporting_failure():
        try:
            written = run(flow.synthesize(host, workspace.relative(folder), options))
        except ActionError as error:
            # A caller that reads only the block must not take silence for a pass.
            say(inert(verdict_block("error", 0, 0, {}, str(error))).rstrip())
            raise
    tell(f"Wrote {', '.join(shown(workspace.root, path) for path in written.synthesis.files)}.")
    say(inert(written.synthesis.block).rstrip())
