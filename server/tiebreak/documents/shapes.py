"""Knows a feature's folder by the files in it, wherever it lies."""

import posixpath
from collections.abc import Sequence

from msgspec import Struct

from tiebreak.documents.dialects import SHELVES
from tiebreak.documents.kinds import date_of, is_project_file, stem_of
from tiebreak.documents.shelves import series_of
from tiebreak.text.patterns import regex

# A guide may have a page on requirements or design, so one of those alone proves nothing.
_TELLING = frozenset(("spec", "plan", "tasks", "proposal", "prd"))
_CORE = _TELLING | {"requirements", "design", "research", "data-model"}
_SHAPES = (
    ("OpenSpec", {"proposal", "tasks"}),
    ("Kiro", {"requirements", "design"}),
    ("spec-kit", {"spec", "plan"}),
)
_SHARED_FOLDER = regex(
    rf"(?i)|docs?|documentation|plans|specs|designs|brainstorms|research|superpowers|{SHELVES}"
)
_NUMBERED = regex(r"(?i)^(?:[a-z]+-)?\d{2,}(?:[-_]|$)|\d{8}$")
_AMONG_DOCUMENTS = regex(
    rf"(?i)(?:^|[-_./])(?:docs?|documentation|features|tracks|changes|specs?|plans?|planning"
    rf"|{SHELVES})/"
)
_BESIDE_A_SPEC = regex(
    r"(?i)(?:spec|plan|tasks|data[-_]model|quickstart)\.\w+$|(?:contracts|checklists|tasks)/"
)
# BMAD's older layout, in which a long document is also cut into a folder of the same name.
_BESIDE_A_PRD = regex(
    r"(?i)(?:prd|epics|epic-\d[^/.]*|(?:project-)?brief|front-?end-spec"
    r"|(?:[a-z-]+-)?architecture)(?:\.\w+$|/)"
)
_PHASE_PLAN = regex(r"\d[\d.]*-\d+-plan")
_MOST_OTHERS = 4  # files for each core document; more, and the folder is about other things too


class Shape(Struct, frozen=True):
    dialect: str
    holds_all_beside: bool = False
    holds_all_below: bool = False
    has_spec: bool = False
    has_prd: bool = False

    def holds(self, inside: str) -> bool:
        """`inside` is a path from the folder."""
        if self.has_spec and _BESIDE_A_SPEC.match(inside):
            return True
        if self.has_prd and _BESIDE_A_PRD.match(inside):
            return True
        if self.holds_all_below:
            return True
        return self.holds_all_beside and "/" not in inside and not is_project_file(inside)


def shape_of(folder: str, files: Sequence[str], has_prd_folder: bool) -> Shape | None:
    """None where the folder's files do not show it to be one feature's or one product's."""
    stems = set(map(stem_of, files))
    if {"product", "tracks"} <= stems:
        return Shape("conductor", holds_all_beside=True)
    core, name = stems & _CORE, posixpath.basename(folder)
    has_prd = has_prd_folder or "prd" in stems
    dialect = next((each for each, names in _SHAPES if names <= core), "")
    dialect = dialect or ("BMAD" if has_prd else "plan folder")
    has_spec = "spec" in core and len(core) > 1
    is_numbered = bool(_NUMBERED.search(name) or date_of(f"{name}.md"))
    if is_numbered and (series := series_of(f"{folder}/")) and _is_one_entry(stems):
        return Shape(series, holds_all_beside=True, holds_all_below=True)
    if is_numbered and any(map(_PHASE_PLAN.fullmatch, stems)):
        return Shape("GSD", holds_all_beside=True, holds_all_below=True)
    is_shaped = len(core) > 1 or (is_numbered and core & _TELLING)
    is_its_own = is_numbered or len(files) <= _MOST_OTHERS * len(core)
    if is_shaped and is_its_own and not _SHARED_FOLDER.fullmatch(name):
        # Elsewhere it may be a package's folder, with all its code's documents below.
        is_whole = is_numbered or bool(_AMONG_DOCUMENTS.search(f"{posixpath.dirname(folder)}/"))
        return Shape(dialect, True, is_whole, has_spec=True, has_prd=has_prd)
    return Shape(dialect, has_spec=has_spec, has_prd=has_prd) if has_spec or has_prd else None


def _is_one_entry(stems: set[str]) -> bool:
    """`rfcs/0007-x/README.md` is one, and `rfcs/2025/` holds many."""
    return bool(stems & {"readme", "index"}) and not any(s[:1].isdigit() for s in stems)
