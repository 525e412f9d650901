import os
import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import BinaryIO

import click
from msgspec import Struct

from tiebreak.cli.acting import Spot, conflicts_at, read_spot, reporting_failure, save, tell
from tiebreak.cli.reading import (
    announce,
    announced,
    answer_in,
    cancellable,
    in_each_project,
    outside_options,
    print_prompt_for,
)
from tiebreak.cli.targets import since_option
from tiebreak.cli.terminal import BadUsage, inert, say, shown
from tiebreak.documents.kinds import is_markdown
from tiebreak.features.review.flows.reading import Reading, Result, answered
from tiebreak.features.review.flows.review import keep, refuse_if_it_cannot_be_kept
from tiebreak.features.tiebreaker.flows import compare
from tiebreak.features.tiebreaker.flows.ask import (
    Case,
    Verdict,
    as_section,
    case_for,
    judge_all,
    place_verdict,
)
from tiebreak.features.tiebreaker.flows.lookup import find_conflict, target_of
from tiebreak.features.tiebreaker.flows.section import place_for
from tiebreak.findings import State
from tiebreak.models.gate import Gate
from tiebreak.models.model import Model, model_for
from tiebreak.text.patterns import regex
from tiebreak.workspace.root import absolute, find_root
from tiebreak.workspace.workspace import Workspace
from tiebreak.workspace.writing import writable

_SELECTION = regex(r"(.+:(\d{1,9}))-(\d{1,9})", re.DOTALL)


class _Job(Struct, frozen=True):
    """One project's share of a request."""

    workspace: Workspace
    spot: Spot
    readings: list[Reading]


@click.command()
@click.argument("where", metavar="PATH[:LINE[-LINE]]")
@click.option(
    "--into",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the verdicts here, and not in the dossier's plan.",
)
@since_option
@outside_options
def ask(
    where: str, into: Path | None, since: str | None, print_prompt: bool, answer: BinaryIO | None
) -> None:
    """Ask a model for a tiebreaker.

    It judges the conflict on LINE, or every open conflict in PATH. For a folder of reports, or a
    range of lines, it first looks for disagreements itself. This sends passages of your documents
    to the model that `tiebreak doctor` shows.
    """
    spot, lines = _read_place(where)
    if (print_prompt or answer) and lines is None and not spot.path.is_dir():
        raise BadUsage("--print-prompt and --answer need a folder, or lines such as plan.md:12-20.")
    root = find_root(spot.path, Path.cwd())
    destination = _destination(root, into) if into else None
    with reporting_failure(), cancellable():
        text = answer_in(answer, print_prompt)
        is_outside = print_prompt or text is not None

        def find(workspace: Workspace, _: str) -> list[_Job]:
            is_nested = workspace.root != root
            if is_nested and into:
                tell(f"{shown(workspace.root, '')} is another project, which --into leaves out.")
                return []
            place = Spot(workspace.root) if is_nested else spot
            job = _Job(workspace, place, _readings(workspace, place, lines, not is_nested))
            if is_outside:
                Gate(workspace.root).admit(compare.files_in(job.readings))
                return [job] if job.readings else []
            if not (job.readings or _cases(workspace, place, lines)):
                return []
            model_for(workspace, files=compare.files_in(job.readings))
            return [job]

        jobs = in_each_project(spot.path, find, since)
        readings = [reading for job in jobs for reading in job.readings]
        if is_outside and not readings:
            what = "no text" if lines else "no two reports to compare"
            say(inert(f"Nothing to judge: {where} has {what}."), err=print_prompt)
        elif print_prompt:
            print_prompt_for(readings)
        else:
            given = None if text is None else answered(readings, text)
            verdicts = [each for job in jobs for each in _run(job, lines, destination, given)]
            if not verdicts:
                say(f"Nothing to judge: no open conflict was found at {inert(where)}.")


