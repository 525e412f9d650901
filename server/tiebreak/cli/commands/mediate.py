import os
from functools import partial
from pathlib import Path

import click

from tiebreak.cli.acting import reporting_failure, tell
from tiebreak.cli.host import TerminalHost, run
from tiebreak.cli.targets import open_workspace
from tiebreak.cli.terminal import BadUsage, inert, say, shown
from tiebreak.documents.kinds import is_markdown
from tiebreak.features.mediation.flows import flow
from tiebreak.features.mediation.flows.inputs import Inputs
from tiebreak.features.mediation.flows.options import ModeName, Options
from tiebreak.features.mediation.flows.saving import (
    summary_of,
    usual_path,
)
from tiebreak.outcome import Outcome
from tiebreak.workspace.workspace import Workspace

_STDOUT = "-"
_FILE = click.Path(exists=True, dir_okay=False, readable=False, path_type=Path)


@click.command()
@click.argument("first", metavar="A", type=_FILE)
@click.argument("second", metavar="[B]", type=_FILE, required=False)
@click.option(
    "--brief", type=_FILE, help="By default, the one file beside A that is named a brief."
)
@click.option(
    "--mode",
    type=click.Choice(["weighted", "qualitative", "both"], case_sensitive=False),
    help="By default, the brief's, else weighted.",
)
@click.option("--weights", metavar="LIST", help="As in 30,20,20,20,10, or evidence=40,risk=30.")
@click.option("--question", "questions", multiple=True, help="A further key question. Repeatable.")
@click.option("--name", "names", multiple=True, help="A team's name, once for each report.")
@click.option(
    "--appendix-d/--no-appendix-d",
    default=None,
    help="Approve or decline the synthesis of both reports. By default, it is only proposed.",
)
@click.option("--scaffold", "is_bare", is_flag=True, help="Call no model, and leave blanks.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False),
    help="Where to write, or - to print. By default, beside A.",
)
@click.option("--force", is_flag=True, help="Replace the output file if it exists.")
@click.option("--revise", metavar="REMARKS", help="Redo the sections of A that these concern.")
@click.option(
    "--section",
    "sections",
    multiple=True,
    metavar="NAME",
    help="A section of A to redo, such as 7, Q2, Risks or Originality. Repeatable.",
)
def mediate(
    first: Path,
    second: Path | None,
    brief: Path | None,
    mode: ModeName | None,
    weights: str | None,
    questions: tuple[str, ...],
    names: tuple[str, ...],
    appendix_d: bool | None,
    is_bare: bool,
    output: str | None,
    force: bool,
    revise: str | None,
    sections: tuple[str, ...],
) -> None:
    """Weigh two reports in a Mediated Conclusion, or verify one.

    This prints the path of the file that it wrote. If `tiebreak doctor` shows a model, the reports
    are sent to it. If not, the file is a scaffold with no scores.

    To revise a conclusion, or to answer its proposal of Appendix D, give it as A.
    """
    workspace = open_workspace(first)

    def relative(file: Path | str) -> str:
        return Path(os.path.relpath(file, workspace.root)).as_posix()

    path = relative(first)
    other, briefing = (relative(file) if file else None for file in (second, brief))
    options = Options(other, briefing, mode, weights, questions, names, appendix_d, is_bare)
    is_revision = revise is not None or bool(sections)
    is_answer = (
        appendix_d is not None and not second and workspace.files.affiliation(path).mediation
    )
    allowed = Options() if is_revision else Options(appendix_d=appendix_d, scaffold=is_bare)
    with reporting_failure():
        if not (is_revision or is_answer):
            target = None if output is None else output if output == _STDOUT else relative(output)
            _create(workspace, path, options, target, force)
        elif output or force or options != allowed:
            raise BadUsage(
                "A conclusion is changed where it is. Give only that file, with either "
                "--revise and --section, or an answer on Appendix D."
            )
        else:
            host = TerminalHost(workspace, partial(_report_change, shown(workspace.root, path)))
            if is_revision:
                run(flow.revise(host, path, sections, revise or ""))
            else:
                run(flow.answer(host, path, bool(appendix_d), is_bare=is_bare))


def _create(
    workspace: Workspace, first: str, options: Options, output: str | None, force: bool
) -> None:
    is_saved = output != _STDOUT
    named = output if is_saved else None
    if named is not None and not is_markdown(named):
        raise BadUsage("--output must name a Markdown file, so that it is checked.")

    def place(_: Workspace, inputs: Inputs) -> str:
        return named or usual_path(inputs)

    host = TerminalHost(workspace)
    draft = run(flow.mediate(host, first, options, place, force=force, is_saved=is_saved))
    say(inert(shown(workspace.root, draft.document.path) if is_saved else draft.text.rstrip()))
    tell(summary_of(draft))


def _report_change(file: str, outcome: Outcome) -> None:
    say(inert(file))
    tell(outcome.message)
