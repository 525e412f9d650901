import pytest

from tests.support.model_calls import ANSWER, REQUEST, complete, failure_of
from tiebreak.models.backends import choose_backend, load_user_settings
from tiebreak.models.backends.editor import EditorModel, Offered, Reply

SMALL, LARGE = Offered("s", "acme", "Small", 9000), Offered("l", "acme", "Large", 90_000)
AUTO = Offered("auto", "copilot", "Auto", 5000)


@pytest.fixture
def choose(environ):
    def choose(offered=(SMALL, LARGE), reply=None, **editor):
        async def chat(model, text):
            return reply

        return choose_backend(
            load_user_settings(editor, environ),
            of_editor=lambda settings: EditorModel(offered, chat, settings),
        )

    return choose


def test_auto_takes_it_only_where_there_is_no_program(choose, codex):
    assert choose().backend.name == "codex"
    assert choose(backend="editor").backend.name == "editor"
    codex.path.unlink()
    assert choose().backend.name == "editor"
    for settings in ({"backend": "codex"}, {"backend": "none"}, {"baseUrl": "http://localhost:1"}):
        assert choose(**settings).backend is None


def test_which_model_is_taken(choose):
    assert (choose().backend.model, choose([LARGE, AUTO]).backend.model) == ("Large", "Auto")
    assert {choose(model=name).backend.model for name in ("s", "acme/s", "SMALL")} == {"Small"}
    assert "offers no model named Tiny" in choose(model="Tiny").reason


def test_the_context_is_never_more_than_the_model_reads(choose):
    sizes = [choose(model="s", contextTokens=n).backend.context_tokens for n in (None, 2000, 99999)]
    assert sizes == [9000, 2000, 9000]


def test_an_answer_that_broke_off_is_none_even_if_it_looks_whole(choose):
    text = '{"reason": "r", "winner": "B"}'
    assert complete(choose(reply=Reply(text)).backend, REQUEST)["winner"] == ANSWER["winner"]
    broken = Reply(text, failure="Unknown", message="{lost} [x](command:quit)")
    assert "failed ({lost} [x] (command:quit))" in failure_of(choose(reply=broken).backend)


def test_the_command_line_has_none(environ):
    choice = choose_backend(load_user_settings(environ=environ | {"TIEBREAK_BACKEND": "editor"}))
    assert "only in VS Code, but TIEBREAK_BACKEND in the environment" in choice.reason
