"""Two counts of all the things of one kind: `all 11 depots` and `all 12 depots`."""

import re
from collections.abc import Iterator, Sequence

from tiebreak.claims.counts import Count, counts_in, is_near
from tiebreak.claims.parallel import may_differ
from tiebreak.findings import Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.section import Form, Section, Statement, per_statement
from tiebreak.language.setting import is_binding, is_test_data
from tiebreak.language.words import COMMON, Words, words
from tiebreak.rules.dispute import Dispute, Side, shortened
from tiebreak.text.patterns import regex

MAX_COMPARED = 10

_OF_ALL = regex(r"\b(?:all (?:the )?|total of )(?=\w)", re.IGNORECASE)


def rival_wholes(dossier: Dossier) -> list[Dispute]:
    return dossier.index(_by_things).judged(_two_wholes)


@per_statement
def _wholes(statement: Statement) -> list[Count]:
    if statement.form is Form.CODE or not is_binding(statement):
        return []
    starts = {found.end() for found in _OF_ALL.finditer(statement.text)}
    counts = counts_in(statement) if starts else []
    return [c for c in counts if c.noun and c.start in starts and not is_test_data(statement)]


def _by_things(section: Section) -> list[tuple[Words, Count]]:
    return [(words(count.things) - COMMON, count) for count in _wholes(section)]


def _two_wholes(counts: Sequence[Count]) -> Iterator[Dispute]:
    by_value: dict[int, list[Count]] = {}
    for count in counts:
        by_value.setdefault(count.value, []).append(count)
    # Far apart, they count different things.
    if len(by_value) != 2 or not is_near(max(by_value), min(by_value)):
        return
    one, other = (side[:MAX_COMPARED] for side in by_value.values())
    if not any(may_differ(a.statement, b.statement) for a in one for b in other):
        sides = tuple(Side(str(side[0].value), (*side,)) for side in (one, other))
        yield Dispute(f"number of {shortened(one[0].things)}", sides, Severity.INFO)
