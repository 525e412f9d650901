"""Findings as diagnostics: one on each side, which lists the others."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from lsprotocol import types

from tiebreak.findings import Finding, Location, Severity
from tiebreak.lsp.rule_pages import page_of
from tiebreak.lsp.wire import Protocol
from tiebreak.session.positions import Ruler
from tiebreak.session.project import Project
from tiebreak.text.escaping import one_line, shortened

SOURCE = "tiebreak"
MAX_RELATED = 10
LEVELS = {severity: level for level, severity in enumerate(Severity, start=1)}
_MAX_LABEL = 160

Json = dict[str, Any]


class _Converted(NamedTuple):
    finding: Finding
    basis: list[object]  # what else the diagnostics were made from
    diagnostics: list[Json]


class Publisher:
    def __init__(self, protocol: Protocol) -> None:
        self._protocol = protocol
        self.links_rules = False  # whether the client can follow a link from a diagnostic's code
        self._uris: dict[tuple[Project, str], str] = {}  # where each file's are showing
        # Roots can nest, so one project must not erase what another shows in a file.
        self._shown: dict[str, dict[Project, list[Json]]] = {}
        self._converted: dict[tuple[Project, str], dict[object, _Converted]] = {}

    def publish(self, project: Project, paths: Mapping[str, bool]) -> None:
        """Sends what differs. An edited file always gets an answer: the editor moved its marks."""
        ruler, uri_of = cache(project.ruler), cache(project.uri_of)
        for path, was_edited in sorted(paths.items(), key=lambda item: not item[1]):
            diagnostics = self._in_file(project, path, ruler, uri_of)
            uri = uri_of(path)
            # The client may spell an open file's URI in its own way.
            if (earlier := self._uris.pop((project, path), uri)) != uri:
                self._show(project, earlier, [], None)
            is_answer = was_edited and path in project.buffers
            if is_answer or diagnostics != self._shown.get(uri, {}).get(project, []):
                self._show(project, uri, diagnostics, project.version_of(path))
            if diagnostics:
                self._uris[project, path] = uri

    def _in_file(
        self,
        project: Project,
        path: str,
        ruler: Callable[[str], Ruler],
        uri_of: Callable[[str], str],
    ) -> list[Json]:
        """A keystroke leaves most findings and their lines as they were, so these are reused."""
        earlier = self._converted.pop((project, path), {})
        converted: dict[object, _Converted] = {}
        diagnostics: list[Json] = []
        for finding in (*project.gaps.get(path, ()), *project.findings_in(path)):
            basis: list[object] = [
                (uri_of(at.path), ruler(at.path).basis(at)) for at in finding.locations
            ]
            key = finding.message, finding.locations[0].line
            known = earlier.get(key)
            if known is None or known[:2] != (finding, basis):
                made = list(_diagnostics(finding, path, ruler, uri_of))
                if self.links_rules and (page := page_of(finding.rule)):
                    made = [each | {"codeDescription": {"href": page}} for each in made]
                known = _Converted(finding, basis, made)
            converted[key] = known
            diagnostics += known.diagnostics
        if converted:
            self._converted[project, path] = converted
        return diagnostics

    def _show(self, project: Project, uri: str, own: list[Json], version: int | None) -> None:
        others = self._shown.pop(uri, {})
        others.pop(project, None)
        if shown := others | ({project: own} if own else {}):
            self._shown[uri] = shown
        diagnostics = own + [each for rest in others.values() for each in rest if each not in own]
        params: Json = {"uri": uri, "diagnostics": diagnostics}
        if version is not None:
            params["version"] = version
        self._protocol.notify_plain(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)


def _diagnostics(
    finding: Finding, path: str, ruler: Callable[[str], Ruler], uri_of: Callable[[str], str]
) -> Iterator[Json]:
    related = [
        {
            "location": {"uri": uri_of(at.path), "range": ruler(at.path).plain_range(at)},
            "message": _label(finding, at),
        }
        for at in finding.locations[: MAX_RELATED + 1]
        if len(finding.locations) > 1
    ]
    for index, at in enumerate(finding.locations):
        if at.path == path:
            yield {
                "range": ruler(path).plain_range(at),
                "severity": LEVELS[finding.severity],
                "code": finding.rule,
                "source": SOURCE,
                "message": one_line(finding.message_at(index)),
                "relatedInformation": (related[:index] + related[index + 1 :])[:MAX_RELATED],
            }


def _label(finding: Finding, at: Location) -> str:
    positions = finding.conflict.positions if finding.conflict else ()
    said = (p.statement for position in positions for p in position.passages if p.at == at)
    return shortened(one_line(next(said, at.quote)), _MAX_LABEL) or "See also"
