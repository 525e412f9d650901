"""One product is given two versions, and nothing says that both are meant."""

from collections.abc import Iterator, Sequence
from itertools import product

from tiebreak.claims.parallel import are_different_cases
from tiebreak.claims.versions import Version, versions
from tiebreak.findings import Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.section import Section
from tiebreak.language.setting import are_siblings
from tiebreak.rules.dispute import Dispute, Side, verbatim

MAX_COMPARED = 10


def rival_versions(dossier: Dossier) -> list[Dispute]:
    return dossier.index(_by_product).judged(_disputes)


def _by_product(section: Section) -> list[tuple[str, Version]]:
    return [(version.product, version) for version in versions(section)]


def _disputes(named: Sequence[Version]) -> Iterator[Dispute]:
    by_number: dict[tuple[int, ...], list[Version]] = {}
    for version in named:
        by_number.setdefault(version.number, []).append(version)
    if len(by_number) > 3:
        return  # a history of releases, or a matrix
    for one, other in product(by_number.values(), repeat=2):
        pairs = list(product(one[:MAX_COMPARED], other[:MAX_COMPARED]))
        if one[0].number >= other[0].number or any(_are_both_meant(*pair) for pair in pairs):
            continue
        if rivals := [(a, b) for a, b in pairs if a.is_firm and b.is_firm and not a.agrees_with(b)]:
            claims = (tuple(dict.fromkeys(side)) for side in zip(*rivals, strict=True))
            sides = tuple(Side(side[0].written, side) for side in claims)
            yield Dispute(f"{one[0].name} version", sides, Severity.INFO, verbatim)
            return


def _are_both_meant(one: Version, other: Version) -> bool:
    a, b = one.statement, other.statement
    return are_siblings(a, b) or are_different_cases(a, b)
