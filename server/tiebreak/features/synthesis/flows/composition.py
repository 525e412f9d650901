"""What the two modes share: the three files, the verdict block, and the notes on the run."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from msgspec import Struct

from tiebreak.documents.seal import sealed, sealed_json
from tiebreak.features.synthesis.flows.advice import Advice, NoAdvice
from tiebreak.features.synthesis.flows.inputs import Clash, Gathered
from tiebreak.features.synthesis.parser.companions import FINDINGS, SIDECAR, SYNTHESIS
from tiebreak.features.synthesis.parser.report import Issue, agent_of
from tiebreak.findings import Location
from tiebreak.text.escaping import escape_markdown, one_line, shortened
from tiebreak.text.patterns import regex
from tiebreak.text.phrases import counted
from tiebreak.workspace.templates import Markdown, link, render

MAX_SUMMARY = 240
_CODE = regex(r"(?<![^\s(])`([^`|\\]+)`(?![^\s).,;:])")


class Draft(Struct, frozen=True):
    """One mode's part."""

    template: str
    values: Mapping[str, object]
    data: Mapping[str, Any]  # for findings.json
    counts: Mapping[str, int]  # by severity
    headline: str
    passes: bool


class Synthesis(Struct, frozen=True):
    files: dict[str, str]  # by path; the sidecar comes last, since a caller may be waiting for it
    block: str
    summary: str


def verdict_block(
    status: str, files: int, total: int, counts: Mapping[str, int], summary: str
) -> str:
    parts = ", ".join(f"{each}: {counts.get(each, 0)}" for each in ("P0", "P1", "P2"))
    return (
        f"--- VERDICT ---\nSTATUS: {status}\nFILES: {files} changed\nFINDINGS: {total} ({parts})\n"
        f"SUMMARY: {shortened(one_line(summary), MAX_SUMMARY)}\n---\n"
    )


def notes_on(gathered: Gathered) -> Iterator[str]:
    """Each file that was not read in full, or not read at all, and each rule that failed."""
    for report in gathered.reports:
        name = posixpath.basename(report.path)
        if report.failure:
            yield f"{name} failed: {report.failure.rstrip('.')}."
        elif report.strays:
            yield f"{name} was read as far as it could be: {'; '.join(report.strays)}."
    for path in gathered.skipped:
        yield f"{posixpath.basename(path)} is not a report, and was skipped."
    for rule in gathered.broken_rules:
        yield f"The rule {rule} failed, so a disagreement may be missing."


def clashes_of(gathered: Gathered, advice: Advice | NoAdvice) -> list[Clash]:
    """The rules', then those of the model's that are on other lines."""
    clashes = list(gathered.clashes)
    for clash in advice.clashes if isinstance(advice, Advice) else ():
        if not any(len(_lines(clash) & _lines(known)) > 1 for known in clashes):
            clashes.append(clash)
    return clashes


def sources_of(issues: Sequence[Issue], gathered: Gathered) -> list[dict[str, object]]:
    return [
        {
            "agent": issue.agent,
            "id": issue.id or None,
            "severity": issue.severity or None,
            "section": issue.place,
            "title": issue.title,
            "line": gathered.places[issue].line,
        }
        for issue in issues
    ]


def finished(draft: Draft, gathered: Gathered, advice: Advice | NoAdvice, today: date) -> Synthesis:
    path, clashes = gathered.path_of(SYNTHESIS), clashes_of(gathered, advice)
    failed = [report.agent for report in gathered.failed]
    completed = [report.agent for report in gathered.reports if not report.failure]
    by_model = isinstance(advice, Advice)

    def cite(at: Location) -> Markdown:
        return link(at.path, path, agent_of(at.path), at.line)

    markdown = render(
        draft.template,
        **draft.values,
        gathered=gathered,
        options=gathered.options,
        completed=completed,
        clashes=clashes,
        advice=advice if by_model else None,
        # The reason may name a server or a home folder, which a shared file must not.
        model_failed=isinstance(advice, NoAdvice) and advice.has_failed,
        notes=[*notes_on(gathered), *(advice.caveats if isinstance(advice, Advice) else ())],
        path=path,
        cite=cite,
        prose=_with_code,
    )
    data = {
        "reviewed": today.isoformat(),
        "mode": "review" if gathered.is_review else "research",
        "context": one_line(gathered.options.context),
        "model": one_line(advice.model) if isinstance(advice, Advice) else None,
        "agents_launched": [report.agent for report in gathered.reports],
        "agents_completed": completed,
        "agents_failed": {report.agent: one_line(report.failure) for report in gathered.failed},
        **draft.data,
        "conflicts": [
            {
                "subject": clash.subject,
                "positions": [
                    {"agent": agent_of(side.at.path), "line": side.at.line, "quote": side.words}
                    for side in clash.sides
                ],
            }
            for clash in clashes
        ],
        "set_aside": sources_of(gathered.set_aside, gathered),
    }
    parts = [
        f"{draft.headline}, from {len(completed)} of {counted(len(gathered.reports), 'report')}",
        shortened(f"failed: {', '.join(failed)}", 70) if failed else "",
        f"{counted(len(gathered.broken_rules), 'rule')} failed" if gathered.broken_rules else "",
        counted(len(clashes), "open conflict") if clashes else "",
        f"{len(gathered.set_aside)} set aside" if gathered.set_aside else "",
        _method(advice),
    ]
    summary = "; ".join(filter(None, parts))
    is_clean = draft.passes and not (failed or clashes or gathered.broken_rules)
    status = "pass" if is_clean else "warn" if completed or gathered.issues else "error"
    block = verdict_block(status, 3, len(draft.data["findings"]), draft.counts, summary)
    files = {gathered.path_of(FINDINGS): sealed_json(data), path: sealed(markdown)}
    return Synthesis({**files, path + SIDECAR: block}, block, summary)


def _method(advice: Advice | NoAdvice) -> str:
    if isinstance(advice, Advice):
        return f"grouped by {shortened(advice.model, 30)}"
    return "built-in merge" + (", as the model failed" if advice.has_failed else "")


def _lines(clash: Clash) -> set[tuple[str, int]]:
    return {(side.at.path, side.at.line) for side in clash.sides}


def _with_code(text: str) -> Markdown:
    """Escaped, but for code spans, in which nothing acts."""
    text = one_line(text)
    if "<!--" in text or "-->" in text:
        return Markdown(escape_markdown(text))
    pieces = [
        f"`{piece}`" if index % 2 else piece.replace(piece.strip(), escape_markdown(piece), 1)
        for index, piece in enumerate(_CODE.split(text))
    ]
    return Markdown("".join(pieces))
