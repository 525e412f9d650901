"""How much of a dossier a model has read, which every front end shows beside its findings."""

from msgspec import Struct

from tiebreak.text.escaping import one_line
from tiebreak.text.phrases import counted


class Coverage(Struct, frozen=True):
    dossier: str
    lines: int  # not counting blank ones
    unread_lines: int  # a deletion counts as one
    unconfirmed: int = 0  # findings that wait for a second reading
    model: str = ""  # of the latest reading
    date: str = ""
    is_finished: bool = False  # so nobody is urged to have it read

    def as_json(self, name: str) -> dict[str, object]:
        return {
            "dossier": name,
            "lines": self.lines,
            "unread_lines": self.unread_lines,
            "unconfirmed": self.unconfirmed,
            "model": self.model or None,
            "date": self.date or None,
            "finished": self.is_finished,
        }

    @property
    def is_complete(self) -> bool:
        return not (self.unread_lines or self.unconfirmed)

    @property
    def brief(self) -> str:
        if not self.model:
            return "unread"
        if self.unread_lines:
            return f"{counted(self.unread_lines, 'line')} unread"
        return f"{self.unconfirmed} unconfirmed" if self.unconfirmed else "read"

    @property
    def headline(self) -> tuple[str, str]:
        """For a row: a label, and what stands beside it."""
        if not self.model:
            return "Not read by a model", counted(self.lines, "line")
        label = "Read by a model" if self.is_complete else self.brief
        return label, f"{'' if self.is_complete else 'last read by '}{self.model} on {self.date}"

    @property
    def words(self) -> str:
        """Follows the dossier's name."""
        reading = one_line(f"{self.model} on {self.date}")
        if not self.model:
            text = f"has not been read by a model ({counted(self.lines, 'line')})"
        elif self.unread_lines:
            changed = f"{self.unread_lines} of {counted(self.lines, 'line')}"
            text = f"has {changed} unread or changed since a reading by {reading}"
        else:
            text = f"was read in full by {reading}"
        waiting = f", and has {counted(self.unconfirmed, 'finding')} to confirm"
        return "is finished, and " * self.is_finished + text + waiting * bool(self.unconfirmed)
