"""A language model of the editor's own, such as one of GitHub Copilot's in VS Code."""

from collections.abc import Awaitable, Callable, Sequence

from msgspec import Struct

from tiebreak.models.backends.base import Backend, Request, Usage, onward
from tiebreak.models.backends.errors import BackendError, NoBackend, PromptTooLong, excerpt
from tiebreak.models.backends.settings import UserSettings

_FAILURES = {
    "NoPermissions": (
        "The editor does not let Tiebreak use {model}. Allow it when the editor asks, or under "
        "Accounts, Manage Language Model Access."
    ),
    "NotAllowedYet": (
        "The editor does not yet let Tiebreak use {model}, so nothing was sent. "
        "Make a request yourself, and allow it when the editor asks."
    ),
    "Blocked": "The provider of {model} has blocked the request{said}. Check your plan and quota.",
    "NotFound": "The editor no longer offers {model}.",
}


class Offered(Struct, frozen=True, rename="camel"):
    id: str
    vendor: str
    name: str
    max_input_tokens: float


class Reply(Struct, frozen=True, rename="camel"):
    text: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    failure: str = ""  # a key of `_FAILURES`, "TooLong", or any other word for another failure
    message: str = ""


Chat = Callable[[Offered, str], Awaitable[Reply]]


class EditorModel(Backend):
    name = "editor"
    calls_at_once = 2  # a subscription limits the rate of requests, and the editor does not retry

    def __init__(self, offered: Sequence[Offered], chat: Chat, settings: UserSettings) -> None:
        self._chat = chat
        self._offered = chosen = _chosen(offered, settings.model)
        self.model = excerpt(chosen.name)
        self.destination = (
            f"{self.model}, a model that the editor gets from {excerpt(chosen.vendor)}"
            + onward(chosen.id)
        )
        limit = int(chosen.max_input_tokens)
        self.context_tokens = min(limit, settings.context_tokens or limit)

    async def _ask(self, request: Request) -> str:
        # The editor's API has no system role, and cannot hold a model to a schema.
        reply = await self._chat(self._offered, request.as_one_text())
        request.meter(Usage(reply.input_tokens * bool(reply.text), reply.output_tokens))
        if reply.failure == "TooLong":
            raise PromptTooLong(
                f"The text is too long for {self.model}: {reply.input_tokens:,} tokens, and it "
                f"reads {self._offered.max_input_tokens:,.0f}. Use a model that reads more, or set "
                "contextTokens lower, so that a review is cut into smaller parts."
            )
        if reply.failure:
            said = f" ({words})" if (words := excerpt(reply.message).rstrip(".")) else ""
            sentence = _FAILURES.get(reply.failure, "{model} failed{said}. Try again.")
            raise BackendError(sentence.format(model=self.model, said=said))
        return reply.text


def _chosen(offered: Sequence[Offered], wish: str | None) -> Offered:
    if not offered:
        raise NoBackend(
            "The editor offers no language model. In VS Code, sign in to GitHub Copilot or add "
            "another provider."
        )
    if wish is None:
        # The list has no order of merit. Copilot's `auto` picks by the user's plan.
        return max(offered, key=lambda each: (each.id == "auto", each.max_input_tokens))
    for each in offered:
        if wish.casefold() in map(str.casefold, (f"{each.vendor}/{each.id}", each.id, each.name)):
            return each
    raise NoBackend(f"The editor offers no model named {excerpt(wish)}.")
