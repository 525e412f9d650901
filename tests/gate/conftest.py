import pytest

from tests.features.mediation.teams import redoing
from tests.support.model_server import ModelServer


@pytest.fixture
def model():
    def respond(prompt, schema):
        reworded = {"changes": [{"passage": 1, "old": "every 5 s", "new": "hourly"}]}
        return reworded if "changes" in schema["properties"] else redoing("Risks")(prompt, schema)

    with ModelServer(respond) as server:
        yield server
