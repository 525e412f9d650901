import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from tiebreak.cli.checks import Checked, Checker, Report, report_on
from tiebreak.cli.fixes import fixed, safe_fix
from tiebreak.cli.incomplete import exit_if_incomplete
from tiebreak.cli.report import (
    NO_PLANS,
    Reported,
    Totals,
    as_json,
    as_text,
    asides,
    reviews_in_words,
)
from tiebreak.cli.targets import by_workspace, since_option
from tiebreak.cli.terminal import BadUsage, inert, say, with_progress
from tiebreak.documents.grouping import Layout
from tiebreak.findings import Severity
from tiebreak.workspace.git import GitError
from tiebreak.workspace.history import History
from tiebreak.workspace.root import shown
from tiebreak.workspace.settings import Settings
from tiebreak.workspace.unread import unread_near
from tiebreak.workspace.workspace import Workspace

if TYPE_CHECKING:
    from tiebreak.workspace.baseline import Baseline

BYTES_PER_PROCESS = 40_000  # less would not repay its start
_BYTES_PER_DOSSIER = 2000  # what an empty one costs


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, readable=False, path_type=Path))
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "github", "sarif"]),
    default="text",
    help="github gives annotations in GitHub Actions.",
)
@click.option(
    "--fail-on",
    type=click.Choice(Severity, case_sensitive=False),
    default="warning",
    show_default=True,
    help="Exit with 1 if a finding is at least this severe.",
)
@since_option
@click.option(
    "--baseline", metavar="REV", help="Leave out the findings that this git commit has too."
)
@click.option("--fix", is_flag=True, help="First save the fixes that need no judgment.")
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Use at most this many processes. By default, one for each core.",
)
def check(
    paths: tuple[Path, ...],
    form: str,
    fail_on: Severity,
    since: str | None,
    baseline: str | None,
    fix: bool,
    jobs: int | None,
) -> None:
    """Report where plans disagree.

    Each file is checked with the rest of its dossier. With no PATHS, this folder is checked.
    """
    reported: list[Reported] = []
    totals = Totals()
    for workspace, inside in by_workspace(paths or [Path()], since):
        asked = dict.fromkeys(inside).keys()
        with ExitStack() as stack:
            earlier = None if baseline is None else _baseline(stack, workspace.root, baseline)
            run = partial(_report, workspace, earlier, [*asked], jobs or _cores())
            report, count = fixed(workspace.root, asked, run) if fix else (run(), 0)
        reported += report.reported
        totals.files += report.files
        totals.old += report.old
        totals.failures += report.failures
        totals.skipped |= {shown(workspace.root, x.path): x.reason for x in report.skipped}
        totals.unread += sum(each.path not in asked for each in unread_near(workspace, asked))
        totals.reviews |= {shown(workspace.root, x.dossier): x for x in report.coverage}
        totals.allows_models |= workspace.settings.allow_models
        totals.fixed += count
        totals.fixable += sum(bool(safe_fix(each.finding, asked)) for each in report.reported)
    _print(form, reported, totals)
    exit_if_incomplete(totals.failures)
    if any(each.finding.severity.reaches(fail_on) for each in reported):
        raise SystemExit(1)


def _baseline(stack: ExitStack, root: Path, revision: str) -> "Baseline":
    from tiebreak.workspace.baseline import baseline_at

    try:
        return stack.enter_context(baseline_at(root, revision))
    except GitError as error:
        raise BadUsage(inert(f"--baseline: {error}")) from error


def _report(
    workspace: Workspace, baseline: "Baseline | None", paths: list[str], jobs: int
) -> Report:
    checker = _checker(workspace, baseline)

    def run(layouts: Sequence[Layout]) -> Iterator[Checked]:
        results: Iterator[Checked] = map(checker.check, layouts)
        sizes = {each: _size(workspace.root, each) for each in layouts}
        if (workers := min(jobs, len(sizes), sum(sizes.values()) // BYTES_PER_PROCESS)) > 1:
            from tiebreak.cli.parallel import check_in_processes

            parts = workspace.root, workspace.settings, workspace.history, baseline
            results = check_in_processes(partial(_new_checker, *parts), sizes, workers)
        return with_progress(results, len(layouts), "dossiers checked")

    return report_on(checker, paths, run)


def _size(root: Path, layout: Layout) -> int:
    with suppress(OSError):  # its check says what is wrong
        return _BYTES_PER_DOSSIER + sum((root / path).stat().st_size for path in layout.own)
    return _BYTES_PER_DOSSIER


def _new_checker(
    root: Path, settings: Settings, history: History, baseline: "Baseline | None"
) -> Checker:
    return _checker(Workspace(root, settings, history), baseline)


def _checker(workspace: Workspace, baseline: "Baseline | None") -> Checker:
    if baseline is None:
        return Checker(workspace, with_coverage=True)
    earlier = Workspace(baseline.folder, workspace.settings)
    return Checker(workspace, earlier, baseline.renamed_from, with_coverage=True)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _print(form: str, reported: list[Reported], totals: Totals) -> None:
    if form == "text":
        say(as_text(reported, totals))
        return
    if form == "json":
        say(as_json(reported, totals))
    elif form == "sarif":
        from tiebreak.cli.sarif import as_sarif

        say(as_sarif(reported, totals.failures))
    else:
        from tiebreak.cli.github import as_annotations
        from tiebreak.cli.job_summary import write_summary

        for line in as_annotations(reported, totals.failures):
            say(line)
        write_summary(reported, replace(totals, fixable=0))
    if not totals.files and not reported:
        say(NO_PLANS, err=True)
    # The JSON has this itself.
    for line in () if form == "json" else reviews_in_words(totals):
        say(line, err=True)
    for line in asides(replace(totals, fixable=0)):
        say(line, err=True)
