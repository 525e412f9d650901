"""Deciding from anywhere in an open record, and escalating a selection."""

from collections.abc import Iterator

from lsprotocol import types

from tiebreak.features.decisions.flows.escalate import MAX_QUOTE
from tiebreak.features.decisions.flows.numbering import next_record_id
from tiebreak.features.decisions.flows.offers import decisions_for
from tiebreak.features.decisions.store import record_at
from tiebreak.lsp.code_actions import offered
from tiebreak.session.spot import Spot
from tiebreak.session.views import TYPED, Offer
from tiebreak.text.escaping import shortened
from tiebreak.text.inline import unescaped

RANK = 30


def actions(spot: Spot) -> Iterator[types.CodeAction]:
    record = record_at(spot.project.workspace, spot.path)
    return offered(spot, decisions_for(record) if record else _escalation(spot))


def _escalation(spot: Spot) -> Iterator[Offer]:
    workspace, selected = spot.project.workspace, spot.selected_text
    is_found = any(finding.conflict for finding, _ in spot.findings())
    if selected.strip() and not is_found and workspace.layouts_of(spot.path):
        words = shortened(unescaped(selected[: 2 * MAX_QUOTE]).lstrip("-+># "), MAX_QUOTE)
        title = f"Escalate the selection as {next_record_id(workspace)}…"
        yield Offer(title, "escalateSelection", (spot.start[0], words, TYPED))
