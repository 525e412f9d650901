"""The contract of a back end, and the steps that every call shares."""

import threading
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Protocol

from tiebreak.models.backends.answer import parse_answer
from tiebreak.models.backends.errors import BackendError, Cancelled, excerpt, prompt_too_long

REASONING_LEVELS = ("minimal", "low", "medium", "high", "xhigh")
POLL_SECONDS = 0.02
# A program's output or a server's reply holds reasoning and events as well as the answer.
MAX_OUTPUT_BYTES = 8 * 1024 * 1024


@dataclass(frozen=True)
class Request:
    system: str
    prompt: str
    schema: dict[str, Any]
    reasoning: str = "high"
    timeout: float = 300


class Backend(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def model(self) -> str:
        """For display. It is not always a name that a provider would accept."""

    @property
    def destination(self) -> str:
        """Where text goes, in words that complete "The text is sent to …"."""

    @property
    def context_tokens(self) -> int:
        """How much the model can hold: the prompt and its answer together."""

    def complete(self, request: Request, cancel: threading.Event | None = None) -> dict[str, Any]:
        """Blocks until there is an answer that fits the schema, or raises `BackendError`."""


def estimate_tokens(text: str) -> int:
    """A rough count. Tables and code take more, so leave room when filling a prompt."""
    return len(text.encode(errors="replace")) // 4


def onward(model: str | None) -> str:
    """What to add to a destination. Its address alone does not show that text stops there."""
    is_forwarded = (model or "").lower().endswith(("-cloud", ":cloud"))
    return " and, as Ollama forwards this model, to Ollama's cloud" if is_forwarded else ""


class Deadline:
    """Says when a call must stop: out of time, cancelled, or Tiebreak is exiting."""

    def __init__(self, seconds: float, cancel: threading.Event | None) -> None:
        self._seconds = seconds
        self._end = time.monotonic() + seconds
        self._cancel = cancel

    @property
    def remaining(self) -> float:
        return self._end - time.monotonic()

    def check(self) -> None:
        if (self._cancel and self._cancel.is_set()) or _exiting():
            raise Cancelled
        if not self.remaining > 0:
            raise BackendError(
                f"The model timed out: no answer within {self._seconds:g} s. "
                "Try again, allow more time, or choose a faster model."
            )


def _exiting() -> bool:
    # Python waits for a thread pool's work before any public sign of exit, such as atexit.
    return getattr(threading, "_SHUTTING_DOWN", False) or not threading.main_thread().is_alive()


class BaseBackend(ABC):
    """Checks what goes in and what comes out. A back end supplies the call between."""

    name: str
    model: str
    destination: str
    context_tokens: int

    def complete(self, request: Request, cancel: threading.Event | None = None) -> dict[str, Any]:
        deadline = Deadline(request.timeout, cancel)
        deadline.check()
        if request.reasoning not in REASONING_LEVELS:
            raise BackendError(
                f"'{excerpt(request.reasoning)}' is not a reasoning level. "
                f"Use one of: {', '.join(REASONING_LEVELS)}."
            )
        tokens = estimate_tokens(request.system + request.prompt)
        if tokens > self.context_tokens:
            raise prompt_too_long(
                f"about {tokens:,} tokens, and context_tokens is {self.context_tokens:,}"
            )
        return parse_answer(self._ask(request, deadline), request.schema)

    @abstractmethod
    def _ask(self, request: Request, deadline: Deadline) -> str:
        """The model's answer as text, not yet checked."""
