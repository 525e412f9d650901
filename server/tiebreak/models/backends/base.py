"""The contract of a back end, and the steps that every call shares."""

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from tiebreak.models.backends.answer import parse_answer
from tiebreak.models.backends.errors import BackendError, excerpt, prompt_too_long

REASONING_LEVELS = ("minimal", "low", "medium", "high", "xhigh")
# A program's output or a server's reply holds reasoning and events as well as the answer.
MAX_OUTPUT_BYTES = 8 * 1024 * 1024


@dataclass(frozen=True)
class Usage:
    """The tokens that calls took. Usages add up."""

    input: int = 0  # with the cached ones
    output: int = 0  # with the reasoning
    cached: int = 0
    calls: int = 0
    is_estimate: bool = False  # a back end gave no count, so the text was measured

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input + other.input,
            self.output + other.output,
            self.cached + other.cached,
            self.calls + other.calls,
            self.is_estimate or other.is_estimate,
        )


def count_in(counts: object, *path: str) -> int:
    """A count from a provider's reply, or 0 where it has none."""
    for key in path:
        counts = counts.get(key) if isinstance(counts, dict) else None
    return max(counts, 0) if isinstance(counts, int) else 0


@dataclass(frozen=True)
class Request:
    system: str
    prompt: str
    schema: dict[str, Any]
    reasoning: str = "high"
    timeout: float = 300
    # A looser schema, where an answer is still of use without some keys.
    accepts: dict[str, Any] | None = None
    # Is told what the call took, even if its answer is then of no use.
    meter: Callable[[Usage], None] = field(default=lambda _: None, repr=False, compare=False)

    @property
    def answer_schema(self) -> dict[str, Any]:
        return self.accepts or self.schema

    def as_one_text(self) -> str:
        schema = json.dumps(self.schema)
        return f"{self.system}\n{self.prompt.rstrip()} Give only JSON, in this schema:\n{schema}"


def estimate_tokens(text: str) -> int:
    """A rough count. Tables and code take more, so leave room when filling a prompt."""
    return len(text.encode(errors="replace")) // 4


def onward(model: str | None) -> str:
    """What to add to a destination. Its address alone does not show that text stops there."""
    is_forwarded = (model or "").lower().endswith(("-cloud", ":cloud"))
    return " and, as Ollama forwards this model, to Ollama's cloud" if is_forwarded else ""


class Backend(ABC):
    """Checks what goes in and what comes out. A back end supplies the call between."""

    name: str
    model: str  # for display; it is not always a name that a provider would accept
    destination: str  # where text goes, in words that complete "The text is sent to …"
    context_tokens: int  # how much the model can hold: the prompt and its answer together
    calls_at_once = 4  # how many it bears at a time, unless the user says otherwise

    async def complete(self, request: Request) -> dict[str, Any]:
        """An answer that fits the schema, or `BackendError`. To cancel its task ends the call."""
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
        counts: list[Usage] = []
        try:
            async with asyncio.timeout(request.timeout):
                text = await self._ask(replace(request, meter=counts.append))
            counts.append(Usage(tokens, estimate_tokens(text), is_estimate=True))
        except TimeoutError:
            raise BackendError(
                f"The model timed out: no answer within {request.timeout:g} s. "
                "Try again, raise the timeout setting, or choose a faster model."
            ) from None
        finally:
            if usage := next((each for each in counts if each.input), None):
                request.meter(replace(usage, calls=1))
        return parse_answer(text, request.answer_schema)

    @abstractmethod
    async def _ask(self, request: Request) -> str:
        """The model's answer as text, not yet checked."""
