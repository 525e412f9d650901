import pytest

from tests.features.mediation.teams import redoing
from tests.support.model_server import ModelServer


@pytest.fixture
def model():
    with ModelServer(redoing("Risks")) as server:
        yield server
