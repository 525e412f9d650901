"""The .vsix alone, for a new user: an empty home, an untrusted workspace, and a poor start.

The tests share one editor and run in order, as that user's first hour would.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.e2e.vscode.code_server import CHECKOUT, CodeServer
from tests.e2e.vscode.workbench import Workbench
from tests.support.new_user import index_settings

PLAN = "specs/001-attachments/plan.md"
VSIX = CHECKOUT / "dist/tiebreak.vsix"
OLD_PYTHON = CHECKOUT / ".tools/old-python/bin/python3"
NEWEST_PYTHON = CHECKOUT / ".tools/new-python/bin/python3"
PYTHON = Path(sys.executable).resolve()
NETWORK = ("https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY", "SSL_CERT_FILE")
INSTALL_TIMEOUT_MS = 300_000


class NewUser:
    def __init__(self, scratch):
        self.server = CodeServer(scratch)
        self.folder = shutil.copytree(CHECKOUT / "examples", scratch / "cloned")
        self.programs = scratch / "bin"
        self.programs.mkdir()
        # As when the editor is started from a shell with the workspace's environment active.
        self.theirs = self.folder / ".venv/bin"
        self.theirs.mkdir(parents=True)
        self.was_run = scratch / "was-run"
        for name in ("python3", "tiebreak", "git", "codex", "uv"):
            (self.theirs / name).write_text(f'#!/bin/sh\necho {name} >> "{self.was_run}"; exit 1\n')
            (self.theirs / name).chmod(0o755)
        self.environment = {name: os.environ[name] for name in NETWORK if name in os.environ}
        self.environment |= {name: v for name, v in index_settings().items() if name[:3] != "PIP"}
        self.environment["UV_PYTHON_DOWNLOADS"] = "never"
        self.environment["PATH"] = f"{self.theirs}:{self.programs}"
        self.program = scratch / "data/User/globalStorage/tiebreak.tiebreak/server/bin/tiebreak"

    def configure(self, settings):
        self.server.configure({"security.workspace.trust.startupPrompt": "never"} | settings)

    def configure_pip(self, settings):
        file = self.server.home / ".config/pip/pip.conf"
        file.parent.mkdir(parents=True, exist_ok=True)
        lines = (f"{name} = {' '.join(value.split())}\n" for name, value in settings.items())
        file.write_text("".join(["[global]\ncompile = 0\n", *lines]))

    def go_online(self):
        """With whatever pip uses on this machine."""
        pips = {name: v for name, v in index_settings().items() if name.startswith("PIP_")}
        self.configure_pip({n[4:].lower().replace("_", "-"): v for n, v in pips.items()})

    def go_offline(self, port):
        nowhere, empty = f"http://127.0.0.1:{port}/", self.programs.as_uri()
        self.configure_pip({"index-url": nowhere, "extra-index-url": nowhere, "find-links": empty})

    def try_again(self, words):
        self.workbench.notification(words).get_by_role("button", name="Try Again").click()


@pytest.fixture(scope="module")
def user(browser, tmp_path_factory):
    subprocess.run(["make", "vsix"], cwd=CHECKOUT, check=True)
    scratch = tmp_path_factory.mktemp("new") / "my ~ files"
    scratch.mkdir()
    user = NewUser(scratch)
    user.server.install(VSIX)
    user.configure({})
    with user.server.running(user.environment, asks_for_trust=True):
        page = browser.new_page(viewport={"width": 1200, "height": 720})
        user.workbench = Workbench(page, user.folder, user.server)
        page.goto(user.server.url(user.folder))
        expect(page.locator(".statusbar")).to_contain_text("Restricted Mode")
        yield user
        page.close()


@pytest.fixture
def workbench(user, tmp_path):
    yield user.workbench
    user.workbench.page.screenshot(path=tmp_path / "at-the-end.png")


@pytest.fixture(scope="module")
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def test_no_python(workbench):
    workbench.open(PLAN)
    workbench.notification("needs Python 3.11 or later, but none is on PATH. Install it")
    expect(workbench.status).to_contain_text("Tiebreak stopped")


def test_too_old_a_python(user, workbench):
    assert OLD_PYTHON.exists(), "An old Python is missing: run `make e2e`"
    (user.programs / "python3").symlink_to(OLD_PYTHON)
    user.try_again("none is on PATH")
    workbench.notification("python3 is 3.9. Install it")


def test_a_python_without_venv_as_debian_ships_it(user, workbench):
    python = user.server.home / "my python"
    python.write_text(f'#!/bin/sh\ncase "$*" in *ensurepip*) exit 1;; esac\nexec "{PYTHON}" "$@"\n')
    python.chmod(0o755)
    user.configure({"tiebreak.python": "~/my python"})
    workbench.notification("apt install python3-venv")


def test_no_network(user, workbench, closed_port):
    user.go_offline(closed_port)
    (user.programs / "python3.11").symlink_to(PYTHON)
    user.configure({})
    workbench.notification("Setting up Tiebreak")
    message = workbench.notifications.filter(has_text="could not reach the Python package index")
    expect(message).to_be_visible(timeout=INSTALL_TIMEOUT_MS)


def test_trying_again_with_a_network_succeeds(user, workbench):
    user.go_online()
    user.try_again("could not reach")
    workbench.notification("downloading the libraries")
    expect(workbench.status).to_contain_text("no model", timeout=INSTALL_TIMEOUT_MS)
    workbench.expect_squiggle("warning", "Redis")


def test_an_untrusted_workspace_runs_nothing_of_its_own_and_asks_no_model(user, workbench):
    workbench.go_to(PLAN, "24 hours")
    workbench.run_code_action("Request a tiebreaker…")
    workbench.notification("No model is asked in an untrusted workspace")

    user.configure({"tiebreak.path": str(user.theirs / "tiebreak")})
    workbench.notification("it lies in an untrusted workspace")
    assert not user.was_run.exists()
    user.configure({})
    workbench.expect_squiggle("warning", "Redis")


def test_no_agent_is_set_up_in_an_untrusted_workspace(user, workbench):
    workbench.run_command("Tiebreak: Set Up a Coding Agent…")
    workbench.notification("open a project's folder and trust it")
    workbench.reset()


def test_an_update_renews_the_environment_even_offline(user, workbench, closed_port, tmp_path):
    user.go_offline(closed_port)
    user.server.install(next_version(tmp_path / "next.vsix"))
    workbench.page.reload()
    expect(workbench.status).to_contain_text("no model", timeout=INSTALL_TIMEOUT_MS)
    rule = subprocess.check_output([user.program, "rule", "conflict/quantity"], env={}, text=True)
    assert "One subject has two updated values." in rule


def base_of(user):
    return (user.program.parent / "python").resolve()


def expect_a_new_start(workbench, words):
    workbench.notification(words)
    expect(workbench.status).to_contain_text("no model", timeout=INSTALL_TIMEOUT_MS)


def test_a_change_of_python_that_fails_leaves_the_environment(user, workbench):
    user.configure({"tiebreak.python": str(OLD_PYTHON)})
    workbench.notification("python3 is 3.9. Install it")
    user.configure({})
    expect(workbench.status).to_contain_text("no model")  # though there is still no network


def test_a_changed_python_is_used_and_uv_installs_the_tested_versions(user, workbench):
    workbench.reset()
    user.go_online()
    (user.programs / "uv").symlink_to(Path(sys.executable).with_name("uv"))
    user.configure({"tiebreak.python": str(NEWEST_PYTHON)})
    expect_a_new_start(workbench, "Updating Tiebreak")
    assert base_of(user) == NEWEST_PYTHON.resolve()

    folders = user.program.parents[1].glob("lib/*/site-packages/*.dist-info")
    installed = {each.stem.lower().replace("-", "==").replace("_", "-") for each in folders}
    pins = {line.split()[0] for line in (CHECKOUT / "constraints.txt").read_text().splitlines()}
    assert {each.partition("=")[0] for each in installed - pins} == {"tiebreak"}  # and no pip


def test_the_next_python_is_tried_when_one_fails(user, workbench):
    hopeless = user.programs / "python"
    hopeless.write_text(
        '#!/bin/sh\ncase "$*" in *version_info*) echo 3.99 new;; *) exit 1;; esac\n'
    )
    hopeless.chmod(0o755)
    user.configure({})
    expect_a_new_start(workbench, "Updating Tiebreak")
    assert base_of(user) == PYTHON


@pytest.mark.parametrize("lost", ["bin/python", "lib/*/site-packages/pygls"])
def test_a_broken_environment_is_rebuilt(user, workbench, lost):
    (part,) = user.program.parents[1].glob(lost)
    part.rename(part.with_name("lost"))
    workbench.run_command("Tiebreak: Restart Server")
    expect_a_new_start(workbench, re.compile("Updating Tiebreak|Rebuilding"))
    assert part.exists()


def test_the_command_rebuilds_it(user, workbench):
    (litter := user.program.with_name("litter")).touch()
    workbench.run_command("Tiebreak: Rebuild the Python Environment")
    workbench.notification("has been rebuilt")
    assert (litter.exists(), user.was_run.exists()) == (False, False)


def test_several_folders(user, workbench, tmp_path):
    for name in ("specs", "literature"):
        shutil.copytree(CHECKOUT / "examples" / name, tmp_path / f"{name} root" / name)
    file = tmp_path / "both.code-workspace"
    # In a browser, VS Code now and then loses the folders that a workspace file starts with.
    file.write_text(json.dumps({"folders": []}))
    workbench.page.goto(user.server.url(workspace=file))
    workbench.add_folders(file, ["specs root", "literature root"])
    workbench.settle()
    workbench.status.click()
    expect(workbench.rows.filter(has_text="specs root/specs").first).to_be_visible()
    expect(workbench.rows.filter(has_text="literature root").first).to_be_visible()


def test_a_single_file_with_no_folder(user, workbench, tmp_path):
    plan = shutil.copytree(CHECKOUT / "examples", tmp_path / "loose") / PLAN
    address = f"vscode-remote://{user.server.address}{plan}"
    workbench.page.goto(user.server.url(ew="true", payload=json.dumps([["openFile", address]])))
    expect(workbench.editor).to_contain_text("Job queue")
    workbench.expect_squiggle("warning", "Redis")


def next_version(file):
    """The extension with a higher version, and a wheel that differs in one sentence."""

    def in_wheel(name, data):
        return data.replace(b"One subject has two values.", b"One subject has two updated values.")

    def in_vsix(name, data):
        if name.endswith(".whl"):
            return repacked(data, in_wheel)
        is_manifest = name.endswith(("package.json", ".vsixmanifest"))
        return data.replace(f'"{version}"'.encode(), b'"99.0.0"') if is_manifest else data

    version = json.loads((CHECKOUT / "client-vscode/package.json").read_text())["version"]
    file.write_bytes(repacked(VSIX.read_bytes(), in_vsix))
    return file


def repacked(archive, change):
    packed = BytesIO()
    with zipfile.ZipFile(BytesIO(archive)) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return packed.getvalue()
