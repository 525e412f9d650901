"""Projects as a release left them on disk."""

import json
from pathlib import Path

from tests.support.marked import write

FROZEN = Path(__file__).parents[1] / "frozen"


def thaw(name, root):
    """A sample lists each file's lines, so that neither git nor a formatter changes a byte."""
    files = json.loads((FROZEN / name).read_text("utf-8"))
    write(root, {path: "".join(lines) for path, lines in files.items()})
