"""Live text holds a position that a decision went against.

    **Upload timeout**: 5 seconds
    **Decision**: Position A (30 seconds) on upload timeout.

No other line need disagree: the losing value may have been brought back, or be the only one left.
While both sides are still in the text, the warning keeps the name of the rule that found them.
Research and other history are left alone.

Bring the value into line, or mark the passage as superseded. To change the decision, reopen its
record.
"""

from tiebreak.engine.rule import Rule
from tiebreak.findings import Severity

RULE = Rule("conflict/decided", Severity.WARNING, __doc__, grades=lambda finding: not finding.model)
