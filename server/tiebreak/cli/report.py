"""Findings as the command line lists them."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from unicodedata import combining, east_asian_width

import click
from msgspec import Struct, field

from tiebreak.cli.incomplete import failures_as_json
from tiebreak.cli.terminal import inert
from tiebreak.engine.coverage import Coverage
from tiebreak.engine.failures import Failure, failures_in_words
from tiebreak.findings import Finding, Location, Severity
from tiebreak.session.status import finding_as_json
from tiebreak.text.phrases import counted
from tiebreak.workspace.root import shown

MAX_EXCERPTS = 6
MAX_DOSSIERS = 8
MAX_RELATED = 10
EXCERPT_WIDTH = 110
NO_PLANS = "No plans, research or syntheses here. `tiebreak doctor` shows what is checked."
_COLOURS = {
    Severity.ERROR: "red",
    Severity.WARNING: "yellow",
    Severity.INFO: "blue",
    Severity.HINT: "cyan",
}


class Reported(Struct, frozen=True):
    root: Path
    finding: Finding
    lines: tuple[str, ...]  # the text at each location that gets an excerpt


def as_json(reported: Sequence[Reported], totals: "Totals") -> str:
    findings = [finding_as_json(each.root, each.finding) for each in reported]
    report = {
        "version": 1,
        "findings": findings,
        "reviews": [each.as_json(name) for name, each in totals.reviews.items()],
        "failures": failures_as_json(totals.failures),
    }
    return json.dumps(report, indent=2)


class Totals(Struct):
    files: int = 0
    old: int = 0  # left out, because the baseline has them
    fixed: int = 0
    fixable: int = 0
    skipped: dict[str, str] = field(default_factory=dict)  # named files, each with the reason
    unread: int = 0  # other Markdown files near the plans
    reviews: dict[str, Coverage] = field(default_factory=dict)  # by the name to show
    allows_models: bool = False
    failures: list[Failure] = field(default_factory=list)


def as_text(reported: Sequence[Reported], totals: Totals) -> str:
    lines = [line for each in reported for line in _lines(each)]
    if reported or not totals.failures:
        lines.append(sum_of(reported, totals.files))
        lines += reviews_in_words(totals)
    return "\n".join([*lines, *asides(totals), *failures_in_words(totals.failures)])


def asides(totals: Totals) -> Iterator[str]:
    for path, reason in totals.skipped.items():
        yield _line(f"Not checked: {path}, because {reason}.")
    if totals.old:
        yield f"Left out: {counted(totals.old, 'finding')} that the baseline has too."
    if totals.fixed:
        yield f"Fixed {counted(totals.fixed, 'finding')}."
    if totals.fixable:
        yield f"{totals.fixable} can be fixed with --fix."
    if totals.unread:
        where = "beside or below the plans" if totals.files else "here"
        files = counted(totals.unread, "Markdown file")
        yield f"Not read: {files} {where}. `tiebreak doctor` says which, and why."


def reviews_in_words(totals: Totals) -> Iterator[str]:
    """Rules find few conflicts, so silence must not pass for a clean bill."""
    live = [(name, each) for name, each in totals.reviews.items() if not each.is_finished]
    live.sort(key=lambda pair: pair[1].is_complete)
    yield from (_line(f"{name} {each.words}.") for name, each in live[:MAX_DOSSIERS])
    if more := live[MAX_DOSSIERS:]:
        unread = sum(bool(each.unread_lines) for _, each in more)
        others = counted(len(more), "more dossier")
        yield f"Text is unread in {unread} of {others}. `tiebreak status` lists them all."
    finished = [each for each in totals.reviews.values() if each.is_finished]
    if unread := sum(bool(each.unread_lines) for each in finished):
        yield f"No model has read all of {counted(unread, 'finished dossier')}."
    if totals.allows_models and any(each.unread_lines for _, each in live):
        yield "Most conflicts take a model to find. Run `tiebreak review` to have the rest read."
    elif totals.allows_models and any(each.unconfirmed for _, each in live):
        yield "Run `tiebreak review --confirm` for the second reading."


def _lines(reported: Reported) -> Iterator[str]:
    finding = reported.finding
    colour = _COLOURS[finding.severity]
    name = click.style(f"{finding.severity}[{finding.rule}]", fg=colour, bold=True)
    yield f"{name}: {click.style(_line(finding.message_at(0)), bold=True)}"
    width = len(str(max(at.line for at in finding.locations)))
    gutter = click.style(f"{'':{width}} |", dim=True)
    for at, line in zip(finding.locations, reported.lines, strict=False):
        yield f"{'':{width}}--> {_line(shown(reported.root, at.path))}:{at.line}:{at.column}"
        if line.strip():
            before, words, after = _excerpt(line, at)
            yield f"{click.style(f'{at.line:{width}} |', dim=True)} {before}{words}{after}"
            marks = click.style("^" * max(_width(words), 1), fg=colour, bold=True)
            yield f"{gutter} {' ' * _width(before)}{marks}"
    if (more := len(finding.locations) - len(reported.lines)) > 0:
        yield f"{'':{width}} = and {counted(more, 'more place')}"
    yield ""


def _line(text: str) -> str:
    """A file's name may hold a line break, and what follows one could pass for a CI command."""
    return inert(text).replace("\n", "\ufffd")


def _excerpt(line: str, at: Location) -> tuple[str, str, str]:
    start = at.column - 1
    end = min(at.end_column - 1 if at.end_line == at.line else len(line), start + EXCERPT_WIDTH)
    room = EXCERPT_WIDTH - (end - start)
    left = max(0, start - max(room // 2, room - (len(line) - end)))
    right = end + room - (start - left)
    before = f"…{line[left + 1 : start]}" if 0 < left < start else line[left:start]
    after = line[end:right] + ("…" if right < len(line) else "")
    # Only what is shown is cleaned, since a long line may hold thousands of findings.
    before, words, after = (inert(x).replace("\t", " ") for x in (before, line[start:end], after))
    return before, words, after


def _width(text: str) -> int:
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def sum_of(reported: Sequence[Reported], files: int) -> str:
    if not files and not reported:
        return NO_PLANS
    counts = Counter(each.finding.severity for each in reported)
    parts = [
        f"{counts[level]} info" if level is Severity.INFO else counted(counts[level], level)
        for level in Severity
        if counts[level]
    ]
    where = f" in {counted(files, 'file')}" if files else ""
    return f"{', '.join(parts) or 'No findings'}{where}."
