"""A file is larger than 5 MB.

That is some fifty times a very long plan, so the file is probably generated. It is refused
without being read, and the other files of its dossier are still checked.

Split the file, or list it under `exclude` in `tiebreak.toml`.
"""

from tiebreak.engine.rule import Rule
from tiebreak.findings import Severity

MAX_BYTES = 5_000_000

RULE = Rule("file/too-large", Severity.WARNING, __doc__)
