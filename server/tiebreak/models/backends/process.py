"""Runs a program to its end, so that neither it nor its children outlive the call."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from tiebreak.models.backends.base import MAX_OUTPUT_BYTES, POLL_SECONDS, Deadline
from tiebreak.models.backends.errors import BackendError


@dataclass(frozen=True)
class Finished:
    status: int
    stdout: str
    stderr: str


def run(
    command: Sequence[str], stdin: str, folder: Path, environ: Mapping[str, str], deadline: Deadline
) -> Finished:
    deadline.check()
    name = Path(command[0]).name
    if name.lower().endswith((".cmd", ".bat")) and re.search(r"[&|<>^%\n]", "".join(command[1:])):
        raise BackendError(
            f"Windows would read part of the arguments to {name} as a command. "
            "Set executable to the program's .exe file."
        )
    # Nameless files, unlike pipes, never block either side, and they vanish however we end.
    with (
        tempfile.TemporaryFile() as source,
        tempfile.TemporaryFile() as out,
        tempfile.TemporaryFile() as err,
    ):
        source.write(stdin.encode(errors="replace"))
        source.seek(0)
        with _contained(
            command, stdin=source, stdout=out, stderr=err, cwd=folder, env=environ
        ) as process:
            while process.returncode is None:
                deadline.check()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(POLL_SECONDS)
                if sum(os.fstat(file.fileno()).st_size for file in (out, err)) > MAX_OUTPUT_BYTES:
                    raise BackendError(
                        f"The output of {name} is too large: over {MAX_OUTPUT_BYTES >> 20} MiB. "
                        "Try again, or choose another model."
                    )
        return Finished(process.returncode, _text(out), _text(err))


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="replace")


if sys.platform == "win32":

    @contextlib.contextmanager
    def _contained(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
        with subprocess.Popen(command, creationflags=subprocess.CREATE_NO_WINDOW, **options) as run:
            try:
                yield run
            finally:
                if run.poll() is None:
                    taskkill = Path(os.environ["SYSTEMROOT"], "System32", "taskkill.exe")
                    subprocess.run(
                        [taskkill, "/F", "/T", "/PID", str(run.pid)],
                        stdin=subprocess.DEVNULL,
                        capture_output=True,
                    )

else:

    @contextlib.contextmanager
    def _contained(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
        # The guard leads a new process group and ends it when its stdin closes. The system closes
        # that pipe even if Tiebreak is killed outright, when no handler of ours could run.
        with (
            subprocess.Popen(
                ["/bin/sh", "-c", "read -r line; kill -s KILL 0"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={},
                process_group=0,
            ) as guard,
            subprocess.Popen(command, process_group=guard.pid, **options) as process,
        ):
            try:
                yield process
            finally:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(guard.pid, signal.SIGKILL)
                process.kill()
