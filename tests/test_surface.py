"""What programs are written against. Add lines to `surface.txt`, and never change or remove one."""

import json
from pathlib import Path

import click
import msgspec
import pytest
import yaml

from tests.features.tensions.proposals import MOOD
from tests.features.tensions.reports import PROSE
from tests.support.command_line import CHECKOUT, PLAN, run
from tests.support.frozen import thaw
from tests.support.marked import write
from tiebreak.cli import main
from tiebreak.engine.registry import all_rules
from tiebreak.findings import Severity, State
from tiebreak.lsp.handlers.execute_command import all_commands, argument_types
from tiebreak.models.backends import settings as user_settings
from tiebreak.session.options import Options
from tiebreak.workspace.settings import json_schema

PROMISED = set(Path(__file__).with_name("surface.txt").read_text("utf-8").splitlines())
NAMED_BY_AGENTS = ("agents_failed", "descriptions", "severity_conflict")


def command_line():
    context = click.Context(main)
    named = {f"tiebreak {n}": main.get_command(context, n) for n in main.list_commands(context)}
    for name, command in {"tiebreak": main, **named}.items():
        words = [name]
        for each in command.params:
            choices = getattr(each.type, "choices", ())
            values = [f" {getattr(choice, 'value', choice)}" for choice in choices]
            if isinstance(each, click.Argument):
                words.append("ARG..." if each.nargs < 0 else "ARG" if each.required else "[ARG]")
                yield from (f"{name}{value}" for value in values)
                continue
            if isinstance(each.default, str) and each.default:
                yield f"{name} {each.opts[0]} is {each.default} by default"
            needed = " (required)" if each.required else " (repeatable)" if each.multiple else ""
            for flag in (*each.opts, *each.secondary_opts):
                for value in values or ["" if each.is_flag else " VALUE"]:
                    yield f"{name} {flag}{value}{needed}"
        yield " ".join(words)


def names_and_settings():
    yield from (f"rule {name}" for name in all_rules())
    yield from (f"severity {each}" for each in Severity)
    yield from (f"state {each}" for each in State)
    yield from (f"tiebreak.toml {key}" for key in json_schema()["properties"])
    yield from (f"config.toml {key}" for key in user_settings._CHECKS)
    yield from (f"backend {name}" for name in user_settings.BACKENDS)
    yield from (f"environment {name}" for name in user_settings._VARIABLES)
    yield from (f"lsp option settings.{key}" for key in user_settings._EDITOR_KEYS)
    action = yaml.safe_load((CHECKOUT / "action.yml").read_text("utf-8"))
    yield from (f"action input {name}" for name in action["inputs"])
    hooks = yaml.safe_load((CHECKOUT / ".pre-commit-hooks.yaml").read_text("utf-8"))
    yield from (f"pre-commit hook {each['id']}" for each in hooks)
    for name in ("checkFolders", "codeLens", "snippets", "trusted"):
        if Options().updated({name: True}) != Options().updated({name: False}):
            yield f"lsp option {name}"


def editors():
    for name, command in all_commands().items():
        hints = [str, *argument_types(command)]
        yield f"lsp {name}({', '.join(hint.__name__ for hint in hints)})"
        if isinstance(hints[-1], type) and issubclass(hints[-1], msgspec.Struct):
            fields = msgspec.structs.fields(hints[-1])
            yield from (f"lsp {name} option {each.encode_name}" for each in fields)
    manifest = json.loads((CHECKOUT / "client-vscode/package.json").read_text("utf-8"))
    offered = manifest["contributes"]
    ids = (each["command"] for each in offered["commands"])
    yield from (f"vscode command {each}" for each in ids if not each.startswith("tiebreak.row."))
    yield from (f"vscode setting {name}" for name in offered["configuration"]["properties"])


def keys_in(value, path):
    if isinstance(value, dict) and not path.endswith(NAMED_BY_AGENTS):
        for key, inner in value.items():
            yield from keys_in(inner, f"{path}.{key}")
    elif isinstance(value, list):
        yield f"{path}: list"
        for inner in value:
            yield from keys_in(inner, f"{path}[]")
    else:
        yield f"{path}: {'null' if value is None else type(value).__name__}"


def json_keys(root):
    def printed(*arguments, stdin=None):
        environ = {"XDG_CONFIG_HOME": str(root), "TIEBREAK_BACKEND": "none"}
        return run(root, *arguments, stdin=stdin, **environ).stdout

    def keys(command, *arguments, stdin=None):
        return keys_in(json.loads(printed(command, *arguments, stdin=stdin)), f"json {command} ")

    thaw("2.json", root)
    write(root, {"naps.md": PROSE, "docs/conflicts/CON-009.md": "# CON-008: Misnumbered\n"})
    yield from keys("check", "--format=json")
    yield from keys("status", "--format=json")
    answer = json.dumps({"pairs": [MOOD]})
    yield from keys("pairs", "naps.md", "--format=json", "--answer=-", stdin=answer)
    event = {"hook_event_name": "PostToolUse", "tool_name": "Write"}
    yield from keys("hook", stdin=json.dumps(event | {"tool_input": {"file_path": PLAN}}))
    (found,) = json.loads(printed("check", "wiki", "--format=sarif"))["runs"][0]["results"]
    for key, value in found["partialFingerprints"].items():
        yield f"sarif fingerprint {json.dumps({key: value})}"
    again = '### Findings Index\n- P1 | R-1 | "Links" | Download links never expire\n'
    write(root, {"reviews/repeat.md": again})
    for folder in ("reviews", "notes"):
        block = printed("synthesize", folder, "--protected-paths=docs/plans/*.md")
        yield from (f"verdict block {line.partition(':')[0]}" for line in block.splitlines())
        data = json.loads((root / folder / "findings.json").read_text("utf-8"))
        yield from keys_in(data, f"findings.json {data['mode']} ")


@pytest.fixture(scope="module")
def surface(tmp_path_factory):
    root = tmp_path_factory.mktemp("surface")
    return {*command_line(), *names_and_settings(), *editors(), *json_keys(root)}


def test_nothing_that_was_promised_has_gone(surface):
    gone = sorted(PROMISED - surface)
    assert not gone, "\n".join(["Programs may depend on these:", *gone])


def test_all_that_is_public_is_promised(surface):
    new = sorted(surface - PROMISED)
    assert not new, "\n".join(["Add these to surface.txt:", *new])
