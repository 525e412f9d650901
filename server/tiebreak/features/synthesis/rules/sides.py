"""A reviewer's words as one side of a conflict."""

from collections.abc import Sequence

from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.lines import words_of
from tiebreak.documents.spans import Span
from tiebreak.engine.dispute import Dispute, Side, finding_from, shortened
from tiebreak.engine.rule import Rule
from tiebreak.findings import Finding
from tiebreak.language.claim import Claim


def side_of(spans: Sequence[Span]) -> Side:
    claims = tuple(
        Claim(statement, span.start - statement.start, span.end - statement.start)
        for span in spans
        for statement in span.statements[:1]
    )
    # The same in a report and in a synthesis that quotes it, so the conflict stays the same.
    value = shortened(words_of(spans[0]).rstrip(". "))
    return Side(value, claims, f'"{value}"')


def between_reviewers(rule: Rule, dossier: Dossier, dispute: Dispute) -> Finding:
    """A review records what was advised, so the side that loses is not flagged or rewritten."""
    finding = finding_from(rule, dossier, dispute)
    if finding.conflict is None:
        return finding
    positions = tuple(
        replace(position, passages=tuple(replace(p, is_history=True) for p in position.passages))
        for position in finding.conflict.positions
    )
    return replace(finding, conflict=replace(finding.conflict, positions=positions))
