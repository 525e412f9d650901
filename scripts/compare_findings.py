"""Runs two revisions of Tiebreak over a folder of repositories, and prints what differs.

    make compare REPOSITORIES=~/plans                      # the last commit and the working tree
    make compare REPOSITORIES=~/plans OLD=main NEW=HEAD RULES=tasks/

Each folder directly under REPOSITORIES is checked as one project. Both revisions run with the
libraries of this environment. The exit status is 1 if the new revision crashed anywhere.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

import click

from tiebreak.cli.terminal import inert
from tiebreak.text.source import Source

MAX_PLACES = 6
EXCERPT_WIDTH = 200

Finding = dict[str, Any]  # as `check --format json` gives it


class Result(NamedTuple):
    findings: list[Finding] | None  # None if the whole run failed
    crashes: list[str]


def source_of(revision: str | None, checkout: Path, folder: Path) -> Path:
    if not revision:
        return checkout / "server"
    archive = folder.with_suffix(".zip")
    git = ["git", "archive", f"--output={archive}", "--end-of-options", revision]
    run = subprocess.run(git, cwd=checkout, capture_output=True, text=True)
    if run.returncode:
        raise click.UsageError(f"Cannot read the revision {revision}: {run.stderr.strip()}")
    with ZipFile(archive) as files:
        files.extractall(folder)
    return folder / "server"


def checked(source: Path, repository: Path) -> Result:
    # With -P, a module that lies in the repository is not imported.
    command = [sys.executable, "-P", "-m", "tiebreak", "check", "--format=json", "--jobs=1"]
    environment = os.environ | {"PYTHONPATH": str(source)}
    run = subprocess.run(command, cwd=repository, env=environment, capture_output=True)
    try:
        report = json.loads(run.stdout)
    except ValueError:
        last_line = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        return Result(None, [f"exit status {run.returncode}: {last_line}"])
    crashes = [
        f"{each['rule'] or 'the analysis'} on {each['dossier']}: {each['message']}"
        for each in report["failures"]
    ]
    return Result(report["findings"], crashes)


def differences(old: list[Finding], new: list[Finding]) -> Iterator[tuple[str, Finding, str]]:
    """Each as what happened, the finding, and what it was before."""
    gone = [each for each in old if each not in new]
    for finding in (each for each in new if each not in old):
        before = next((each for each in gone if _is_version_of(finding, each)), None)
        if before is None:
            yield "added", finding, ""
            continue
        gone.remove(before)
        what = "changed" if before["severity"] == finding["severity"] else "changed severity"
        yield what, finding, f"{_headline(before)} (places: {len(before['locations'])})"
    yield from (("removed", finding, "") for finding in gone)


def _is_version_of(finding: Finding, other: Finding) -> bool:
    return finding["rule"] == other["rule"] and finding["locations"][0] in other["locations"]


def _headline(finding: Finding) -> str:
    return f"{finding['severity']}[{finding['rule']}]: {finding['message']}"


def _excerpts(repository: Path, finding: Finding) -> Iterator[str]:
    for at in finding["locations"][:MAX_PLACES]:
        file = repository / at["path"]
        line = Source(file.read_text("utf-8", errors="replace")).lines[at["line"] - 1]
        start = max(0, min(at["column"] - EXCERPT_WIDTH // 2, len(line) - EXCERPT_WIDTH))
        yield f"  {file}:{at['line']}:{at['column']}"
        yield f"    {line[start : start + EXCERPT_WIDTH].strip()}"
    if (more := len(finding["locations"]) - MAX_PLACES) > 0:
        yield f"  and {more} more"


def described(
    repository: Path, old: Result, new: Result, rules: str, totals: Counter[str]
) -> Iterator[str]:
    for crash in dict.fromkeys(old.crashes + new.crashes):
        what = "crashes still" if crash in old.crashes else "crashes now"
        what = what if crash in new.crashes else "crashes no longer"
        totals[what] += 1
        yield from (f"{what}: {repository}: {crash}", "")
    if old.findings is None or new.findings is None:
        return
    for what, finding, before in differences(old.findings, new.findings):
        if finding["rule"].startswith(rules):
            totals[f"{what}: {finding['severity']}[{finding['rule']}]"] += 1
            yield f"{what}: {_headline(finding)}"
            yield from [f"  was {before}"] if before else []
            yield from (*_excerpts(repository, finding), "")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--old", default="HEAD", help="A git revision. By default, HEAD.")
@click.option("--new", help="A git revision. By default, the working tree.")
@click.option("--rules", default="", help="Show only the rules whose names start with this.")
def main(folder: Path, old: str, new: str | None, rules: str) -> None:
    repositories = sorted(each for each in folder.glob("[!.]*") if each.is_dir())
    if not repositories:
        raise click.UsageError(f"There are no repositories in {folder}.")
    checkout = Path(__file__).resolve().parents[1]
    totals: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        sources = [
            source_of(revision, checkout, Path(scratch, name))
            for name, revision in (("old", old), ("new", new))
        ]
        runs = {r: [pool.submit(checked, source, r) for source in sources] for r in repositories}
        try:
            for repository, (before, after) in runs.items():
                for line in described(repository, before.result(), after.result(), rules, totals):
                    click.echo(inert(line))
        finally:
            pool.shutdown(cancel_futures=True)  # or Ctrl-C would wait for every repository
    for what, count in sorted(totals.items()):
        click.echo(f"{count:5}  {what}")
    click.echo(f"Repositories: {len(repositories)}. Differences and crashes: {totals.total()}.")
    sys.exit(bool(totals["crashes now"] or totals["crashes still"]))


if __name__ == "__main__":
    main()
