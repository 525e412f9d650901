"""One id is defined twice.

Two tasks, requirements or decisions of one file have the same id and different text. A list that
sums up earlier ones, numbers that start again in each phase, and headings that only speak of an id,
such as `Epic 2 Risks`, are left alone.

    - **FR-007**: Exports are kept for a week
    - **FR-007**: An export can be cancelled

Whatever cites the id may mean either, and ticking off one hides the other.

Give one of them an id that is not in use, and check what cites it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.task_ids import STAGES, Key
from tiebreak.engine.rule import Rule
from tiebreak.features.tasks.parser.entries import TAGS, Definition, EntryForm
from tiebreak.features.tasks.parser.graph import Graph
from tiebreak.features.tasks.parser.requirements import Ids, ids_in
from tiebreak.features.tasks.rules.faults import Fault, as_one, findings_from, in_graphs
from tiebreak.findings import Finding, Severity
from tiebreak.text.escaping import shortened
from tiebreak.text.patterns import regex

_MAX_TITLE = 40
_SAME_THING = regex(
    r"^\(|^(?:story|task) \d"
    r"|^(?:part|details|notes?|summary|results?|verification|checkpoint|status|tests?)\b"
    r"\W*(?:$|\d|:)|\b(?:cont(?:inued|'d|\.)|revised|amended|addendum|alternative|option \w\b)",
    re.IGNORECASE,
)
_SEPARATED = regex(r"[ *_]*[^\w\s*]")
_DEFINES_IDS = regex(r"(?:spec|requirements|context|prd)\.md$", re.IGNORECASE)


def check(dossier: Dossier) -> list[Finding]:
    own = tuple(d.collect(ids_in) for d in dossier.documents if d.path not in dossier.parts)
    faults = dossier.memo(_among_requirements, own)
    return in_graphs(RULE, dossier, _among_tasks) + findings_from(RULE, dossier, faults)


def _among_tasks(graph: Graph) -> list[Fault]:
    entries = [node.entry for node in graph.nodes if node.entry.layout <= EntryForm.CHECKBOX]
    return [] if all(entry.key in graph.by_key for entry in entries) else _among(entries)


def _among_requirements(by_file: tuple[tuple[Ids, ...], ...]) -> list[Fault]:
    """A series is defined in one file. The others begin a line with an id to speak of it."""
    files_by_kind: dict[str, dict[str, list[Definition]]] = {}
    for entry in (entry for file in by_file for ids in file for entry in ids.defined):
        files = files_by_kind.setdefault(entry.key.kind, {})
        files.setdefault(entry.at.section.path, []).append(entry)
    homes = (max(files.values(), key=_claim_to_define) for files in files_by_kind.values())
    repeating = (home for home in homes if len({entry.key for entry in home}) < len(home))
    return [fault for home in repeating for fault in _among(_in_first_layout(home))]


def _in_first_layout(entries: list[Definition]) -> list[Definition]:
    """Once a list has defined an id, the headings that bear it are notes on it."""
    first: dict[Key, EntryForm] = {}
    return [entry for entry in entries if first.setdefault(entry.key, entry.layout) is entry.layout]


def _claim_to_define(entries: list[Definition]) -> tuple[bool, int]:
    is_named_so = _DEFINES_IDS.search(entries[0].at.section.path)
    return bool(is_named_so), len({entry.key for entry in entries})


def _among(entries: Sequence[Definition]) -> list[Fault]:
    series: dict[tuple[str, EntryForm], list[Definition]] = {}
    for entry in entries:
        series.setdefault((entry.key.kind, entry.layout), []).append(entry)
    return as_one([_fault(*pair) for each in series.values() for pair in _repeats(each)])


def _repeats(series: list[Definition]) -> Iterator[tuple[Definition, Definition]]:
    ever: set[Key] = set()
    since_start: dict[Key, Definition] = {}
    for run in _lists(series):
        if _is_start(run[0]):
            since_start = {}
        # A list with nothing new, or one that jumps about, speaks of what was defined before.
        new = sum(entry.key not in ever for entry in run)
        is_rising = all(a.key <= b.key for a, b in pairwise(run))
        if new and (is_rising or 2 * new >= len(run)):
            for entry in run:
                first = since_start.setdefault(entry.key, entry)
                if first is not entry and _differ(first, entry):
                    yield first, entry
        ever.update(entry.key for entry in run)


def _lists(series: list[Definition]) -> Iterator[list[Definition]]:
    """Entries that stand together, parted where the numbers start again."""
    run = series[:1]
    for previous, entry in pairwise(series):
        starts_again = _is_start(entry) and entry.key < previous.key
        if starts_again or _container(entry) != _container(previous):
            yield run
            run = []
        run.append(entry)
    yield run


def _is_start(entry: Definition) -> bool:
    return max(entry.key.number) <= 1


def _container(entry: Definition) -> object:
    section = entry.at.section
    if entry.layout is EntryForm.HEADING:
        return entry.heads[:-1] or section.trail[:-1], section.heading and section.heading.level
    ancestors = entry.statement.ancestors() if entry.statement else []
    return section.home, next((each for each in ancestors if each.listing is None), None)


def _differ(first: Definition, second: Definition) -> bool:
    titles = first.title.lower(), second.title.lower()
    if not all(titles) or any(map(_SAME_THING.search, titles)):
        return False
    if first.layout is EntryForm.HEADING and not _are_named_alike(first, second):
        return False
    if first.key.kind in STAGES and first.at.section.trail[:-1] != second.at.section.trail[:-1]:
        return False
    is_same_list = _container(first) == _container(second)
    return is_same_list or not (titles[0].startswith(titles[1]) or titles[1].startswith(titles[0]))


def _are_named_alike(first: Definition, second: Definition) -> bool:
    """`Phase 1: Setup` names a phase, while `Phase 1 Results` speaks of one."""
    runs_on = " " in first.at.written and not _SEPARATED.match(first.at.section.text, first.at.end)
    return not runs_on and _after_id(first) == _after_id(second)


def _after_id(entry: Definition) -> str:
    text = entry.at.section.text
    tags = TAGS.match(text, entry.at.end)
    return text[tags.end() : tags.end() + 1] if tags else ""


def _fault(first: Definition, second: Definition) -> Fault:
    one, other = (shortened(entry.title, _MAX_TITLE) for entry in (first, second))
    titles = f', both times as "{one}"' if one == other else f': "{one}" and "{other}"'
    return Fault(f"{first.name} is defined twice{titles}", (second.at, first.at))


RULE = Rule("tasks/duplicate-id", Severity.WARNING, __doc__, check)
