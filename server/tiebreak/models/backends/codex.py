"""The Codex CLI, with everything that lets it act switched off."""

import json
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

import msgspec

from tiebreak.models.backends.base import Request, Usage, count_in, onward
from tiebreak.models.backends.errors import BackendError, excerpt
from tiebreak.models.backends.process import Finished
from tiebreak.models.backends.program import ProgramBackend, Runner
from tiebreak.models.backends.settings import UserSettings
from tiebreak.text.patterns import regex

# The read-only sandbox still lets these read any file, so a Codex with no such switch is refused.
_REQUIRED_SWITCHES = ("shell_tool", "view_image")
# Features come and go, and naming one that a version lacks is fatal.
_OTHER_SWITCHES = (
    "apps",
    "browser_use",
    "computer_use",
    "goals",
    "hooks",
    "image_generation",
    "memories",
    "multi_agent",
    "multi_agent_v2",
    "plugins",
    "shell_snapshot",
    "sleep_tool",
    "unbounded_connection_retries",
)
# Codex calls `-c` deprecated, but has no flag for these. So each call first shows that it works.
_PROOF = "tiebreak-overrides-work"
_OVERRIDES = (
    "approval_policy=never",
    "web_search=disabled",
    "project_doc_max_bytes=0",
    "notify=[]",
    "agents.enabled=false",
    "skills.include_instructions=false",
    "include_environment_context=false",
)
# Codex answers `$name` in a prompt by adding the user's skill of that name, and no switch stops it.
# An invisible word joiner after the sign does. It is taken out again when the model quotes it.
_SKILL_MENTION = regex(r"\$(?=[\d_:-]{0,64}[A-Za-z])")
_JOINED_SIGN = regex(r"\$(?:\u2060|\\u2060)")
_NEAREST_EFFORT = {"minimal": "low", "xhigh": "high"}  # every model has those between
_COUNTS = ("input_tokens", "output_tokens", "cached_input_tokens")
_CONTEXT = regex(r'"<environment_context>.*?</environment_context>"')


class _McpServer(msgspec.Struct):
    name: str


class _Level(msgspec.Struct):
    effort: str


class _Listed(msgspec.Struct):
    slug: str
    supported_reasoning_levels: list[_Level]
    priority: int = 0  # the lowest is the default model


class _Catalogue(msgspec.Struct):
    models: list[_Listed]


