"""What every question to a model shares: its schema, the call, and how that fails."""

import threading
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any

from tiebreak.models.backends import BackendError, Cancelled, Request, parse_answer
from tiebreak.models.model import Model
from tiebreak.outcome import ActionError, failing_on

_POLL_SECONDS = 0.05


def object_of(properties: Mapping[str, Any]) -> dict[str, Any]:
    """As strict providers want it: every property is required, and no other is allowed."""
    return {
        "type": "object",
        "properties": dict(properties),
        "required": list(properties),
        "additionalProperties": False,
    }


def answer_to(
    request: Request, files: Collection[str], model: Model, cancel: threading.Event | None
) -> dict[str, Any]:
    """With the reasoning and the time that the project allows."""
    timed = replace(request, reasoning=model.reasoning, timeout=model.timeout)
    with failing_on(BackendError):
        return model.gate.send(model.backend, timed, files, cancel)


def answers_to(
    requests: Sequence[Request],
    files: Collection[str],
    model: Model,
    cancel: threading.Event | None,
) -> list[dict[str, Any]]:
    """Asks them all at once. The first failure stops the rest."""
    if cancel and cancel.is_set():
        raise ActionError(str(Cancelled()))
    stop = threading.Event()
    with ThreadPoolExecutor(len(requests)) as pool:
        try:
            calls = [
                pool.submit(model.gate.send, model.backend, each, files, stop) for each in requests
            ]
            while True:
                done, waiting = wait(calls, _POLL_SECONDS, FIRST_EXCEPTION)
                if cancel and cancel.is_set():
                    raise Cancelled
                answers = {call: call.result() for call in done}
                if not waiting:
                    return [answers[call] for call in calls]
        except BackendError as error:
            raise ActionError(str(error)) from error
        finally:
            stop.set()


def outside_answer(text: str, schema: dict[str, Any]) -> dict[str, Any]:
    """An answer that the user brings, from whoever was handed the prompt."""
    with failing_on(BackendError):
        return parse_answer(text, schema)
