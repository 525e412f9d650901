import pytest

from tests.agents.events import AGREEING
from tests.support.marked import write


@pytest.fixture
def project(tmp_path):
    write(tmp_path, {**AGREEING, "tiebreak.toml": ""})
    return tmp_path


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    return folder