def _run(
    job: _Job, lines: range | None, destination: str | None, given: Sequence[Result] | None
) -> list[Verdict]:
    """`given` is what an outside model answered, for every project."""
    workspace, model = job.workspace, cache(partial(model_for, job.workspace))

    def is_written(home: str | None) -> bool:
        return bool(destination or home) or not job.spot.path.is_dir()

    if any(is_written(reading.dossier.home) for reading in job.readings):
        refuse_if_it_cannot_be_kept(workspace)
    if given is None:
        results = [announced(reading, model()) for reading in job.readings]
    else:
        results = [result for result in given if result.reading in job.readings]
    for caveat in (each for result in results for each in result.caveats):
        say(inert(caveat), err=True)
    with compare.supposing(workspace, results):
        if given is None:
            cases = _cases(workspace, job.spot, lines)
            verdicts = _judged(workspace, cases, model, destination, is_written)
        else:
            verdicts = [v for each in results for v in compare.verdicts_given(workspace, each)]
    _deliver(workspace, results, verdicts, destination, is_written)
    return verdicts


def _read_place(where: str) -> tuple[Spot, range | None]:
    found = None if os.path.lexists(where) else _SELECTION.fullmatch(where)
    if found is None:
        return read_spot(where), None
    if not 1 <= int(found[2]) <= int(found[3]):
        raise BadUsage(f"Lines count from 1, and the first comes before the last: {inert(where)}.")
    return read_spot(found[1]), range(int(found[2]), int(found[3]) + 1)


def _destination(root: Path, into: Path) -> str:
    if not absolute(into).is_relative_to(root) or not is_markdown(into.name):
        raise BadUsage(inert(f"--into must be a Markdown file inside {root}."))
    return absolute(into).relative_to(root).as_posix()


def _readings(
    workspace: Workspace, spot: Spot, lines: range | None, is_named: bool
) -> list[Reading]:
    path = workspace.relative(spot.path)
    if lines:
        return compare.readings_of_selection(workspace, path, lines)
    return compare.readings_of_reports(workspace, path, is_named) if spot.path.is_dir() else []


def _cases(workspace: Workspace, spot: Spot, lines: range | None) -> list[Case]:
    if lines:
        return compare.open_cases(workspace, workspace.relative(spot.path), lines)
    return [
        case_for(workspace, target_of(each.conflict, each.at.path))
        for each in conflicts_at(workspace, spot)
        if spot.line is not None or each.finding.state is State.OPEN
        if not (spot.path.is_dir() and compare.is_a_guess_in_one_report(workspace, each.finding))
    ]


def _judged(
    workspace: Workspace,
    cases: Sequence[Case],
    model: Callable[[], Model],
    destination: str | None,
    is_written: Callable[[str | None], bool],
) -> list[Verdict]:
    if not cases:
        return []
    taken, notes = compare.to_judge(workspace, cases)
    for found in (find_conflict(workspace, case.target) for case in taken):
        # A verdict costs money, so learn first whether it can be kept.
        if is_written(found.analysis.dossier.home):
            writable(workspace.root, place_for(workspace, found, destination).path)
            writable(workspace.root, ".pic")
    tell(*notes)
    subjects = ", ".join(case.subject for case in taken)
    announce(f"passages ({subjects})", compare.files_in(taken), model())
    return judge_all(taken, model())


def _deliver(
    workspace: Workspace,
    results: Sequence[Result],
    verdicts: Sequence[Verdict],
    destination: str | None,
    is_written: Callable[[str | None], bool],
) -> None:
    for result in results:
        if is_written(result.reading.dossier.home):
            keep(workspace, result)
    printed = []
    with compare.supposing(workspace, results):
        for verdict in verdicts:
            found = find_conflict(workspace, verdict.case.target, even_if_changed=True)
            if is_written(found.analysis.dossier.home):
                place = partial(place_verdict, workspace, verdict, destination)
                say(inert(save(workspace, place).message))
            else:
                printed.append(verdict)
    if printed:
        say(inert(as_section(printed)))
