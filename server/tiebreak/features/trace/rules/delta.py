"""An OpenSpec delta does not fit its base spec.

An open change modifies, removes or renames a requirement that `openspec/specs/` does not have, or
adds one that it has in other words. A requirement that another open change adds counts as there,
and what has already been merged into the base is left alone.

    ## MODIFIED Requirements
    ### Requirement: Loan duration

    (the base spec calls it "Loan length")

OpenSpec matches requirements by name, and will refuse to archive the change.

Use the base's name, or move the requirement under `ADDED` or `MODIFIED`, whichever is true.
"""

from collections.abc import Iterator, Mapping, Sequence

from tiebreak.documents.deltas import BRINGING, Operation
from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tasks.finished import is_over
from tiebreak.features.tasks.rules.faults import Fault, a_few, findings_from
from tiebreak.features.trace.parser.changes import Delta, Touch, deltas, touches_in
from tiebreak.findings import Finding, Severity


def check(dossier: Snapshot) -> list[Finding]:
    faults = (fault for delta in deltas.of(dossier) for fault in _faults(delta, dossier))
    return findings_from(RULE, dossier, faults)


def _faults(delta: Delta, dossier: Snapshot) -> Iterator[Fault]:
    own = [each for each in touches_in(delta.document) if each.operation]
    known = {each.key: each for each in touches_in(delta.base)} if delta.base else {}
    leaving = {each.key for each in own if each.operation in (Operation.REMOVED, Operation.RENAMED)}
    taken = [
        each for each in own if each.operation in BRINGING and each.key in known.keys() - leaving
    ]
    missing = [each for each in own if _is_missing(each, known, own, delta.others)]
    if not (taken or missing):
        return
    # Some projects merge a change into its base well before they archive it.
    if any(_is_merged(each, known) for each in taken) or (delta.base and is_over(dossier)):
        taken = [each for each in taken if not _is_merged(each, known) and not is_over(dossier)]
        missing = [each for each in missing if each.operation is Operation.MODIFIED]
    for each in taken:
        yield Fault(f"{each.name} is added, but {delta.base_path} already has it", (each.at,))
    if missing and delta.base is None:
        message = f"There is no {delta.base_path}, so this change can only add requirements to it"
        yield Fault(message, tuple(each.at for each in missing))
    for each in missing if delta.base else ():
        untouched = [x.name for key, x in known.items() if all(key != y.key for y in own)]
        has = f". It has {a_few(_closest(each.name, untouched))}" if untouched else ""
        message = f"{each.name} is {each.operation}, but {delta.base_path} does not have it{has}"
        yield Fault(message, (each.at,))


def _is_missing(
    touch: Touch,
    known: Mapping[str, Touch],
    own: Sequence[Touch],
    others: Mapping[str, Sequence[Touch]],
) -> bool:
    if touch.operation in BRINGING or touch.key in known:
        return False
    alike = (each for each in (*own, *others.get(touch.key, ())) if each.key == touch.key)
    return not any(each.operation in BRINGING for each in alike)


def _is_merged(touch: Touch, known: Mapping[str, Touch]) -> bool:
    return touch.operation is Operation.NAMED or touch.wording == known[touch.key].wording


def _closest(name: str, names: list[str]) -> list[str]:
    from difflib import get_close_matches

    return get_close_matches(name, names, n=1) or names


RULE = Rule("trace/delta", Severity.WARNING, __doc__, check)
