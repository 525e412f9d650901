"""Tells a dossier whose work is over from one that somebody may still build on."""

import re

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.grouping import Layout
from tiebreak.engine.reader import Reader
from tiebreak.features.tasks.parser.tasks import tasks_of
from tiebreak.text.patterns import regex

# Ticks under other headings are a checklist, which is often complete before any work begins.
_WORK = regex(r"\b(?:tasks?|steps?|to-?dos?|implementation|phases?|progress)\b", re.IGNORECASE)


def is_finished(reader: Reader, layout: Layout) -> bool:
    if layout.is_archived:
        return True
    documents = tuple(filter(None, map(reader.document, layout.own)))
    return every_task_is_ticked(Dossier(layout.name, layout.dialect, documents))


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
