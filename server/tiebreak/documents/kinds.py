"""Tells plans, research and syntheses from other Markdown, by name and by shape."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import chain

from tiebreak.documents.feature_kinds import FeatureKind
from tiebreak.documents.roles import bare_title
from tiebreak.text.patterns import regex
from tiebreak.text.traces import has_trace


class Kind(StrEnum):
    PLAN = "plan"
    RESEARCH = "research"


_NEVER = regex(
    r"(?:readme|change(?:log|s)|history|news|release[-_ ]?notes|contributing|licen[cs]e|security"
    r"|code[-_]of[-_]conduct|agents|claude|gemini|skill)(?:\..*|-[a-z]{2}(?:-[a-z]{2})?)?"
)
# What tells an agent or an author how to write a plan looks much like one.
_INSTRUCTIONS = regex(
    r"(?:^|/)(?:\.[\w-]+/(?:agents|commands|prompts|rules|skills|steering|workflows|issue_template)"
    r"|templates?)/|(?:template|\.prompt|\.agent|\.instructions)\.\w+$",
    re.IGNORECASE,
)
_PLAN_WORDS = (
    "implementation|plans?|specs?|specification|design|tasks|requirements|proposal|prd|rfc|roadmap"
)
_RESEARCH_WORDS = "research(?:er)?|synthesis|brainstorm"
_PLAN_NAME = regex(rf"(?:^|-)(?:{_PLAN_WORDS})(?:-v?\d+)?$|^(?:plan|spec|prd|rfc)-")
_RESEARCH_NAME = regex(rf"(?:^|-)(?:{_RESEARCH_WORDS})(?:-|$)")
_ENDS_AS_RESEARCH = regex(rf"(?:^|-)(?:{_RESEARCH_WORDS})(?:-notes)?$|^research-")
_ENDS_AS_PLAN = regex(r"-(?:plan|design|spec)$")
_KIND_WORDS = regex(
    rf"^(?:(?:feat|fix|refactor|chore|plan|spec|design|research|prd|architecture|epics)(?:-|$))+"
    rf"|(?:(?:^|-)(?:{_PLAN_WORDS}|{_RESEARCH_WORDS}|doc|notes|impl|architecture|epics))+$"
)
_DATE = regex(r"\d{4}[-_.]?\d\d[-_.]?\d\d(?:[-_]\d{3,6}(?=[-_]))?")

_HEADING = regex(r"^ {0,3}(#{1,6})\s+(.{1,200})|^(\w.{0,200})\n(=+|-{2,})[ \t]*$", re.MULTILINE)
_PLAN_TITLE = regex(
    r"^(?:\w+ )?(?:plan|spec|specification|design|proposal|prd|rfc|tasks)(?: doc\w*)?"
    r"\s*(?:$|[:—–-])"
    r"|\b(?:plan|spec|specification|design doc\w*|proposal)$"
)
_RESEARCH_TITLE = regex(r"\b(?:research|synthesis|literature review)\b")
_PLAN_HEADING = regex(
    r"(?P<tasks>^tasks?\b)|(?P<phases>^phase \d)|(?P<goals>\bnon-goals|^out of scope)"
    r"|(?P<build>^implementation\b)|(?P<accept>^(?:acceptance|success) criteria)"
    r"|(?P<decide>\bdecisions?$)|(?P<order>^execution order)|(?P<ask>^open questions)"
    r"|(?P<other>^alternatives considered)|(?P<limits>^constraints$)"
)
_RESEARCH_HEADING = regex(r"^(?:recommendations?|verdict(?: summary)?|key findings)$")
_FINDINGS_INDEX = regex(r"\n {0,3}#[\W\d_]{1,16}(?i:findings\s{1,3}index)\b")
# A reviewer may be named for its field or its model. A project's own file has capitals.
_REVIEWERS = ("security", "claude", "gemini")


@lru_cache(maxsize=8192)
def stem_of(path: str) -> str:
    """The file's name in lower case, without its extension, with `-` between words."""
    name = path.rpartition("/")[2].rpartition(".")[0]
    return re.sub(r"[\s_]+", "-", name.lower())


