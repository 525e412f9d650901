"""A model looks for disagreements between reports or around a selection, and judges each."""

import posixpath
from collections.abc import Sequence
from functools import partial

from tiebreak.features.review.flows.excerpts import files_of
from tiebreak.features.review.flows.reading import Reading, Result
from tiebreak.features.review.flows.review import keep, refuse_if_it_cannot_be_kept
from tiebreak.features.tiebreaker.flows import compare
from tiebreak.features.tiebreaker.flows.ask import Verdict, judge_all, place_verdict
from tiebreak.features.tiebreaker.flows.lookup import find_conflict
from tiebreak.lsp.model_calls import in_thread, only_one, permitted_model
from tiebreak.lsp.outcomes import carry_out, current_project, failures_shown
from tiebreak.lsp.reviewing import read_all, tell_caveats
from tiebreak.lsp.server import Server
from tiebreak.models.gate import Gate
from tiebreak.outcome import Outcome
from tiebreak.workspace.workspace import Workspace

_CANCELLED = "The tiebreaker was cancelled, and nothing was changed."


async def compare_and_judge(server: Server, uri: str, lines: range | None) -> None:
    """With no lines, the reports are those in the document's folder."""
    with failures_shown(server):
        workspace, path = current_project(server, uri).workspace, server.projects.locate(uri)[1]
        if lines is None:
            scope, what = posixpath.dirname(path), "this folder's reports"
        else:
            scope, what = path, "the selection"
        nothing = f"Nothing to judge: no open conflict was found in {what}."
        Gate(workspace.root).admit()
        files = _files_in_reach(workspace, scope, lines)
        if not files:
            server.tell(nothing)
            return
        model = await permitted_model(server, uri, files)
        if model is None:
            return
        workspace = current_project(server, uri).workspace
        readings = _readings(workspace, scope, lines)
        refuse_if_it_cannot_be_kept(workspace)
        with only_one((workspace.root, scope, lines), f"A tiebreaker on {what}"):
            title = f"Asking {model.backend.name} about {what}"
            results = await read_all(server, title, readings, model)
            if results is None:
                server.tell(_CANCELLED)
                return
            workspace = current_project(server, uri).workspace
            with compare.supposing(workspace, results):
                cases = compare.open_cases(workspace, scope, _now(lines, results, workspace))
            cases, left = compare.to_judge(workspace, cases)
            judging, files = partial(judge_all, cases, model), compare.files_in(cases)
            verdicts = await in_thread(server, f"{title}: judging", files, judging) if cases else []
        if verdicts is None:
            server.tell(_CANCELLED)
            return
        for result in results:
            keep(current_project(server, uri).workspace, result)
            tell_caveats(server, result.caveats)
        tell_caveats(server, left)
        for verdict in verdicts:
            with failures_shown(server):
                await carry_out(server, uri, partial(_place, results, verdict, path))
        if not verdicts:
            server.tell(nothing)


def _readings(workspace: Workspace, scope: str, lines: range | None) -> list[Reading]:
    if lines is None:
        return compare.readings_of_reports(workspace, scope)
    return compare.readings_of_selection(workspace, scope, lines)


def _files_in_reach(workspace: Workspace, scope: str, lines: range | None) -> list[str]:
    """What a reading finds is then judged, with the goal from anywhere in its dossier."""
    around = (e for each in _readings(workspace, scope, lines) for e in each.everything)
    cases = compare.open_cases(workspace, scope, lines)
    files = {*files_of(around), *compare.files_in(cases)}
    # If none of them may go, the gate says why.
    return sorted(files - Gate(workspace.root).withheld(files).keys() or files)


def _now(lines: range | None, results: Sequence[Result], workspace: Workspace) -> range | None:
    """Where the selection is, now that the author may have typed above it."""
    return compare.lines_now(workspace, results[0].reading) if lines and results else lines


def _place(results: Sequence[Result], verdict: Verdict, path: str, workspace: Workspace) -> Outcome:
    with compare.supposing(workspace, results):
        found = find_conflict(workspace, verdict.case.target, even_if_changed=True)
        has_a_place = found.analysis.dossier.home or found.stored.entry
        return place_verdict(workspace, verdict, None if has_a_place else path)
