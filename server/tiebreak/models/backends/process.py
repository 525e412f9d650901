"""Runs a program to its end, so that neither it nor its children outlive the call."""

import asyncio
import contextlib
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tiebreak.models.backends.base import MAX_OUTPUT_BYTES
from tiebreak.models.backends.errors import BackendError

# A child that has left the process group may hold the pipes open for ever.
_DRAIN_SECONDS = 2


@dataclass(frozen=True)
class Finished:
    status: int
    stdout: str
    stderr: str


class _Output(asyncio.SubprocessProtocol):
    def __init__(self) -> None:
        self.streams = {1: bytearray(), 2: bytearray()}
        self.is_over = asyncio.Event()  # the program has ended, or has written too much
        self.is_closed = asyncio.Event()

    @property
    def is_too_large(self) -> bool:
        return sum(map(len, self.streams.values())) > MAX_OUTPUT_BYTES

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if not self.is_too_large:
            self.streams[fd] += data
        if self.is_too_large:
            self.is_over.set()

    def process_exited(self) -> None:
        self.is_over.set()

    def connection_lost(self, _error: Exception | None, /) -> None:
        self.is_closed.set()


async def run(
    command: Sequence[str], stdin: str, folder: Path, environ: Mapping[str, str]
) -> Finished:
    name = Path(command[0]).name
    if name.lower().endswith((".cmd", ".bat")) and re.search(r"[&|<>^%\n]", "".join(command[1:])):
        raise BackendError(
            f"Windows would read part of the arguments to {name} as a command. "
            "Set executable to the program's .exe file."
        )
    # A nameless file, unlike a pipe, need not be read to its end, and vanishes however we end.
    with tempfile.TemporaryFile() as source, _family() as (options, end):
        source.write(stdin.encode(errors="replace"))
        source.seek(0)
        process, output = await asyncio.get_running_loop().subprocess_exec(
            _Output, *command, stdin=source, cwd=folder, env=environ, **options
        )
        with contextlib.closing(process):
            try:
                await output.is_over.wait()
            finally:
                end(process)
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_DRAIN_SECONDS):
                        await output.is_closed.wait()
    if output.is_too_large:
        raise BackendError(
            f"The output of {name} is too large: over {MAX_OUTPUT_BYTES >> 20} MiB. "
            "Try again, or choose another model."
        )
    stdout, stderr = (each.decode(errors="replace") for each in output.streams.values())
    return Finished(process.get_returncode() or 0, stdout, stderr)


# How to start a program, and how to end it together with its children.
_Family = tuple[dict[str, Any], Callable[[asyncio.SubprocessTransport], None]]

if sys.platform == "win32":

    @contextlib.contextmanager
    def _family() -> Iterator[_Family]:
        def end(process: asyncio.SubprocessTransport) -> None:
            if process.get_returncode() is None:
                taskkill = Path(os.environ["SYSTEMROOT"], "System32", "taskkill.exe")
                subprocess.run(
                    [taskkill, "/F", "/T", "/PID", str(process.get_pid())],
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                )

        yield {"creationflags": subprocess.CREATE_NO_WINDOW}, end

else:

    @contextlib.contextmanager
    def _family() -> Iterator[_Family]:
        def end(_: asyncio.SubprocessTransport) -> None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(guard.pid, signal.SIGKILL)

        # The guard leads a new process group and ends it when its stdin closes. The system closes
        # that pipe even if Tiebreak is killed outright, when no handler of ours could run.
        with subprocess.Popen(
            ["/bin/sh", "-c", "read -r line; kill -s KILL 0"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={},
            process_group=0,
        ) as guard:
            yield {"process_group": guard.pid}, end
