"""Finds what to judge where rules see little: between reports, and around a selection."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from datetime import date

from msgspec.structs import replace
from rapidfuzz.distance import Indel

from tiebreak.documents.grouping import Layout
from tiebreak.documents.kinds import Kind, is_project_file
from tiebreak.features.decisions.flows.lookup import target_of
from tiebreak.features.review.excerpts import excerpts_of
from tiebreak.features.review.findings import covers, position_at
from tiebreak.features.review.flows.reading import OUTSIDE_MODEL, Reading, Result, sendable
from tiebreak.features.review.flows.related import with_related
from tiebreak.features.review.flows.upkeep import review_after, stored_review
from tiebreak.features.review.pins import places_of
from tiebreak.features.review.store import supposing_reviews
from tiebreak.features.tiebreaker.flows.case import Case, case_for
from tiebreak.features.tiebreaker.flows.judgment import Verdict, opinion_from
from tiebreak.findings import Finding, Severity, State
from tiebreak.models.gate import Banned, Gate
from tiebreak.outcome import ActionError
from tiebreak.workspace.workspace import Workspace

MAX_CASES = 20  # each costs two calls
_NO_DIALECT = "loose files"


def readings_of_reports(workspace: Workspace, folder: str, is_named: bool = True) -> list[Reading]:
    """One for each dossier, or plain folder, with two reports or more."""
    by_folder = defaultdict(list)
    for path in workspace.files.under(folder):
        kind = workspace.files.affiliation(path).kind
        # Markdown of no known kind is a report only in the very folder that was named.
        is_loose = kind is None and posixpath.dirname(path) == folder and not is_project_file(path)
        if kind is Kind.RESEARCH or (is_loose and is_named):
            by_folder[posixpath.dirname(path)].append(path)
    groups: dict[str, tuple[Layout, list[str]]] = {}
    for name, paths in by_folder.items():
        layout = _layout_around(workspace, name or ".", paths)
        groups.setdefault(layout.name, (layout, []))[1].extend(paths)
    gate, readings, refusals = Gate.of(workspace), [], list[str]()
    for around, paths in groups.values():
        layout = replace(around, own=tuple(sorted({*around.own, *paths} - {*around.borrowed})))
        dossier = workspace.analyse(layout).dossier
        everything, withheld = sendable(gate, dossier)
        excerpts = [excerpt for excerpt in everything if excerpt.path in paths]
        if len({excerpt.path for excerpt in excerpts}) > 1:
            stored = stored_review(workspace, layout)
            readings.append(
                Reading("reports", gate, layout, dossier, everything, excerpts, stored, withheld)
            )
        elif len(paths) > 1:
            refusals += (withheld[path] for path in paths if path in withheld)
    if refusals and not readings:
        raise Banned(refusals[0])
    return readings


def readings_of_selection(workspace: Workspace, path: str, lines: range) -> list[Reading]:
    """One, or none if the lines hold no text."""
    if isinstance(problem := workspace.files.content(path), Finding):
        raise ActionError(f"{path}: {problem.message}.")
    gate = Gate.of(workspace)
    gate.admit([path])
    layout = next(iter(workspace.layouts_of(path)), Layout(path, _NO_DIALECT, (path,)))
    dossier = workspace.analyse(layout).dossier
    everything, withheld = sendable(gate, dossier)
    selection = [
        excerpt
        for excerpt in everything
        if excerpt.path == path and excerpt.line < lines.stop and lines.start <= excerpt.end_line
    ]
    excerpts = with_related(dict.fromkeys(selection, frozenset[str]()), everything)
    stored = stored_review(workspace, layout)
    reading = Reading(
        "selection", gate, layout, dossier, everything, excerpts, stored, withheld, selection
    )
    return [reading] if selection else []


def lines_now(workspace: Workspace, reading: Reading) -> range:
    """Where a selection has moved to. Lines that were edited meanwhile are no part of it."""
    path = reading.selection[0].path
    before = [excerpt for excerpt in reading.everything if excerpt.path == path]
    now = [e for e in excerpts_of(workspace.analyse(reading.layout).dossier) if e.path == path]
    same = Indel.opcodes([e.wording for e in before], [e.wording for e in now]).as_matching_blocks()
    selected = set(reading.selection)
    kept = [
        now[run.b + n] for run in same for n in range(run.size) if before[run.a + n] in selected
    ]
    return range(kept[0].line, kept[-1].end_line + 1) if kept else range(0)


def supposing(workspace: Workspace, results: Sequence[Result]) -> AbstractContextManager[None]:
    """Inside this, what the model found is a conflict like any other, though nothing is saved."""
    reviews = {result.reading.layout: review_after(workspace, result) for result in results}
    return supposing_reviews(workspace, reviews)


def open_cases(workspace: Workspace, path: str, lines: range | None = None) -> list[Case]:
    """The open conflicts with a side in a file or folder."""
    targets: dict[object, dict[str, object]] = {}
    for layout in workspace.layouts_about(path):
        for finding in workspace.analyse(layout).findings:
            here = [
                at.path
                for at in finding.locations
                if not path or f"{at.path}/".startswith(f"{path}/")
                if lines is None or (at.line < lines.stop and lines.start <= at.end_line)
            ]
            is_wanted = lines is not None or not is_a_guess_in_one_report(workspace, finding)
            if here and is_wanted and finding.conflict and finding.state is State.OPEN:
                targets.setdefault(finding.locations, target_of(finding.conflict, here[0]))
    return [case_for(workspace, target) for target in targets.values()]


def is_a_guess_in_one_report(workspace: Workspace, finding: Finding) -> bool:
    """A report surveys rivals, so this is not worth two calls unless the author names it."""
    if finding.model or finding.severity.reaches(Severity.WARNING):
        return False
    kinds = [workspace.files.affiliation(p).kind for p in {at.path for at in finding.locations}]
    return kinds == [Kind.RESEARCH]


def verdicts_given(workspace: Workspace, result: Result) -> Iterator[Verdict]:
    """Those in an outside model's answer. A conflict that is settled gets none."""
    analysis = workspace.analyse(result.reading.layout)
    waiting = [f for f in analysis.findings if f.state not in (State.DECIDED, State.DISMISSED)]
    for reported, said in result.findings.items():
        places = places_of(reported, analysis.dossier)
        finding = next((each for each in waiting if covers(each, places)), None)
        if finding is None or finding.conflict is None:
            continue
        waiting.remove(finding)
        own = next(at for at in finding.locations if at.path in analysis.layout.own)
        case = case_for(workspace, target_of(finding.conflict, own.path))
        indexes = [position_at(finding.conflict, at) for at in places]
        order = [None if index is None else case.sides[index] for index in indexes]
        yield Verdict(case, (opinion_from(said, order),), OUTSIDE_MODEL, date.today())


def to_judge(workspace: Workspace, cases: Sequence[Case]) -> tuple[list[Case], list[str]]:
    """Those that one request takes, and sentences that say why the others are left."""
    withheld = Gate.of(workspace).withheld(files_in(cases))
    allowed = [case for case in cases if withheld.keys().isdisjoint(case.files)]
    if cases and not allowed:
        raise Banned(" ".join(withheld.values()))
    notes = [f"{why} Its conflicts were left." for why in withheld.values()]
    if left := ", ".join(case.subject for case in allowed[MAX_CASES:]):
        notes.append(f"One request judges {MAX_CASES} conflicts. These were left: {left}.")
    return allowed[:MAX_CASES], notes


def files_in(sent: Iterable[Case | Reading]) -> list[str]:
    return sorted({path for each in sent for path in each.files})


def _layout_around(workspace: Workspace, name: str, paths: Sequence[str]) -> Layout:
    """The dossier that most of the reports are in, whose plan then gets the verdicts."""
    counts = Counter(layout for path in paths for layout in workspace.layouts_of(path)[:1])
    fitting = (each for each, n in counts.most_common() if 2 * n > len(paths) or each.name == name)
    return next(fitting, Layout(name, _NO_DIALECT, ()))
