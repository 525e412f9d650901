import os
from pathlib import Path

import click

from tiebreak.cli.acting import reporting_failure, save, tell
from tiebreak.cli.reading import announce, cancellable
from tiebreak.cli.targets import open_workspace
from tiebreak.cli.terminal import BadUsage, inert, say, shown
from tiebreak.documents.kinds import is_markdown
from tiebreak.features.mediation.flows.draft import Draft
from tiebreak.features.mediation.flows.inputs import Inputs, gather
from tiebreak.features.mediation.flows.mediating import drafted
from tiebreak.features.mediation.flows.mediator import Mediator, read_remarks
from tiebreak.features.mediation.flows.options import ModeName, Options
from tiebreak.features.mediation.flows.reopening import inputs_of, reopen
from tiebreak.features.mediation.flows.revising import (
    answered,
    refuse_if_nothing_is_proposed,
    revised,
)
from tiebreak.features.mediation.flows.saving import (
    changed,
    refuse_if_taken,
    save_new,
    summary_of,
    usual_path,
)
from tiebreak.features.mediation.flows.scaffold import scaffold
from tiebreak.features.mediation.flows.sections import pieces_named
from tiebreak.features.mediation.parser.outcome import has_appendix
from tiebreak.models.model import Model, model_for
from tiebreak.outcome import ActionError, BadSettings
from tiebreak.workspace import writing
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
    with reporting_failure(), cancellable():
        if not (is_revision or is_answer):
            target = None if output is None else output if output == _STDOUT else relative(output)
            _create(workspace, path, options, target, force)
        elif output or force or options != allowed:
            raise BadUsage(
                "A conclusion is changed where it is. Give only that file, with either "
                "--revise and --section, or an answer on Appendix D."
            )
        elif is_revision:
            _revise(
                workspace, reopen(workspace, path), read_remarks(revise or "", sections), sections
            )
        else:
            _answer(workspace, reopen(workspace, path), options)


def _create(
    workspace: Workspace, first: str, options: Options, output: str | None, force: bool
) -> None:
    inputs = gather(workspace, first, options)
    is_printed = output == _STDOUT
    path = usual_path(inputs) if is_printed or output is None else output
    if not is_markdown(path):
        raise BadUsage("--output must name a Markdown file, so that it is checked.")
    if not is_printed:
        refuse_if_taken(workspace, inputs, path, force)
    model = _model_if_any(workspace, options, inputs.files)
    draft = drafted(_mediator(inputs, model), path) if model else scaffold(inputs, path)
    tell(*(f"Gap: {gap}" for gap in draft.gate.declared))
    if is_printed:
        say(inert(draft.text).rstrip())
    else:
        save_new(workspace, inputs, draft, force)
        say(inert(shown(workspace.root, path)))
    tell(summary_of(draft))


def _revise(workspace: Workspace, draft: Draft, remarks: str, sections: tuple[str, ...]) -> None:
    pieces, inputs = pieces_named(draft, sections), inputs_of(workspace, draft)
    writing.writable(workspace.root, draft.document.path)
    mediator = _mediator(inputs, model_for(workspace), remarks)
    _save(workspace, draft, *revised(draft, mediator, pieces))


def _answer(workspace: Workspace, draft: Draft, options: Options) -> None:
    refuse_if_nothing_is_proposed(draft)
    writing.writable(workspace.root, draft.document.path)
    is_approved, mediator = bool(options.appendix_d), None
    if is_approved and not has_appendix(draft.conclusion):
        model = _model_if_any(workspace, options, [draft.document.path])
        mediator = _mediator(inputs_of(workspace, draft), model) if model else None
    _save(workspace, draft, *answered(draft, is_approved, mediator))


def _save(workspace: Workspace, old: Draft, new: Draft, message: str) -> None:
    outcome = save(workspace, lambda: changed(workspace, old, new, message))
    say(inert(shown(workspace.root, new.document.path)))
    tell(outcome.message)


def _model_if_any(workspace: Workspace, options: Options, files: list[str]) -> Model | None:
    try:
        return None if options.scaffold else model_for(workspace, files=files)
    except BadSettings:
        raise
    except ActionError as error:
        tell(f"Leaving blanks where a judgment is wanted. {error}")
        return None


def _mediator(inputs: Inputs, model: Model, remarks: str = "") -> Mediator:
    announce("the text", inputs.files, model)
    return Mediator(inputs, model, announce=lambda title: tell(f"{title}…"), remarks=remarks)
