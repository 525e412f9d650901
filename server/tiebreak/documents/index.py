"""Claims in groups by subject, brought up to date from the sections that changed."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count
from operator import attrgetter
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from tiebreak.documents.section import Placed, Section
from tiebreak.text.changes import unchanged_ends

K = TypeVar("K", bound=Hashable)
P = TypeVar("P", bound=Placed)
R = TypeVar("R")

_SECTION = attrgetter("statement.section")


class Order:
    """A snapshot's sections, with what all its indexes ask about them."""

    def __init__(self, sections: Sequence[Section]) -> None:
        self.sections = sections
        self._ranks = dict(zip(sections, count()))
        self._unchanged: WeakKeyDictionary[Order, tuple[int, int]] = WeakKeyDictionary()

    def rank_of(self, member: Placed) -> int:
        return self._ranks[member.statement.section]

    def unchanged_since(self, earlier: "Order") -> tuple[int, int]:
        if earlier not in self._unchanged:
            self._unchanged[earlier] = unchanged_ends(earlier.sections, self.sections)
        return self._unchanged[earlier]


class Index(Generic[K, P]):
    """Get one from `Dossier.index`. It changes with the next snapshot, so only rules use it."""

    def __init__(self, keyed: Callable[[Section], Iterable[tuple[K, P]]]) -> None:
        # The members of a group are in the dossier's order. The groups are in no order.
        self.groups: dict[K, tuple[P, ...]] = {}
        self._keyed = keyed
        self._order = Order(())
        self._keys_in: dict[Section, tuple[K, ...]] = {}
        self._verdicts: dict[object, tuple[dict[K, list[Any]], dict[K, dict[Any, Any]]]] = {}
        self._unjudged: dict[object, set[K]] = {}

    def update(self, order: Order) -> None:
        if order is self._order:
            return
        sections, earlier = order.sections, self._order.sections
        head, tail = order.unchanged_since(self._order)
        removed = set(earlier[head : len(earlier) - tail])
        old_rank = self._order.rank_of
        added: dict[K, list[P]] = {}
        keys_in = {}
        for section in sections[head : len(sections) - tail]:
            if keyed := list(self._keyed(section)):
                keys_in[section] = tuple({key for key, _ in keyed})
                for key, member in keyed:
                    added.setdefault(key, []).append(member)
        self._order = order
        if not added and self._keys_in.keys().isdisjoint(removed):
            return
        touched = {*added, *(key for each in removed for key in self._keys_in.pop(each, ()))}
        for key in touched:
            members, new = self.groups.pop(key, ()), added.get(key, ())
            # What an edit removes is one run of members, and mostly all of them.
            ends = (members[0], members[-1]) if members else ()
            if not removed.issuperset(map(_SECTION, ends)):
                start = bisect_left(members, head, key=old_rank)
                end = bisect_left(members, len(earlier) - tail, start, key=old_rank)
                self.groups[key] = (*members[:start], *new, *members[end:])
            elif new:
                self.groups[key] = tuple(new)
        for waiting in self._unjudged.values():
            waiting |= touched
        self._keys_in |= keys_in

    def judged(self, judge: Callable[[tuple[P, ...], dict[Any, Any]], Iterable[R]]) -> list[R]:
        """What `judge` says of each group of several. It is asked only of those that changed.

        With a group it gets the notes that it left on that group's last version.
        """
        verdicts, notes = self._verdicts.setdefault(judge, ({}, {}))
        for key in self._unjudged.get(judge, self.groups):
            verdicts.pop(key, None)
            earlier = notes.pop(key, {})
            if len(group := self.groups.get(key, ())) > 1:
                if verdict := list(judge(group, earlier)):
                    verdicts[key] = verdict
                notes[key] = earlier
        self._unjudged[judge] = set()
        return [each for verdict in verdicts.values() for each in verdict]
