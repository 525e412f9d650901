"""A pair lacks a field, or leaves one empty.

Every field but `resolution_pointer` is required. Without an evidence pointer, nobody can check
that a paper says what its finding claims.

    a_finding: "Recall rose after a nap."
    a_evidence_pointer: ""

Fill it in. There is a fix for a misspelt name, for a missing confirmation, which starts as
`pending`, and for a clear pair's status, which can only be `not_applicable`.
"""

from collections.abc import Iterator
from difflib import get_close_matches

from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.pairs import (
    CLEAR,
    CONFIRMATION,
    NOT_APPLICABLE,
    ORDER,
    PENDING,
    POINTER,
    REQUIRED,
    RESOLVED,
    STATUS,
    PairText,
)
from tiebreak.features.tensions.rules.faults import Fault, Remedy, brief, in_each_pair
from tiebreak.findings import Severity

_ALIKE = 0.8


def _faults(entry: PairText) -> Iterator[Fault]:
    absent = [name for name in REQUIRED if name not in entry.fields]
    for written, meant in misspelt(entry).items():
        key = entry.fields[written][0]
        span = key.start, key.end
        message = f"{brief(key.text)} is not a field of a pair. Did you mean {meant}?"
        yield Fault(span, message, (Remedy(f"Rename to {meant}", meant, None, renames=span),))
        absent = [name for name in absent if name != meant]
    for name in REQUIRED:
        if name in entry.fields and not entry.text(name):
            key = entry.fields[name][0]
            message = f"{brief(entry.name)} leaves {name} empty"
            yield Fault((key.start, key.end), message, _only_value(entry, name))
    for name in absent:
        if remedies := _only_value(entry, name):
            yield Fault(entry.head, f"{brief(entry.name)} has no {name}", remedies)
    if rest := [name for name in absent if not _only_value(entry, name)]:
        listed = f"{', '.join(rest[:-1])} or {rest[-1]}" if rest[1:] else rest[0]
        yield Fault(entry.head, f"{brief(entry.name)} has no {listed}")


def misspelt(entry: PairText) -> dict[str, str]:
    """Unknown fields that look like one that the pair lacks. Others are the author's own."""
    needed = (*REQUIRED, *([POINTER] if entry.status == RESOLVED else []))
    absent, found = [name for name in needed if name not in entry.fields], {}
    for written in entry.fields:
        if written not in ORDER and (close := get_close_matches(written, absent, 1, _ALIKE)):
            found[written] = close[0]
            absent.remove(close[0])
    return found


def _only_value(entry: PairText, name: str) -> tuple[Remedy, ...]:
    only = {CONFIRMATION: PENDING, STATUS: NOT_APPLICABLE if entry.assessment in CLEAR else ""}
    value = only.get(name)
    return (Remedy(f"Set {name} to {value}", name, value, safe=True),) if value else ()


RULE: Rule = Rule(
    "tension/missing-field", Severity.WARNING, __doc__, lambda d: in_each_pair(RULE, d, _faults)
)
