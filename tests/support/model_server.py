"""A loopback server that stands in for a model provider.

It speaks the Responses API (for the real Codex binary), chat completions and Anthropic Messages,
and answers for the stand-in language model in VS Code:

    with ModelServer(lambda prompt, schema: {"winner": "A"}) as server:
        environ = server.environ("openai")      # or codex_environ(tmp_path, server)
        ...
        assert "Redis" in server.requests[0].prompt

The callable returns a dict (the answer), a str (the model's raw text), or one of the failures
below. It runs on the request's own thread, so it may block.
"""

import json
import select
import shutil
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

REAL_CODEX = Path(__file__).parents[2] / ".tools/codex/node_modules/.bin/codex"


@dataclass
class HttpError:
    status: int
    message: str = "The stand-in turned this request down"
    kind: str = "error"
    headers: dict = field(default_factory=dict)


@dataclass
class Refusal:
    text: str = "I will not judge this."


@dataclass
class CutShort:
    """The model reaches its token limit in mid-answer."""


@dataclass
class Hang:
    """No reply, until the client hangs up (which sets `server.hung_up`) or the server stops."""


@dataclass
class Disconnect:
    """The connection closes with no reply."""


@dataclass
class ToolCall:
    """The model calls a tool, with a dict or with free-form text. Responses API only."""

    name: str
    arguments: dict | str


@dataclass
class Raw:
    """A 200 reply with exactly this body: text, or a value to send as JSON."""

    body: object


@dataclass
class Received:
    path: str
    headers: dict
    body: dict
    system: str
    prompt: str
    schema: dict


class ModelServer:
    def __init__(self, respond=None, tls=None):
        self.reset(respond)
        self.stopping = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.port = self._http.server_address[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}/v1"

    def reset(self, respond=None):
        self.respond = respond or (lambda prompt, schema: example_of(schema))
        self.requests = []
        self.asked = threading.Event()
        self.hung_up = threading.Event()

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.stopping.set()
        self._http.shutdown()
        self._http.server_close()

    def reply_with(self, *replies):
        """Gives these replies in order, and then the last one for ever."""
        queue = list(replies)
        self.respond = lambda prompt, schema: queue.pop(0) if len(queue) > 1 else queue[0]

    def environ(self, backend="openai"):
        """The variables that point Tiebreak's `openai` or `anthropic` back end here."""
        return {
            "TIEBREAK_BACKEND": backend,
            "TIEBREAK_BASE_URL": self.url,
            "TIEBREAK_MODEL": "stand-in",
        }


def example_of(schema):
    """The plainest value that fits a schema."""
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "object":
        return {name: example_of(part) for name, part in schema["properties"].items()}
    return {"string": "text", "array": [], "number": 1, "integer": 1, "boolean": True}[
        schema["type"]
    ]


def write_codex_home(folder, server, extra=""):
    """Makes `folder` a CODEX_HOME whose only provider is `server`. `extra` is more TOML."""
    folder.mkdir(parents=True, exist_ok=True)
    provider = {
        "name": "loopback",
        "base_url": server.url,
        "wire_api": "responses",
        "request_max_retries": 0,
        "stream_max_retries": 0,
    }
    settings = {
        "model_provider": "loopback",
        **{f"model_providers.loopback.{key}": value for key, value in provider.items()},
        # Nothing may call out.
        "check_for_update_on_startup": False,
        **{f"{service}.enabled": False for service in ("analytics", "feedback")},
        **{f"otel.{exporter}": "none" for exporter in ("exporter", "metrics_exporter")},
    }
    lines = [f"{key} = {json.dumps(value)}\n" for key, value in settings.items()]
    (folder / "config.toml").write_text("".join(lines) + extra, encoding="utf-8")
    return folder


