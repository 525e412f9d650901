"""Two records have one number.

Each of two branches took the next number, and then they were merged. That leaves two files, such as
`CON-007.md` and `CON-007-cache.md`, two records in one file, or two entries in `.pic/state.json`.
A plan that cites the number could mean either.

The fix gives one the next free number, in its file name, its title, its state entry and the links
to it. It also parts two records that lie between git's conflict markers. Merge the state file
first, keeping both entries.
"""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.store import own_ledger
from tiebreak.findings import Finding, Fix, Severity


def check(snapshot: Snapshot) -> Iterator[Finding]:
    ledger = own_ledger.of(snapshot)
    by_number: dict[int, list[Record]] = defaultdict(list)
    for record in ledger.records:
        by_number[record.number].append(record)
    for number, records in by_number.items():
        first, titles, listed = records[0], records[0].own_titles, ledger.listed(number)
        if len(records) > 1:
            names = [posixpath.basename(record.path) for record in records]
            fixes = (
                Fix(f"Give {name} the next number", (), "renumberRecord", (record.path,))
                for name, record in zip(names, records, strict=True)
            )
            message = f"{first.id} is the number of {' and of '.join(names)}"
            yield RULE.finding(message, *(record.title_at for record in records), fixes=fixes)
        elif len(titles) > 1:
            fix = Fix("Move the second to the next number", (), "renumberRecord", (first.path,))
            yield RULE.finding(f"This file holds {first.id} twice", *titles, fixes=[fix])
        elif len(listed) > 1:
            message = (
                f"The state file lists {first.id} {len(listed)} times. Remove or renumber the rest"
            )
            yield RULE.finding(message, first.title_at, *(each.at for each in listed))


RULE = Rule("record/duplicate", Severity.ERROR, __doc__, check)
