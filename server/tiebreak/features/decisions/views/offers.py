"""What can be done about a finding, anywhere in an open record, and about a selection."""

from collections.abc import Iterator

from msgspec.structs import replace

from tiebreak.features.decisions.flows.decision import is_of_values
from tiebreak.features.decisions.flows.escalation import MAX_QUOTE
from tiebreak.features.decisions.flows.numbering import next_record_id
from tiebreak.features.decisions.store import record_at
from tiebreak.features.decisions.views.steps import decisions_for, offers_for
from tiebreak.session.spot import Spot
from tiebreak.session.views import TYPED, Offer
from tiebreak.text.escaping import shortened
from tiebreak.text.inline import unescaped

RANK = 20
_AFTER_OTHERS = 30


def offers(spot: Spot) -> Iterator[Offer]:
    workspace, titles = spot.project.workspace, set()
    for finding, index in spot.findings_near():
        for offer in offers_for(workspace, finding, finding.locations[index]):
            title = offer.title
            if title in titles and finding.conflict:
                title = f"{title} ({finding.conflict.subject})"
            titles.add(title)
            yield replace(offer, title=title, side=(finding, index))
    record = record_at(workspace, spot.path)
    for offer in decisions_for(record) if record else _escalation(spot):
        yield replace(offer, rank=_AFTER_OTHERS)
    if record and not record.is_decided and is_of_values(record):
        title = f"Decide {record.id} for a new value…"
        yield Offer(title, "decideValue", (record.path, TYPED), rank=_AFTER_OTHERS)


def _escalation(spot: Spot) -> Iterator[Offer]:
    workspace, selected = spot.project.workspace, spot.selected_text
    is_found = any(finding.conflict for finding, _ in spot.findings())
    if selected.strip() and not is_found and workspace.layouts_of(spot.path):
        words = shortened(unescaped(selected[: 2 * MAX_QUOTE]).lstrip("-+># "), MAX_QUOTE)
        title = f"Escalate the selection as {next_record_id(workspace)}…"
        yield Offer(title, "escalateSelection", (spot.start[0], words, TYPED))
