"""Which findings an earlier version of the same documents did not have."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.markers import Key
from tiebreak.engine.identity import Fit, match
from tiebreak.findings import Finding, State
from tiebreak.language.sameness import stems
from tiebreak.text.patterns import regex

_PLACE = regex(r"(?<!\S)\S+\.(?:md|markdown):\d+|\blines? \d+(?:(?:, | and |[-–])\d+)*", re.I)


def gist(finding: Finding) -> tuple[str, ...]:
    """What a finding says, with nothing of where it stands."""
    if conflict := finding.conflict:
        values = sorted(value.casefold() for value in conflict.values)
        return " ".join(sorted(stems(conflict.subject))), *values
    return finding.rule, _PLACE.sub("", finding.message)


def new_among(
    findings: Sequence[Finding], earlier: Iterable[Finding], dossier: Dossier
) -> list[Finding]:
    """Each earlier finding accounts for one of today's at most, and for none that is worse."""
    new = dict(enumerate(findings))
    unmatched = [finding for finding in earlier if finding.state is not State.DISMISSED]
    # The quotes come first, so that of two findings with one message the right one is new.
    for identity in (_gist_and_quotes, gist):
        unmatched = _strike_alike(new, unmatched, identity)
    for old in unmatched:
        _strike_reworded(new, old, dossier)
    return list(new.values())


def _gist_and_quotes(finding: Finding) -> Hashable:
    return gist(finding), frozenset(at.quote for at in finding.locations)


def _strike_alike(
    new: dict[int, Finding], earlier: list[Finding], identity: Callable[[Finding], Hashable]
) -> list[Finding]:
    alike = defaultdict(list)
    for index, finding in reversed(new.items()):
        alike[identity(finding)].append(index)
    unmatched = []
    for old in earlier:
        indexes = alike[identity(old)]
        if indexes and not _is_worse(new[indexes[-1]], old):
            del new[indexes.pop()]
        else:
            unmatched.append(old)
    return unmatched


def _strike_reworded(new: dict[int, Finding], old: Finding, dossier: Dossier) -> None:
    """A conflict is recognised as a stored key would recognise it."""
    if old.conflict is None:
        return
    conflicts = {index: finding.conflict for index, finding in new.items() if finding.conflict}
    found = match(Key(old.conflict.subject, old.conflict.values), [*conflicts.values()], dossier)
    if found and found.fit is not Fit.CHANGED:
        index = [*conflicts][found.which]
        if not _is_worse(new[index], old):
            del new[index]


def _is_worse(finding: Finding, old: Finding) -> bool:
    if not old.severity.reaches(finding.severity):
        return True
    # One more line on a side of an open conflict changes nothing. One against a decision does.
    return finding.state is State.DECIDED and len(finding.locations) > len(old.locations)
