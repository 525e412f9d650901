"""The least of an editor: it starts a language server over stdio, types, and times the answers."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import repeat
from pathlib import Path
from typing import Any

_MARKSMAN = Path(__file__).resolve().parents[1] / ".tools/marksman"  # conda-forge's build
_FOR_MARKSMAN = {"CONDA_PREFIX": str(_MARKSMAN), "DOTNET_ROOT": str(_MARKSMAN / "lib/dotnet")}
PROGRAMS = {
    "tiebreak": Path(sys.executable).with_name("tiebreak"),
    "rumdl": Path(sys.executable).with_name("rumdl"),
    "marksman": _MARKSMAN / "bin/marksman",
}
TYPED = " Retry it."
_INCREMENTAL = 2

Json = dict[str, Any]


def keystrokes(lines: list[str], sentences: Iterator[str] | None = None) -> Iterator[Json]:
    """Types a sentence into `lines`, at the end of another long line each time."""
    chance = random.Random(0)
    long = [index for index, line in enumerate(lines) if len(line) > 40 and line[0] not in "#|"]
    for sentence in sentences or repeat(TYPED):
        line = chance.choice(long)
        yield from (appended(lines, line, letter) for letter in sentence)


def appended(lines: list[str], line: int, text: str) -> Json:
    at = {"line": line, "character": len(lines[line].encode("utf-16-le")) // 2}
    lines[line] += text
    return {"range": {"start": at, "end": at}, "text": text}


class Client:
    def __init__(self, name: str, folder: Path, **variables: str) -> None:
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [PROGRAMS[name], "server"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env={"HOME": str(folder), "PATH": "/usr/bin", **_FOR_MARKSMAN, **variables},
        )
        self.version = 0
        self.diagnostics: list[Json] = []
        self._sent = self.started
        folders = [{"uri": folder.as_uri(), "name": folder.name}]
        start = {"rootUri": folder.as_uri(), "workspaceFolders": folders, "capabilities": {}}
        sync = self.ask("initialize", {"processId": None, **start})["capabilities"]
        sync = sync["textDocumentSync"]
        self._sync = sync["change"] if isinstance(sync, dict) else sync
        self._send(method="initialized", params={})

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()

    @property
    def elapsed(self) -> float:
        """Milliseconds since the last message began to be written."""
        return (time.perf_counter() - self._sent) * 1000

    @property
    def megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) * 1024 / 1e6

    @property
    def cpu(self) -> float:
        """Milliseconds that all its threads have run for, by Linux's clock for the process."""
        return time.clock_gettime(~self.process.pid << 3 | 2) * 1000

    def open(self, file: Path) -> None:
        self.version += 1
        text = file.read_text(encoding="utf-8")
        opened = {"uri": file.as_uri(), "version": self.version, "languageId": "markdown"}
        self._send(method="textDocument/didOpen", params={"textDocument": {**opened, "text": text}})

    def change(self, file: Path, lines: list[str], change: Json) -> None:
        """In the form that the server asked for."""
        self.version += 1
        change = change if self._sync == _INCREMENTAL else {"text": "\n".join(lines)}
        document = {"uri": file.as_uri(), "version": self.version}
        params = {"textDocument": document, "contentChanges": [change]}
        self._send(method="textDocument/didChange", params=params)

    def wait_for_diagnostics(self, file: Path) -> float:
        """Those of the last version, where the server says which they are of."""

        def is_awaited(message: Json) -> bool:
            if message.get("method") != "textDocument/publishDiagnostics":
                return False
            params = message["params"]
            return params["uri"] == file.as_uri() and params.get("version") in (self.version, None)

        self.diagnostics = self._until(is_awaited)["params"]["diagnostics"]
        return self.elapsed

    def ask(self, method: str, params: Json) -> Any:
        self._send(id="asked", method=method, params=params)
        return self._until(lambda message: message.get("id") == "asked")["result"]

    def _send(self, **message: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._sent = time.perf_counter()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _until(self, is_awaited: Callable[[Json], bool]) -> Json:
        while True:
            lines = iter(lambda: self.process.stdout.readline().strip(), b"")
            length = dict(line.split(b": ") for line in lines)[b"Content-Length"]
            message = json.loads(self.process.stdout.read(int(length)))
            if is_awaited(message):
                return message
            if "id" in message and "method" in message:
                sent = self._sent
                choices = (message.get("params") or {}).get("actions") or [None]
                self._send(id=message["id"], result=choices[0])
                self._sent = sent
