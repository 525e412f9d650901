"""Tells a dossier whose work is over from one that somebody may still build on."""

import re

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.grouping import Layout
from tiebreak.engine.reader import Reader
from tiebreak.features.tasks.parser.tasks import tasks_of
from tiebreak.text.patterns import regex

_ARCHIVE = regex(
    r"(?:^|/)(?:[_.]?archived?|done|(?:specs-)?completed?|\.planning/milestones)/", re.IGNORECASE
)
# Ticks under other headings are a checklist, which is often complete before any work begins.
_WORK = regex(r"\b(?:tasks?|steps?|to-?dos?|implementation|phases?|progress)\b", re.IGNORECASE)


def is_in_an_archive(layout: Layout) -> bool:
    return all(map(is_archived, [layout.home] if layout.home else layout.own))


def is_finished(reader: Reader, layout: Layout) -> bool:
    if is_in_an_archive(layout):
        return True
    documents = tuple(filter(None, map(reader.document, layout.own)))
    return every_task_is_ticked(Dossier(layout.name, layout.dialect, documents))


def is_archived(path: str) -> bool:
    return bool(_ARCHIVE.search(path))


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
