"""The Claude Code CLI in print mode, with no tools, hooks or MCP servers."""

import json
from pathlib import Path
from types import MappingProxyType

from tiebreak.models.backends.anthropic import usage_of
from tiebreak.models.backends.base import Request
from tiebreak.models.backends.program import ProgramBackend, Runner

# The CLI has no such level. One that only the model lacks, it replaces by itself.
_NEAREST_EFFORT = {"minimal": "low"}


class Claude(ProgramBackend):
    name = "claude"
    title = "Claude CLI"
    install = "npm install -g @anthropic-ai/claude-code"
    sign_in = "Run `claude` in a terminal and sign in."
    ambient_keys = ("ANTHROPIC_API_KEY",)
    # Otherwise `@path` in a document attaches that file, even with no tools.
    variables = MappingProxyType({"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"})
    destination = (
        "the provider that your Claude CLI is set up with (Anthropic, unless you changed that)"
    )

    async def _converse(self, request: Request, folder: Path, run: Runner) -> str:
        (folder / "system.md").write_text(request.system, encoding="utf-8", errors="replace")
        arguments = [
            *("-p", "--output-format", "json", "--json-schema", json.dumps(request.schema)),
            *("--system-prompt-file", "system.md"),
            *("--effort", _NEAREST_EFFORT.get(request.reasoning, request.reasoning)),
            *(("--model", self._model) if self._model else ()),
            *("--tools", "", "--disallowedTools", "mcp__*", "--strict-mcp-config"),
            *("--safe-mode", "--no-session-persistence"),
        ]
        finished = await run(arguments, request.prompt)
        try:
            result = json.loads(finished.stdout)
        except ValueError:
            raise self._failure(finished, finished.stdout.strip()) from None
        # With `verbose` in the user's settings, every message is printed and the result is last.
        if isinstance(result, list) and result:
            result = result[-1]
        if isinstance(result, dict):
            request.meter(usage_of(result.get("usage")))
        match result:
            # A failed API call has the subtype "success" as well.
            case {"is_error": True, "result": str(said)}:
                raise self._failure(finished, said)
            case {"subtype": "error_max_structured_output_retries"}:
                raise self._failure(finished, "the model's answers were malformed")
            case {"subtype": str(subtype)} if subtype != "success":
                raise self._failure(finished, f"{subtype} {result.get('errors') or ''}")
            case {"structured_output": dict(answer)} if not finished.status:
                return json.dumps(answer, ensure_ascii=False)
            case {"result": str(text)} if not finished.status:
                return text
        raise self._failure(finished)
