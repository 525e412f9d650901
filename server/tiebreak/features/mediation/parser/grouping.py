"""A conclusion's own dossier, which borrows the brief that it answers."""

import posixpath

from tiebreak.documents.grouping import Layout, Tree
from tiebreak.documents.kinds import stem_of
from tiebreak.features.mediation.parser import MEDIATION, dossier_name
from tiebreak.features.mediation.parser.membership import CONCLUSION
from tiebreak.text.patterns import regex

_BRIEF_NAME = regex(r"(?:^|-)brief(?:-|$)|^session-1-handoff$")


def mediation_layouts(path: str, tree: Tree) -> list[Layout]:
    folder = posixpath.dirname(path)
    if path not in tree.within(folder) or not (
        member := tree.affiliation(path).membership(CONCLUSION)
    ):
        return []
    if member.source is None:
        brief = brief_in(folder, tree)
    else:
        brief = linked_file(member.source, path, tree)
    borrowed = (brief,) if brief and brief != path else ()
    return [Layout(dossier_name(path), MEDIATION, (path,), borrowed)]


def brief_in(folder: str, tree: Tree) -> str | None:
    """The folder's brief, if just one file is named as one."""
    named = [path for path in tree.within(folder) if _BRIEF_NAME.search(stem_of(path))]
    return named[0] if len(named) == 1 else None


def linked_file(link: str, source: str, tree: Tree) -> str | None:
    """A Markdown file of the project: taken from the linking file, else from the root."""
    for base in (posixpath.dirname(source), ""):
        target = posixpath.normpath(posixpath.join(base, link.lstrip("/")))
        if not target.startswith("..") and target in tree.within(posixpath.dirname(target)):
            return target
    return None
