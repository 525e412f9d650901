"""The fixes that a rule gave its finding."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from tiebreak.findings import Finding, Fix, Location
from tiebreak.session.spot import Spot
from tiebreak.session.views import Offer

RANK = 10


def offers(spot: Spot) -> Iterator[Offer]:
    for finding, index in spot.findings_near():
        for fix in _fixes_at(finding, finding.locations[index]):
            offer = Offer(fix.title, fix.action, fix.arguments, edits=fix.edits)
            yield replace(offer, side=(finding, index), is_preferred=fix.safe)


def _fixes_at(finding: Finding, here: Location) -> Iterator[Fix]:
    """Fixes that share a title, such as `Update this one`, are each for the place they edit."""
    titles = Counter(fix.title for fix in finding.fixes)
    for fix in finding.fixes:
        places = (edit.at for edit in fix.edits if edit.at.path == here.path)
        if titles[fix.title] == 1 or any(here.contains(at.line, at.column) for at in places):
            yield fix
