import logging

import pytest

from tests.lsp.editor import Editor
from tests.lsp.plans import PLAN, PLAN_TEXT, SPEC, SPEC_TEXT


@pytest.fixture(autouse=True)
def _no_rule_fails(caplog):
    """A rule that raises is only logged, so a test that expects no finding would not notice."""
    yield
    records = (each for each in caplog.get_records("call") if each.levelno >= logging.ERROR)
    assert [each.getMessage() for each in records if each.name == "tiebreak.engine.failures"] == []


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
async def unstarted(tmp_path):
    """An editor on a folder whose plan and spec disagree."""
    editor = Editor(tmp_path / "my café", tmp_path / "home")
    editor.home.mkdir()
    editor.write(PLAN, PLAN_TEXT)
    editor.write(SPEC, SPEC_TEXT)
    (editor.folder / ".git").mkdir()
    yield editor
    await editor.stop()


@pytest.fixture
async def editor(unstarted):
    await unstarted.start()
    return unstarted
