"""A file cannot be opened.

The other files of its dossier are still checked, but a conflict with this one cannot be seen.
The message gives the system's reason, such as a missing permission or a broken link.
A file that a symbolic link leads outside the project is never read, so that a repository cannot
have your other files sent to a model.

Fix the cause, or list the file under `exclude` in `tiebreak.toml`.

In an editor, this is also a hint on an open file that lies beside a plan and is in no dossier.
"""

from tiebreak.engine.rule import Rule
from tiebreak.findings import Severity

RULE = Rule("file/unreadable", Severity.ERROR, __doc__)
