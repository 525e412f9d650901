"""`tiebreak ask`."""

import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from tiebreak.documents.kinds import is_markdown
from tiebreak.features.decisions.flows.lookup import target_of
from tiebreak.features.review.flows.reading import Reading, Result, answered, printed_prompt, unread
from tiebreak.features.tiebreaker.flows import compare
from tiebreak.features.tiebreaker.flows.flow import Tiebreaker
from tiebreak.features.tiebreaker.flows.judgment import Verdict
from tiebreak.features.tiebreaker.flows.scope import Scope
from tiebreak.features.tiebreaker.flows.verdict import Destination
from tiebreak.findings import State
from tiebreak.models.gate import Gate
from tiebreak.models.model import model_for
from tiebreak.session.host import Host
from tiebreak.session.places import Place, conflicts_at, read_place
from tiebreak.session.terminal import (
    ANSWER,
    PRINT_PROMPT,
    SINCE,
    Argument,
    Misuse,
    Option,
    Takes,
    Terminal,
)
from tiebreak.text.patterns import regex
from tiebreak.text.phrases import counted
from tiebreak.workspace.root import absolute, find_root, shown
from tiebreak.workspace.workspace import Workspace

_SELECTION = regex(r"(.+:(\d{1,9}))-(\d{1,9})", re.DOTALL)


class _Job(Struct, frozen=True):
    """One project's share of a request."""

    workspace: Workspace
    scope: Scope
    readings: list[Reading]


PARAMETERS = (
    Argument("where", "PATH[:LINE[-LINE]]", Takes.TEXT),
    Option(
        "into", "--into", "Write the verdicts here, and not in the dossier's plan.", Takes.ANY_FILE
    ),
    SINCE,
    PRINT_PROMPT,
    ANSWER,
)


def run(
    terminal: Terminal,
    where: str,
    into: Path | None,
    since: str | None,
    print_prompt: bool,
    answer: BinaryIO | None,
) -> None:
    """Ask a model for a tiebreaker.

    It judges the conflict on LINE, or every open conflict in PATH. For a folder of reports, or a
    range of lines, it first looks for disagreements itself. This sends passages of your documents
    to the model that `tiebreak doctor` shows.
    """
    place, lines = _read_lines(where)
    if (print_prompt or answer) and lines is None and not place.path.is_dir():
        raise Misuse("--print-prompt and --answer need a folder, or lines such as plan.md:12-20.")
    root = find_root(place.path, Path.cwd())
    destination = Destination(_into(root, into) if into else None, is_optional=place.path.is_dir())
    text = terminal.answer_in(answer, print_prompt)
    is_outside = print_prompt or text is not None
    waiting: list[str] = []  # the open conflicts that no reading covers

    def find(workspace: Workspace, _: str) -> list[_Job]:
        is_nested = workspace.root != root
        if is_nested and into:
            terminal.tell(
                f"{shown(workspace.root, '')} is another project, which --into leaves out."
            )
            return []
        scope = Scope("", is_named=False) if is_nested else _scope(workspace, place, lines)
        job = _Job(workspace, scope, scope.readings(workspace))
        if is_outside:
            Gate.of(workspace).admit(compare.files_in(job.readings))
            if job.readings:
                return [job]
            for case in scope.cases(workspace):
                at = case.sides[0].passage.at
                waiting.append(f"{shown(workspace.root, at.path)}:{at.line}-{at.end_line}")
            return []
        if not (job.readings or scope.cases(workspace)):
            return []
        model_for(workspace, files=compare.files_in(job.readings))
        return [job]

    jobs = terminal.in_each_project(place.path, find, since)
    readings = [reading for job in jobs for reading in job.readings]
    if waiting and not readings:
        commands = (f"  tiebreak ask {shlex.quote(each)} --print-prompt" for each in waiting)
        opening = (
            f"{where} has {counted(len(waiting), 'open conflict')}, but a prompt for a folder "
            "only compares reports, and it has no two. For a prompt on a conflict, run:"
        )
        terminal.print("\n".join([opening, *commands]), is_aside=print_prompt)
    elif is_outside and not readings:
        what = "no text" if lines else "no two reports to compare"
        terminal.print(f"Nothing to judge: {where} has {what}.", is_aside=print_prompt)
    elif print_prompt:
        files = (shown(each.gate.root, path) for each in readings for path in each.files)
        gaps = (gap for reading in readings for gap in unread(reading))
        terminal.print_prompt(printed_prompt(readings), files, gaps)
    else:
        given = None if text is None else answered(readings, text)
        verdicts = [each for job in jobs for each in _verdicts(terminal, job, destination, given)]
        if not verdicts:
            terminal.print(f"Nothing to judge: no open conflict was found at {where}.")


def _verdicts(
    terminal: Terminal, job: _Job, destination: Destination, given: Sequence[Result] | None
) -> list[Verdict]:
    """`given` is what an outside model answered, for every project."""

    async def flow(host: Host) -> list[Verdict]:
        tiebreaker = Tiebreaker(host, destination, terminal.print)
        if given is None:
            return await tiebreaker.ask(job.scope)
        return await tiebreaker.accept([each for each in given if each.reading in job.readings])

    return terminal.run(job.workspace, flow, lambda outcome: terminal.print(outcome.message))


def _read_lines(where: str) -> tuple[Place, range | None]:
    found = None if os.path.lexists(where) else _SELECTION.fullmatch(where)
    if found is None:
        return read_place(where), None
    if not 1 <= int(found[2]) <= int(found[3]):
        raise Misuse(f"Lines count from 1, and the first comes before the last: {where}.")
    return read_place(found[1]), range(int(found[2]), int(found[3]) + 1)


def _into(root: Path, into: Path) -> str:
    if not absolute(into).is_relative_to(root) or not is_markdown(into.name):
        raise Misuse(f"--into must be a Markdown file inside {root}.")
    return absolute(into).relative_to(root).as_posix()


def _scope(workspace: Workspace, place: Place, lines: range | None) -> Scope:
    path = workspace.relative(place.path)
    if lines or place.path.is_dir():
        return Scope(path, lines=lines)
    targets = [
        target_of(each.conflict, each.at.path)
        for each in conflicts_at(workspace, place)
        if place.line is not None or each.finding.state is State.OPEN
    ]
    return Scope(path, targets)
