import pytest

from tests.features.decisions.desk import Desk
from tests.support.project import ACTIVE, STATE


@pytest.fixture
def desk(tmp_path):
    """A project whose plan and spec disagree, with no workflow."""
    return Desk(tmp_path)


@pytest.fixture
def active(desk):
    desk.write(STATE, ACTIVE)
    return desk
