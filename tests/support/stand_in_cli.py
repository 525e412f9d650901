"""Stand-ins for the `codex` and `claude` programs, which need no network or account.

    codex = StandInCli(tmp_path / "bin", "codex")
    codex.answer({"winner": "A"})
    environ = {"PATH": str(tmp_path / "bin")}

Run as a script, this file is the program. It does what the JSON file beside its launcher says.
"""

import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

FEATURES = "shell_tool  stable  true\nview_image  stable  true\nhooks  stable  true\n"
CONTEXT = '[{"text": "<environment_context><timezone>UTC</timezone></environment_context>"}]'


class StandInCli:
    def __init__(self, folder, name):
        folder.mkdir(parents=True, exist_ok=True)
        self.name = name
        self.path = folder / name
        self._state = folder / f"{name}-state"
        self._state.mkdir()
        command = shlex.join([sys.executable, "-I", "-S", __file__, str(self._state)])
        self.path.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        self.path.chmod(0o755)
        self.behave()

    def behave(self, stdout="", stderr="", status=0, hang=False, **listings):
        """Sets what the next calls do. A list as `stdout` is printed as JSON, a value a line."""
        if isinstance(stdout, list):
            stdout = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in stdout)
        script = {"stdout": stdout, "stderr": stderr, "status": status, "hang": hang}
        script |= {"features": FEATURES, "mcp": "[]", "debug": CONTEXT} | listings
        (self._state / "script.json").write_text(json.dumps(script))

    def answer(self, answer, **behaviour):
        """A run that succeeds. A dict is a structured answer, and a str is the model's prose."""
        text = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
        if self.name == "codex":
            message = {"type": "item.completed", "item": {"type": "agent_message", "text": text}}
            self.behave(
                [{"type": "turn.started"}, message, {"type": "turn.completed"}], **behaviour
            )
        else:
            result = {"type": "result", "subtype": "success", "is_error": False, "result": text}
            if isinstance(answer, dict):
                result |= {"result": "", "structured_output": answer}
            self.behave([result], **behaviour)

    def fail(self, message):
        """A run in which the provider turns the request down."""
        if self.name == "codex":
            event = {"type": "turn.failed", "error": {"message": message}}
        else:
            event = {"type": "result", "subtype": "success", "is_error": True, "result": message}
        self.behave([event], status=1)

    @property
    def calls(self):
        """Each run that had a prompt: its arguments, stdin, folder, files, environ and pids."""
        return [json.loads(file.read_text()) for file in sorted(self._state.glob("*.call"))]


def _main(state, *arguments):
    script = json.loads(Path(state, "script.json").read_text())
    if arguments[:2] == ("debug", "models"):
        print(script.get("models", ""))
        return 0
    if arguments[0] == "debug" and script.get("heeds_overrides", True):
        print(*arguments)
    if arguments[0] in ("features", "mcp", "debug"):
        print(script[arguments[0]])
        return 0
    pids = [os.getpid()]
    if script["hang"]:
        # Like the npm wrapper, whose native child outlives it.
        pids.append(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]).pid)
    call = {
        "arguments": arguments,
        "stdin": sys.stdin.buffer.read().decode(),
        "folder": str(Path.cwd()),
        "files": {file.name: file.read_text(encoding="utf-8") for file in Path.cwd().iterdir()},
        "environ": dict(os.environ),
        "pids": pids,
    }
    record = Path(state, str(time.time_ns()))
    record.write_text(json.dumps(call))
    record.rename(record.with_suffix(".call"))
    if script["hang"]:
        time.sleep(60)
    sys.stdout.buffer.write(script["stdout"].encode())
    sys.stderr.buffer.write(script["stderr"].encode())
    return script["status"]


if __name__ == "__main__":
    sys.exit(_main(*sys.argv[1:]))
