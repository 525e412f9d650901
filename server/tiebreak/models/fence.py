"""Sets untrusted text apart in a prompt, between marks that the text cannot guess."""

import secrets
from typing import Any

from tiebreak.models.backends import Request
from tiebreak.text.patterns import regex
from tiebreak.workspace.templates import render

_NONCE = regex(r"(?<=DATA_)[0-9a-f]{32}(?=>>>)")


def fenced_request(
    system: str, prompt: str, schema: dict[str, Any], /, **values: object
) -> Request:
    """Fills two templates, which put what they quote between `fence.start` and `fence.end`."""
    nonce = secrets.token_hex(16)
    fence = {"start": f"<<<DATA_{nonce}>>>", "end": f"<<<END_DATA_{nonce}>>>"}
    return Request(
        render(system, fence=fence, **values), render(prompt, fence=fence, **values), schema
    )


def wording_of(request: Request) -> str:
    """The same for two requests that differ only in their fences."""
    return _NONCE.sub("", f"{request.system}\0{request.prompt}\0{request.schema}")
