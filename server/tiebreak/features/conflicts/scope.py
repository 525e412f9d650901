"""A task builds something that is declared out of scope or deferred.

The excluded thing is an entry under a heading such as "Non-Goals" or "Deferred", or is said to be
out of scope. The other side is a task, requirement or decision that calls it by the same words.
A model's review also uses this name for any disagreement on what the work includes.

    ## Non-Goals
    - Offline editing

    ## Tasks
    - [ ] Add offline editing with a local queue

Drop the task, or move the entry back into scope.
"""

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.dispute import findings_from
from tiebreak.engine.rule import Rule
from tiebreak.features.conflicts.reversals import reversals
from tiebreak.findings import Finding, Severity


def check(dossier: Dossier) -> list[Finding]:
    return findings_from(RULE, dossier, reversals(dossier, of_scope=True))


RULE = Rule("conflict/scope", Severity.WARNING, __doc__, check)
