import logging

import pytest


@pytest.fixture(autouse=True)
def _no_rule_fails(caplog):
    """A rule that raises is only logged, so a test that expects no finding would not notice."""
    yield
    records = (each for each in caplog.get_records("call") if each.levelno >= logging.ERROR)
    assert [each.getMessage() for each in records if each.name == "tiebreak.engine.failures"] == []
