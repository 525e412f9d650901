"""All that one dossier's analysis needs, read beforehand."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from msgspec import field

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.grouping import Layout
from tiebreak.engine.reader import Reader
from tiebreak.findings import Finding

T = TypeVar("T")


class Snapshot(Dossier, frozen=True, kw_only=True):
    """A rule that reads only the documents may take it as a `Dossier`."""

    layout: Layout
    levels: Mapping[str, str] = field(default_factory=dict)  # the project's severities, by rule
    problems: tuple[Finding, ...] = ()  # why some of its files could not be read
    new_files: frozenset[str] = frozenset()  # its own that were not there where history begins
    inputs: dict["Input[Any]", Any] = field(default_factory=dict)

    def answers_for(self, finding: Finding) -> bool:
        """What lies wholly in other dossiers' files is reported by those."""
        own, borrowed = self.layout.own, self.layout.borrowed
        return any(
            at.path in own or not (at.path in borrowed or self.lies_outside(at.path))
            for at in finding.locations
        )


class Input(Generic[T]):
    """Something beyond the documents that a feature needs, such as the dossier's records."""

    def __init__(self, read: Callable[[Reader, Snapshot], T]) -> None:
        self._read = read

    def read_into(self, snapshot: Snapshot, reader: Reader) -> None:
        try:
            snapshot.inputs[self] = self._read(reader, snapshot)
        except Exception as error:  # it fails only what needs this input
            snapshot.inputs[self] = error

    def of(self, snapshot: Snapshot) -> T:
        value: T = snapshot.inputs[self]
        if isinstance(value, Exception):
            raise value
        return value
