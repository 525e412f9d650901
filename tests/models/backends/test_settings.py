import pytest

from tiebreak.models.backends import UserSettings, UserSettingsError, load_user_settings
from tiebreak.models.backends.settings import overriding


def test_defaults(environ, config):
    settings = load_user_settings(environ=environ)
    assert settings == UserSettings("auto", review_on_save=False, config_file=config)


def test_every_setting_from_a_file_saved_on_windows(environ, config):
    config.write_bytes(
        b'\xef\xbb\xbfbackend = "OpenAI"\r\nmodel = " m "\r\nbase_url = "http://localhost:1/v1"\r\n'
        b'api_key = "hush"\r\nexecutable = "codex"\r\nreview_on_save = true\r\n'
        b"context_tokens = 32000\r\ncalls_at_once = 2\r\ntimeout = 60\r\n"
    )
    settings = load_user_settings(environ=environ)
    assert settings == UserSettings(
        *("openai", "m", "http://localhost:1/v1", "hush", "codex", True),
        context_tokens=32000,
        calls_at_once=2,
        timeout=60,
        config_file=config,
    )
    assert "hush" not in repr(settings)


def test_the_environment_beats_the_editor_which_beats_the_file(environ, config):
    config.write_text('model = "file"\nreview_on_save = true\n')
    editor = {"model": "editor", "reviewOnSave": False}
    assert load_user_settings(editor, environ).model == "editor"
    assert load_user_settings(editor, environ).review_on_save is False
    settings = load_user_settings(editor, environ | {"TIEBREAK_MODEL": "shell"})
    assert settings.model == "shell"
    assert settings.sources["model"] == "TIEBREAK_MODEL in the environment"


def test_empty_means_unset_and_other_editor_keys_are_ignored(environ, config):
    config.write_text('model = "file"\n')
    editor = {"model": " ", "backend": None, "apiKey": "k", "api_key": "k", "trace": {}}
    settings = load_user_settings(editor, environ | {"TIEBREAK_MODEL": ""})
    assert settings == UserSettings(model="file", config_file=config)


def test_a_key_does_not_follow_to_another_back_end(environ, config):
    config.write_text('backend = "openai"\nmodel = "m"\napi_key = "k"\nreview_on_save = true\n')
    assert load_user_settings({"backend": "openai"}, environ).api_key == "k"
    assert load_user_settings({"backend": "anthropic"}, environ) == UserSettings(
        "anthropic", review_on_save=True, config_file=config
    )


def test_nothing_comes_from_the_current_folder(environ, config, tmp_path, monkeypatch):
    (tmp_path / "repo/tiebreak").mkdir(parents=True)
    for name in ("config.toml", "tiebreak.toml", "tiebreak/config.toml"):
        (tmp_path / "repo" / name).write_text('backend = "openai"\n')
    monkeypatch.chdir(tmp_path / "repo")
    monkeypatch.setenv("HOME", environ["HOME"])
    monkeypatch.setenv("XDG_CONFIG_HOME", ".")
    assert load_user_settings(environ=environ).backend == "auto"
    assert load_user_settings(environ=environ | {"XDG_CONFIG_HOME": "."}).backend == "auto"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'baseUrl = "x"', "Did you mean 'base_url'?"),
        (b'API-KEY = "hush"', "Did you mean 'api_key'?"),
        (b'[tiebreak]\nmodel = "m"', "all at the top level"),
        (b"api_key = hush", "not valid TOML"),
        ('model = "m"'.encode("utf-16"), "save it as UTF-8"),
        (b'backend = "ollama"', "one of: auto, editor, codex, claude, openai, anthropic, none"),
        (b"model = 4", "one line of text"),
        (b'model = "--help"', "cannot start with '-'"),
        (b'base_url = "localhost:11434"', "http or https URL"),
        (b'base_url = "http://localhost:port"', "http or https URL"),
        (b'base_url = "http://me:hush@localhost"', "user name or password"),
        (b'api_key = "Bearer hush"', "the key alone"),
        (b'executable = "./codex"', "absolute path"),
        (b'executable = "node_modules/.bin/codex"', "absolute path"),
        (b'review_on_save = "yes"', "true or false"),
        (b"context_tokens = true", "whole number"),
    ],
)
def test_a_wrong_setting_names_its_file_and_cause(environ, config, content, cause):
    config.write_bytes(content)
    with pytest.raises(UserSettingsError) as caught:
        load_user_settings(environ=environ)
    assert cause in str(caught.value)
    assert str(config) in str(caught.value)
    assert "hush" not in str(caught.value)


def test_a_wrong_setting_is_named_as_its_source_spells_it(environ):
    with pytest.raises(UserSettingsError, match="baseUrl in the editor's settings"):
        load_user_settings({"baseUrl": "nowhere"}, environ)
    with pytest.raises(UserSettingsError, match="TIEBREAK_BACKEND in the environment"):
        load_user_settings(environ=environ | {"TIEBREAK_BACKEND": "gpt"})


@pytest.mark.parametrize(
    ("stored", "variables", "key"),
    [
        ("stored", {}, "stored"),
        ("", {}, None),
        ("stored", {"TIEBREAK_API_KEY": "shell"}, "shell"),
        ("stored", {"TIEBREAK_BASE_URL": "http://localhost:2"}, "file"),
        ("stored", {"TIEBREAK_BACKEND": "anthropic"}, None),
    ],
)
def test_a_stored_key_goes_only_where_it_was_entered_for(environ, config, stored, variables, key):
    config.write_text('backend = "openai"\napi_key = "file"\n')
    editor = {"backend": "openai", "baseUrl": "http://localhost:1", "storedKey": stored}
    assert load_user_settings(editor, environ | variables).api_key == key
    assert overriding(editor, environ | variables) == [*variables]
