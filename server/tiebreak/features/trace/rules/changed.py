"""A requirement or decision was changed or removed, and a task that cites it was not.

Like `conflict/stale`, this needs earlier versions: the editor has them, and the command line takes
`--since REV`. It follows ids such as `FR-002`, `D-01` and Kiro's `2.3`, also from a standing
document into the live stories under it. It says whether the task is already ticked. Changes of
punctuation, case, spacing or ticks do not count. A removed requirement is a warning.

    - **FR-002**: Email a ticket.           (was: Print a ticket.)

    - [x] T002 Build printing (FR-002)

The task was written, and perhaps carried out, for what the requirement used to say.

Bring the task up to date. Any edit to it clears the finding, and so does dismissing it.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.labelled import without_comments
from tiebreak.documents.section import Form, Section
from tiebreak.documents.spans import locate
from tiebreak.documents.standing import story_of
from tiebreak.documents.task_ids import Key
from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tasks.finished import has_ended
from tiebreak.features.tasks.parser.requirements import NUMBERED, ids_in, ids_over
from tiebreak.features.tasks.parser.tasks import Task, graphs_of
from tiebreak.features.trace.parser.coverage import (
    Citation,
    citations_of,
    defined_in,
    homes_of,
    name_of,
    serving,
)
from tiebreak.findings import Finding, Severity
from tiebreak.text.escaping import one_line
from tiebreak.text.patterns import regex

MAX_TASKS = 50  # for one requirement
_NO_WORDING = regex(r"(?i)^\W*\[.\]|[✅✓✔]|\((?:done|completed?)\)")
_WORD = regex(r"[^\W_]+|[<>=≤≥%]")


def check(dossier: Snapshot) -> Iterator[Finding]:
    if dossier.layout.is_archived or not _may_cite(dossier):
        return
    changes = [*_changes(dossier)]
    citations = citations_of(dossier) if changes else []
    if not citations:
        return
    edited = (dossier.by_path[path] for path in dossier.standing.baselines)
    homes = homes_of((*dossier.documents, *edited))
    for key, was, is_latest in changes:
        home, old_home = homes.get(key), defined_in(was)[key]
        is_left_alone = was.path not in dossier.layout.own and has_ended(dossier)
        if is_left_alone or (home and home.section.path != was.path):
            continue
        waiting = (each for each in serving(key, citations) if _is_exact(each, key, bool(home)))
        waiting = (each for each in waiting if _is_untouched(each.task, dossier, is_latest))
        name = name_of(key, old_home)
        for task, at, _ in islice(waiting, MAX_TASKS):
            ticked = ", which is already ticked," if task.is_done else ""
            cites = one_line(f"{task.id}{ticked} cites {name}")
            if home is None:
                yield RULE.finding(f"{cites}, but that was removed from {was.path}", at)
            else:
                there = locate(dossier, home)
                message = f"{cites}, and that was changed in {there.brief}"
                yield RULE.finding(message, at, there, severity=Severity.INFO)


def _may_cite(dossier: Snapshot) -> bool:
    return bool(graphs_of(dossier)) or any(story_of(each.path) for each in dossier.documents)


def _changes(dossier: Snapshot) -> Iterator[tuple[Key, Document, bool]]:
    """Each with the version that it differs from, and whether that is the latest one."""
    for path, versions in {**dossier.baselines, **dossier.standing.baselines}.items():
        seen = set[Key]()
        for was in dict.fromkeys((*versions[-1:], *versions[:1])):
            for key in dossier.memo(_reworded, was, dossier.by_path[path]):
                if key not in seen:
                    seen.add(key)
                    yield key, was, was is versions[-1]


def _reworded(was: Document, now: Document) -> list[Key]:
    if not was.collect(_wordings):
        return []
    edited = set(was.sections).symmetric_difference(now.sections)
    keys = {key for section in edited for key in _wordings(section)}
    if not keys:
        return []
    old = defined_in(was)
    new = {key: old[key] for key in keys & old.keys() if old[key].section not in edited}
    for section in (each for each in now.sections if each in edited):
        new |= {k: at for ids in ids_in(section) for k, at in ids.homes.items() if k not in new}

    def wording(key: Key, home: Section | None, document: Document) -> list[str]:
        if home is None:
            return []
        if not (key.kind != NUMBERED and home.heading and key in _keys_of_heading(home)):
            return _wordings(home).get(key, [])
        below = (s for s in document.sections if s.trail[: len(home.trail)] == home.trail)
        return [word for section in below for word in _wordings(section).get(key, ())]

    return [
        key
        for key in sorted(keys & old.keys())
        if wording(key, old[key].section, was)
        != wording(key, new[key].section if key in new else None, now)
    ]


@derived
def _keys_of_heading(section: Section) -> set[Key]:
    headings = (each for each in section.statements[:1] if each.form is Form.HEADING)
    return {key for each in headings for key in ids_over(each)}


@derived
def _wordings(section: Section) -> dict[Key, list[str]]:
    """Of a table's row, only the first cells count, since the rest keep track of the work."""
    found: dict[Key, list[str]] = {}
    is_a_home = any(ids.homes for ids in ids_in(section))
    is_below_one = any(True for each in section.statements[:1] for _ in ids_over(each))
    for each in section.statements if is_a_home or is_below_one else ():
        text = each.text[: each.cells[:2][-1].end] if each.cells else each.text
        for key in dict.fromkeys(ids_over(each)):
            found.setdefault(key, []).extend(_words_in(text))
    return found


@lru_cache(maxsize=512)
def _words_in(text: str) -> list[str]:
    return _WORD.findall(_NO_WORDING.sub("", text).casefold())


def _is_exact(citation: Citation, key: Key, is_there: bool) -> bool:
    """A task that cites one criterion is not about the others, and a range survives a gap."""
    first, last, _ = citation.cites
    if not is_there:
        return key in (first, last)
    return key.kind != NUMBERED or len(first.number) <= len(key.number)


def _is_untouched(task: Task, dossier: Snapshot, is_latest: bool) -> bool:
    """Versions of two files are in no common order, except for the first and the last."""
    path, extent = task.extent.path, task.extent
    versions = dossier.baselines.get(path)
    if path in dossier.new_files and not (versions and is_latest):
        return False
    if not versions:
        return True
    now, was = dossier.by_path[path], versions[-1 if is_latest else 0]
    return dossier.memo(_stood_in, was, now, range(extent.line - 1, extent.end_line))


def _stood_in(was: Document, now: Document, lines: range) -> bool:
    text = "\n".join(now.source.lines[lines.start : lines.stop])
    return f"{_squeezed(text)}\n" in _all_squeezed(was)


@derived
def _all_squeezed(document: Document) -> str:
    return f"{_squeezed(document.source.text)}\n"


def _squeezed(text: str) -> str:
    lines = (" ".join(line.split()) for line in without_comments(text).split("\n"))
    return "\n".join(filter(None, lines))


RULE = Rule("trace/changed", Severity.WARNING, __doc__, check)
