"""What `tiebreak status` is asked about, and one part of its answer."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from tiebreak.findings import Finding, Location, Verdict
from tiebreak.workspace.root import shown
from tiebreak.workspace.workspace import Analysis, Workspace


class Survey(Struct, frozen=True):
    workspace: Workspace
    path: str  # what was asked about; empty for the whole project
    analyses: tuple[Analysis, ...]  # of its dossiers
    visitors: tuple[Analysis, ...] = ()  # of other dossiers, with only their findings that lie here
    incomplete: frozenset[str] = frozenset()  # the dossiers in which a rule failed

    def where(self, at: Location) -> str:
        return f"{shown(self.workspace.root, at.path)}:{at.line}"

    def as_json(self, at: Location) -> dict[str, object]:
        return {"path": shown(self.workspace.root, at.path), "line": at.line, "column": at.column}


class Part(Struct, frozen=True):
    json: Mapping[str, Sequence[object]]  # top-level keys, present even with nothing to list
    # Plain lines under each heading. A heading with none is left out, and the rest are counted.
    text: dict[str, list[str]]

    def __add__(self, other: "Part") -> "Part":
        """The same part, of two roots."""
        return Part(
            {key: [*entries, *other.json[key]] for key, entries in self.json.items()},
            {heading: [*lines, *other.text[heading]] for heading, lines in self.text.items()},
        )


def finding_as_json(root: Path, finding: Finding) -> dict[str, object]:
    entry: dict[str, object] = {
        "rule": finding.rule,
        "severity": finding.severity,
        "message": finding.message_at(0),
        "locations": [asdict(at) | {"path": shown(root, at.path)} for at in finding.locations],
    }
    if finding.model:
        entry["model"] = finding.model
        entry["confirmed"] = finding.verdict is Verdict.UPHELD
    if conflict := finding.conflict:
        entry["conflict"] = {
            "subject": conflict.subject,
            "values": conflict.values,
            "state": finding.state,
        }
    return entry
