"""The plugin and `setup` in the real Codex CLI. A scripted model on loopback plays the agent."""

import json
import re
import shlex
import shutil
import subprocess

import pytest

from tests.agents.events import AGREEING
from tests.support.command_line import CHECKOUT, PLAN, PROGRAM, SPEC, findings, stating, timeout
from tests.support.model_server import ModelServer, ToolCall, codex_environ
from tests.support.repository import Repository

KEPT, DELETED = "A failed upload is kept", "A failed upload is deleted"
DONE = {"done": True}
SCHEMA = {"type": "object", "properties": {"done": {"type": "boolean"}}}


class Codex:
    def __init__(self, tmp_path, server):
        self.server, self.top = server, tmp_path
        self.repository = Repository(tmp_path / "my project")
        self.folder = self.repository.folder
        trust = f'projects.{json.dumps(str(self.folder))}.trust_level = "trusted"\n'
        self.environ = codex_environ(tmp_path, server, trust)
        for name in ("git", "cat", "sed", "bash", "sh"):
            (tmp_path / "bin" / name).symlink_to(shutil.which(name))
        # With plugins on, Codex looks for its own catalogue. The server refuses, as its proxy.
        proxy = f"http://127.0.0.1:{server.port}"
        for name, value in {"https_proxy": proxy, "http_proxy": proxy}.items():
            self.environ |= {name: value, name.upper(): value}
        self.environ |= {"no_proxy": "127.0.0.1", "NO_PROXY": "127.0.0.1"}

    def run(self, *command):
        options = {"cwd": self.folder, "env": self.environ, "stdin": subprocess.DEVNULL}
        done = subprocess.run(command, capture_output=True, text=True, timeout=180, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def install_the_plugin(self):
        (self.top / "bin/tiebreak").symlink_to(PROGRAM)
        self.run("codex", "plugin", "marketplace", "add", CHECKOUT)
        self.run("codex", "plugin", "add", "tiebreak@tiebreak")

    def set_up(self):
        (self.top / "my tools").mkdir()
        (self.top / "my tools/tiebreak").symlink_to(PROGRAM)
        self.run(self.top / "my tools/tiebreak", "setup", "codex")

    def take_a_turn(self, script):
        """The script yields each reply, and is sent the text of all that Codex has added since."""
        seen, endings = 0, []

        def respond(_prompt, _schema):
            nonlocal seen
            items = self.server.requests[-1].body["input"]
            news, seen = "\n".join(map(text_of, items[seen:])), len(items)
            try:
                return script.send(news)
            except StopIteration:
                endings.append("at the script's end")
            except Exception as error:
                endings.append(error)
            return DONE

        next(script)
        self.server.respond = respond
        (self.top / "schema.json").write_text(json.dumps(SCHEMA))
        # A person would trust these hooks in Codex's own screen.
        flags = "--dangerously-bypass-hook-trust", "--sandbox=workspace-write", "--disable=apps"
        self.run("codex", "exec", *flags, "--output-schema", self.top / "schema.json", "Go")
        assert endings == ["at the script's end"]


def text_of(item):
    said = item.get("output") or item.get("content") or ""
    return said if isinstance(said, str) else "\n".join(part.get("text", "") for part in said)


def shell(command):
    return ToolCall("exec_command", {"cmd": command, "login": False, "yield_time_ms": 30_000})


@pytest.fixture
def codex(tmp_path):
    with ModelServer() as server:
        yield Codex(tmp_path, server)


def test_the_plugins_skill_leads_to_a_stored_finding(codex):
    codex.repository.commit({PLAN: stating(KEPT), SPEC: stating(DELETED)})
    codex.install_the_plugin()
    sides = [
        {"file": PLAN, "quote": KEPT, "value": "kept"},
        {"file": SPEC, "quote": DELETED, "value": "deleted"},
    ]
    found = {"sides": sides, "explanation": "Both.", "subject": "uploads", "kind": "behaviour"}
    verdict = {"id": 1, "reason": "It cannot be both.", "verdict": "conflict"}

    def script():
        opening = yield
        assert "tiebreak/SKILL.md" in opening
        (file,) = codex.top.glob("home/.codex/plugins/**/skills/tiebreak/SKILL.md")
        skill = (yield shell(f"cat {file}")).replace("PATH", "specs/001-files")
        check, save, answer, confirm, _, same = re.findall(r"(?m)^tiebreak .*", skill)[:6]
        assert "has not been read by a model" in (yield shell(check))
        steps = (save, answer, {"conflicts": [found]}), (confirm, same, {"verdicts": [verdict]})
        for saving, answering, reply in steps:
            said = yield shell(saving)
            part, file = re.search(r"(\S+part-1.txt).*--answer (\S+)", said, re.DOTALL).groups()
            assert DELETED in (yield shell(f"cat {part}"))
            yield shell(f"echo {shlex.quote(json.dumps(reply))} > {file}")
            yield shell(answering.replace("ANSWER_FILE", file))
        assert "warning[conflict/behaviour]" in (yield shell(check))

    codex.take_a_turn(script())
    (finding,) = findings(codex.folder)
    assert (finding["confirmed"], finding["severity"]) == (True, "warning")
    assert "in one context" in finding["message"]


@pytest.mark.parametrize("install", [Codex.install_the_plugin, Codex.set_up])
def test_the_hooks_see_a_patch_and_an_edit_through_the_shell(codex, install):
    codex.repository.commit(AGREEING)
    install(codex)
    hunk = f"@@\n-- {timeout('5 seconds')}\n+- {timeout('30 seconds')}\n"

    def script():
        assert "tiebreak/SKILL.md" in (yield)
        patch = f"*** Begin Patch\n*** Update File: {PLAN}\n{hunk}*** End Patch\n"
        said = yield ToolCall("apply_patch", patch)
        assert "Success" in said
        assert f"- {PLAN}:3: Upload timeout is 30 seconds here" in said
        yield shell(f"sed s/30/40/ {PLAN} > new && cat new > {PLAN}")
        said = yield DONE
        assert "since this turn began" in said
        assert "40 seconds" in said

    codex.take_a_turn(script())
