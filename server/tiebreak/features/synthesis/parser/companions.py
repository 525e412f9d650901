"""The two files beside a synthesis: `findings.json` and the verdict sidecar."""

import json
import posixpath
import re
from collections import Counter
from typing import Any, NamedTuple

from msgspec import Struct, field

from tiebreak.features.synthesis.parser.grades import TOTAL, severity_of
from tiebreak.findings import Location
from tiebreak.text.patterns import regex
from tiebreak.text.source import Source, plain

SYNTHESIS, FINDINGS = "synthesis.md", "findings.json"
SIDECAR = ".verdict"  # added to the synthesis's whole name

_TOKEN = regex(r'("(?:[^"\\]|\\.)*+")(?:\s*(:)\s*)?|([\[{])|([\]}])')
# A block that is indented further is code that a fix quotes.
_OPENING = regex(r"^ {0,3}-{2,} *verdict *-{2,}[ \t]*$", re.IGNORECASE | re.MULTILINE)
_CLOSING = regex(r"^[ \t]*-{3,}[ \t]*$|\Z", re.MULTILINE)
_STATUS = regex(r"^[ \t]*status *: *([\w-]+)", re.IGNORECASE | re.MULTILINE)
_TOTAL = regex(r"^[ \t]*findings *: *(\d{1,6})\b.*", re.IGNORECASE | re.MULTILINE)
_COUNT = regex(r"\b(P[0-3]) *[:=] *(\d{1,6})\b", re.IGNORECASE)


class Number(NamedTuple):
    value: int
    at: Location


class Listed(NamedTuple):
    id: str
    severity: str
    title: str
    sources: dict[tuple[str, str], object]  # in Tiebreak's own: by reviewer and title, the line
    cross_references: tuple[str, ...]


class Tally(Struct, frozen=True, eq=False):
    """One account of how many findings there are."""

    at: Location  # where a finding about it goes
    counts: dict[str, Number] = field(default_factory=dict)  # a severity left out is not known
    is_a_list: bool = False  # counted by us, where the others are stated
    improvements: int = 0  # that a total may include, as Tiebreak's own does not

    @property
    def name(self) -> str:
        return posixpath.basename(self.at.path)


class Companion(Tally, frozen=True):
    """What either file says."""

    verdict: Location | None = None  # its quote is the word
    findings: tuple[Listed, ...] = ()
    problem: str = ""  # why it cannot be read


def is_companion(path: str) -> bool:
    return posixpath.basename(path) == FINDINGS or path.endswith(f".md{SIDECAR}")


def read_findings(path: str, raw: str) -> Companion | None:
    """None for some other tool's file of that name."""
    text = Source(raw).text
    top = Location(path, 1, 1, 1, 1)
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        at = _place(path, text, error.pos, error.pos)
        return Companion(at, problem=f"it is not valid JSON ({error.msg.lower()})")
    except (RecursionError, ValueError):
        return Companion(top, problem="it is nested too deeply, or holds too long a number")
    if not isinstance(data, dict) or not isinstance(data.get("findings"), list):
        is_ours = isinstance(data, dict) and data.keys() & {"agents_launched", "agents_completed"}
        return Companion(top, problem="it has no list of `findings`") if is_ours else None
    keys = _keys(text)
    at = _place(path, text, *keys["findings"].span(1)) if "findings" in keys else top
    findings = tuple(_listed(each) for each in data["findings"] if isinstance(each, dict))
    counted = Counter([*(each.severity for each in findings), *[TOTAL] * len(findings)])
    verdict = None
    if "verdict" in keys and isinstance(word := data["verdict"], str):
        start = keys["verdict"].end() + 1
        verdict = _place(path, text, start, start + len(word))
    extra = [] if "digest" in data else _list(data, "improvements")
    counts = {each: Number(counted[each], at) for each in ("P0", "P1", "P2", "P3", TOTAL)}
    return Companion(at, counts, True, len(extra), verdict, findings)


def read_sidecar(path: str, raw: str) -> Companion:
    """Also reads the last such block in a longer text."""
    text = plain(Source(raw).text)
    openings = list(_OPENING.finditer(text))
    if not openings:
        return Companion(Location(path, 1, 1, 1, 1), problem="it has no --- VERDICT --- block")
    start = openings[-1].end()
    end = closing.start() if (closing := _CLOSING.search(text, start)) else len(text)
    at = _place(path, text, *openings[-1].span())
    status, total = _STATUS.search(text, start, end), _TOTAL.search(text, start, end)
    if status is None:
        return Companion(at, problem="its verdict block has no STATUS")
    counts = {
        found[1].upper(): Number(int(found[2]), _place(path, text, *found.span()))
        for found in (_COUNT.finditer(text, *total.span()) if total else ())
    }
    if total:
        counts[TOTAL] = Number(int(total[1]), _place(path, text, *total.span(1)))
    return Companion(at, counts, verdict=_place(path, text, *status.span(1)))


def _listed(finding: dict[str, Any]) -> Listed:
    name, severity, title = (str(finding.get(key) or "") for key in ("id", "severity", "title"))
    sources = {
        (str(each.get("agent")), str(each.get("title"))): each.get("line")
        for each in _list(finding, "sources")
        if isinstance(each, dict)
    }
    others = tuple(map(str, _list(finding, "cross_references")))
    return Listed(name, severity_of(severity), title, sources, others)


def _list(data: dict[str, Any], key: str) -> list[Any]:
    return value if isinstance(value := data.get(key), list) else []


def _keys(text: str) -> dict[str, re.Match[str]]:
    """The outermost keys of valid JSON. Each match ends where the value starts."""
    keys, depth = {}, 0
    for token in _TOKEN.finditer(text):
        depth += bool(token[3]) - bool(token[4])
        if token[2] and depth == 1:
            keys[token[1][1:-1]] = token
    return keys


def _place(path: str, text: str, start: int, end: int) -> Location:
    line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
    return Location(path, line, column, line, column + end - start, text[start:end])
