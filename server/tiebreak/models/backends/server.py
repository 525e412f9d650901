"""What the back ends that call an HTTP API share."""

import ipaddress
import json
import re
from abc import abstractmethod
from typing import Any
from urllib.parse import urlsplit

from tiebreak.models.backends.base import Backend, Request, Usage, onward
from tiebreak.models.backends.errors import BackendError, NoBackend, excerpt, prompt_too_long
from tiebreak.models.backends.settings import UserSettings
from tiebreak.text.patterns import regex

_OLLAMA_PORT = 11434
_SHORTEST_SECRET = 16
_TOO_LONG = regex(
    r"context[ _](?:length|limit|size|window)|prompt is too long|request_too_large", re.IGNORECASE
)
_UNTRUSTED = regex(r"certificate", re.IGNORECASE)
_UNPAID = regex(r"insufficient_quota|credit balance", re.IGNORECASE)


class ServerBackend(Backend):
    default_url: str
    default_context_tokens: int
    endpoint: str

    def __init__(self, settings: UserSettings) -> None:
        self._model = settings.model
        self._key = settings.api_key
        is_stored = settings.sources.get("api_key", "").startswith("storedKey")
        self._key_name = "the API key" if is_stored else "api_key (or TIEBREAK_API_KEY)"
        # Local servers take placeholders, such as "ollama". To hide those would garble real words.
        self._secret = self._key if self._key and len(self._key) >= _SHORTEST_SECRET else None
        url = urlsplit(settings.base_url or self.default_url)
        self._url = url._replace(path=self._path(url.path), fragment="").geturl()
        self._host = url.netloc
        self._local = _is_loopback(url.hostname or "")
        hosted = url.hostname == urlsplit(self.default_url).hostname
        if hosted and not (self._key and self._model):
            needs = [
                *(() if self._key else ("api_key (or TIEBREAK_API_KEY)",)),
                *(() if self._model else ("model (or TIEBREAK_MODEL)",)),
            ]
            raise NoBackend(
                f"To use {self._host}, set {' and '.join(needs)} in "
                f"{settings.config_file or 'config.toml'}. For a server of your own, set base_url."
            )
        self.model = settings.model or "the server's default model"
        self.destination = f"the server at {self._host}"
        if url.scheme == "http" and not self._local:
            self.destination += ", unencrypted"
        self.destination += onward(settings.model)
        if url.port == _OLLAMA_PORT:
            self.calls_at_once = 1  # it queues the others, whose time would run out meanwhile
        self.context_tokens = settings.context_tokens or (
            self.default_context_tokens if hosted else 4096 if url.port == _OLLAMA_PORT else 8192
        )

    def _path(self, base: str) -> str:
        """People give a bare host, the API's root or the endpoint itself."""
        return (base.rstrip("/").removesuffix(self.endpoint) or "/v1") + self.endpoint

    @abstractmethod
    def _headers(self) -> dict[str, str]: ...

    @abstractmethod
    def _body(self, request: Request) -> dict[str, Any]: ...

    @abstractmethod
    def _usage(self, counts: object) -> Usage: ...

    @abstractmethod
    def _answer(self, reply: object, request: Request) -> str | None:
        """The model's text, or None if the reply does not have this API's shape."""

    def _amended(self, body: dict[str, Any], complaint: str) -> dict[str, Any] | None:  # noqa: ARG002
        """What to send in place of a body that the server turned down, if it said how to."""
        return None

    async def _post(self, body: dict[str, Any], seconds: float, amendments: int = 2) -> object:
        # Imported here so that nobody waits for httpx to load until a server is called.
        from tiebreak.models.backends import transport

        try:
            status, text = await transport.post(
                self._url, self._headers(), body, seconds, direct=self._local, retry=_is_transient
            )
        except transport.Unreachable as error:
            advice = (
                "If you trust its issuer, add that to your system's certificates."
                if _UNTRUSTED.search(str(error))
                else "Check that the server is running, and that base_url is right."
            )
            raise BackendError(
                f"The connection to {self._host} failed: {self._quote(str(error))}. {advice}"
            ) from None
        try:
            reply = json.loads(text)
        except (ValueError, RecursionError):
            reply = None
        if status == 200 and not (isinstance(reply, dict) and reply.get("error")):
            return reply
        if status == 400 and amendments and (other := self._amended(body, _said(text, reply))):
            return await self._post(other, seconds, amendments - 1)
        raise self._failure(status, text, reply)

    async def _ask(self, request: Request) -> str:
        body = ({"model": self._model} if self._model else {}) | self._body(request)
        reply = await self._post(body, request.timeout)
        request.meter(self._usage(reply.get("usage") if isinstance(reply, dict) else None))
        answer = self._answer(reply, request)
        if answer is None:
            raise BackendError(
                f"The reply from {self._host} is not in the {self.name} API's format. "
                "Check backend and base_url."
            )
        return answer.replace(self._secret, "(key)") if self._secret else answer

    def _quote(self, text: str) -> str:
        return excerpt(text, self._key).rstrip(".")

    def _refusal(self, words: str) -> BackendError:
        said = f' ("{self._quote(words)}")' if words.strip() else ""
        return BackendError(f"The model refused to answer{said}. Try another model.")

    def _cut_short(self) -> BackendError:
        return BackendError(
            "The model ran out of tokens before it finished its answer. "
            "Try again, or use a model with a larger context."
        )

    def _failure(self, status: int, text: str, reply: object) -> BackendError:
        said = self._quote(_said(text, reply))
        if status == 413 or (status in (400, 422) and _TOO_LONG.search(text)):
            return prompt_too_long(f'{self._host} said "{said}"')
        if status == 402 or _UNPAID.search(text):
            advice = "Check your plan and billing with the provider."
        elif status in (401, 403):
            advice = f"{'Check' if self._key else 'Set'} {self._key_name}."
        elif status == 429:
            advice = "It is limiting requests: wait a little and try again."
        elif status >= 500:
            advice = "It is having trouble: try again later."
        elif 300 <= status < 400:
            advice = "Redirects are not followed: set base_url to the final address."
        else:
            advice = "Check model and base_url."
        return BackendError(f"{self._host} answered {status}{said and f': {said}'}. {advice}")


def _said(text: str, reply: object) -> str:
    match reply:
        case {"error": {"message": str(said)}} | {"error": str(said)} | {"message": str(said)}:
            return said
    return text


def _is_transient(status: int, text: str) -> bool:
    return (status in (408, 409, 429) or status >= 500) and not _UNPAID.search(text)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
