"""The one way out. Every prompt passes here with the files that its text came from.

The settings are read afresh each time, so a ban also stops a request that is under way.
"""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from tiebreak.documents.derivation import sources_of
from tiebreak.engine.registry import feature_kinds
from tiebreak.models.backends import Backend, Request
from tiebreak.outcome import ActionError, BadSettings
from tiebreak.text.patterns import regex
from tiebreak.text.source import Source
from tiebreak.workspace.bans import ban_on, exclusions_of, ignored_among, talisman_ban_on
from tiebreak.workspace.file_text import read_text
from tiebreak.workspace.settings import SettingsError
from tiebreak.workspace.workspace import Workspace

# The state, the log and the stored reviews quote documents, and are none themselves.
_BOOKKEEPING = regex(r"(?:^|/)\.pic/.*\.jsonl?$")


class Banned(ActionError):
    """A setting keeps this text from models. The message says which."""


class Gate(Struct, frozen=True):
    """Paths are relative to `root`."""

    root: Path
    home: Path | None = None  # the user's, who may have a talisman.yml
    unsaved: Mapping[str, str] = field(default_factory=dict)  # an editor's texts

    @classmethod
    def of(cls, workspace: Workspace, home: Path | None = None) -> "Gate":
        return cls(workspace.root, home, workspace.files.unsaved)

    def withheld(self, paths: Iterable[str]) -> dict[str, str]:
        """The files to leave out of a prompt, each with a sentence that says so."""
        paths = list(paths)
        with _refusing_if_unreadable():
            excluded = exclusions_of(self.root, paths)
            found = {path: excluded.get(path) or self._secret_in(path) for path in paths}
        return {path: f"{path} is kept from models: {why}." for path, why in found.items() if why}

    def still_open(self, sources: Sequence[str], sent: Sequence[str]) -> tuple[str, ...]:
        """The `sources` of a model's stored words if those may go along with `sent`, else none.

        A file that is gone may have been moved to where it is kept from models.
        """
        others = [path for path in sources if path not in sent]
        with _refusing_if_unreadable():
            is_closed = (
                # `Path.is_file` raises on a name that is too long, which a stored review may hold.
                not all(os.path.isfile(self.root / path) for path in others)  # noqa: PTH113
                or ignored_among(self.root, others, sent[0])
                or ban_on(self.root, others)
                or self.withheld(others)
            )
        return () if is_closed else (*sources,)

    def _secret_in(self, path: str) -> str:
        """What was made from other files goes only where each of them could."""
        if _BOOKKEEPING.search(path):
            return "it is one of Tiebreak's own files, which quote others"
        if not (sources := self._sources([path])):
            return ""
        closed = ignored_among(self.root, sources, path) | exclusions_of(self.root, sources)
        for source in sources:
            if why := closed.get(source) or ban_on(self.root, [source]):
                return f"it draws on {source}, and {why}"
        return ""

    def _sources(self, paths: Collection[str]) -> list[str]:
        """Theirs in turn too, as of a conclusion that weighs two syntheses."""
        known = dict.fromkeys(paths)
        for path in (queue := [*known]):
            for text in (read_text(self.root / path, path), self.unsaved.get(path)):
                if not isinstance(text, str):
                    continue
                sources = sources_of(path, Source(text).text, feature_kinds())
                queue += (source for source in sources if source not in known)
                known |= dict.fromkeys(sources)
        return [path for path in known if path not in paths]

    def admit(self, paths: Collection[str] = ()) -> None:
        """Raises `Banned` or `BadSettings`, unless a model may see the project and these files."""
        with _refusing_if_unreadable():
            if ban := ban_on(self.root, paths):
                raise Banned(f"Models are switched off: {ban}.")
        if withheld := self.withheld(paths):
            raise Banned(" ".join(withheld.values()))

    def admit_to_backend(self, paths: Collection[str]) -> None:
        """A talisman.yml has a say in what Tiebreak calls, and none in what it prints."""
        self.admit(paths)
        with _refusing_if_unreadable():
            if ban := talisman_ban_on(self.root, [*paths, *self._sources(paths)], self.home):
                raise Banned(f"The tiebreaker is switched off: {ban}.")

    async def send(
        self, backend: Backend, request: Request, paths: Collection[str]
    ) -> dict[str, Any]:
        self.admit_to_backend(paths)
        return await backend.complete(request)


def printed(request: Request, origins: Iterable[tuple[Gate, Collection[str]]]) -> str:
    """For any agent or chat window. One prompt may hold the text of several projects."""
    for gate, paths in origins:
        gate.admit(paths)
    return request.as_one_text()


@contextmanager
def _refusing_if_unreadable() -> Iterator[None]:
    try:
        yield
    except SettingsError as error:
        raise BadSettings(f"No model is asked while settings cannot be read. {error}") from error