def codex_environ(folder, server, extra=""):
    """A whole environment under `folder`, with only the real Codex and Node.js on its PATH."""
    assert REAL_CODEX.exists(), "Run scripts/install-model-tools.sh first."
    programs = folder / "bin"
    programs.mkdir(parents=True)
    (programs / "codex").symlink_to(REAL_CODEX)
    (programs / "node").symlink_to(shutil.which("node"))
    home = folder / "home"
    return {
        "PATH": str(programs),
        "HOME": str(home),
        "XDG_CONFIG_HOME": str(home / ".config"),
        "CODEX_HOME": str(write_codex_home(home / ".codex", server, extra)),
    }


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_GET(self):
        self._send(404, {"error": {"message": "No such endpoint"}})

    def do_POST(self):
        owner = self.server.owner
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if (api := _APIS.get(self.path.partition("?")[0])) is None:
            return self.do_GET()
        read, write = api
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Received(self.path, headers, body, *read(body))
        owner.requests.append(request)
        owner.asked.set()
        match reply := owner.respond(request.prompt, request.schema):
            case HttpError():
                error = {"type": reply.kind, "code": reply.kind, "message": reply.message}
                self._send(reply.status, {"type": "error", "error": error}, reply.headers)
            case Hang():
                while not owner.stopping.is_set():
                    if select.select([self.connection], [], [], 0.01)[0]:
                        owner.hung_up.set()
                        break
            case Disconnect():
                pass
            case Raw():
                self._send(200, reply.body)
            case dict():
                self._send(200, write(json.dumps(reply, ensure_ascii=False)))
            case _:
                self._send(200, write(reply))
        return None

    def _send(self, status, body, headers=None):
        text = body if isinstance(body, str) else json.dumps(body)
        kind = "text/event-stream" if text.startswith("data:") else "application/json"
        content = text.encode()
        try:
            self.send_response(status)
            fields = {"content-type": kind, "content-length": len(content), **(headers or {})}
            for name, value in fields.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)
        except ConnectionError:
            self.server.owner.hung_up.set()


def _said_by(roles, messages):
    return [
        message["content"]
        if isinstance(message["content"], str)
        else "".join(part.get("text", "") for part in message["content"])
        for message in messages
        if message.get("role") in roles and "content" in message
    ]


def _read_responses(body):
    system = [body.get("instructions", ""), *_said_by({"developer", "system"}, body["input"])]
    prompt = _said_by({"user"}, body["input"])[-1]
    return "\n".join(filter(None, system)), prompt, body["text"]["format"]["schema"]


def _write_responses(reply):
    item = {"type": "message", "role": "assistant"}
    end = {"type": "response.completed", "response": {"id": "response-1"}}
    match reply:
        case ToolCall(arguments=str(text)):
            item = {"type": "custom_tool_call", "call_id": "call-1", "name": reply.name}
            item["input"] = text
        case ToolCall():
            item = {"type": "function_call", "call_id": "call-1", "name": reply.name}
            item["arguments"] = json.dumps(reply.arguments)
        case Refusal():
            item["content"] = [{"type": "refusal", "refusal": reply.text}]
        case CutShort():
            item["content"] = [{"type": "output_text", "text": '{"'}]
            end["type"] = "response.incomplete"
            end["response"]["incomplete_details"] = {"reason": "max_output_tokens"}
        case _:
            item["content"] = [{"type": "output_text", "text": reply}]
    events = [{"type": "response.output_item.done", "item": item}, end]
    return "".join(f"data: {json.dumps(event)}\n\n" for event in events)


def _read_chat(body):
    system, prompt = ("\n".join(_said_by({role}, body["messages"])) for role in ("system", "user"))
    return system, prompt, body["response_format"]["json_schema"]["schema"]


def _write_chat(reply):
    match reply:
        case Refusal():
            content, refusal, finish = None, reply.text, "stop"
        case CutShort():
            content, refusal, finish = "", None, "length"
        case _:
            content, refusal, finish = reply, None, "stop"
    message = {"role": "assistant", "content": content, "refusal": refusal}
    return {"choices": [{"index": 0, "message": message, "finish_reason": finish}]}


def _read_messages(body):
    prompt = "\n".join(_said_by({"user"}, body["messages"]))
    return body.get("system", ""), prompt, body["output_config"]["format"]["schema"]


def _write_messages(reply):
    match reply:
        case Refusal():
            text, stop = reply.text, "refusal"
        case CutShort():
            text, stop = '{"', "max_tokens"
        case _:
            text, stop = reply, "end_turn"
    content = [{"type": "text", "text": text}]
    return {"type": "message", "role": "assistant", "content": content, "stop_reason": stop}


def _read_editor(body):
    prompt, _, schema = body["text"].rpartition("\n")
    return "", prompt, json.loads(schema)


def _write_editor(reply):
    if isinstance(reply, CutShort):
        return {"text": '{"', "breaksOff": True}
    return {"text": reply.text if isinstance(reply, Refusal) else reply}


_APIS = {
    "/v1/editor": (_read_editor, _write_editor),
    "/v1/responses": (_read_responses, _write_responses),
    "/v1/chat/completions": (_read_chat, _write_chat),
    "/v1/messages": (_read_messages, _write_messages),
}
