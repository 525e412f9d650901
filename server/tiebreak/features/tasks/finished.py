"""Tells a dossier whose work is over from one that somebody may still build on."""

import re

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.grouping import Layout
from tiebreak.documents.standing import story_of
from tiebreak.documents.statuses import Stage, stage_of, status_of
from tiebreak.engine.reader import Reader
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tasks.parser.tasks import tasks_of
from tiebreak.text.patterns import regex

_IS_OVER = regex(
    r"(?:done|implemented|shipped|closed|archived|cancell?ed|abandoned|withdrawn"
    r"|superseded|deprecated|obsolete|rejected)\b"
)
# Ticks under other headings are a checklist, which is often complete before any work begins.
_WORK = regex(r"\b(?:tasks?|steps?|to-?dos?|implementation|phases?|progress)\b", re.IGNORECASE)


def is_finished(reader: Reader, layout: Layout) -> bool:
    if layout.is_archived:
        return True
    documents = tuple(filter(None, map(reader.document, layout.own)))
    return is_over(Dossier(layout.name, layout.dialect, documents, layout.home))


def is_over(dossier: Dossier) -> bool:
    """Its plan says so, or every task is ticked."""
    home = dossier.by_path.get(dossier.home or dossier.name)
    status = status_of(home) if home else None
    said = status.value if status else ""
    if story_of(dossier.name) and stage_of(said) in (Stage.UNDER_WAY, Stage.IN_REVIEW):
        return False  # its tasks are ticked before it is reviewed
    # A plan whose tasks are in another file may call itself complete before they are begun.
    is_whole = said.startswith("complete") and len(dossier.documents) == 1
    return is_whole or bool(_IS_OVER.match(said)) or every_task_is_ticked(dossier)


def has_ended(snapshot: Snapshot) -> bool:
    """As `is_finished`, of what has been read already."""
    layout = snapshot.layout
    own = tuple(each for each in snapshot.documents if each.path in layout.own)
    alone = Dossier(layout.name, layout.dialect, own, layout.home) if layout.borrowed else snapshot
    return layout.is_archived or is_over(alone)


def every_task_is_ticked(dossier: Dossier) -> bool:
    """False where there are none."""
    done = {task.is_done for task in tasks_of(dossier)} or {
        statement.checked
        for section in dossier.sections
        if any(_WORK.search(heading.title) for heading in section.trail if heading.level > 1)
        for statement in section.statements
        if statement.checked is not None
    }
    return done == {True}
