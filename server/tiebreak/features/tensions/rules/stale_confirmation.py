"""A pair's papers or findings were rewritten after the scholar confirmed it.

The confirmation was given for other words. The editor compares with the branch's commits and with
the file as it was opened; `check` needs `--since`.

    a_finding: "Recall fell after a nap."   # was: rose
    scholar_confirmation: confirmed

Confirm the pair again with the code action, which adds `reconfirmed_at`, or set it back to pending.
"""

from collections.abc import Iterator, Sequence

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.pairs import (
    CONFIRMATION,
    CONFIRMED,
    FINDINGS,
    PAPERS,
    PENDING,
    RECONFIRMED,
    PairText,
)
from tiebreak.features.tensions.rules.earlier import edited_pairs, versions_of
from tiebreak.features.tensions.rules.faults import Remedy, brief, fix_for, place, reports_in
from tiebreak.findings import Finding, Severity


def check(dossier: Dossier) -> Iterator[Finding]:
    for document in reports_in(dossier):
        baselines = dossier.baselines.get(document.path, ())
        for pair in edited_pairs(document, baselines):
            entry = pair.entry
            if entry.confirmation != CONFIRMED:
                continue
            for name, was in rewritten(entry, baselines).items():
                remedy = Remedy(f"Set {brief(entry.name)} back to pending", CONFIRMATION, PENDING)
                yield RULE.finding(
                    f"{brief(entry.name)} was confirmed when {name} read “{brief(was)}”",
                    place(document, pair, entry.span(name)),
                    fixes=[fix_for(document, pair, remedy)],
                )


def rewritten(entry: PairText, baselines: Sequence[Document]) -> dict[str, str]:
    """The fields that differ from what was confirmed, each with its words then."""

    def is_same_confirmation(earlier: PairText) -> bool:
        is_renewed = earlier.text(RECONFIRMED) != entry.text(RECONFIRMED)
        return earlier.confirmation == CONFIRMED and not is_renewed

    versions = versions_of(entry, baselines, is_same_confirmation)
    confirmed = versions[0][1] if versions else entry
    if confirmed is entry or _sides(confirmed) == _sides(entry):
        return {}
    # Both papers are others: the pairs were renumbered, and this is not the one confirmed.
    if not set(confirmed.couple) & set(entry.couple):
        return {}
    changed = (n for n in (*PAPERS, *FINDINGS) if _said(confirmed, n) != _said(entry, n))
    return {name: confirmed.text(name) for name in changed if entry.text(name)}


def _sides(entry: PairText) -> set[tuple[str, str]]:
    return {(_said(entry, p), _said(entry, f)) for p, f in zip(PAPERS, FINDINGS, strict=True)}


def _said(entry: PairText, name: str) -> str:
    return entry.text(name).casefold().rstrip(".。")


RULE = Rule("tension/stale-confirmation", Severity.WARNING, __doc__, check)
