import pytest

from tests.support.model_server import ModelServer
from tests.support.stand_in_cli import StandInCli


@pytest.fixture
def environ(tmp_path):
    """A whole environment, in which no real program, setting or key can be found."""
    return {
        "PATH": str(tmp_path / "bin"),
        "HOME": str(tmp_path / "home"),
        "XDG_CONFIG_HOME": str(tmp_path / "config"),
    }


@pytest.fixture
def config(tmp_path):
    """Where the user's config file goes in that environment."""
    folder = tmp_path / "config" / "tiebreak"
    folder.mkdir(parents=True)
    return folder / "config.toml"


@pytest.fixture
def codex(tmp_path):
    return StandInCli(tmp_path / "bin", "codex")


@pytest.fixture
def claude(tmp_path):
    return StandInCli(tmp_path / "bin", "claude")


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server
