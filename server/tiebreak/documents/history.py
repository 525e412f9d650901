"""Files that report the past: summaries, logs, audits, dated reports and reviews."""

import re
from functools import lru_cache

from tiebreak.documents.kinds import stem_of
from tiebreak.documents.roles import Role, bare_title
from tiebreak.text.patterns import regex
from tiebreak.text.source import plain

TOP = 1200  # characters: what speaks for the whole file stands near its top

_SUPERSEDED = regex(
    r"^[\W_]*status[\s*_]*[:|][\W_]*(?:superseded|deprecated|obsolete|rejected|abandoned)\b"
    r"|^#+[ \t]+status\s+[\W_]*(?:superseded|deprecated|rejected)\b|^[>*_ ]*superseded by\b",
    re.IGNORECASE | re.MULTILINE,
)
_INDEXED = regex(
    r"^#[\W\d_]{1,16}findings index|^agent: .*\n(?:.*\n){0,9}issues:", re.I | re.MULTILINE
)
_TITLE = regex(r"^#[ \t]+(.+)|^(\w.*)\n=+[ \t]*$", re.MULTILINE)
_RECORD = (
    r"(?:summary|report|audit|log|changelog|journal|retro(?:spective)?|post-?mortem|verification"
    r"|uat|progress|results?(?:-analysis)?|minutes|handoff|learnings|lessons(?:-learned)?)"
)
_REVIEW = r"(?:review|findings)"
_NUMBERING = regex(r"(?:-v?\d[\d.]*)+$|^\d[\d.-]*-")
_NAMED = {
    Role.REPORT: regex(rf"(?:^|-){_RECORD}$|^(?:retro(?:spective)?|post-?mortem|meeting)-"),
    Role.CURRENT: regex(rf"(?:^|-){_REVIEW}$|^{_REVIEW}-"),
}
_TITLED = {
    Role.REPORT: regex(r"\b(?:retrospective|post-?mortem)\b|\b(?:audit|discussion log)$"),
    Role.CURRENT: regex(r"\breview$|^(?:\w+ )?review ?[:—–]"),
}
# Coding agents leave accounts of their work under names in capitals.
_SHOUTED_REPORT = regex(
    r"(?:^|/)[A-Z\d_-]*?(?:REPORT|AUDIT|COMPLETION|COMPLETE|ANALYSIS)[A-Z\d_-]*\.md$"
)
_GSD_STATE = regex(r"session-\d.*|milestones|state")
# A plan for a sales report or an audit log is named like one.
_LOOKS_AHEAD = regex(
    r"^(?:\w+ )?(?:plan|spec|specification|design|proposal|story|epic|tasks|adr|rfc)\b[^:]{0,12}:"
    r"|\b(?:plan|spec|specification|design|proposal|requirements|tasks|research)$"
)
_AMONG_PLANS = regex(
    r"(?:^|/)(?:plans|specs|adrs?|decisions|rfcs?|stories)(?:/(?:completed?|done|archived?))?/[^/]+$"
)
_OF_A_PLAN = regex(r"(?:retro(?:spective)?|post-?mortem|audit|summary)$")


@lru_cache(maxsize=16)
def role_of_file(path: str, top: str, seals: tuple[str, ...]) -> Role:
    """A review is `CURRENT`: it describes what it read, and only its recommendations bind."""
    top = plain(top)
    if _SUPERSEDED.search(top):
        return Role.SUPERSEDED
    if any(seal in top for seal in seals):
        return Role.REPORT  # it quotes its reports, which speak for themselves
    if _INDEXED.search(top) or "/.planning/codebase/" in f"/{path}":
        return Role.CURRENT
    if "/.planning/" in f"/{path}" and _GSD_STATE.fullmatch(stem_of(path)):
        return Role.REPORT
    if _SHOUTED_REPORT.search(path):
        return Role.REPORT
    found = _TITLE.search(top)
    return _by_name(path, bare_title(found[1] or found[2]) if found else "")


def _by_name(path: str, title: str) -> Role:
    name = _NUMBERING.sub("", stem_of(path))
    is_conclusion = name == "summary" and "/research/" in f"/{path}"
    is_among_plans = _AMONG_PLANS.search(path) and not _OF_A_PLAN.search(name)
    is_named_so = _LOOKS_AHEAD.search(name.replace("-", " "))
    if is_conclusion or is_among_plans or is_named_so or _LOOKS_AHEAD.search(title):
        return Role.STATED
    roles = (role for role in _NAMED if _NAMED[role].search(name) or _TITLED[role].search(title))
    return next(roles, Role.STATED)
