"""A requirement or decision is cited that does not exist.

The dossier defines a series of ids, such as `FR-001`, `R1`, `D-01` or numbered requirements with
their criteria, and a statement cites one that is not in it. Ids that are said to be another
document's, or to be gone, are left alone. So are those that an earlier GSD phase or milestone, or
another of BMAD's planning files, defines. Shorthand such as `FR-002/009` cites each of its ids.

    - [ ] 4. Lock the account after five failures
      - _Requirements: 2.6_

    (Requirement 2 has four criteria)

Usually the requirements were renumbered or one was removed. The task then serves nothing that was
asked for, and a requirement may have no task.

Cite the right id, or add what is missing.
"""

from collections import Counter

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import Key
from tiebreak.engine.reader import Reader
from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Input, Snapshot
from tiebreak.features.tasks.parser.requirements import NUMBERED, Ids, ids_in
from tiebreak.features.tasks.rules.faults import Fault, a_few, findings_from
from tiebreak.features.trace.parser.earlier_work import documents_before
from tiebreak.findings import Finding, Severity

_MAX_STRAYS = 3  # more unknown ids than this, if they are many for their series, are another's


@Input
def earlier_documents(reader: Reader, snapshot: Snapshot) -> list[Document]:
    """They are read only once an id is missing, since they may be hundreds of files."""
    is_needed = snapshot.dialect in ("GSD", "BMAD") and _strays_in(snapshot)
    return [*documents_before(snapshot.layout, reader)] if is_needed else []


def check(dossier: Snapshot) -> list[Finding]:
    strays = _strays_in(dossier)
    if not strays:
        return []
    earlier = earlier_documents.of(dossier)
    inherited = {key for d in earlier for ids in d.collect(ids_in) for key in ids.keys}
    by_kind: dict[str, list[list[Span]]] = {}
    for key, places in strays.items():
        if key not in inherited:
            by_kind.setdefault(key.kind, []).append(places)
    sizes = Counter(key.kind for key in {key for ids in _ids_in(dossier) for key in ids.keys})
    faults = (
        _fault(missing, kind)
        for kind, missing in by_kind.items()
        if len(missing) <= max(_MAX_STRAYS, sizes[kind] // 4)
    )
    return findings_from(RULE, dossier, faults)


def _ids_in(dossier: Dossier) -> tuple[Ids, ...]:
    return tuple(ids for document in dossier.documents for ids in document.collect(ids_in))


def _strays_in(dossier: Dossier) -> dict[Key, list[Span]]:
    return dossier.memo(_strays, _ids_in(dossier), frozenset(dossier.parts))


def _strays(everywhere: tuple[Ids, ...], borrowed: frozenset[str]) -> dict[Key, list[Span]]:
    """Where ids are cited that belong to one of the dossier's series, and are not in it."""
    keys = {key for ids in everywhere for key in ids.keys}
    unknown: dict[Key, list[Span]] = {}
    for ids in everywhere:
        for key, places in ids.cited.items():
            if key not in keys and places[0].section.path not in borrowed:
                unknown.setdefault(key, []).extend(places)
    if not unknown:
        return {}
    defined = {entry.key for ids in everywhere for entry in ids.defined}
    sizes = Counter(key.kind for key in keys)
    divided = {Key(kind, number[:-1]) for kind, number in keys}
    strays = {}
    for key, places in unknown.items():
        whole = Key(key.kind, key.number[:-1])
        # `FR-3b` may be a clause of FR-3, and `FR-3` may stand for FR-3a and FR-3b.
        is_part = whole in keys and (key.kind != NUMBERED or whole not in divided)
        is_series = Key(key.kind, (1,)) in defined and sizes[key.kind] > 1
        if is_series and not is_part and key not in divided:
            strays[key] = places
    return strays


def _fault(strays: list[list[Span]], kind: str) -> Fault:
    names = a_few([_name(places[0], kind) for places in strays])
    is_one = len(strays) == 1
    if kind == NUMBERED:
        names = f"Requirement{'' if is_one else 's'} {names}"
    places = (*(places[0] for places in strays), *(at for places in strays for at in places))
    return Fault(f"{names} {'is' if is_one else 'are'} cited but not defined", places)


def _name(at: Span, kind: str) -> str:
    """The `009` of `FR-002/009` is FR-009."""
    if kind == NUMBERED or not at.written[:1].isdecimal():
        return at.written
    is_hyphenated = f"{kind}-" in at.section.text[: at.start].rpartition("\n")[2]
    return f"{kind}{'-' * is_hyphenated}{at.written}"


RULE = Rule("tasks/unknown-reference", Severity.WARNING, __doc__, check)
