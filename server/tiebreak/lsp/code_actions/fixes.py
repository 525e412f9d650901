"""The fixes that a rule gave its finding."""

from collections import Counter
from collections.abc import Iterator

from lsprotocol import types

from tiebreak.findings import Finding, Fix, Location
from tiebreak.lsp.code_actions import command, quick_fix
from tiebreak.lsp.edits import workspace_edit
from tiebreak.session.spot import Spot

RANK = 10


def actions(spot: Spot) -> Iterator[types.CodeAction]:
    for finding, index in spot.findings_near():
        for fix in _fixes_at(finding, finding.locations[index]):
            action = quick_fix(fix.title, spot, finding, index)
            action.is_preferred = fix.safe or None
            if fix.edits:
                action.edit = workspace_edit(spot.project, fix.edits)
            if fix.action:
                action.command = command(action.title, fix.action, spot, *fix.arguments)
            yield action


def _fixes_at(finding: Finding, here: Location) -> Iterator[Fix]:
    """Fixes that share a title, such as `Update this one`, are each for the place they edit."""
    titles = Counter(fix.title for fix in finding.fixes)
    for fix in finding.fixes:
        places = (edit.at for edit in fix.edits if edit.at.path == here.path)
        if titles[fix.title] == 1 or any(here.contains(at.line, at.column) for at in places):
            yield fix
