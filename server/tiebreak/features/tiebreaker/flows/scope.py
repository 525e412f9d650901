"""What a request for a tiebreaker is about."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from tiebreak.features.review.excerpts import files_of
from tiebreak.features.review.flows.reading import Reading, Result
from tiebreak.features.tiebreaker.flows import compare
from tiebreak.features.tiebreaker.flows.case import Case, case_for
from tiebreak.models.gate import Gate
from tiebreak.workspace.workspace import Workspace


class Scope(Struct, frozen=True):
    """Some conflicts that are known, else some lines of a file, else a folder's reports."""

    path: str
    targets: Sequence[Mapping[str, object]] | None = None
    lines: range | None = None
    is_named: bool = True  # by the user, and not only a project below what they named

    @property
    def described(self) -> str:
        return "the selection" if self.lines else "this folder's reports"

    def readings(self, workspace: Workspace) -> list[Reading]:
        if self.targets is not None:
            return []
        if self.lines is not None:
            return compare.readings_of_selection(workspace, self.path, self.lines)
        return compare.readings_of_reports(workspace, self.path, self.is_named)

    def cases(self, workspace: Workspace, results: Sequence[Result] = ()) -> list[Case]:
        if self.targets is not None:
            return [case_for(workspace, target) for target in self.targets]
        lines = self.lines
        if lines and results:  # the author may have typed above the selection meanwhile
            lines = compare.lines_now(workspace, results[0].reading)
        return compare.open_cases(workspace, self.path, lines)

    def files_in_reach(self, workspace: Workspace) -> list[str]:
        """What a reading finds is then judged, with the goal from anywhere in its dossier."""
        readings, cases = self.readings(workspace), self.cases(workspace)
        if not readings:
            return compare.files_in(compare.to_judge(workspace, cases)[0])
        around = (excerpt for reading in readings for excerpt in reading.everything)
        files = {*files_of(around), *compare.files_in(cases)}
        return sorted(files - Gate.of(workspace).withheld(files).keys())
