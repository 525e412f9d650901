"""The fixes that a rule gave its finding."""

from collections.abc import Iterator

from msgspec.structs import replace

from tiebreak.engine.holders import completed
from tiebreak.session.outside_links import with_outside_links
from tiebreak.session.spot import Spot
from tiebreak.session.views import Offer

RANK = 10


def offers(spot: Spot) -> Iterator[Offer]:
    offered = set()  # the sure and the doubtful lines of one edit share its fixes
    for finding, index in spot.findings_near():
        for own in finding.fixes:
            if own.only_at in (None, finding.locations[index]) and own not in offered:
                offered.add(own)
                fix = own
                if own.wins or own.follows_an_edit:
                    dossier, workspace = spot.dossier_of(finding), spot.project.workspace
                    fix = with_outside_links(completed(own, finding, dossier), dossier, workspace)
                offer = Offer(fix.title, fix.action, fix.arguments, edits=fix.edits)
                yield replace(
                    offer, doubtful=fix.doubtful, side=(finding, index), is_preferred=fix.safe
                )
