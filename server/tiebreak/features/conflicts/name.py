"""One thing has two names.

The text must say what each name is the name of, in a label, a constant, or a phrase such as "the
audit table". A sentence that is repeated with only a name changed counts too.

    **Audit table**: `audit_log`
    Each change is written to the audit table `audit_events`.

The builder will make both, or use the one that does not exist.

Use one name everywhere.
"""

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.dispute import findings_from
from tiebreak.engine.rule import Rule
from tiebreak.features.conflicts.disputes import disputes_from, pairs_of
from tiebreak.findings import Finding, Severity
from tiebreak.language.names import Naming


def check(dossier: Dossier) -> list[Finding]:
    disputes = disputes_from(dossier, pairs_of(dossier, Naming))
    return findings_from(RULE, dossier, disputes)


RULE = Rule("conflict/name", Severity.WARNING, __doc__, check)
