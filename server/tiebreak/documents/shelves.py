"""Plans that are complete in one file: ADRs, RFCs, stories, and whatever lies among plans."""

import posixpath
import re
from functools import lru_cache

from tiebreak.documents.kinds import date_of, headings_in, is_project_file, stem_of
from tiebreak.text.patterns import regex

ADR, RFC, LOOSE = "ADR", "RFC", "loose files"


def _folder(names: str) -> re.Pattern[str]:
    """Matches below a folder whose name ends in one of these."""
    return regex(rf"(?i)(?:^|[-_./ ])(?:{names})/")


_SERIES = {
    ADR: (
        _folder(r"m?adrs?|decisions|decision[-_ ]?(?:records?|logs?)"),
        regex(r"(?:^|-)m?adr-?(?:\w+-)?\d"),
    ),
    RFC: (_folder(r"rf[cd]s?|keps|proposals|enhancements"), regex(r"(?:^|-)(?:rf[cd]|kep)-?\d")),
}
_PLANS_FOLDER = _folder(
    r"plans?|planning|specs|pr[dp]s?|epics|designs?|design[-_]docs|architecture|brainstorms"
    r"|(?:implementation|sprint)-artifacts|taskmaster|specify|superpowers"
)
_WORK_FOLDER = _folder(r"stories|tasks|features|phases|milestones|sprints|backlog")
_NAME = regex(
    r"(?:^|[-.])(?:plan|spec|prd|architecture|epics?|brainstorming|constitution)(?:[-.]|$)"
    r"|^0\d{3}-|^story-|\.story$"
)
_NUMBERED = regex(
    r"(?P<series>(?:(?:[a-z]+-)?(?:m?adr|rf[cd]|kep|dr|decision)-?(?:[a-z]+-){0,2})?)"
    r"(?P<number>(?!20\d\d-\d)\d{1,6})(?:-(?!\d+-)|$)"
)
_ABOUT_THE_FOLDER = regex(r"(?:readme|change(?:log|s)|contributing|licen[cs]e)(?:[-.].*)?")

# A series is also known by this many of its template's headings.
_ENOUGH_HEADINGS = 3
_HEADINGS = {
    ADR: regex(
        r"(status)$|(context)\b|(decision(?: outcome)?)$|(decision drivers)$|(consequences)$"
        r"|((?:considered )?(?:options|alternatives))\b"
    ),
    RFC: regex(
        r"(summary|abstract)$|(motivation)$|(proposal|proposed \w+|detailed design|design details)$"
        r"|(drawbacks)$|((?:rationale and )?alternatives)\b|((?:unresolved|open) questions)$"
    ),
}


@lru_cache(maxsize=4096)
def series_of(path: str) -> str:
    """ADR or RFC, where the path says so. Each is about one matter, whatever lies beside it."""
    stem = stem_of(path)
    found = (name for name, (at, named) in _SERIES.items() if at.search(path) or named.search(stem))
    return next(found, "")


@lru_cache(maxsize=4096)
def record_number(path: str) -> int | None:
    """By its file's name, or its folder's where the file is a README. A date is none."""
    found = numbered(posixpath.dirname(path) if stem_of(path) in ("readme", "index") else path)
    return found[1] if found else None


def numbered(path: str) -> tuple[str, int] | None:
    """The series and the number that the name of a file or folder begins with."""
    name = f"{path.removesuffix('.md')}.md"
    found = None if date_of(name) else _NUMBERED.match(stem_of(name))
    return (found["series"], int(found["number"])) if found else None


def shelved_as(path: str, text: str) -> str:
    """The dialect of a file that has no plan's name or headings, or nothing if it is no plan."""
    stem = stem_of(path)
    if _ABOUT_THE_FOLDER.fullmatch(stem):
        is_entry = stem == "readme" and re.match(r"(?i)(?:[a-z]{3}-)?\d", _folder_name(path))
        return (series_of(path) or _by_headings(text)) if is_entry else ""
    if series := series_of(path):
        return series
    if _PLANS_FOLDER.search(path) or (_WORK_FOLDER.search(path) and re.search(r"\d", stem)):
        return LOOSE
    if is_project_file(path):
        return ""
    return _by_headings(text) or (LOOSE if _NAME.search(stem) else "")


def _folder_name(path: str) -> str:
    return posixpath.basename(posixpath.dirname(path))


def _by_headings(text: str) -> str:
    headings = set(headings_in(text))
    for name, pattern in _HEADINGS.items():
        signs = {found.lastindex for found in map(pattern.match, headings) if found}
        if len(signs) >= _ENOUGH_HEADINGS:
            return name
    return ""
