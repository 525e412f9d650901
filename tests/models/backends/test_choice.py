import subprocess
import sys

import pytest

from tests.support.stand_in_cli import StandInCli
from tiebreak.models.backends import choose_backend, load_user_settings


@pytest.fixture
def choose(environ):
    def choose(editor=None, codex_model=None, **variables):
        settings = load_user_settings(editor, environ | variables)
        return choose_backend(settings, codex_model=codex_model)

    return choose


def test_auto_takes_codex_and_then_claude(choose, codex, claude):
    assert choose().backend.name == "codex"
    assert str(codex.path) in choose().reason
    codex.path.chmod(0o644)
    assert choose().backend.name == "claude"
    assert choose().backend.model == "the Claude CLI's default model"


def test_with_no_program_it_says_how_to_get_one_and_takes_no_key(choose):
    choice = choose(OPENAI_API_KEY="k", ANTHROPIC_API_KEY="k", TIEBREAK_API_KEY="k")
    assert choice.backend is None
    assert "npm install -g @openai/codex" in choice.reason


@pytest.mark.parametrize(
    ("editor", "cause"),
    [
        ({"backend": "none"}, "switched off: backend in the editor's settings"),
        ({"backend": "codex"}, "Codex CLI is not on PATH"),
        ({"backend": "claude", "executable": "absent"}, "no program to run at absent"),
        ({"executable": "judge"}, "Set backend to codex or claude"),
        ({"baseUrl": "http://localhost:1"}, "base_url is set, but backend is auto"),
        ({"backend": "openai", "model": "m"}, "set api_key"),
        ({"backend": "anthropic"}, "and model (or TIEBREAK_MODEL)"),
    ],
)
def test_what_the_user_asked_for_is_never_replaced_by_another(choose, claude, editor, cause):
    choice = choose(editor, OPENAI_API_KEY="k", ANTHROPIC_API_KEY="k")
    assert choice.backend is None
    assert cause in choice.reason


@pytest.mark.parametrize("path", ["", ".", "bin", "./bin", ":/nowhere"])
def test_the_current_folder_supplies_no_program(choose, codex, tmp_path, monkeypatch, path):
    StandInCli(tmp_path, "codex")
    monkeypatch.chdir(tmp_path)
    assert choose(PATH=path).backend is None
    assert choose({"executable": "codex"}, PATH=path).backend is None


def test_the_executable_setting_wins_over_path(choose, codex, tmp_path):
    own = StandInCli(tmp_path / "elsewhere", "claude")
    choice = choose({"executable": str(own.path)})
    assert choice.backend.name == "claude"
    assert str(own.path) in choice.reason


def test_a_repository_may_name_the_model_for_codex_alone(choose, codex, claude):
    assert choose(codex_model="gpt-5.1-codex").backend.model == "gpt-5.1-codex"
    assert choose({"model": "mine"}, codex_model="theirs").backend.model == "mine"
    assert "default" in choose({"backend": "claude"}, codex_model="theirs").backend.model


@pytest.mark.parametrize("name", ["--oss", "a b", "a&b", "a\n", "a" * 200, 5])
def test_a_repositorys_model_must_be_a_plain_name(choose, codex, name):
    choice = choose(codex_model=name)
    assert choice.backend.model == "the Codex CLI's default model"
    assert "ignored" in choice.reason


def test_codex_is_described_from_its_own_config(choose, codex, tmp_path):
    (tmp_path / "config.toml").write_text('model = "small"\nmodel_provider = "office"\n')
    backend = choose(CODEX_HOME=str(tmp_path)).backend
    assert backend.model == "small (the Codex CLI's default)"
    assert backend.destination.endswith("(office)")


@pytest.mark.parametrize(
    ("url", "destination", "context_tokens"),
    [
        ("", "the server at api.openai.com", 128_000),
        ("http://localhost:11434", "the server at localhost:11434", 4096),
        ("http://gpu.example:8000/v1", "the server at gpu.example:8000, unencrypted", 8192),
    ],
)
def test_a_server_is_described(choose, url, destination, context_tokens):
    editor = {"backend": "openai", "model": "m", "baseUrl": url}
    backend = choose(editor, TIEBREAK_API_KEY="k").backend
    assert (backend.destination, backend.context_tokens) == (destination, context_tokens)


@pytest.mark.parametrize("backend", ["openai", "anthropic", "codex"])
@pytest.mark.parametrize(
    ("model", "is_forwarded"),
    [("gpt-oss:120b-cloud", True), ("Gemma4:Cloud", True), ("cloud-notes:8b", False)],
)
def test_a_model_that_ollama_forwards_is_said_to_go_on(choose, codex, backend, model, is_forwarded):
    editor = {"backend": backend, "model": model, "baseUrl": "http://localhost:11434"}
    assert choose(editor).backend.destination.endswith("Ollama's cloud") == is_forwarded


def test_choosing_loads_no_slow_library(environ, server):
    script = (
        "import sys; from tiebreak.models.backends import *;"
        "print(choose_backend(load_user_settings()).backend.name,"
        " *{'httpx', 'jsonschema'} & set(sys.modules))"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script], env=environ | server.environ()
    )
    assert printed.split() == [b"openai"]
