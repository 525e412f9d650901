"""Sets untrusted text apart in a prompt, between marks that the text cannot guess."""

import secrets
from typing import Any

from tiebreak.models.backends import Request
from tiebreak.text.digest import digest_of
from tiebreak.text.patterns import regex
from tiebreak.workspace.templates import render

_NONCE = regex(r"(?<=DATA_)[0-9a-f]{32}(?=>>>)")


def fenced_request(
    system: str, prompt: str, schema: dict[str, Any], /, *, quoting: str = "", **values: object
) -> Request:
    """Fills two templates, which put what they quote between `fence.start` and `fence.end`.

    No text can hold its own digest. So given the text that it is `quoting`, the fence is the same
    each time, and a provider can cache the prompt. Any other quoted text must be `unfenced`.
    """
    nonce = digest_of(quoting, 32) if quoting else secrets.token_hex(16)
    fence = {"start": f"<<<DATA_{nonce}>>>", "end": f"<<<END_DATA_{nonce}>>>"}
    return Request(
        render(system, fence=fence, **values), render(prompt, fence=fence, **values), schema
    )


def unfenced(text: str) -> str:
    return _NONCE.sub("…", text)


def wording_of(request: Request) -> str:
    """The same for two requests that differ only in their fences."""
    return _NONCE.sub("", f"{request.system}\0{request.prompt}\0{request.schema}")
