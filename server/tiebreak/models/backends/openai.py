"""Any chat-completions server: OpenAI, Ollama, llama.cpp, vLLM."""

from typing import Any

from tiebreak.models.backends.base import Request, Usage, count_in
from tiebreak.models.backends.errors import prompt_too_long
from tiebreak.models.backends.server import ServerBackend

# No model's context is this small, so a lower count is a placeholder and not a sign of a cut.
_SMALLEST_CONTEXT = 256


class OpenAI(ServerBackend):
    name = "openai"
    default_url = "https://api.openai.com/v1"
    default_context_tokens = 128_000
    endpoint = "/chat/completions"

    def _headers(self) -> dict[str, str]:
        return {"authorization": f"Bearer {self._key}"} if self._key else {}

    def _body(self, request: Request) -> dict[str, Any]:
        # No temperature, token cap or effort: for each, some models reject the whole request.
        return {
            "messages": [
                {"role": "system", "content": request.system},
                {"role": "user", "content": request.prompt},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": request.schema},
            },
        }

    def _usage(self, counts: object) -> Usage:
        return Usage(
            count_in(counts, "prompt_tokens"),
            count_in(counts, "completion_tokens"),
            count_in(counts, "prompt_tokens_details", "cached_tokens"),
        )

    def _answer(self, reply: object, request: Request) -> str | None:
        # Ollama drops the start of a long prompt and says nothing. A word is at least one token.
        words = len(request.system.split()) + len(request.prompt.split())
        match reply:
            case {"usage": {"prompt_tokens": int(read)}} if _SMALLEST_CONTEXT <= read < words:
                raise prompt_too_long(f"{self._host} read only {read:,} tokens of {words:,} words")
            case {"choices": [{"message": {"refusal": str(refusal)}}, *_]} if refusal:
                raise self._refusal(refusal)
            case {"choices": [{"finish_reason": "content_filter"}, *_]}:
                raise self._refusal("")
            case {"choices": [{"finish_reason": "length"}, *_]}:
                raise self._cut_short()
            case {"choices": [{"message": {"content": str(content)}}, *_]}:
                return content
            case {"choices": [{"message": {}}, *_]}:
                return ""
        return None
