"""Reviews changes unasked, for a user who has switched that on."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tiebreak.documents.document import Document
from tiebreak.documents.kinds import is_markdown
from tiebreak.engine.registry import read_document
from tiebreak.features.review.flows import standing_order
from tiebreak.features.review.flows.flow import Review, Reviewed
from tiebreak.features.review.flows.reading import Reading
from tiebreak.features.review.flows.selection import Extent, passed_over, readings_of
from tiebreak.models.gate import Banned
from tiebreak.models.model import user_settings
from tiebreak.outcome import ActionError, BadSettings
from tiebreak.session.activity import Event, Kind
from tiebreak.session.calls import NoConsent
from tiebreak.session.desk import Desk, Gauge
from tiebreak.session.host import Cancelled
from tiebreak.session.project import NOWHERE
from tiebreak.workspace.disk import stamp_of
from tiebreak.workspace.workspace import Workspace

# Since the last change. An agent writes several files in a row, and a person pauses to think.
_SECONDS = {Kind.SAVED: 0.0, Kind.WRITTEN: 5.0, Kind.TYPED: 15.0}


def watch(desk: Desk) -> Callable[[], Coroutine[Any, Any, None]]:
    return _Watch(desk).run


def gauge(desk: Desk, roots: set[Path]) -> Gauge | None:
    with suppress(BadSettings):
        if _reviews_on_save(desk) or any(map(standing_order.answer_for, roots)):
            allowance = standing_order.allowance(desk.settings)
            return Gauge(f"{allowance.used}/{allowance.limit} calls", allowance.words)
    return None


def _reviews_on_save(desk: Desk) -> bool:
    """Faulty settings are reported when a model is asked for, and not at every save."""
    with suppress(BadSettings):
        return user_settings(desk.settings).review_on_save
    return False


class _Watch:
    """Changes that come during a review are covered by one more, once it ends."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._opened: dict[str, str] = {}  # each document's text as opened, or last reviewed
        self._waiting: dict[str, Kind] = {}  # by URI
        self._stamps: dict[str, object] = {}
        self._due_at = 0.0
        self._woken = asyncio.Event()
        self._declined_under: object = None  # the settings, until the user changes them
        self._last_failure = ""
        desk.projects.activity.listen(self._note)

    def _note(self, event: Event) -> None:
        """It is called at each keystroke, so it leaves the disk alone."""
        if event.kind is Kind.OPENED:
            self._opened[event.uri] = event.text
        elif event.kind is Kind.CLOSED:
            self._opened.pop(event.uri, None)
        elif is_markdown(event.uri) or event.uri in self._opened:
            self._wait(event.uri, event.kind, _SECONDS[event.kind])

    def _wait(self, uri: str, kind: Kind, seconds: float) -> None:
        if self._waiting.get(uri) is not Kind.SAVED:
            due_at = time.monotonic() + seconds
            if not self._waiting or due_at < self._due_at:
                self._woken.set()
            self._waiting[uri], self._due_at = kind, due_at

    async def run(self) -> None:
        while True:
            self._woken.clear()
            if not self._waiting or (left := self._due_at - time.monotonic()) > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), left if self._waiting else None)
                continue
            changed, self._waiting = self._waiting, {}
            if self._desk.is_trusted and self._desk.settings != self._declined_under:
                for root, own in self._by_root(changed).items():
                    await self._review(root, own)

    def _by_root(self, changed: dict[str, Kind]) -> dict[Path, dict[str, tuple[str, Kind]]]:
        found: dict[Path, dict[str, tuple[str, Kind]]] = {}
        for uri, kind in changed.items():
            root, path = self._desk.projects.root_and_path(uri)
            # A save is reported as a write too, which must not undo a cancel or repeat a failure.
            earlier, self._stamps[uri] = self._stamps.get(uri), stamp_of(root / path)
            is_echo = kind is Kind.WRITTEN and earlier == self._stamps[uri]
            if root != NOWHERE and is_markdown(path) and not is_echo:
                found.setdefault(root, {})[path] = uri, kind
        return found

    async def _review(self, root: Path, changed: dict[str, tuple[str, Kind]]) -> None:
        saved = {
            uri: (path, self._desk.projects.locate(uri)[0].buffers[path].text)
            for path, (uri, kind) in changed.items()
            if kind is Kind.SAVED and uri in self._opened
        }
        earlier: dict[str, Document | None] | None = None
        if not standing_order.answer_for(root):
            if not (saved and _reviews_on_save(self._desk)):
                self._opened |= {uri: text for uri, (_, text) in saved.items()}
                return
            earlier = {path: read_document(path, self._opened[x]) for x, (path, _) in saved.items()}
        editor, ended = self._desk.editor_for(next(iter(changed.values()))[0]), list[Reviewed]()
        spend = partial(standing_order.spend, editor.settings)
        choose = partial(_readings, [*(earlier or changed)], Extent(earlier=earlier, is_alone=True))
        with editor.failures_shown():
            try:
                await Review(editor, ended.append, allow=spend, is_asked_for=False).run(choose)
                for each in ended:
                    if each.result.caveats:
                        editor.log("\n".join(each.result.caveats))
                if is_put_off := any(each.is_busy for each in ended):
                    for uri, kind in changed.values():
                        self._stamps.pop(uri, None)
                        self._wait(uri, kind, _SECONDS[Kind.WRITTEN])
                if failed := [each for each in ended if each.failures and not each.is_busy]:
                    raise ActionError(failed[0].failures[0])
                self._last_failure = ""
                if not is_put_off:
                    self._opened |= {x: text for x, (_, text) in saved.items() if x in self._opened}
            except NoConsent:
                self._declined_under = self._desk.settings
            except Cancelled:
                pass  # the next change takes these along
            except ActionError as error:
                # The same fault at every change would be worse than none.
                if str(error) != self._last_failure:
                    self._last_failure = str(error)
                    raise


def _readings(paths: list[str], extent: Extent, workspace: Workspace) -> list[Reading]:
    """To change a file is not to name it, so one that git ignores stays here."""
    listed = [x for x in paths if workspace.is_listed(x) or not (workspace.root / x).exists()]
    around = (x if workspace.is_listed(x) else x.rpartition("/")[0] for x in listed)
    layouts = [*dict.fromkeys(x for path in around for x in workspace.layouts_about(path))]
    finished = passed_over(workspace, layouts, *listed)
    try:
        return readings_of(workspace, [x for x in layouts if x not in finished], extent)
    except Banned:
        return []
