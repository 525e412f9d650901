"""The vocabulary that ships with Tiebreak."""

import pkgutil
import tomllib
from typing import Any


def table(name: str) -> dict[str, Any]:
    return tomllib.loads((pkgutil.get_data(__name__, f"{name}.toml") or b"").decode())
