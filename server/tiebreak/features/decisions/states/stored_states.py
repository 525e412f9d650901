"""What a dossier's sections and the project's records hold about each conflict."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from msgspec import Struct, field

from tiebreak.documents.dismissals import Dismissal, dismissals_in
from tiebreak.documents.dossier import Dossier
from tiebreak.engine.identity import Fit, Match, identity, match
from tiebreak.features.decisions.parser.entry import TiebreakerEntry, entries_of
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.states.nearness import nearness
from tiebreak.findings import Conflict

S = TypeVar("S", Record, TiebreakerEntry, Dismissal)


class Stored(Struct):
    entries: list[tuple[TiebreakerEntry, Fit]] = field(default_factory=list)
    records: list[tuple[Record, Fit]] = field(default_factory=list)
    dismissals: list[tuple[Dismissal, Fit]] = field(default_factory=list)

    @property
    def entry(self) -> TiebreakerEntry | None:
        """The entry that an action adds to. A decision on other positions is left as it is."""
        current = [entry for entry, fit in self.entries if fit is not Fit.CHANGED]
        outdated = [e for e, _ in self.entries if not (e.decision or e.ticked or e.key.is_prose)]
        return next(iter(current or outdated), None)

    @property
    def dismissal(self) -> Dismissal | None:
        return next((each for each, fit in self.dismissals if fit is Fit.SAME), None)

    @property
    def record(self) -> Record | None:
        """The latest record that covers every position."""
        covering = [record for record, fit in self.records if fit is not Fit.CHANGED]
        return max(covering, key=lambda record: record.number, default=None)


def stored_about(
    conflicts: Sequence[Conflict], dossier: Dossier, records: Sequence[Record]
) -> dict[int, Stored]:
    """By index in `conflicts`, which must be all that the dossier has. `records` are its own."""
    if not conflicts:
        return {}
    stored: dict[int, Stored] = {}
    of_records = _matched(records, conflicts, dossier)
    for record, found in of_records.items():
        stored.setdefault(found.which, Stored()).records.append((record, found.fit))
    entries = entries_of(dossier)
    of_entries = _matched(entries, conflicts, dossier)
    for entry in entries:
        # An entry that quotes no passage goes with the record that it links to.
        linked = (
            found
            for record, found in of_records.items()
            if record.number in entry.records and record.key.values == entry.key.values
        )
        if own := of_entries.get(entry) or next(linked, None):
            stored.setdefault(own.which, Stored()).entries.append((entry, own.fit))
    for dismissal, found in _matched(dismissals_of(dossier), conflicts, dossier).items():
        stored.setdefault(found.which, Stored()).dismissals.append((dismissal, found.fit))
    shared = {identity(conflicts[index]): about for index, about in stored.items()}
    identities = enumerate(map(identity, conflicts)) if shared else ()
    return {index: shared[each] for index, each in identities if each in shared}


def _matched(
    sources: Sequence[S], conflicts: Sequence[Conflict], dossier: Dossier
) -> dict[S, Match]:
    """A conflict that has a source in its own name takes no other's."""
    matches = {
        source: found
        for source in sources
        if (
            found := match(
                source.key, conflicts, dossier, partial(nearness, source, dossier=dossier)
            )
        )
    }
    named = {m.which for m in matches.values() if m.is_by_name and m.fit is not Fit.CHANGED}
    return {source: m for source, m in matches.items() if m.is_by_name or m.which not in named}


def dismissals_of(dossier: Dossier) -> list[Dismissal]:
    """Those of whole conflicts."""
    own = (
        each for each in dossier.collect(dismissals_in) if each.key.dossier in ("", dossier.name)
    )
    return [each for each in own if not (each.rule or each.line)]
