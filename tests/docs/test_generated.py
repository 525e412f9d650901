import pytest

from scripts.agent_files import agent_files
from scripts.generate_docs import ROOT, generated

FILES = generated() | agent_files()


@pytest.mark.parametrize("path", FILES)
def test_a_generated_file_is_current(path):
    assert (ROOT / path).read_text("utf-8") == FILES[path], "Run `make docs`."
