import pytest

from tests.features.review.plans import disagreeing, reviewing
from tests.support.model_server import ModelServer


@pytest.fixture
def project(tmp_path):
    return disagreeing(tmp_path)


@pytest.fixture
def server():
    with ModelServer(reviewing()) as server:
        yield server
