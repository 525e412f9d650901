"""The steps that every flow takes to a model: consent first, and then progress with a way out."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from tiebreak.models.backends import Backend
from tiebreak.models.model import Model
from tiebreak.outcome import ActionError, BadSettings
from tiebreak.session.host import Cancelled, CannotAsk, Dispatch, Host
from tiebreak.text.phrases import listed_files

_YES, _NO = "Send", "Cancel"
_OTHERWISE = "Nothing was sent. To consent, run the code action that says Agree, then ask again."


class NoConsent(Cancelled):
    """The user would not have text sent."""


async def permitted_model(host: Host, files: Collection[str]) -> Model:
    """Raises `NoConsent`, or `ActionError` if there is no model for these files."""
    model = host.model(files)
    while host.is_interactive and not host.session.consent.is_given(model.backend):
        await _ask_consent(host, model.backend, files)
        # The settings may have changed while the question was showing.
        agreed, model = model.backend.destination, host.model(files)
        if model.backend.destination == agreed:
            break
    return model


@contextmanager
def doing_without(tell: Callable[[str], None], instead: str) -> Iterator[None]:
    """Goes around the choice of a model, for a flow that can go on if there is none."""
    try:
        yield
    except BadSettings:
        raise
    except ActionError as error:
        tell(f"{instead} {error}")


async def _ask_consent(host: Host, backend: Backend, files: Collection[str]) -> None:
    question = (
        f"Tiebreak will send passages of your documents to {backend.destination}. "
        f"This request takes them from {listed_files(files)}. "
        "It does so only at your request, and will not ask this again."
    )
    try:
        answer = await host.ask(question, (_YES, _NO), otherwise=_OTHERWISE)
    except CannotAsk:
        host.session.consent.unanswered[backend.destination] = backend
        raise
    if answer != _YES:
        raise NoConsent
    host.session.consent.give(backend)


@asynccontextmanager
async def sending(host: Host, dispatch: Dispatch) -> AsyncIterator[Callable[[], None]]:
    """Goes around the calls. Raises `Cancelled` if the user stops them."""
    dispatch.model.gate.admit_to_backend(dispatch.files)  # so that nothing false is announced
    scope = asyncio.timeout(None)

    def cancel() -> None:
        with suppress(RuntimeError):  # the work has ended, or is ending already
            scope.reschedule(0)

    try:
        async with scope, host.progress(dispatch, cancel) as advance:
            yield advance
    except TimeoutError:
        if scope.expired():
            raise Cancelled from None
        raise
