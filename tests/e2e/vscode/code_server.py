"""A real VS Code (code-server) on loopback, with a scratch home and none of the user's settings."""

import json
import os
import shlex
import signal
import socket
import subprocess
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import httpx

CHECKOUT = Path(__file__).parents[3]
PREFIX = CHECKOUT / ".tools/code-server"

QUIET_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.cursorBlinking": "solid",
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.editor.restoreViewState": False,
    "workbench.enableExperiments": False,
    "workbench.quickOpen.closeOnFocusLost": False,
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "workbench.tips.enabled": False,
}

# Tidying up after each test takes seconds through the palette.
_TIDYING = ["workbench.action.closePanel", "notifications.clearAll", "workbench.view.explorer"]
_RESTARTING = ["tiebreak.restart", "witness.askForLenses"]
KEYBINDINGS = [
    {"key": "f6", "command": "workbench.action.revertAndCloseActiveEditor"},
    {"key": "f7", "command": "runCommands", "args": {"commands": _TIDYING}},
    {"key": "f4", "command": "witness.askForLenses"},
    {"key": "f9", "command": "tiebreak.row.confirmPair"},  # as a button that has lost its row
    {"key": "f8", "command": "runCommands", "args": {"commands": _RESTARTING}},
]


class CodeServer:
    def __init__(self, scratch):
        assert (PREFIX / "bin/node").exists(), "code-server is missing: run `make e2e`"
        self.scratch = scratch
        self.home = scratch / "home"
        self.home.mkdir()
        self.address = None
        self.settings_written = 0
        # The `code-server` wrapper would take the Node on PATH, which may be too old.
        self.command = [
            str(PREFIX / "bin/node"),
            str(PREFIX / "share/code-server/out/node/entry.js"),
            f"--config={scratch / 'config.yaml'}",
            f"--user-data-dir={scratch / 'data'}",
            f"--extensions-dir={scratch / 'extensions'}",
        ]
        keys = scratch / "data/User/keybindings.json"
        keys.parent.mkdir(parents=True)
        keys.write_text(json.dumps(KEYBINDINGS))
        self.environment = {"HOME": str(self.home), "EXTENSIONS_GALLERY": "{}"}
        self.install_folder(Path(__file__).with_name("witness"))

    def install_extension(self):
        """Builds and installs the .vsix the way a user does."""
        variables = [f"{name}={value}" for name, value in self.environment.items()]
        editor = shlex.join(["env", "-i", *variables, *self.command])
        subprocess.run(["make", "vscode", f"VSCODE={editor}"], cwd=CHECKOUT, check=True)

    def install(self, vsix):
        command = [*self.command, "--install-extension", vsix, "--force"]
        subprocess.run(command, env=self.environment, check=True)

    def install_folder(self, folder):
        vsix = self.scratch / f"{folder.name}.vsix"
        with zipfile.ZipFile(vsix, "w") as archive:
            for file in folder.iterdir():
                archive.write(file, f"extension/{file.name}")
        self.install(vsix)

    def configure(self, settings):
        """Replaces the user's settings. A running editor picks the change up."""
        self.settings_written += 1
        mark = {"witness.settings": self.settings_written}
        # Machine-scoped settings are read from Machine, and the others from User.
        for scope in ("User", "Machine"):
            file = self.scratch / "data" / scope / "settings.json"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(QUIET_SETTINGS | settings | mark))

    def url(self, folder=None, **query):
        query |= {"folder": folder} if folder else {}
        return f"http://{self.address}/?{urlencode(query)}"

    @contextmanager
    def running(self, environment, asks_for_trust=False):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.address = f"127.0.0.1:{probe.getsockname()[1]}"
        process = subprocess.Popen(
            [
                *self.command,
                f"--bind-addr={self.address}",
                "--auth=none",
                "--disable-getting-started-override",
                "--disable-proxy",
                "--disable-telemetry",
                "--disable-update-check",
                *([] if asks_for_trust else ["--disable-workspace-trust"]),
            ],
            # Without VSCODE_CLI, extensions get a login shell's PATH in place of this one.
            env=self.environment | environment | {"VSCODE_CLI": "1"},
            stdin=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            self._wait_until_healthy(process)
            yield self
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def _wait_until_healthy(self, process):
        deadline = time.monotonic() + 60
        while True:
            try:
                httpx.get(f"http://{self.address}/healthz", trust_env=False).raise_for_status()
                return
            except httpx.HTTPError:
                if process.poll() is not None or time.monotonic() > deadline:
                    raise
                time.sleep(0.2)
