"""Messages in and out: pygls's protocol, with its gaps closed and a sign for when input pauses."""

import asyncio
import json
import logging
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.io_ import run_async
from pygls.protocol import JsonRPCProtocol, LanguageServerProtocol

from tiebreak.session.buffers import TextChange

_CHUNK = 1 << 18


class _Versioned(msgspec.Struct):
    uri: str
    version: int


class Change(msgspec.Struct, rename="camel"):
    text_document: _Versioned
    content_changes: list[TextChange]


class Protocol(LanguageServerProtocol):
    # A keystroke skips pygls's conversion and dispatch, which would add a tenth to its cost.
    on_change: Callable[[Change], None]

    def structure_message(self, data: dict[str, Any]) -> Any:
        if data.get("method") == types.TEXT_DOCUMENT_DID_CHANGE and "id" not in data:
            return msgspec.convert(data.get("params"), Change)
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            # pygls would leave a malformed request unanswered.
            if "id" in data and "method" in data:
                self._write(
                    {"id": data["id"], "error": {"code": error.code, "message": error.message}}
                )
            raise

    def handle_message(self, message: Any) -> None:
        if isinstance(message, Change):
            self.on_change(message)
        else:
            super().handle_message(message)

    def notify_plain(self, method: str, params: dict[str, Any]) -> None:
        """For what is sent at every keystroke: plain JSON skips the costly typed conversion."""
        self._write({"method": method, "params": params})

    def _write(self, message: dict[str, Any]) -> None:
        message = {"jsonrpc": self.VERSION, **message}
        try:
            body = msgspec.json.encode(message)
        except UnicodeEncodeError:  # half a surrogate pair, which only an escape can carry
            body = json.dumps(message).encode()
        if self.writer:
            self.writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))


def is_worth_logging(record: logging.LogRecord) -> bool:
    """pygls logs it as a fault when a cancel crosses its answer, or a reply crosses `shutdown`."""
    harmless = ("Cancel notification for", "Received response to unknown", "Server shutting down")
    return not str(record.msg).startswith(harmless)


class _Input:
    """Reads ahead in a thread, so that it is known whether more messages are waiting."""

    def __init__(self, descriptor: int, on_idle: Callable[[], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._stream = asyncio.StreamReader()
        self._on_idle = on_idle
        self._received = 0  # counted by the thread
        self._taken = 0  # counted by the loop
        # A daemon, unlike a pool's thread, does not hold up the exit while it waits for input.
        threading.Thread(target=self._pump, args=[descriptor], daemon=True).start()

    def _pump(self, descriptor: int) -> None:
        with suppress(RuntimeError):  # the loop has closed
            with suppress(OSError):
                while chunk := os.read(descriptor, _CHUNK):
                    self._received += len(chunk)
                    self._loop.call_soon_threadsafe(self._stream.feed_data, chunk)
            self._loop.call_soon_threadsafe(self._stream.feed_eof)

    async def readline(self) -> bytes:
        if self._taken == self._received:
            self._on_idle()
        return self._take(await self._stream.readline())

    async def readexactly(self, n: int) -> bytes:
        try:
            return self._take(await self._stream.readexactly(n))
        except asyncio.IncompleteReadError:
            return b""

    def _take(self, data: bytes) -> bytes:
        self._taken += len(data)
        return data


async def listen(descriptor: int, protocol: JsonRPCProtocol, on_idle: Callable[[], None]) -> None:
    """Calls `on_idle` whenever no message is waiting.

    Work done there skips every edit that a later one has superseded, with no timer to wait for.
    """
    await run_async(threading.Event(), _Input(descriptor, on_idle), protocol)
