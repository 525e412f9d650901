"""Small helpers for tests that call a back end."""

import asyncio
import subprocess
import time

import pytest

from tiebreak.models.backends import BackendError, Request, choose_backend, load_user_settings

SCHEMA = {
    "type": "object",
    "properties": {"reason": {"type": "string"}, "winner": {"type": "string", "enum": ["A", "B"]}},
    "required": ["reason", "winner"],
    "additionalProperties": False,
}
ANSWER = {"reason": "One service fewer to run \u2028 ✓ 🙂", "winner": "B"}
REQUEST = Request("You judge.", "A: Redis 🙂\nB: PostgreSQL", SCHEMA, timeout=30)


def backend_for(environ, **options):
    choice = choose_backend(load_user_settings(environ=environ), **options)
    assert choice.backend, choice.reason
    return choice.backend


def complete(backend, request):
    return asyncio.run(backend.complete(request))


async def cancel(call):
    call.cancel()
    with pytest.raises(asyncio.CancelledError):
        await call


def failure_of(backend, request=REQUEST, kind=BackendError):
    """The message of a call that must fail with exactly this kind of error."""
    with pytest.raises(BackendError) as caught:
        complete(backend, request)
    assert type(caught.value) is kind, caught.value
    assert str(caught.value).isprintable()
    return str(caught.value)


def eventually(condition, seconds=20, pause=0.01):
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "It never happened."
        time.sleep(pause)
    return value


def live_processes():
    """Each live process's parent, by process id. One that only waits to be reaped is dead."""
    columns = ["-o", "pid=", "-o", "ppid=", "-o", "stat="]
    with subprocess.Popen(["/bin/ps", "-A", *columns], stdout=subprocess.PIPE, text=True) as ps:
        rows = [line.split() for line in ps.stdout]
    return {
        int(pid): int(parent)
        for pid, parent, state in rows
        if not state.startswith("Z") and int(pid) != ps.pid
    }


def descendants(pid):
    parents = live_processes()
    found = [pid]
    for ancestor in found:
        found += [child for child, parent in parents.items() if parent == ancestor]
    return set(found[1:])


def assert_ended(pids):
    assert pids
    eventually(lambda: not live_processes().keys() & set(pids), seconds=5)
