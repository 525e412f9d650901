"""Checks that the libraries in constraints.txt have a wheel for each supported Python and system.

uv reads the wheels' names from the package index. Nothing is installed or run.
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SYSTEMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-unknown-linux-musl",
    "aarch64-unknown-linux-musl",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
)
UNSUPPORTED = {("3.11", "aarch64-pc-windows-msvc")}  # PyYAML has no wheel
PINS = {line.split()[0] for line in (CHECKOUT / "constraints.txt").read_text("utf-8").splitlines()}


def fault_on(python: str, system: str) -> str:
    """What is missing. Empty if nothing is."""
    command = [
        *(sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet"),
        *("--constraints", "constraints.txt", "--only-binary", ":all:"),
        *("--no-header", "--no-annotate"),
        *("--python", sys.executable, "--python-version", python, "--python-platform", system),
    ]
    result = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
    if result.returncode or not result.stdout:
        return " ".join(result.stderr.split()) or "uv failed."
    loose = sorted(set(result.stdout.split()) - PINS)
    return f"not in constraints.txt: {', '.join(loose)}" if loose else ""


def main() -> int:
    status = 0
    for python, system in sorted(set(product(PYTHONS, SYSTEMS)) - UNSUPPORTED):
        fault = fault_on(python, system)
        print(f"{python} {system}: {fault or 'ok'}")
        status |= bool(fault)
    return status


if __name__ == "__main__":
    sys.exit(main())
