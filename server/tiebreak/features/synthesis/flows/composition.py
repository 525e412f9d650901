"""What the two modes share: the three files, the verdict block, and the notes on the run."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from msgspec import Struct

from tiebreak.features.synthesis.flows.advice import Advice
from tiebreak.features.synthesis.flows.inputs import Clash, Gathered
from tiebreak.features.synthesis.parser.companions import FINDINGS, SIDECAR, SYNTHESIS
from tiebreak.features.synthesis.parser.merged import cite, prose
from tiebreak.features.synthesis.parser.report import Issue, agent_of
from tiebreak.features.synthesis.parser.seal import sealed, sealed_json
from tiebreak.text.escaping import one_line, shortened
from tiebreak.text.phrases import counted
from tiebreak.workspace.templates import Markdown, render

MAX_SUMMARY = 240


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


def _clashes(gathered: Gathered, advice: Advice) -> list[Clash]:
    """The rules', then those of the model's that are on other lines."""
    clashes = list(gathered.clashes)
    for clash in advice.clashes:
        if not any(len(_lines(clash) & _lines(known)) > 1 for known in clashes):
            clashes.append(clash)
    return clashes


def sources_of(issues: Sequence[Issue]) -> list[dict[str, object]]:
    return [
        {
            "agent": issue.agent,
            "id": issue.id or None,
            "severity": issue.severity or None,
            "section": issue.place,
            "title": issue.title,
            "line": issue.at.line,
        }
        for issue in issues
    ]


def finished(draft: Draft, gathered: Gathered, advice: Advice, today: date) -> Synthesis:
    path, clashes = gathered.path_of(SYNTHESIS), _clashes(gathered, advice)
    failed = [report.agent for report in gathered.failed]
    completed = [report.agent for report in gathered.reports if not report.failure]
    markdown = render(
        draft.template,
        **draft.values,
        gathered=gathered,
        options=gathered.options,
        completed=completed,
        clashes=clashes,
        advice=advice,
        notes=[*notes_on(gathered), *advice.caveats],
        path=path,
        cite=lambda at: Markdown(cite(at)),
        prose=lambda text: Markdown(prose(text)),
    )
    data = {
        "reviewed": today.isoformat(),
        "mode": "review" if gathered.is_review else "research",
        "context": one_line(gathered.options.context),
        "model": one_line(advice.model) or None,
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
        "set_aside": sources_of(gathered.set_aside),
    }
    # The failure may name a server or a home folder, which a shared file must not.
    merge = "built-in merge" + ", as the model failed" * bool(advice.failure)
    parts = [
        f"{draft.headline}, from {len(completed)} of {counted(len(gathered.reports), 'report')}",
        shortened(f"failed: {', '.join(failed)}", 70) if failed else "",
        f"{counted(len(gathered.broken_rules), 'rule')} failed" if gathered.broken_rules else "",
        counted(len(clashes), "open conflict") if clashes else "",
        f"{len(gathered.set_aside)} set aside" if gathered.set_aside else "",
        f"grouped by {shortened(advice.model, 30)}" if advice.model else merge,
    ]
    summary = "; ".join(filter(None, parts))
    is_clean = draft.passes and not (failed or clashes or gathered.broken_rules)
    status = "pass" if is_clean else "warn" if completed or gathered.issues else "error"
    block = verdict_block(status, 3, len(draft.data["findings"]), draft.counts, summary)
    files = {gathered.path_of(FINDINGS): sealed_json(data), path: sealed(markdown)}
    return Synthesis({**files, path + SIDECAR: block}, block, summary)


def _lines(clash: Clash) -> set[tuple[str, int]]:
    return {(side.at.path, side.at.line) for side in clash.sides}
