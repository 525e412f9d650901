"""Links from a project's other files to a heading that a fix changes. Analysis reads none."""

from urllib.parse import unquote

from msgspec.structs import replace

from tiebreak.documents.anchors import moved_by, relinked, stranded_by
from tiebreak.documents.dossier import Dossier
from tiebreak.findings import Fix
from tiebreak.workspace.workspace import Workspace


def with_outside_links(fix: Fix, dossier: Dossier, workspace: Workspace) -> Fix:
    """A link is as sure as the change to its heading."""
    edits, doubtful = (
        [each for each in some if each.at.path in dossier.by_path]
        for some in (fix.edits, fix.doubtful)
    )
    stranded = stranded_by(dossier, fix.undoing) if fix.undoing else {}
    sure = moved_by(dossier, edits) | stranded if edits else {}
    every = moved_by(dossier, (*edits, *doubtful)) | stranded
    if not every:
        return fix

    def may_link(path: str) -> bool:
        content = workspace.files.content(path)
        text = unquote(content).lower() if isinstance(content, str) else ""
        return any(f"#{anchor}" in text for _, anchor in every)

    own = {each.path for each in dossier.documents}
    paths = (each for each in workspace.files.under("") if each not in own and may_link(each))
    documents = [*filter(None, map(workspace.document, paths))]
    links = (*relinked(documents, sure, fix.edits),)
    more = relinked(documents, every, (*fix.edits, *fix.doubtful, *links))
    return replace(fix, edits=(*fix.edits, *links), doubtful=(*fix.doubtful, *more))
