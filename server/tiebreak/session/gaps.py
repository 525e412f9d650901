"""What the editor says where a check did not happen, since no marks would read as a pass."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tiebreak.documents.grouping import Layout
from tiebreak.engine.failures import Failure, note_failure, noting_failures
from tiebreak.engine.file_rules import unreadable
from tiebreak.engine.reader import Reader
from tiebreak.findings import Finding, Location, Severity
from tiebreak.workspace.settings import FILE_NAME
from tiebreak.workspace.unread import is_beside_a_plan, pattern_for, why_unread
from tiebreak.workspace.workspace import Workspace


@contextmanager
def failures_in(layout: Layout) -> Iterator[list[Failure]]:
    """Those of its rules, or of the whole analysis, which then goes no further."""
    with noting_failures() as failures:
        try:
            yield failures
        except Exception as error:
            note_failure("", layout.name, error)


def failed(failures: Iterable[Failure], path: str) -> Iterator[Finding]:
    for each in sorted(set(failures)):
        message = (
            f"Incomplete: {each.what} failed on {each.dossier} ({each.error}), so findings may be "
            "missing. This is a fault in Tiebreak, and its log has the details"
        )
        yield Finding(each.rule or unreadable.RULE.name, Severity.WARNING, message, (_top(path),))


def skipped(workspace: Workspace, path: str) -> list[Finding]:
    """For an open file that lies among plans, and that its author may take for a checked one."""
    is_off = workspace.settings.severity.get(unreadable.RULE.name) == "off"
    if is_off or workspace.files.listing.is_stored(path) or workspace.recall(_is_read, path):
        return []
    why = why_unread(workspace, path)
    if why.is_never_a_plan or not is_beside_a_plan(workspace, path):
        return []
    message = f"This file is not checked, because {why.reason}"
    if why.can_be_included:
        message += f'. To check it, add "{pattern_for(path)}" to `include` in {FILE_NAME}'
    return [unreadable.RULE.finding(message, _top(path), severity=Severity.HINT)]


def _is_read(reader: Reader, path: str) -> bool:
    return bool(reader.layouts_of(path)) or path in reader.named_as_standing()


def _top(path: str) -> Location:
    return Location(path, 1, 1, 1, 1)
