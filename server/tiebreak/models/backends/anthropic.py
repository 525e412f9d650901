"""The Anthropic Messages API."""

from typing import Any

from tiebreak.models.backends.base import Request, Usage, count_in, estimate_tokens
from tiebreak.models.backends.errors import BackendError, prompt_too_long
from tiebreak.models.backends.server import ServerBackend
from tiebreak.models.backends.shapes import BOUNDS
from tiebreak.text.patterns import regex

# Thinking counts towards `max_tokens`, so a call asks for all that any model gives. One that
# allows less names its limit when it turns the call down, which costs nothing.
_MOST_TOKENS = 128_000
_FEWEST_TOKENS = 16_000  # for a server whose context is not known
_OUTPUT_LIMIT = regex(r"max_tokens: \d+ > (\d{1,9})")
_CONTEXT_LIMIT = regex(r"exceed context limit: (\d{1,9}) \+ \d+ > (\d{1,9})")


class Anthropic(ServerBackend):
    name = "anthropic"
    default_url = "https://api.anthropic.com"
    default_context_tokens = 200_000
    endpoint = "/v1/messages"

    def _path(self, base: str) -> str:
        return base.rstrip("/").removesuffix(self.endpoint).removesuffix("/v1") + self.endpoint

    def _headers(self) -> dict[str, str]:
        return {"anthropic-version": "2023-06-01"} | ({"x-api-key": self._key} if self._key else {})

    def _body(self, request: Request) -> dict[str, Any]:
        schema = _without_bounds(request.schema)
        room = self.context_tokens - estimate_tokens(request.system + request.prompt)
        # Nothing is marked for the prompt cache. That costs extra, and another schema misses it.
        return {
            "max_tokens": min(max(room, _FEWEST_TOKENS), _MOST_TOKENS),
            "system": request.system,
            "messages": [{"role": "user", "content": request.prompt}],
            "output_config": {"format": {"type": "json_schema", "schema": schema}},
        }

    def _amended(self, body: dict[str, Any], complaint: str) -> dict[str, Any] | None:
        if limit := _OUTPUT_LIMIT.search(complaint):
            allowed = int(limit[1])
        elif limit := _CONTEXT_LIMIT.search(complaint):
            allowed = int(limit[2]) - int(limit[1])
        else:
            return None
        return body | {"max_tokens": allowed} if 0 < allowed < body["max_tokens"] else None

    def _usage(self, counts: object) -> Usage:
        return usage_of(counts)

    def _answer(self, reply: object, request: Request) -> str | None:  # noqa: ARG002
        match reply:
            case {"stop_reason": "refusal"}:
                raise self._refusal("")
            case {"stop_reason": "max_tokens"}:
                raise self._cut_short()
            case {"stop_reason": "model_context_window_exceeded"}:
                raise prompt_too_long("it left no room for the answer")
            case {"stop_reason": "schema_enforcement_failed"}:
                raise BackendError(
                    "The model's answer is malformed: the server could not hold it to the schema. "
                    "Try again, or choose another model."
                )
            case {"content": list(blocks)}:
                return "".join(map(_text_of, blocks))
        return None


def usage_of(counts: object) -> Usage:
    """Anthropic counts what it read from its cache, and what it wrote there, separately."""
    cached = count_in(counts, "cache_read_input_tokens")
    fresh = count_in(counts, "input_tokens") + count_in(counts, "cache_creation_input_tokens")
    return Usage(fresh + cached, count_in(counts, "output_tokens"), cached)


def _text_of(block: object) -> str:
    match block:
        case {"type": "text", "text": str(text)}:
            return text
    return ""


def _without_bounds(schema: dict[str, Any]) -> dict[str, Any]:
    """The API rejects them. The answer is still checked against them when it arrives."""
    plain = {keyword: value for keyword, value in schema.items() if keyword not in BOUNDS}
    if "properties" in plain:
        plain["properties"] = {k: _without_bounds(v) for k, v in plain["properties"].items()}
    if "items" in plain:
        plain["items"] = _without_bounds(plain["items"])
    return plain
