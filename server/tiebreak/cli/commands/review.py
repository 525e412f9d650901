from functools import partial
from pathlib import Path
from typing import BinaryIO

import click

from tiebreak.cli.actions import reporting_failure
from tiebreak.cli.host import TerminalHost, run
from tiebreak.cli.readers import (
    answer_in,
    in_each_project,
    outside_options,
    print_prompt_for,
)
from tiebreak.cli.terminal import BadUsage, inert, say
from tiebreak.documents.document import Document
from tiebreak.documents.grouping import Layout
from tiebreak.engine.registry import read_document
from tiebreak.features.review.flows import flow
from tiebreak.features.review.flows.reading import Reading, Result, answered, files_read
from tiebreak.features.review.flows.selection import (
    keep,
    layouts_to_review,
    layouts_touched,
    models_findings,
    readings_of,
    refuse_if_it_cannot_be_kept,
    summary,
)
from tiebreak.findings import Finding
from tiebreak.models.gate import Gate
from tiebreak.models.model import model_for
from tiebreak.outcome import ActionError
from tiebreak.workspace.git import GitError, Repository
from tiebreak.workspace.root import absolute, shown
from tiebreak.workspace.workspace import Workspace


@click.command()
@click.argument("path", type=click.Path(exists=True, readable=False, path_type=Path))
@click.option(
    "--since",
    metavar="REV",
    help="Send only what changed since this git commit, and the passages related to it.",
)
@outside_options
def review(path: Path, since: str | None, print_prompt: bool, answer: BinaryIO | None) -> None:
    """Have a model read for conflicts that rules cannot see.

    This sends PATH's dossier, or each dossier in a folder, to the model that `tiebreak doctor`
    shows. Findings whose quotes are in the text are kept in .pic/reviews/, and `check` shows them.
    """
    with reporting_failure():
        text = answer_in(answer, print_prompt)
        is_called = text is None and not print_prompt
        has_plans = False

        def find(workspace: Workspace, inside: str) -> list[tuple[Workspace, Reading]]:
            nonlocal has_plans
            if not path.is_dir() and isinstance(bad := workspace.files.content(inside), Finding):
                raise ActionError(f"{path}: {bad.message}.")
            layouts = (layouts_to_review if since is None else layouts_touched)(workspace, inside)
            has_plans |= bool(layouts)
            readings = _readings(workspace, layouts, since)
            if readings:
                Gate.of(workspace).admit(files_read(readings))
                if not print_prompt:
                    refuse_if_it_cannot_be_kept(workspace)
                if is_called:
                    model_for(workspace, files=files_read(readings))
            return [(workspace, reading) for reading in readings]

        found = in_each_project(path, find)
        readings = [reading for _, reading in found]
        if not readings:
            why = f"no text is new since {since}" if has_plans and since else "no plan was found"
            say(inert(f"Nothing to review at {path}: {why}."), err=print_prompt)
        elif print_prompt:
            print_prompt_for(readings)
        elif text is None:
            for workspace, reading in found:
                _review(workspace, reading, path)
        else:
            for (workspace, _), result in zip(found, answered(readings, text), strict=True):
                keep(workspace, result)
                _report(workspace, path, result)


def _readings(workspace: Workspace, layouts: list[Layout], since: str | None) -> list[Reading]:
    paths = {each for layout in layouts for each in layout.paths}
    earlier = None if since is None else _versions_at(workspace, since, paths)
    return readings_of(workspace, layouts, earlier)


def _review(workspace: Workspace, reading: Reading, named: Path) -> None:
    report = partial(_report, workspace, named)
    run(flow.review(TerminalHost(workspace), lambda _: [reading], report))


def _report(workspace: Workspace, named: Path, result: Result) -> None:
    for finding in models_findings(workspace, result.reading.layout):
        at = finding.locations[0]
        place = f"{shown(workspace.root, at.path)}:{at.line}:{at.column}"
        say(inert(f"{place}: {finding.rule}: {finding.message_at(0)}"))
    # Two projects may each have a dossier of this name.
    project = (
        f"In {shown(workspace.root, '')}, " if absolute(named) in workspace.root.parents else ""
    )
    say(inert("\n".join([project + summary(workspace, result), *result.caveats])))


def _versions_at(workspace: Workspace, since: str, paths: set[str]) -> dict[str, Document | None]:
    repository = Repository(workspace.root)
    try:
        blobs = repository.blobs_at(repository.commit_of(since))
        texts = repository.texts_of(blobs[path] for path in paths if path in blobs)
    except GitError as error:
        raise BadUsage(inert(f"--since: {error}")) from error
    found = {path: texts.get(blobs.get(path, "")) for path in paths}
    return {
        path: None if text is None else read_document(path, text)
        for path, text in found.items()
        if text != workspace.files.content(path)
    }
