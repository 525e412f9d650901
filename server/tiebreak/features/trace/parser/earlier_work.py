"""The files outside a dossier whose ids it may cite."""

from collections.abc import Iterator

from tiebreak.documents.dialects import dialect_of
from tiebreak.documents.document import Document
from tiebreak.documents.grouping import Layout
from tiebreak.documents.task_ids import key_of
from tiebreak.engine.reader import Reader

_ONLY_CITE = ("plan.md", "summary.md")  # most of a phase's text, and no home of an id


def documents_before(layout: Layout, reader: Reader) -> Iterator[Document]:
    """GSD's earlier phases, milestones and project files, and BMAD's other planning. Lazy."""
    found = dialect_of(layout.own[0])
    tree, paths = reader.tree(layout.own[0]), []
    if found and layout.phase:
        every = tree.under(f"{found[1]['top']}.planning")
        paths = [path for path in every if _comes_before(path, layout.phase)]
    elif found and layout.dialect == "BMAD":
        paths = [*tree.under(found[1][0])]
    yield from filter(None, map(reader.document, paths))


def _comes_before(path: str, phase: str) -> bool:
    if path.lower().endswith(_ONLY_CITE):
        return False
    found = dialect_of(path)
    other = found[1].groupdict().get("phase") if found else None
    if other is None or "/milestones/" in path:
        return True
    return key_of("phase", other) < key_of("phase", phase)
