"""A model reviews dossiers, one after another."""

from collections.abc import Callable, Sequence
from functools import partial

from tiebreak.features.review.flows.reading import Reading, Result, files_read, read
from tiebreak.features.review.flows.selection import keep, refuse_if_it_cannot_be_kept
from tiebreak.session.calls import permitted_model
from tiebreak.session.host import Host
from tiebreak.session.jobs import Job
from tiebreak.workspace.workspace import Workspace


async def review(
    host: Host,
    choose: Callable[[Workspace], Sequence[Reading]],
    report: Callable[[Result], None],
    *,
    waits: bool = False,
) -> None:
    """Each result is kept and reported at once, so a later failure wastes no answer.

    A dossier has one review at a time. A second is refused, unless it `waits` for its turn.
    """
    workspace, jobs = host.workspace(), host.session.jobs
    readings = choose(workspace)
    files = files_read(readings)
    for name in [reading.layout.name for reading in readings]:
        job = Job(workspace.root, name, "review")
        model = await permitted_model(host, files)
        while waits and job in jobs:
            await jobs.end_of(job)
            model = await permitted_model(host, files)
        with jobs.running(job, f"A review of {name}"):
            # The text and the stored review may both have changed during a wait.
            now = host.workspace()
            if reading := next((each for each in choose(now) if each.layout.name == name), None):
                refuse_if_it_cannot_be_kept(now)
                result = await read(host, reading, model, f"to review {name}")
                host.store(partial(keep, result=result))
                report(result)
