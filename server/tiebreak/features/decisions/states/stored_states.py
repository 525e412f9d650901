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
    def current_entries(self) -> list[TiebreakerEntry]:
        return [entry for entry, fit in self.entries if fit is not Fit.CHANGED]

    @property
    def exact_entries(self) -> list[TiebreakerEntry]:
        """Those on all of today's positions, and no others."""
        return [entry for entry, fit in self.entries if fit is Fit.SAME]

    @property
    def entry(self) -> TiebreakerEntry | None:
        """The entry that an action adds to. A decision on other positions is left as it is."""
        outdated = [e for e, _ in self.entries if not (e.decision or e.ticked or e.key.is_prose)]
        return next(iter(self.current_entries or outdated), None)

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
) -> dict[object, Stored]:
    """By `identity`. `conflicts` must be all that the dossier has, and `records` are its own."""
    if not conflicts:
        return {}
    stored: dict[object, Stored] = {}

    def about(found: Match) -> Stored:
        return stored.setdefault(identity(conflicts[found.which]), Stored())

    of_records = _matched(records, conflicts, dossier)
    for record, found in of_records.items():
        about(found).records.append((record, found.fit))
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
            about(own).entries.append((entry, own.fit))
    for dismissal, found in _matched(dismissals_of(dossier), conflicts, dossier).items():
        about(found).dismissals.append((dismissal, found.fit))
    return stored


def _matched(
    sources: Sequence[S], conflicts: Sequence[Conflict], dossier: Dossier
) -> dict[S, Match]:
    """A conflict that has a source in its own name takes no other's."""
    matches = {}
    for source in sources:
        near = partial(nearness, source, dossier=dossier)
        if found := match(source.key, conflicts, dossier, near):
            matches[source] = found
    named = {m.which for m in matches.values() if m.is_by_name and m.fit is not Fit.CHANGED}
    return {source: m for source, m in matches.items() if m.is_by_name or m.which not in named}


def dismissals_of(dossier: Dossier) -> list[Dismissal]:
    """Those of whole conflicts."""
    whole = (each for each in dossier.collect(dismissals_in) if not (each.rule or each.line))
    return [each for each in whole if each.key.dossier in ("", dossier.name)]
