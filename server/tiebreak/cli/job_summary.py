"""Findings as a GitHub job summary. It has room for all that annotations leave out."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from urllib.parse import quote

from tiebreak.cli.github import from_checkout, worst_first
from tiebreak.cli.report import Reported, Totals, asides, reviews_in_words, sum_of
from tiebreak.cli.terminal import inert, say
from tiebreak.engine.failures import failures_in_words
from tiebreak.findings import Location
from tiebreak.text.escaping import escape_markdown, shortened
from tiebreak.text.phrases import counted

MAX_BYTES = 900_000  # GitHub drops a summary of more than 1 MiB
MAX_QUOTE = 300


def write_summary(reported: Sequence[Reported], totals: Totals) -> None:
    if not (file := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    try:
        with Path(file).open("a", encoding="utf-8") as summary:
            summary.writelines(f"{block}\n\n" for block in _blocks(reported, totals))
    except OSError as error:
        say(inert(f"Cannot write the job summary to {file}: {error.strerror}."), err=True)


def _blocks(reported: Sequence[Reported], totals: Totals) -> Iterable[str]:
    yield "## Tiebreak"
    yield from map(escape_markdown, failures_in_words(totals.failures))
    if reported or not totals.failures:
        yield escape_markdown(sum_of(reported, totals.files))
    room = MAX_BYTES
    for index, each in enumerate(worst_first(reported)):
        block = "\n".join(_lines(each))
        if (room := room - len(block.encode())) < 0:
            yield f"There is no room for {counted(len(reported) - index, 'more finding')}."
            break
        yield block
    yield from map(escape_markdown, (*reviews_in_words(totals), *asides(totals)))


def _lines(reported: Reported) -> Iterator[str]:
    finding = reported.finding
    yield f"**{finding.severity}** `{finding.rule}`: {escape_markdown(finding.message_at(0))}\n"
    for at, line in zip_longest(finding.locations, reported.lines):
        text = line.strip() if line and len(line) <= MAX_QUOTE else shortened(at.quote, MAX_QUOTE)
        yield f"- {_link(reported.root, at)}" + f": “{escape_markdown(text)}”" * bool(text)


def _link(root: Path, at: Location) -> str:
    path = from_checkout(root, at)
    label = escape_markdown(f"{path}:{at.line}")
    server, repository, commit = (
        os.environ.get(f"GITHUB_{name}") for name in ("SERVER_URL", "REPOSITORY", "SHA")
    )
    if not (server and repository and commit):
        return label
    # Markdown has line numbers only in its plain view.
    file = f"{server}/{repository}/blob/{commit}/{quote(os.fsencode(path))}"
    return f"[{label}]({file}?plain=1#L{at.line})"
