"""Two passages have the system do different things in the same situation.

Seeing this takes reading for meaning, so only `tiebreak review` reports it. Both quotes were found
in the text, but that they disagree is a model's opinion. A builder who reads only one of them
builds the wrong thing.

    spec.md   A failed upload is kept, so that the agent can resume it.
    plan.md   On any error, the worker deletes the partial file.

Change either sentence, and the finding goes. If both can hold, dismiss it.
"""

from tiebreak.engine.rule import Rule, is_undecided
from tiebreak.findings import Severity

# Only a model reports this, so only here is a project's severity meant for a model's findings.
RULE = Rule("conflict/behaviour", Severity.INFO, __doc__, grades=is_undecided)
