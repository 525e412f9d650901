"""A model reviews dossiers, several at a time: it reads what is unread, and then confirms."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.features.review.excerpts import files_of, size_of
from tiebreak.features.review.flows.portions import Part, tokens_of
from tiebreak.features.review.flows.reading import (
    Reading,
    Result,
    joined,
    parts_for,
    read_part,
    unread,
)
from tiebreak.features.review.flows.second_reading import Hearing, hearings_for, judge
from tiebreak.features.review.flows.upkeep import (
    keep,
    keep_verdicts,
    refuse_if_it_cannot_be_kept,
    stored_review,
)
from tiebreak.features.review.parser import Reported
from tiebreak.models.backends import Usage
from tiebreak.models.model import Model
from tiebreak.outcome import ActionError
from tiebreak.session.calls import permitted_model, sending
from tiebreak.session.host import Cancelled, CannotAsk, Dispatch, Host
from tiebreak.session.jobs import Job
from tiebreak.text.phrases import counted
from tiebreak.workspace.workspace import Workspace

LARGE_CALLS, LARGE_TOKENS = 12, 200_000  # above either, an editor asks first
_INSTRUCTIONS = 800  # tokens, in each call
_GO = "Review"


class Reviewed(Struct, frozen=True):
    """How one dossier's review ended. What it found is stored by then."""

    result: Result
    failures: Sequence[str] = ()
    judged: int = 0
    is_busy: bool = False  # with another review


class _Work(Struct, frozen=True):
    reading: Reading
    parts: Sequence[Part] = ()
    gaps: tuple[str, ...] = ()
    hearings: Sequence[Hearing] = ()  # those that are due from an earlier reading
    refusals: Sequence[str] = ()

    @property
    def job(self) -> Job:
        return Job(self.reading.gate.root, self.reading.layout.name, "review")

    @property
    def calls(self) -> int:
        """A first reading that finds nothing needs no second."""
        return 2 * len(self.parts) or len(self.hearings)

    @property
    def tokens(self) -> int:
        first = sum(tokens_of(part) + _INSTRUCTIONS for part in self.parts)
        return 2 * first or sum(each.tokens for each in self.hearings)


class Review(Struct):
    """One request. Each answer is kept as it comes, and one failure stops nothing else."""

    host: Host
    report: Callable[[Reviewed], None]
    # Is called before each call, and raises `ActionError` to forbid it.
    allow: Callable[[], None] = lambda: None
    is_asked_for: bool = True

    async def run(self, choose: Callable[[Workspace], Sequence[Reading]]) -> Usage:
        readings = choose(self.host.workspace())
        if not (busy := [each for each in readings if each.excerpts or hearings_for(each)]):
            for reading in readings:
                self.report(Reviewed(Result(reading, not_compared=(*unread(reading),))))
            return Usage()
        refuse_if_it_cannot_be_kept(self.host.workspace())
        files = files_of(excerpt for each in busy for excerpt in (*each.everything, *each.excerpts))
        was_permitted = self.host.session.consent.is_given(self.host.model(files).backend)
        model = await permitted_model(self.host, files)
        if self.host.is_interactive and not was_permitted:
            readings = choose(self.host.workspace())  # the question may have shown for long
        works = await self._planned(readings, model)
        if await self._is_worth_it(works):
            works = await self._planned(choose(self.host.workspace()), model)
        with self.host.session.jobs.all_running(work.job for work in works if work.calls) as taken:
            ours = []
            for work in works:
                if not work.calls:
                    result = Result(work.reading, not_compared=work.gaps)
                    self.report(Reviewed(result, work.refusals))
                elif work.job in taken:
                    ours.append(work)
                else:
                    refusal = f"A review of {work.job.dossier} is already under way."
                    self.report(Reviewed(Result(work.reading), [refusal], is_busy=True))
            if ours:
                await self._carry_out(ours, model)
        return model.usage

    async def _planned(self, readings: Sequence[Reading], model: Model) -> list[_Work]:
        works = []
        for reading in readings:
            try:
                # To split a large dossier takes long enough to hold up keystrokes.
                parts, gaps = await asyncio.to_thread(parts_for, reading, model)
                works.append(_Work(reading, parts, gaps, hearings_for(reading, model)))
            except ActionError as error:
                works.append(_Work(reading, refusals=[str(error)]))
        return works

    async def _is_worth_it(self, works: Sequence[_Work]) -> bool:
        """True if the user was asked. Raises `Cancelled` if they decline."""
        calls, tokens = sum(x.calls for x in works), sum(x.tokens for x in works)
        is_large = calls > LARGE_CALLS or tokens > LARGE_TOKENS
        if not (is_large and self.host.is_interactive):
            return False
        which = "This review" if self.is_asked_for else "A review of the latest changes"
        question = f"{which} needs up to {calls} calls, and sends about {tokens:,} tokens."
        try:
            if await self.host.ask(question, (_GO, "Cancel"), otherwise=question) != _GO:
                raise Cancelled
        except CannotAsk:
            if not self.is_asked_for:
                raise
            self.host.warn(question)
        return True

    async def _carry_out(self, works: Sequence[_Work], model: Model) -> None:
        read = [e for work in works for part in work.parts for e in part]
        judged = [e for work in works for each in work.hearings for e in each.excerpts]
        about = works[0].reading.layout.name if len(works) == 1 else counted(len(works), "dossier")
        dispatch = Dispatch(
            model,
            files_of([*read, *judged]),
            counted(size_of(read or judged), "line"),
            f"to review {about}",
            sum(work.calls for work in works),
            sum(work.tokens for work in works),
        )
        async with sending(self.host, dispatch) as advance:
            await _together(self._review(work, model, advance) for work in works)

    async def _review(self, work: _Work, model: Model, advance: Callable[[], None]) -> None:
        reading, results, failures = work.reading, list[Result](), list[str]()
        judged: list[Reported] = []

        async def attempt(call: Callable[[], Coroutine[Any, Any, None]]) -> None:
            try:
                self.allow()
                await call()
            except ActionError as error:
                failures.append(str(error))
            advance()

        async def first(part: Part) -> None:
            result = await read_part(reading, part, model)
            self.host.store(partial(keep, result=result))
            results.append(result)

        async def second(hearing: Hearing) -> None:
            verdicts = await judge(hearing, model)
            self.host.store(partial(keep_verdicts, reading=reading, verdicts=verdicts))
            judged.extend(verdicts)
            if missing := len(hearing.reports) - len(verdicts):
                raise ActionError(f"The model gave no verdict on {counted(missing, 'finding')}.")

        await _together(attempt(partial(first, part)) for part in work.parts)
        stored = stored_review(self.host.workspace(), reading.layout)
        hearings = hearings_for(replace(reading, stored=stored), model)
        await _together(attempt(partial(second, hearing)) for hearing in hearings)
        result = joined(reading, results, work.gaps)
        self.report(Reviewed(result, [*dict.fromkeys(failures)], len(judged)))


async def _together(calls: Iterable[Coroutine[Any, Any, None]]) -> None:
    """A failure that nobody foresaw comes last, when the answers that are paid for are kept."""
    for outcome in await asyncio.gather(*calls, return_exceptions=True):
        if outcome is not None:
            raise outcome
