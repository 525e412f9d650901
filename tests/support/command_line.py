"""Runs `tiebreak`, in this process or as a user would."""

import json
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

from click.testing import CliRunner

from tiebreak.cli import main

CHECKOUT = Path(__file__).parents[2]
PROGRAM = Path(sys.executable).with_name("tiebreak")

PLAN, SPEC = "specs/001-files/plan.md", "specs/001-files/spec.md"
_OF_GITHUB = "GITHUB_WORKSPACE", "GITHUB_STEP_SUMMARY", "GITHUB_SHA"
_UNSET = dict.fromkeys(("NO_COLOR", "FORCE_COLOR", "CLICOLOR_FORCE", "TERM", *_OF_GITHUB))


def stating(*lines, title="Files"):
    return f"# {title}\n\n" + "".join(f"- {line}\n" for line in lines)


def timeout(value):
    return f"**Upload timeout**: {value}"


DISAGREEING = {PLAN: stating(timeout("30 seconds")), SPEC: stating(timeout("5 seconds"))}


def run(folder, *arguments, stdin=None, **environ):
    with chdir(folder):
        return CliRunner().invoke(
            main, arguments, stdin, {**_UNSET, **environ}, False, prog_name="tiebreak"
        )


def findings(folder, *arguments):
    return json.loads(run(folder, "check", "--format=json", *arguments).stdout)["findings"]


def start(folder, *arguments, environ=(), **options):
    """A real process, with nothing of this machine's environment."""
    environment = {"HOME": str(folder), "PATH": str(folder / "bin"), **dict(environ)}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([PROGRAM, *arguments], cwd=folder, env=environment, **pipes | options)


def many_dossiers(count):
    return {
        path.replace("001", f"{number:03}"): text
        for number in range(count)
        for path, text in DISAGREEING.items()
    }
