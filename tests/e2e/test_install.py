"""Installs Tiebreak as a new user would, and uses it away from the checkout."""

import http.client
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.command_line import CHECKOUT, DISAGREEING, PLAN, SPEC, stating, timeout
from tests.support.fences import INSTALLS, PAGES, fences
from tests.support.new_user import NewUser, clone_into
from tests.support.repository import Repository

INSTALLERS = {
    "pip": "python3 -m venv ~/.local\npip install {source}",
    "pipx": "pipx install {source}",
    "uv": "uv tool install {source}",
}
NEWEST_PYTHON = CHECKOUT / ".tools/new-python/bin/python3"
INSTALLING = [
    pytest.param(fence, id=f"{page.name}-{index}")
    for page in PAGES
    for index, fence in enumerate(fences(page))
    if fence.startswith(INSTALLS)
]


@pytest.fixture(scope="module")
def caches(tmp_path_factory):
    return tmp_path_factory.mktemp("caches")


@pytest.fixture
def user(tmp_path, caches):
    return NewUser(tmp_path, caches)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    return clone_into(tmp_path_factory.mktemp("clone"))


@pytest.fixture(scope="module")
def wheel(tmp_path_factory, caches, clone):
    builder = NewUser(tmp_path_factory.mktemp("builder"), caches)
    builder.run("uv build --wheel --out-dir . {clone}", clone=clone.folder)
    (built,) = builder.home.glob("*.whl")
    return built


def test_the_wheel_has_every_file_of_the_package(wheel, clone):
    tracked = {path.removeprefix("server/") for path in clone.git("ls-files", "server").split("\n")}
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert tracked <= packed


# The docs' commands and pre-commit, below, also build from source with each installer.
@pytest.mark.parametrize(
    ("installer", "source"), [("pip", "wheel"), ("pipx", "git"), ("uv", "wheel"), ("uv", "git")]
)
def test_an_installed_program_works(user, installer, source, wheel, clone):
    sources = {"wheel": wheel, "git": f"git+{clone.folder.as_uri()}"}
    user.run(INSTALLERS[installer], source=sources[source])
    project = user.home / "project"
    shutil.copytree(CHECKOUT / "examples", project)

    # Rivals come from the package's data, and a record from its templates.
    assert "is REST here but GraphQL" in user.run("tiebreak check  # exits 1", project)
    user.run("tiebreak escalate specs/001-attachments/plan.md:18", project)
    assert "15 minutes" in (project / ".pic/conflicts/CON-001.md").read_text("utf-8")
    assert f"{user.home}/.local/bin/tiebreak hook" in user.run("tiebreak hook --setup", project)

    request = b'{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}'
    command, pipe = [user.home / ".local/bin/tiebreak", "server"], subprocess.PIPE
    with subprocess.Popen(
        command, cwd=project, env=user.environ, stdin=pipe, stdout=pipe
    ) as server:
        server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(request), request))
        server.stdin.flush()
        headers = http.client.parse_headers(server.stdout)
        assert b"codeActionProvider" in server.stdout.read(int(headers["Content-Length"]))


def test_the_newest_python_needs_only_wheels_and_finds_the_same(user, wheel):
    assert NEWEST_PYTHON.exists(), "The newest Python is missing: run `make e2e`"
    user.run(
        "{python} -m venv ~/.local\npip install --only-binary :all: --constraint {pins} {wheel}",
        python=NEWEST_PYTHON,
        pins=CHECKOUT / "constraints.txt",
        wheel=wheel,
    )
    project = shutil.copytree(CHECKOUT / "examples", user.home / "project")
    check = "{program} check --format json > ~/found.json  # exits 1"
    user.run(check, project, program="tiebreak")
    found = (user.home / "found.json").read_text("utf-8")
    assert "is REST here but GraphQL" in found
    user.run(check, project, program=Path(sys.executable).with_name("tiebreak"))
    assert (user.home / "found.json").read_text("utf-8") == found


def test_every_library_has_a_wheel_for_each_python_and_system(user):
    user.run(
        "{python} {script}", python=sys.executable, script=CHECKOUT / "scripts/check_wheels.py"
    )


@pytest.mark.parametrize("fence", INSTALLING)
def test_the_docs_commands_that_install(user, fence):
    user.run(fence, clone_into(user.home / "tiebreak").folder)


def test_the_documented_hook_with_the_real_pre_commit(user, clone):
    (config,) = (each for each in fences(CHECKOUT / "docs/ci.md", "yaml") if "repos:" in each)
    config = config.replace("URL", clone.folder.as_uri())
    config = config.replace("COMMIT", clone.git("rev-parse", "HEAD"))
    project = Repository(user.home / "project")
    project.commit({**DISAGREEING, ".pre-commit-config.yaml": config})
    user.run("pre-commit install", project.folder)

    project.write({PLAN: stating("Keep it small", timeout("30 seconds"))})
    assert "Passed" in user.run("git commit -am 'Keep an old conflict'", project.folder)

    project.write({SPEC: stating(timeout("9 seconds"))})
    refusal = user.run("git commit -am 'Make a new one'  # exits 1", project.folder)
    assert refusal.count("30 seconds here but 9 seconds") == 1

    project.write({PLAN: stating(timeout("9 seconds"))})
    assert "Passed" in user.run("git commit -am 'Agree'", project.folder)
    assert project.git("rev-list", "--count", "HEAD") == "3"
