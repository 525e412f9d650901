"""A hook's event and its answer, in each host's form. The event itself says which host sent it."""

import json
import re
from enum import Enum, auto
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field

from tiebreak.outcome import ActionError

_BEFORE_A_DRIVE = re.compile(r"^/(?=[A-Za-z]:)")  # as Cursor writes a folder on Windows


class BadEvent(ActionError):
    def __init__(self, reason: object) -> None:
        super().__init__(f"This is not a hook's event: {reason}.")


class Moment(Enum):
    PROMPT = auto()
    EDIT = auto()
    PLAN = auto()
    STOP = auto()


_MOMENTS = {
    **dict.fromkeys(("UserPromptSubmit", "beforeSubmitPrompt"), Moment.PROMPT),
    **dict.fromkeys(("PostToolUse", "postToolUse"), Moment.EDIT),
    **dict.fromkeys(("Stop", "stop"), Moment.STOP),
}


class Event(Struct):
    hook_event_name: str | None = None
    session_id: str | None = None
    cwd: str | None = None
    prompt: Any = None
    stop_hook_active: bool | None = None
    # Each tool has its own shape for its input and its response.
    tool_name: str | None = None
    tool_input: Any = None
    tool_response: Any = None
    # Cursor's:
    conversation_id: str | None = None
    workspace_roots: list[str] = []
    status: Any = None
    loop_count: int | None = None
    # Copilot's:
    timestamp: Any = None
    camel_name: str | None = field(default=None, name="hookEventName")
    camel_session: str | None = field(default=None, name="sessionId")

    @property
    def name(self) -> str:
        return self.hook_event_name or self.camel_name or ""

    @property
    def moment(self) -> Moment | None:
        is_a_plan = (self.name, self.tool_name) == ("PreToolUse", "ExitPlanMode")
        return Moment.PLAN if is_a_plan else _MOMENTS.get(self.name)

    @property
    def folders(self) -> list[Path]:
        """The first is where the agent works."""
        named = [_BEFORE_A_DRIVE.sub("", x) for x in (self.cwd, *self.workspace_roots) if x]
        return [_path(each).absolute() for each in named or [""]]

    def file(self, named: str) -> Path:
        return self.folders[0] / _path(named)

    @property
    def session(self) -> str:
        named = self.conversation_id or self.session_id or self.camel_session
        return named or self.folders[0].as_uri()

    def given(self, key: str) -> str:
        value = self.tool_input.get(key) if isinstance(self.tool_input, dict) else None
        return value if isinstance(value, str) else ""

    def answer(self, remark: str) -> dict[str, object]:
        block = {"decision": "block", "reason": remark}
        context = {"additionalContext": remark}
        if self.name[0].islower():
            key = "followup_message" if self.moment is Moment.STOP else "additional_context"
            return {key: remark}
        if self.moment is Moment.PLAN:
            return self._own({"permissionDecision": "deny", "permissionDecisionReason": remark})
        if self.timestamp is not None:  # Copilot's CLI reads the outer keys, and VS Code the inner
            said = block if self.moment is Moment.STOP else context
            return {**said, **self._own(said)}
        # In Codex, `block` would take the place of the tool's result.
        return self._own(context) if self.tool_name == "apply_patch" else {**block}

    def _own(self, fields: dict[str, str]) -> dict[str, object]:
        return {"hookSpecificOutput": {"hookEventName": self.name, **fields}}


def _path(named: str) -> Path:
    if "\0" in named:
        raise BadEvent("one of its paths has a NUL character")
    return Path(named)


def read_event(payload: bytes) -> Event:
    try:
        # A host that cuts a text short may leave half an emoji, which only `json` will read.
        whole = json.dumps(json.loads(payload), ensure_ascii=False).encode(errors="replace")
        event = msgspec.json.decode(whole, type=Event)
    except (ValueError, RecursionError) as error:
        raise BadEvent(error) from error
    if not event.name:
        raise BadEvent("it has no hook_event_name")
    return event
