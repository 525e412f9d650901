"""The commands in README.md and docs/, and how they are run.

- A page's `sh` fences run in order, each from the root of one scratch repository with examples/.
- Every command must succeed, unless its line ends in `# exits 1`.
- A fence that opens with `# Calls a model` gets a stand-in for one.
- A fence that opens with `# Installs` is run by tests/e2e, in a clone and an empty home folder.
- `make` is only asked what it would do, since CI runs its targets.
- A `console` fence is not run, but the `tiebreak` commands and options in it must exist.
"""

import os
import re
import shlex
import shutil
import subprocess

from tests.support.command_line import CHECKOUT

PAGES = [CHECKOUT / "README.md", CHECKOUT / "CONTRIBUTING.md", *sorted(CHECKOUT.glob("docs/*.md"))]
INSTALLS, CALLS_A_MODEL = "# Installs", "# Calls a model"

_BASICS = "sh bash cat cp dirname echo env git grep head ls mkdir mv realpath rm sed tail tee uname"
_FAILING = re.compile(r"^(.+?) +# exits (\d)\b.*$", re.MULTILINE)


def fences(page, language="sh"):
    pattern = rf"^( *)```{language}\n(.*?)^\1```$"
    found = re.findall(pattern, page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [re.sub(f"(?m)^{indent}", "", body) for indent, body in found]


def offer(folder, *programs):
    """Makes a folder for the PATH, with a shell's basic tools, these programs and no others."""
    folder.mkdir(parents=True, exist_ok=True)
    for program in (*map(_system_tool, _BASICS.split()), *map(str, programs)):
        (folder / program.rpartition("/")[2]).symlink_to(program)
    return str(folder)


def _system_tool(name):
    found = shutil.which(name) or shutil.which(name, path=os.defpath)
    assert found, f"Install {name}."
    return found


def run_fence(fence, folder, environ):
    make = shlex.join([_system_tool("make"), "--dry-run", "-C", str(CHECKOUT)])
    commands = _FAILING.sub(
        r"status=0; \1 || status=$?; test $status = \2", fence.replace("\\\n", "")
    )
    script = f'make() {{ command {make} VSCODE=code "$@"; }}\n{commands}'
    run = subprocess.run(
        [_system_tool("bash"), "-euxo", "pipefail", "-c", script],
        cwd=folder,
        env=environ,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=900,
        check=False,
    )
    assert run.returncode == 0, run.stdout
    return run.stdout
