"""Messages in and out: pygls's protocol, with its gaps closed and a sign for when input pauses."""

import asyncio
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
                self._send_response(data["id"], error=error.to_response_error())
            raise

    def handle_message(self, message: Any) -> None:
        if isinstance(message, Change):
            self.on_change(message)
            return
        super().handle_message(message)
        # pygls would keep a finished future for every notification.
        for key in [key for key, future in self._request_futures.items() if future.done()]:
            del self._request_futures[key]

    def _handle_cancel_notification(self, msg_id: str | int) -> None:
        # Editors routinely cancel what is already answered, and pygls would log each as a fault.
        if msg_id in self._request_futures:
            super()._handle_cancel_notification(msg_id)

    def notify_plain(self, method: str, params: dict[str, Any]) -> None:
        """For what is sent at every keystroke: plain JSON skips the costly typed conversion."""
        message = {"jsonrpc": self.VERSION, "method": method, "params": params}
        try:
            body = msgspec.json.encode(message)
        except UnicodeEncodeError:  # half a surrogate pair, which only an escape can carry
            self._send_data(message)
        else:
            if self.writer:
                self.writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))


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