class Codex(ProgramBackend):
    name = "codex"
    title = "Codex CLI"
    install = "npm install -g @openai/codex"
    sign_in = "Sign in with `codex login`."
    ambient_keys = ("CODEX_API_KEY",)
    # The patch tool has no switch, and its error tells whether a guessed line is in a file.
    # With no place to work in, no tool has a file system.
    variables = MappingProxyType({"CODEX_EXEC_SERVER_URL": "none"})

    def __init__(self, program: Path, settings: UserSettings) -> None:
        super().__init__(program, settings)
        config = _own_config(settings.environ)
        match config.get("model"):
            case str(model) if not settings.model:
                self.model = f"{excerpt(model)} (the Codex CLI's default)"
        self._slug = settings.model or config.get("model")
        self.destination = "the provider that your Codex CLI is set up with"
        match config.get("model_provider"):
            case str(provider):
                self.destination += f" ({excerpt(provider)})"
            case _:
                self.destination += " (OpenAI, unless you changed that)"
        self.destination += onward(str(self._slug))

    async def _converse(self, request: Request, folder: Path, run: Runner) -> str:
        lockdown = [*_config_flags(_OVERRIDES), *await self._features_off(run)]
        lockdown += _config_flags(await self._mcp_servers_off(run, lockdown))
        await self._refuse_if_it_sees_files(run, lockdown)
        (folder / "schema.json").write_text(json.dumps(request.schema), encoding="utf-8")
        # Codex refuses an empty instructions file.
        system = request.system.strip() or "Answer in JSON."
        instructions = folder / "system.md"
        instructions.write_text(system, encoding="utf-8", errors="replace")
        effort = await self._effort(request.reasoning, run, lockdown)
        arguments = [
            *("exec", "--sandbox", "read-only", "--skip-git-repo-check", "--ephemeral"),
            *("--color", "never", "--json", "--output-schema", "schema.json"),
            *(("-m", self._model) if self._model else ()),
            *("-c", f"model_reasoning_effort={effort}"),
            # Absolute, because Codex fails on a relative path when the user has MCP servers.
            *("-c", f"model_instructions_file={_toml_string(str(instructions))}"),
            *lockdown,
            "-",
        ]
        prompt = _SKILL_MENTION.sub("$\u2060", request.prompt)
        return _JOINED_SIGN.sub("$", self._last_message(await run(arguments, prompt), request))

    async def _effort(self, wanted: str, run: Runner, lockdown: list[str]) -> str:
        """The level that was asked for, unless Codex's catalogue says that the model lacks it."""
        if wanted not in _NEAREST_EFFORT:
            return wanted
        listing = await run(["debug", "models", *lockdown])
        try:
            models = msgspec.json.decode(listing.stdout, type=_Catalogue).models
        except msgspec.DecodeError:
            models = []
        for model in sorted(models, key=lambda each: each.priority):
            if self._slug in (model.slug, None):
                has_it = any(each.effort == wanted for each in model.supported_reasoning_levels)
                return wanted if has_it else _NEAREST_EFFORT[wanted]
        # An unknown model may lack `minimal`, and to raise a level loses nothing.
        return "low" if wanted == "minimal" else wanted

    async def _features_off(self, run: Runner) -> list[str]:
        listing = await run(["features", "list"])
        if listing.status:
            raise self._failure(listing)
        rows = [line.split() for line in listing.stdout.splitlines()]
        known = {row[0] for row in rows if row and "removed" not in row[1:]}
        if missing := [name for name in _REQUIRED_SWITCHES if name not in known]:
            raise BackendError(
                f"This Codex CLI has no switch for {' or '.join(missing)}, so a model could read "
                f"your files. Nothing was sent. Update it ({self.install}) and Tiebreak."
            )
        names = (*_REQUIRED_SWITCHES, *_OTHER_SWITCHES)
        return [part for name in names if name in known for part in ("--disable", name)]

    async def _mcp_servers_off(self, run: Runner, lockdown: list[str]) -> list[str]:
        # Asked afresh for every call, because the user may add a server while an editor is open.
        listing = await run(["mcp", "list", "--json", *lockdown])
        if listing.status:
            raise self._failure(listing)
        try:
            servers = msgspec.json.decode(listing.stdout, type=list[_McpServer])
        except msgspec.DecodeError:
            raise BackendError(
                "Cannot read the Codex CLI's list of MCP servers, so they cannot be switched off. "
                f"Nothing was sent. Update it ({self.install}) and Tiebreak."
            ) from None
        # One inline table, since a dotted key cannot spell a name that has a dot in it.
        entries = [f"{_toml_string(server.name)}={{enabled=false}}" for server in servers]
        return [f"mcp_servers={{{','.join(entries)}}}"] if entries else []

    async def _refuse_if_it_sees_files(self, run: Runner, lockdown: list[str]) -> None:
        """Codex may ignore the variable, so it is asked what it would tell a model of its place."""
        probes = ["include_environment_context=true", f"developer_instructions={_PROOF}"]
        shown = await run(["debug", "prompt-input", *lockdown, *_config_flags(probes)])
        if shown.status:
            raise self._failure(shown)
        if _PROOF not in shown.stdout:
            raise BackendError(
                "This Codex CLI ignores the settings that switch its tools off, so nothing was "
                "sent. Update Tiebreak, or choose another back end."
            )
        contexts = _CONTEXT.findall(shown.stdout)
        if not contexts or any("<cwd>" in each or "<filesystem>" in each for each in contexts):
            raise BackendError(
                "This Codex CLI cannot be kept from your files, so nothing was sent. If its folder "
                'has an environments.toml, set `default = "none"` there, or choose another back '
                f"end. Otherwise update it ({self.install}) and Tiebreak."
            )

    def _last_message(self, finished: Finished, request: Request) -> str:
        message, complaint, completed = "", "", False
        for event in _events(finished.stdout):
            match event:
                case {
                    "type": "item.completed",
                    "item": {"type": "agent_message", "text": str(text)},
                }:
                    message = text
                case {"type": "turn.completed"}:
                    completed = True
                    sent, written, cached = (count_in(event, "usage", name) for name in _COUNTS)
                    request.meter(Usage(sent, written, cached))
                # Runs that succeed report errors too, such as a retry.
                case {"type": "error", "message": str(text)}:
                    complaint = text
                case {"type": "turn.failed", "error": {"message": str(text)}}:
                    raise self._failure(finished, _unwrapped(text))
        if finished.status or not completed:
            raise self._failure(finished, complaint)
        return message


def _config_flags(overrides: Iterable[str]) -> list[str]:
    return [part for override in overrides for part in ("-c", override)]


def _toml_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _unwrapped(complaint: str) -> str:
    """Codex passes some of the provider's errors on as raw JSON."""
    match next(_events(complaint), None):
        case {"error": {"message": str(said)}} | {"detail": str(said)}:
            return said
    return complaint


def _events(stdout: str) -> Iterator[object]:
    # Not splitlines(): a JSON string may hold a raw U+2028.
    for line in stdout.split("\n"):
        try:
            yield json.loads(line)
        except ValueError:
            continue


def _own_config(environ: Mapping[str, str]) -> dict[str, Any]:
    """Codex's settings, read only to tell the user which model and provider they lead to."""
    user = environ.get("HOME") or environ.get("USERPROFILE", "")
    home = Path(environ.get("CODEX_HOME") or Path(user, ".codex"))
    if not home.is_absolute():
        return {}
    try:
        return tomllib.loads((home / "config.toml").read_text(encoding="utf-8-sig"))
    except (OSError, ValueError):
        return {}
