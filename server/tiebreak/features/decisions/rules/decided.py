"""The plan still holds a position that a decision went against.

    **Upload timeout**: 5 seconds
    **Decision**: Position A (30 seconds) on upload timeout.

This is reported even if no other line disagrees, as when someone brings the losing value back.
While both sides are still in the text, the warning keeps the name of the rule that found them.
Research and other history are left alone.

Bring the value into line, or mark the passage as superseded. To change the decision, reopen its
record.
"""

from tiebreak.engine.rule import Rule
from tiebreak.findings import Severity

RULE = Rule("conflict/decided", Severity.WARNING, __doc__, grades=lambda finding: not finding.model)
