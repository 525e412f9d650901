"""Two ADRs, RFCs or features have one number.

They lie in one folder, and their names begin with the same number. A translation or an appendix,
whose name begins with the whole name of its record, is left alone.

    docs/decisions/0012-logs.md
    docs/decisions/0012-queue.md

Two branches each took the next free number. Whatever cites it may now mean either.

Give the later one a number that is not in use, and check what cites it.
"""

import posixpath
from collections.abc import Iterator

from tiebreak.documents.shelves import numbered
from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tasks.rules.faults import MAX_PLACES, a_few
from tiebreak.features.trace.parser.numbers import same_numbers
from tiebreak.findings import Finding, Location, Severity
from tiebreak.text.escaping import one_line


def check(dossier: Snapshot) -> Iterator[Finding]:
    """Each of them reports it in the same words, so it is listed once."""
    paths = [path for path in same_numbers.of(dossier) if path in dossier.by_path][:MAX_PLACES]
    if len(paths) < 2:
        return
    folder = posixpath.commonpath(paths)
    names = [posixpath.relpath(path, folder).partition("/")[0] for path in paths]
    _, number = numbered(names[0]) or ("", 0)
    titles = ((path, dossier.by_path[path].title) for path in paths)
    places = (dossier.locate(it) if it else Location(path, 1, 1, 1, 1) for path, it in titles)
    yield RULE.finding(one_line(f"{a_few(names)} have the same number, {number}"), *places)


RULE = Rule("trace/duplicate-number", Severity.WARNING, __doc__, check)
