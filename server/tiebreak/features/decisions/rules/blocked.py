"""A task depends on a conflict that is waiting for a decision.

An unfinished task is blocked while a record is open if it cites the record or a disputed
requirement's id, holds one of the disputed passages, or names the subject or a disputed option. So
is every task that waits for it. The others can go ahead.

    - [ ] T014 Enforce the upload timeout
    - [ ] T015 Test slow uploads (depends on T014)

Decide the record.
"""

from tiebreak.engine.rule import Rule
from tiebreak.findings import Severity

RULE = Rule("record/blocked", Severity.INFO, __doc__)
