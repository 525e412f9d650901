"""One subject has two values.

A subject is named by a label, a table's row and column, a constant or configuration key, or the
words of a sentence. Both places must use the same words for it, and be about the same thing. So a
`Timeout` under "Uploads" is not compared with one under "Search". Units are understood, so 60 s
agrees with 1 minute, and a value agrees with a range or limit that it lies in. The version of a
product is a value too.

    **Upload timeout**: 30 seconds
    Uploads time out after 5 seconds.

Whoever builds from the plan will pick one of them, and may not see the other.

Use one value everywhere. If both are right, say in each place which case it is for.
"""

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.dispute import findings_from
from tiebreak.engine.rule import Rule
from tiebreak.features.conflicts.disputes import disputes_from, pairs_of
from tiebreak.findings import Finding, Severity
from tiebreak.language.measures import Measure
from tiebreak.language.versions import Version


def check(dossier: Dossier) -> list[Finding]:
    amounts = disputes_from(dossier, pairs_of(dossier, Measure))
    versions = disputes_from(dossier, pairs_of(dossier, Version), _product)
    return findings_from(RULE, dossier, [*amounts, *versions])


def _product(one: Version, _: Version) -> str:
    return f"{one.written.split()[0]} version"


RULE = Rule("conflict/quantity", Severity.WARNING, __doc__, check)
