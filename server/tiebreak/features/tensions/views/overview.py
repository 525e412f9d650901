"""A dossier's pairs of papers, as rows of the Conflicts view."""

from collections.abc import Iterator

from tiebreak.documents.document import Document
from tiebreak.features.tensions.flows.pairs import needs_confirming, place_of
from tiebreak.features.tensions.parser.inventories import pairs
from tiebreak.features.tensions.parser.pairs import DISPUTED, RECORD, TOPIC, Pair
from tiebreak.findings import Location, Severity
from tiebreak.session.project import Project
from tiebreak.session.views import TYPED, Group, Offer, Row
from tiebreak.workspace.workspace import Analysis, Workspace


def groups(project: Project, analysis: Analysis) -> list[Group]:
    workspace, dossier = project.workspace, analysis.dossier
    listed = dossier.collect(pairs)
    rows = [_row(workspace, dossier.by_path[pair.section.path], pair) for pair in listed]
    return [Group("pairs", "Tension pairs", rows)]


def _row(workspace: Workspace, document: Document, pair: Pair) -> Row:
    entry = pair.entry
    whole, is_unresolved = place_of(document, pair), entry.state == "unresolved"
    at = Location(whole.path, whole.line, whole.column, whole.line, whole.column)
    findings = (entry.text("a_finding"), entry.text("b_finding"))
    return Row(
        "pair",
        f"{entry.id} {entry.text(TOPIC)}".strip() or "Pair",
        ", ".join(filter(None, (entry.state, entry.confirmation))),
        " against ".join(f"{a} ({b})" for a, b in zip(entry.papers, findings, strict=True)),
        at,
        (*_steps_on(workspace, document, pair, (entry.id, at.line)),),
        Severity.INFO if is_unresolved else None,
        # An escalated pair is counted as its record.
        is_waiting=is_unresolved and not entry.text(RECORD),
    )


def _steps_on(
    workspace: Workspace, document: Document, pair: Pair, which: tuple[str, int]
) -> Iterator[Offer]:
    """Finding where a pair may be resolved reads the whole report, so only the light bulb does."""
    entry = pair.entry
    if needs_confirming(workspace, document, pair):
        yield Offer(f"Confirm {entry.name}", "confirmPair", which)
    if entry.confirmation != DISPUTED:
        yield Offer(f"Dispute {entry.name}…", "disputePair", (*which, TYPED))
    if entry.state != "clear":
        yield Offer("Escalate, or open the record", "escalatePair", which)
