"""A consent that was stored still counts, for as much as it was given for."""

import sys

import pytest

from tests.support.frozen import thaw
from tiebreak.models.backends import choose_backend, load_user_settings
from tiebreak.models.consent import Consent

OLLAMA = {"backend": "openai", "baseUrl": "http://localhost:11434/v1"}


@pytest.mark.parametrize(
    ("settings", "counts"),
    [
        (OLLAMA, True),
        ({"backend": "openai", "baseUrl": "http://gpu.example:8000"}, True),
        ({"backend": "anthropic"}, True),
        ({"backend": "codex", "executable": sys.executable}, True),
        ({"backend": "claude", "executable": sys.executable}, True),
        # It was given for text that stays "on this machine".
        (OLLAMA | {"model": "gpt-oss:120b-cloud"}, False),
        (OLLAMA | {"baseUrl": "http://localhost:8080/v1"}, False),
    ],
)
def test_a_stored_consent(tmp_path, monkeypatch, settings, counts):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    environ = {"TIEBREAK_API_KEY": "k", "HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    backend = choose_backend(load_user_settings({"model": "m"} | settings, environ)).backend
    assert not Consent().is_given(backend)
    thaw("consent-1.json", tmp_path)
    assert Consent().is_given(backend) == counts
