"""A file is not UTF-8 text.

Tiebreak reads UTF-8, with or without a byte order mark, and does not guess at other encodings:
a wrong guess would put edits in the wrong place. The finding sits on the first bad byte's line.

Save the file as UTF-8.
"""

from tiebreak.engine.rule import Rule
from tiebreak.findings import Severity

RULE = Rule("file/encoding", Severity.ERROR, __doc__)
