"""One HTTP POST, tried again while that may help. The only module that imports httpx."""

import asyncio
import contextlib
import json
import os
import random
import ssl
import time
from collections.abc import Callable, Mapping
from email.utils import parsedate_to_datetime
from typing import Any

import httpx
import truststore

from tiebreak.models.backends.base import MAX_OUTPUT_BYTES
from tiebreak.models.backends.errors import BackendError

_RETRY_PAUSES = (0.5, 1.0)
_LONGEST_PAUSE = 60
# A model may think for minutes in silence, so past the connection only the deadline applies.
_TIMEOUT = httpx.Timeout(None, connect=15)

Reply = tuple[int, str]


class Unreachable(Exception):
    """The exchange broke off before there was a whole reply."""


async def post(
    url: str,
    headers: Mapping[str, str],
    body: Mapping[str, Any],
    seconds: float,
    *,
    direct: bool,
    retry: Callable[[int, str], bool],
) -> Reply:
    """The last reply's status and text. No pause outlasts `seconds`. `direct` takes no proxy."""
    end, pauses = time.monotonic() + seconds, list(_RETRY_PAUSES)
    try:
        # The system's certificates include a company's own, which httpx's list lacks.
        trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if more := os.environ.get("SSL_CERT_FILE"):
            trust.load_verify_locations(more)
        # Redirects stay off, because they would carry the text and the key to another host.
        async with httpx.AsyncClient(
            headers={"content-type": "application/json", **headers},
            timeout=_TIMEOUT,
            follow_redirects=False,
            verify=trust,
            transport=httpx.AsyncHTTPTransport(verify=trust) if direct else None,
        ) as client:
            while True:
                async with client.stream("POST", url, content=json.dumps(body)) as response:
                    reply = response.status_code, await _read(response)
                if not pauses or not retry(*reply):
                    return reply
                # Uneven, so that calls that were turned down together do not come back together.
                pause = _retry_after(response, default=pauses.pop(0) * random.uniform(0.75, 1.5))
                if pause > min(_LONGEST_PAUSE, end - time.monotonic()):
                    return reply
                await asyncio.sleep(pause)
    # The last three are how httpx reports a bad proxy or certificate setting.
    except (httpx.HTTPError, httpx.InvalidURL, ImportError, OSError, ValueError) as error:
        raise Unreachable(str(error) or type(error).__name__) from None


async def _read(response: httpx.Response) -> str:
    content = bytearray()
    async for chunk in response.aiter_bytes():
        content += chunk
        if len(content) > MAX_OUTPUT_BYTES:
            raise BackendError(
                f"The server's reply is too large: over {MAX_OUTPUT_BYTES >> 20} MiB. "
                "Check base_url, or choose another model."
            )
    return content.decode(errors="replace")


def _retry_after(response: httpx.Response, default: float) -> float:
    value = response.headers.get("retry-after", "")
    with contextlib.suppress(ValueError):
        return max(0, float(value))
    with contextlib.suppress(ValueError):
        return max(0, parsedate_to_datetime(value).timestamp() - time.time())
    return default
