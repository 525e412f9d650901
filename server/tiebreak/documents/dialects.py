"""Plan dialects that keep each dossier in a folder. A new dialect is one row."""

import re
from functools import lru_cache

from msgspec import Struct

from tiebreak.text.patterns import regex


class Dialect(Struct, frozen=True):
    name: str
    # Matches the start of a path. The match names the dossier; `top` is the project's folder.
    folder: str
    # Files of other dossiers that this one must agree with, from `top`.
    borrowed: tuple[str, ...] = ()
    # Where decisions go, best first. Patterns are matched against a file's name.
    homes: tuple[str, ...] = ()
    # Its work has yet to go into the base specs until it is archived, whatever is ticked.
    ends_when_archived: bool = False

    def match(self, path: str) -> re.Match[str] | None:
        return re.match(rf"(?P<top>(?:[^/]+/)*?){self.folder}", path, re.IGNORECASE)


PLAN_HOMES = (
    r"plan\.md",
    r".*\bplan\b.*",
    r".*\b(?:design|architecture)\b.*",
    r".*\b(?:proposal|spec|prd|requirements|tasks)\b.*",
)

# Folders that sort plans by their state. Each plan on such a shelf is still its own dossier.
SHELVES = r"(?:_?archived?|done|completed?|active|backlog|drafts?)"

# Where spec-kit and its offshoots keep their features.
FEATURES = ("specs", "kitty-specs", "specs-completed", ".speckit/features")

# The first row that matches a path wins.
DIALECTS = (
    Dialect(
        "GSD",
        r"\.planning/(?:phases|quick|milestones/[^/]+-phases)/(?P<phase>\d+(?:\.\d+)?)?[^/]*(?=/)",
        borrowed=(".planning/ROADMAP.md", ".planning/REQUIREMENTS.md"),
        homes=(r".*context\.md",),
    ),
    Dialect("GSD", r"\.planning/codebase(?=/)"),
    Dialect(
        "GSD",
        r"\.planning(?=/(?:research/)?[^/]+$)",
        homes=(r"project\.md", r"roadmap\.md"),
    ),
    Dialect("GSD", r"\.planning/.+"),
    Dialect("OpenSpec", r"openspec/changes/(?:archive/)?[^/]+(?=/)", ends_when_archived=True),
    Dialect("OpenSpec", r"openspec/specs/[^/]+(?=/)", ends_when_archived=True),
    Dialect("OpenSpec", r"openspec/.+", ends_when_archived=True),
    Dialect("Kiro", rf"\.kiro/specs/(?:{SHELVES}/)?[^/]+(?=/)"),
    Dialect("BMAD", r"(?:_bmad-output/)?planning-artifacts(?=/)"),
    Dialect("BMAD", r"_bmad-output(?=/[^/]+$)"),
    Dialect("BMAD", r"_bmad-output/.+"),
    Dialect("conductor", r"conductor/(?:tracks|archive)/[^/]+(?=/)"),
    Dialect("agent-os", rf"\.?agent-os/specs/(?:{SHELVES}/)?(?!{SHELVES}/[^/]+$)[^/]+(?=/)"),
    Dialect("agent-os", r"\.?agent-os/product(?=/)", homes=(r"decisions\.md", r"roadmap\.md")),
    Dialect("rune", r"tmp/plans/[^/]+(?=/)"),
    Dialect(
        "spec-kit",
        rf"(?:{'|'.join(map(re.escape, FEATURES))})/(?:{SHELVES}/)?\d{{3}}-[^/]+(?=/)",
        borrowed=(".specify/memory/constitution.md", "memory/constitution.md"),
    ),
    Dialect("spec-kit", r"(?:\.specify/)?memory/constitution\.md$"),
    Dialect("plan folder", rf"(?:plans|specs)/(?:{SHELVES}/)?(?!{SHELVES}/[^/]+$)[^/]+(?=/)"),
)

# Where the dialects keep all their plans, and the folders in those that sort them.
_OWN_FOLDERS = regex(
    r"((?:[^/]+/)*?(?:plans|(?:kitty-)?specs(?:-completed)?|superpowers|openspec|_bmad-output"
    r"|conductor|\.?agent-os|\.(?:planning|kiro|specify|speckit|taskmaster|pic))/)"
    r"((?:plans|specs|changes|phases|quick|milestones|research|codebase|memory|features|tracks"
    r"|[^/]+-artifacts)/)?",
    re.IGNORECASE,
)


def own_folders_of(path: str) -> tuple[str, ...]:
    """Those above a path that people keep out of git by custom. Each ends in `/`."""
    found = _OWN_FOLDERS.match(path)
    return tuple(dict.fromkeys((found[1], found[0]))) if found else ()


@lru_cache(maxsize=8192)
def dialect_of(path: str) -> tuple[Dialect, re.Match[str]] | None:
    return next(((dialect, found) for dialect in DIALECTS if (found := dialect.match(path))), None)
