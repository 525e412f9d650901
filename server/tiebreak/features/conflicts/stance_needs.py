"""One named thing is optional in one place and required in another."""

from collections.abc import Iterator, Sequence

from tiebreak.claims.needs import Need, needs_by_thing
from tiebreak.claims.parallel import may_differ
from tiebreak.findings import Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.rules.dispute import Dispute, Side, shortened

MAX_COMPARED = 10


def opposed_needs(dossier: Dossier) -> list[Dispute]:
    return dossier.index(needs_by_thing).judged(_one_thing)


def _one_thing(needs: Sequence[Need]) -> Iterator[Dispute]:
    optional = tuple(need for need in needs if need.is_optional)[:MAX_COMPARED]
    required = tuple(need for need in needs if not need.is_optional)[:MAX_COMPARED]
    pairs = [(one.statement, other.statement) for one in optional for other in required]
    if pairs and not any(may_differ(*pair) for pair in pairs):
        thing = shortened(needs[0].thing)
        sides = Side("optional", optional), Side("required", required)
        yield Dispute(thing, sides, Severity.INFO, about=thing)
