"""What a coding agent is told after it has edited a plan."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import click
from msgspec import Struct

from tiebreak.cli.agent_edit import AgentEdit
from tiebreak.cli.checks import Checker, report_on
from tiebreak.cli.incomplete import failures_in_words
from tiebreak.documents.document import Document
from tiebreak.findings import Finding, Location, Severity
from tiebreak.text.escaping import one_line, shortened
from tiebreak.workspace.root import find_root, way_to
from tiebreak.workspace.workspace import Workspace

MAX_FINDINGS = 5
MAX_PLACES = 4
MAX_MESSAGE = 240


class _OneEdit(Struct, frozen=True):
    path: str
    before: str

    def is_new(self, _path: str, /) -> bool:
        return False

    def baselines(self, documents: Sequence[Document], /) -> Mapping[str, tuple[Document, ...]]:
        edited = (each for each in documents if each.path == self.path and self.before)
        return {each.path: (Document(each.path, self.before, each),) for each in edited}


def feedback_on(edit: AgentEdit, program: str) -> str:
    """Empty where the edit introduced no warning or error."""
    earlier = Workspace(find_root(edit.file, edit.folder))
    path = earlier.relative(edit.file)
    document = earlier.document(path)
    before = edit.text_before(document.source.text) if document else None
    if before is None:
        return ""
    earlier.set_text(path, before)
    now = Workspace(earlier.root, earlier.settings, _OneEdit(path, before))
    # A removed task breaks lines in other files, and leaves no finding in its own.
    report = report_on(Checker(now, earlier), [path], whole_dossiers=True)
    found = (each.finding for each in report.reported)
    findings = [finding for finding in found if finding.severity.reaches(Severity.WARNING)]
    gaps = failures_in_words(report.failures)
    if gaps and not findings:
        raise click.ClickException("\n".join(gaps))  # for the user: the agent is not at fault
    if not findings:
        return ""
    findings.sort(key=lambda finding: finding.severity is not Severity.ERROR)
    lines = ["Tiebreak: your edit was saved, and it introduced these problems in the plan:"]
    lines += (_line(finding, now.root, edit.folder) for finding in findings[:MAX_FINDINGS])
    if more := len(findings[MAX_FINDINGS:]):
        lines.append(f"- and {more} more, which `{program} check` lists")
    lines += gaps
    lines.append(
        "Fix the documents so that they agree. If that takes a choice that the user has not made, "
        f"run `{program} escalate FILE:LINE --summary 'what disagrees'` and tell the user. "
        "Never dismiss a finding or decide a conflict yourself."
    )
    return "\n".join(lines)


def _line(finding: Finding, root: Path, folder: Path) -> str:
    def place(at: Location) -> str:
        return f"{way_to(root / at.path, folder)}:{at.line}"

    first, *others = dict.fromkeys(map(place, finding.locations))
    shown = ", ".join(others[:MAX_PLACES]) + (", …" if others[MAX_PLACES:] else "")
    message = shortened(finding.message_at(0), MAX_MESSAGE)
    return one_line(f"- {first}: {message} [{finding.rule}]{f' (also {shown})' if shown else ''}")
