from pathlib import Path
from typing import Any

from tiebreak.features.synthesis.flows import flow
from tiebreak.features.synthesis.flows.composition import verdict_block
from tiebreak.features.synthesis.flows.inputs import Options
from tiebreak.outcome import ActionError
from tiebreak.session.terminal import Argument, Choice, Option, Takes, Terminal
from tiebreak.text.phrases import listed
from tiebreak.workspace.root import shown

PARAMETERS = (
    Argument("folder", "DIR", Takes.FOLDER),
    Option(
        "mode",
        "--mode",
        "By default, it is told from the reports.",
        Choice(("review", "research"), in_any_case=True),
    ),
    Option("context", "--context", "What was reviewed or researched, and why.", default=""),
    Option(
        "research_question",
        "--research-question",
        "The question that the research answers.",
        default="",
    ),
    Option("query_type", "--query-type", "The kind of question, such as how-to.", default=""),
    Option(
        "depth",
        "--depth --estimated-depth",
        "How much research to show: quick, standard or deep.",
        default="",
    ),
    Option(
        "protected_paths",
        "--protected-paths",
        "Set aside findings about these files. Separate patterns with commas.",
        placeholder="PATTERNS",
        is_repeatable=True,
    ),
    Option(
        "force", "--force", "Replace a synthesis that a person wrote or changed.", Takes.NOTHING
    ),
)


def run(terminal: Terminal, folder: Path, **given: Any) -> None:
    """Merge a folder's review or research reports.

    This writes synthesis.md, findings.json and synthesis.md.verdict in DIR, and prints only the
    verdict block. If `tiebreak doctor` shows a model, the findings are sent to it.
    """
    options, workspace = Options(**given), terminal.open(folder)
    inside = workspace.relative(folder)
    try:
        synthesis = terminal.run(workspace, lambda host: flow.synthesize(host, inside, options))
    except ActionError as error:
        # A caller that reads only the block must not take silence for a pass.
        terminal.print(verdict_block("error", 0, 0, {}, str(error)).rstrip())
        raise
    files = listed(shown(workspace.root, path) for path in synthesis.files)
    terminal.tell(f"Wrote {files}.")
    terminal.print(synthesis.block.rstrip())