def slug_of(path: str) -> str:
    """What a file is about: `2026-03-01-feat-login-plan.md` and `login-design.md` give `login`."""
    return _KIND_WORDS.sub("", without_date(stem_of(path)).strip("-")).strip("-")


def without_date(name: str) -> str:
    return _DATE.sub("", name)


def date_of(path: str) -> str:
    """The date in a file's name, as written, or nothing."""
    found = _DATE.search(stem_of(path))
    return found[0] if found else ""


def headings_in(text: str) -> Iterator[str]:
    return (bare_title(found[2] or found[3]) for found in _HEADING.finditer(text))


def is_review(text: str) -> bool:
    return has_trace(text, _FINDINGS_INDEX) or bool(_FINDINGS_INDEX.match(f"\n{text[:40]}"))


def may_be_report(path: str) -> bool:
    """False for a README and its like. `security.md` may be a reviewer's, unlike `SECURITY.md`."""
    name = path.rpartition("/")[2]
    return not is_project_file(name) or name.rpartition(".")[0] in _REVIEWERS


def is_markdown(path: str) -> bool:
    return path.lower().endswith((".md", ".markdown"))


@lru_cache(maxsize=256)
def is_project_file(path: str) -> bool:
    """A README, a template and their like, which are never taken for a plan by their shape."""
    stem = stem_of(path)
    if _INSTRUCTIONS.search(path) and not date_of(path):
        return True
    return bool(_NEVER.fullmatch(stem)) and not _PLAN_NAME.search(stem)


@lru_cache(maxsize=256)
def kind_by_name(path: str) -> Kind | None:
    stem = stem_of(path)
    if is_project_file(path):
        return None
    is_named_so = _RESEARCH_NAME.search(stem) and not _ENDS_AS_PLAN.search(stem)
    if is_named_so or "/research/" in f"/{path.lower()}":
        return Kind.RESEARCH
    return Kind.PLAN if _PLAN_NAME.search(stem) else None


@lru_cache(maxsize=256)
def is_named_as_plan(path: str) -> bool:
    kind = kind_in_plans(path) if "/plans/" in f"/{path}" else kind_by_name(path)
    return kind is Kind.PLAN


def kind_in_plans(path: str) -> Kind:
    """Among plans, `research` in the middle of a name is what the plan is about."""
    stem = stem_of(path)
    is_research = _ENDS_AS_RESEARCH.search(stem) and not _ENDS_AS_PLAN.search(stem)
    return Kind.RESEARCH if is_research else Kind.PLAN


def kind_of(path: str, text: str, kinds: Sequence[FeatureKind]) -> Kind | None:
    """None for Markdown that is no plan, research or synthesis. `text` ends its lines in LF."""
    kind = _kind_by_shape(path, text, (each.tag for each in kinds if each.tag))
    signs = (each.makes_research(text) for each in kinds if each.makes_research)
    if kind is None and any(signs) and not _is_for_agents(path):
        return Kind.RESEARCH
    return kind


def _is_for_agents(path: str) -> bool:
    return is_project_file(path) and not stem_of(path).startswith("readme")


def _kind_by_shape(path: str, text: str, marks: Iterable[str]) -> Kind | None:
    if is_project_file(path):
        is_report = may_be_report(path) and not _INSTRUCTIONS.search(path) and is_review(text)
        return Kind.RESEARCH if is_report else None
    if is_review(text):
        return Kind.RESEARCH
    if kind := kind_by_name(path):
        return kind
    found_headings = headings_in(text)
    title = next(found_headings, "")
    # A review of a plan borrows the plan's title and headings.
    reviews = re.search(r"\breview\b", title)
    headings, signs = list[str](), set[str | None]()
    for heading in chain([title], found_headings):
        headings.append(heading)
        signs.update(sign.lastgroup for sign in [_PLAN_HEADING.search(heading)] if sign)
        if not reviews and (len(signs) >= 2 or (heading is title and _PLAN_TITLE.search(title))):
            return Kind.PLAN
    if reviews:
        return Kind.RESEARCH if signs or any(map(_RESEARCH_HEADING.search, headings)) else None
    if _RESEARCH_TITLE.search(title) or any(map(_RESEARCH_HEADING.search, headings)):
        return Kind.RESEARCH
    return Kind.RESEARCH if any(mark in text for mark in marks) else None
