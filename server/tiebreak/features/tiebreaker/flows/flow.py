"""A model looks for disagreements where rules see little, and judges each conflict."""

import json
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial

from msgspec import Struct

from tiebreak.features.decisions.flows.lookup import find_conflict
from tiebreak.features.review.flows.reading import Result, read
from tiebreak.features.review.flows.upkeep import keep, refuse_if_it_cannot_be_kept
from tiebreak.features.tiebreaker.flows.case import Case
from tiebreak.features.tiebreaker.flows.compare import files_in, supposing, to_judge, verdicts_given
from tiebreak.features.tiebreaker.flows.judgment import Verdict, judge
from tiebreak.features.tiebreaker.flows.scope import Scope
from tiebreak.features.tiebreaker.flows.verdict import Destination, as_section, place_verdict
from tiebreak.models.gate import Gate
from tiebreak.models.model import Model
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.calls import permitted_model, sending
from tiebreak.session.host import Cancelled, Dispatch, Host
from tiebreak.session.jobs import Job
from tiebreak.workspace.workspace import Workspace


class Tiebreaker(Struct):
    """One request. Whatever has been paid for is delivered, even if a later call fails."""

    host: Host
    destination: Destination
    show: Callable[[str], None]  # Markdown, for the verdicts that are not written

    async def ask(self, scope: Scope) -> list[Verdict]:
        workspace = self.host.workspace()
        Gate.of(workspace).admit()
        if not (files := scope.files_in_reach(workspace)):
            return []
        model = await permitted_model(self.host, files)
        results = await self._read(scope, model)
        workspace, verdicts = self.host.workspace(), list[Verdict]()
        with ExitStack() as jobs:
            with supposing(workspace, results):
                cases = self._take_up(workspace, scope.cases(workspace, results), jobs)
            if not cases:
                return []
            subjects = ", ".join(case.subject for case in cases)
            about = f"{len(cases)} conflicts" if cases[1:] else subjects
            what, purpose = f"passages ({subjects})", f"for a tiebreaker on {about}"
            try:
                async with sending(self.host, Dispatch(model, files_in(cases), what, purpose)):
                    for case in cases:
                        verdicts.append(await judge(case, model))
            except (ActionError, Cancelled):
                await self._deliver(results, verdicts)
                raise
            await self._deliver(results, verdicts)
        return verdicts

    async def accept(self, results: Sequence[Result]) -> list[Verdict]:
        """Takes an outside model's answer, which has its verdicts with it."""
        workspace = self.host.workspace()
        with supposing(workspace, results):
            verdicts = [each for result in results for each in verdicts_given(workspace, result)]
        for result in results:
            self._keep(result)
        await self._deliver(results, verdicts)
        return verdicts

    async def _read(self, scope: Scope, model: Model) -> list[Result]:
        workspace, results = self.host.workspace(), []
        readings = scope.readings(workspace)
        if any(self.destination.is_written(reading.dossier.home) for reading in readings):
            refuse_if_it_cannot_be_kept(workspace)
        for reading in readings:
            job = Job(workspace.root, reading.layout.name, (reading.task, reading.digests[1]))
            with self.host.session.jobs.running(job, f"A tiebreaker on {scope.described}"):
                results.append(await read(self.host, reading, model, f"about {scope.described}"))
                self._keep(results[-1])
        return results

    def _keep(self, result: Result) -> None:
        if self.destination.is_written(result.reading.dossier.home):
            self.host.store(partial(keep, result=result))
        self.host.warn(*result.caveats)

    def _take_up(self, workspace: Workspace, cases: Sequence[Case], jobs: ExitStack) -> list[Case]:
        """Starts a job for each case that is to be judged now, and says why the others are left."""
        allowed, notes = to_judge(workspace, cases)
        taken, busy = [], []
        for case in allowed:
            found = find_conflict(workspace, case.target)
            if self.destination.is_written(case.home):
                self.host.refuse_if_read_only(self.destination.place(workspace, found).path)
            # From whichever side it is asked, one conflict is paid for once.
            conflict = json.dumps({**case.target, "path": ""}, sort_keys=True)
            job = Job(workspace.root, found.analysis.layout.name, conflict)
            title = f"A tiebreaker on “{case.subject}”"
            try:
                jobs.enter_context(self.host.session.jobs.running(job, title))
                taken.append(case)
            except ActionError as error:
                busy.append(str(error))
        if busy and not taken:
            raise ActionError(" ".join(busy))
        self.host.warn(*notes, *busy)
        return taken

    async def _deliver(self, results: Sequence[Result], verdicts: Sequence[Verdict]) -> None:
        """A verdict that cannot be placed stops no other, and is the details of the error."""
        unwritten, failures = [], list[tuple[Verdict, ActionError]]()
        for verdict in verdicts:
            try:
                if self.destination.is_written(verdict.case.home):
                    await self.host.apply(partial(self._place, results, verdict))
                else:
                    unwritten.append(verdict)
            except ActionError as error:
                failures.append((verdict, error))
        if unwritten:
            self.show(as_section(unwritten))
        if failures:
            causes = dict.fromkeys(str(error) for _, error in failures)
            raise ActionError(" ".join(causes), as_section([each for each, _ in failures]))

    def _place(self, results: Sequence[Result], verdict: Verdict, workspace: Workspace) -> Outcome:
        with supposing(workspace, results):
            return place_verdict(workspace, verdict, self.destination)
