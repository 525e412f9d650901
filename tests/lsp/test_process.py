"""What a well-behaved client library would not let a test do."""

import json
import os
import subprocess
import sys

import pytest

from tests.lsp.editor import COMMAND, eventually, scrubbed
from tests.lsp.plans import PLAN


@pytest.fixture
def process(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(COMMAND, env=scrubbed(tmp_path), cwd=tmp_path, **pipes) as process:
        request(process, "initialize", {"capabilities": {}})
        yield process
        process.kill()


def send(process, body):
    process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    process.stdin.flush()


def request(process, method, params):
    message = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
    send(process, json.dumps(message).encode())
    length = int(process.stdout.readline().split()[1])
    while process.stdout.readline().strip():
        pass
    return json.loads(process.stdout.read(length))


def test_malformed_messages_are_answered_and_survived(process):
    send(process, b"{not json")
    assert request(process, "textDocument/hover", {"position": 3})["error"]["code"] == -32602
    command = {"command": "tiebreak.escalate", "arguments": [1]}
    assert request(process, "workspace/executeCommand", command)["error"]["code"] == -32602
    nowhere = {"textDocument": {"uri": ""}, "position": {"line": 9, "character": 9}}
    assert request(process, "textDocument/hover", nowhere)["result"] is None

    request(process, "shutdown", None)
    send(process, b'{"jsonrpc": "2.0", "method": "exit"}')
    assert process.wait(30) == 0


def test_messages_that_come_too_late_are_no_faults(capfd, process):
    send(
        process, b'{"jsonrpc": "2.0", "method": "$/cancelRequest", "params": {"id": "initialize"}}'
    )
    request(process, "shutdown", None)
    send(process, b'{"jsonrpc": "2.0", "id": "a request of the server", "result": null}')
    send(process, b'{"jsonrpc": "2.0", "method": "exit"}')
    assert (process.wait(30), capfd.readouterr().err) == (0, "")


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


async def test_it_leaves_with_its_editor_and_takes_the_model_along(unstarted):
    editor, started = unstarted, unstarted.home / "started"
    started.mkdir()
    program = editor.home / "stand-in"
    program.write_text(
        f"#!{sys.executable}\nimport os, time\n"
        f"open(os.path.join({str(started)!r}, str(os.getpid())), 'w').close()\ntime.sleep(120)\n"
    )
    program.chmod(0o755)
    await editor.start(options={"settings": {"backend": "codex", "executable": str(program)}})
    editor.open(PLAN)
    await editor.run(PLAN, "30 seconds", "Request a tiebreaker…")
    await eventually(lambda: any(started.iterdir()))

    server = editor.client._server
    editor.client.capabilities = None  # so that no shutdown is sent afterwards
    server.stdin.close()
    assert await eventually(lambda: server.returncode == 0)
    assert not any(is_running(int(file.name)) for file in started.iterdir())


LEAVING_AT_ONCE = """
import asyncio, pathlib, sys
from tiebreak.lsp.server import Server
from tiebreak.models.backends.process import run

async def listen():
    program = [sys.executable, "-c", "import time; time.sleep(120)"]
    server.in_background(run(program, "", pathlib.Path(), {}))
    await asyncio.sleep(0)

server = Server()
asyncio.run(server.run_during(listen()))
"""


def test_it_leaves_while_a_program_is_being_started():
    ended = subprocess.run([sys.executable, "-c", LEAVING_AT_ONCE], env={}, timeout=60)
    assert ended.returncode == 0
