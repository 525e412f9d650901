"""Two passages have the system do different things in the same situation.

Seeing this takes reading for meaning, so only `tiebreak review` reports it. It is a warning once a
second reading has confirmed it. A builder who reads only one passage builds the wrong thing.

    spec.md   A failed upload is kept, so that the agent can resume it.
    plan.md   On any error, the worker deletes the partial file.

Change either sentence, and the finding goes. If both can hold, dismiss it.
"""

from tiebreak.engine.rule import Rule, is_undecided
from tiebreak.findings import Finding, Severity, Verdict


def _grades(finding: Finding) -> bool:
    return is_undecided(finding) and finding.verdict is not Verdict.DOUBTFUL


# Only a model reports this, so only here is a project's severity meant for a model's findings.
RULE = Rule("conflict/behaviour", Severity.WARNING, __doc__, grades=_grades)
