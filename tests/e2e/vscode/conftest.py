"""One editor for all of these tests, open on a copy of the examples that each test gets afresh."""

import io
import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.e2e.vscode.code_server import CHECKOUT, CodeServer
from tests.e2e.vscode.workbench import PATIENCE_SECONDS, Workbench
from tests.support.model_server import ModelServer, codex_environ

EXAMPLES = CHECKOUT / "examples"
IMAGES = CHECKOUT / "docs/images"
RETAKING = os.getenv("UPDATE_SCREENSHOTS")
UNCLUTTERED = {
    "[markdown]": {"editor.wordWrap": "off"},
    "breadcrumbs.enabled": False,
    "editor.stickyScroll.enabled": False,
    "workbench.hover.delay": 60_000,
}
FILMED = {
    "workbench.colorTheme": "Default Dark Modern",
    "editor.cursorBlinking": "solid",
    "editor.lightbulb.enabled": "off",
    "editor.minimap.enabled": False,
    "editor.occurrencesHighlight": "off",
}
SHOW_CAPTION = """(words) => {
  const bar = document.getElementById("caption") ?? document.createElement("div");
  bar.id = "caption";
  bar.style.cssText = `position: fixed; inset: 0 0 auto; z-index: 9999; text-align: center;
    font: bold 17px/35px sans-serif; color: white; background: #0b5cad`;
  bar.textContent = words || bar.textContent;
  document.body.append(bar);
}"""


@pytest.fixture(scope="package")
def shared_model():
    with ModelServer() as server:
        yield server


@pytest.fixture
def model(shared_model):
    """The loopback provider that the real Codex binary talks to."""
    shared_model.reset()
    return shared_model


@pytest.fixture
def editor_model(model, workbench, code_server):
    """As for a Copilot user: no CLI, so `auto` leads to VS Code's own "Stand-in Large".

    Set `respond` to a function of the prompt and the schema. Nobody has consented yet.
    """
    codex = code_server.scratch / "bin/codex"
    hidden = codex.rename(codex.with_name("hidden"))
    for receipt in code_server.home.glob(".local/state/tiebreak/consent/editor-*"):
        receipt.unlink()
    # Nor has any call been counted, or the workspace been kept reviewed.
    shutil.rmtree(code_server.home / ".local/state/tiebreak/reviews", ignore_errors=True)
    try:
        code_server.configure({"tiebreak.backend": "auto"})
        expect(workbench.status).to_contain_text("Stand-in Large")
        yield model
    finally:
        hidden.rename(codex)


@pytest.fixture(scope="package")
def code_server(shared_model, tmp_path_factory):
    server = CodeServer(tmp_path_factory.mktemp("code-server"))
    server.install_extension()
    server.install_folder(Path(__file__).with_name("stand_in_model"))
    server.configure({})
    # This is the editor's whole environment, so no test can reach a back end of the user's own.
    environment = codex_environ(server.scratch, shared_model)
    with server.running(environment | {"STAND_IN_MODEL_URL": shared_model.url}):
        yield server


# Package scope: while Playwright is open, no other test can start an event loop.
@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "chromium is missing: run `make e2e`"
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="package")
def shared_workbench(browser, code_server, tmp_path_factory):
    folder = shutil.copytree(EXAMPLES, tmp_path_factory.mktemp("my plans") / "help-desk")
    scale = 1.5 if RETAKING else 1
    page = browser.new_page(viewport={"width": 1100, "height": 680}, device_scale_factor=scale)
    workbench = Workbench(page, folder, code_server)
    page.goto(code_server.url(folder))
    expect(page.locator(".explorer-folders-view")).to_contain_text("specs")
    workbench.settle()
    yield workbench
    page.close()


@pytest.fixture
def workbench(shared_workbench, code_server, tmp_path):
    shared_workbench.restart()  # or the server might still hold what the last test wrote
    yield shared_workbench
    # To see why a test failed.
    shared_workbench.page.screenshot(path=tmp_path / "at-the-end.png")
    code_server.configure({})
    shared_workbench.reset()
    restore_examples(shared_workbench.folder)


@pytest.fixture
def illustrate(workbench, code_server):
    """Retakes a picture for the docs in both themes. `pose` sets the scene in each."""

    def take(name, pose=lambda: None, side_bar=0):
        if not RETAKING:
            return
        if side_bar:
            drag_side_bar(workbench.page, side_bar)
        else:
            workbench.press("Control+b")
        themes = {"-light": ("Light", "vs"), "": ("Dark", "vs-dark")}
        for suffix, (theme, style) in themes.items():
            code_server.configure(UNCLUTTERED | {"workbench.colorTheme": f"Default {theme} Modern"})
            themed = re.compile(rf"(^| ){style}( |$)")
            expect(workbench.page.locator(".monaco-workbench")).to_have_class(themed)
            pose()
            workbench.page.wait_for_timeout(2000)
            picture_of(workbench.page).save(IMAGES / f"{name}{suffix}.png", optimize=True)
        if side_bar:
            drag_side_bar(workbench.page, -side_bar)

    return take


@pytest.fixture
def film(workbench, code_server):
    """Retakes the README's animation. Each call adds a frame, and says how long it is shown."""
    if not RETAKING:
        yield lambda _seconds, _caption="": None
        return
    page, frames, durations = workbench.page, [], []
    size = page.viewport_size

    def shoot(seconds, caption=""):
        page.evaluate(SHOW_CAPTION, caption)
        page.wait_for_timeout(300)
        frames.append(picture_of(page))
        durations.append(seconds * 1000)

    code_server.configure(UNCLUTTERED | FILMED)
    workbench.press("Control+b")
    page.set_viewport_size({"width": 900, "height": 560})
    yield shoot
    page.evaluate("document.getElementById('caption')?.remove()")
    page.set_viewport_size(size)
    first, *rest = frames
    first.save(IMAGES / "tour.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def picture_of(page):
    from PIL import Image  # only retaking needs it

    shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    return shot.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def drag_side_bar(page, pixels):
    box = page.locator(".part.sidebar").bounding_box()
    edge, middle = box["x"] + box["width"], box["height"] / 2
    page.mouse.move(edge, middle)
    page.mouse.down()
    page.mouse.move(edge + pixels, middle)
    page.mouse.up()


def restore_examples(folder):
    for path in sorted(folder.rglob("*"), reverse=True):
        if not (EXAMPLES / path.relative_to(folder)).exists():
            path.rmdir() if path.is_dir() else path.unlink()
    for original in filter(Path.is_file, EXAMPLES.rglob("*")):
        copy = folder / original.relative_to(EXAMPLES)
        if not copy.exists() or copy.read_bytes() != original.read_bytes():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
