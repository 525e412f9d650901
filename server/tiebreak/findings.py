"""What analysis returns: plain frozen data.

Paths are relative to the workspace root, with `/`. Lines and columns count from 1, columns in
characters, and an end lies just past the last character.
"""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from tiebreak.text.source import Source


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"
    HINT = "hint"

    def reaches(self, threshold: "Severity") -> bool:
        levels = list(Severity)
        return levels.index(self) <= levels.index(threshold)


class State(StrEnum):
    OPEN = "open"
    ADVISED = "advised"
    ESCALATED = "escalated"
    DECIDED = "decided"
    DISMISSED = "dismissed"


class Verdict(StrEnum):
    """Of the second reading of a model's finding."""

    UPHELD = "conflict"
    DOUBTFUL = "doubtful"
    REFUTED = "none"  # so only a state keeps the finding in sight


class Location(Struct, frozen=True, order=True):
    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    quote: str = ""

    def contains(self, line: int, column: int) -> bool:
        return (self.line, self.column) <= (line, column) <= (self.end_line, self.end_column)

    @property
    def brief(self) -> str:
        """As messages name it: `design.md:212`."""
        return f"{self.path.rpartition('/')[2]}:{self.line}"


class Edit(Struct, frozen=True, order=True):
    """Replaces a range. `text` ends its lines in LF; whoever applies it uses the file's own."""

    at: Location
    text: str


class Fix(Struct, frozen=True):
    """Edits, or a named action with arguments. A `safe` fix needs no judgment."""

    title: str
    edits: tuple[Edit, ...] = ()
    action: str = ""
    arguments: tuple[str, ...] = ()
    safe: bool = False
    doubtful: tuple[Edit, ...] = ()  # further edits, which are made only if a person ticks them
    only_at: Location | None = None  # the one place of its finding at which it is offered
    wins: str = ""  # the value that it writes. `engine/holders.py` finds its further places
    follows_an_edit: bool = False  # so it picks no winner that the author has not picked
    undoing: Edit | None = None  # would take that edit back


class Passage(Struct, frozen=True):
    """One place that holds a position: the words in dispute, and the statement around them."""

    at: Location
    statement: str
    role: str
    headings: tuple[str, ...] = ()
    is_history: bool = False  # reports the past, so no fix rewrites it
    changed_to: str = ""  # in a line that an edit left behind: what that edit wrote


class Position(Struct, frozen=True):
    value: str  # in plain words, as written: "30 seconds", "Redis", "not Redis"
    passages: tuple[Passage, ...]


class Conflict(Struct, frozen=True):
    """Identified by its dossier, subject and values. Positions are lettered in this order."""

    dossier: str
    subject: str
    positions: tuple[Position, ...]

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(position.value for position in self.positions)

    @property
    def locations(self) -> tuple[Location, ...]:
        """One for each position, then the rest."""
        first = [position.passages[0].at for position in self.positions]
        rest = [passage.at for position in self.positions for passage in position.passages[1:]]
        return (*first, *sorted(rest))


class Finding(Struct, frozen=True):
    rule: str
    severity: Severity
    message: str  # as read at the first location
    locations: tuple[Location, ...]
    conflict: Conflict | None = None
    fixes: tuple[Fix, ...] = ()
    # The message as read at each location, where "here" makes it differ.
    side_messages: tuple[str, ...] = ()
    state: State = State.OPEN
    note: str = ""  # what the state adds to the message: the advice, the record, the decision
    record: str = ""  # the id of the record that gives it its state
    winner: str = ""  # the value that was decided for
    model: str = ""  # the model that found it, where no rule did
    verdict: Verdict | None = None
    reason: str = ""  # for the verdict
    explanation: str = ""  # the model's, of why the sides cannot all hold
    # Where a model chose the subject and values: the files that it saw, or none if that is unknown.
    sources: tuple[str, ...] | None = None

    def message_at(self, index: int) -> str:
        message = self.side_messages[index] if self.side_messages else self.message
        return f"{message} ({self.note})" if self.note else message


def by_place(finding: Finding) -> tuple[str, int, int, tuple[Location, ...], str, str]:
    """A key for sorting. Most findings differ in the first three, which compare quickly."""
    at = finding.locations[0]
    return at.path, at.line, at.column, finding.locations, finding.rule, finding.message


def once_each(findings: Iterable[Finding]) -> list[Finding]:
    """An edit's sure and doubtful lines are two findings on one conflict. The graver stands."""
    kept: dict[object, Finding] = {}
    for each in findings:
        known = kept.get(key := (each.rule, each.conflict) if each.conflict else id(each))
        kept[key] = known if known and known.severity.reaches(each.severity) else each
    return list(kept.values())


def apply_edits(source: Source, edits: Iterable[Edit]) -> str:
    """The raw text after edits that do not overlap, with its BOM and line endings kept."""
    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: edit.at):
        start = source.raw_offset(edit.at.line, edit.at.column)
        pieces += [source.raw[done:start], edit.text.replace("\n", source.newline)]
        done = source.raw_offset(edit.at.end_line, edit.at.end_column)
    return "".join([*pieces, source.raw[done:]])
