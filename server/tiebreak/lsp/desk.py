"""The server as the desk of the features' background work."""

from collections.abc import Mapping
from typing import NamedTuple

from tiebreak.lsp.host import EditorHost
from tiebreak.lsp.server import Server
from tiebreak.session.projects import Projects


class ServerDesk(NamedTuple):
    server: Server

    @property
    def projects(self) -> Projects:
        return self.server.projects

    @property
    def settings(self) -> Mapping[str, object]:
        return self.server.options.settings

    @property
    def is_trusted(self) -> bool:
        return self.server.options.trusted

    def editor_for(self, uri: str) -> EditorHost:
        return EditorHost(self.server, uri, is_unasked=True)
