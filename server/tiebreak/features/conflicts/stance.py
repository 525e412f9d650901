"""One statement rejects what another adopts.

A rejection is an entry under a heading such as "Alternatives considered" or "What not to use", or
wording such as "do not use X", "X was ruled out" and "use A, not X". The other side decides on X,
requires it, or builds it in a task. A rejection that names a purpose holds for that purpose alone.

    Keep sessions in PostgreSQL; Redis is not worth a second service.
    **Session store**: Redis

Change the side that is out of date. If the rejection holds for one purpose only, name it.
"""

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.dispute import findings_from
from tiebreak.engine.rule import Rule
from tiebreak.features.conflicts.reversals import reversals
from tiebreak.findings import Finding, Severity


def check(dossier: Dossier) -> list[Finding]:
    return findings_from(RULE, dossier, reversals(dossier, of_scope=False))


RULE = Rule("conflict/stance", Severity.WARNING, __doc__, check)
