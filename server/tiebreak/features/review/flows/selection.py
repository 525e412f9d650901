"""What a review reads, and how its findings are kept."""

import posixpath
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.documents.grouping import Layout
from tiebreak.features.review.findings import covers, overlap, places_of
from tiebreak.features.review.flows.reading import Reading, Result, sendable
from tiebreak.features.review.flows.related import changes_in, related_across
from tiebreak.features.review.parser import FOLDER, Review, path_of, written
from tiebreak.features.review.store import UnreadableReview, review_of
from tiebreak.findings import Finding, State
from tiebreak.models.gate import Banned, Gate
from tiebreak.outcome import ActionError, failing_on
from tiebreak.text.phrases import counted
from tiebreak.workspace import writer
from tiebreak.workspace.workspace import Workspace


def layouts_to_review(workspace: Workspace, path: str) -> list[Layout]:
    """A file's own dossier, or the dossiers that have a file of their own in a folder."""
    if not _is_folder(workspace, path):
        return workspace.layouts_of(path)[:1]
    inside = set(workspace.files.under(path))
    return [layout for layout in workspace.layouts_under(path) if inside.intersection(layout.own)]


def layouts_touched(workspace: Workspace, path: str) -> list[Layout]:
    """For a review of changes: an edit to a shared file bears on each dossier that has it."""
    if _is_folder(workspace, path):
        # A shared file's own dossier comes before those that borrow it.
        return sorted(layouts_to_review(workspace, path), key=lambda layout: bool(layout.borrowed))
    return workspace.layouts_of(path)


def is_reviewed_on_save(workspace: Workspace, path: str) -> bool:
    """To save a file is not to name it, so one that git ignores stays here."""
    if path not in workspace.files.listing.within(posixpath.dirname(path)):
        return False
    try:
        Gate.of(workspace).admit([path])
    except Banned:
        return False
    return bool(layouts_to_review(workspace, path))


def _is_folder(workspace: Workspace, path: str) -> bool:
    return path not in workspace.files.unsaved and (workspace.root / path).is_dir()


def readings_of(
    workspace: Workspace,
    layouts: Sequence[Layout],
    earlier: Mapping[str, Document | None] | None = None,
) -> list[Reading]:
    """Whole dossiers or, given earlier versions, what changed and what is related to that.

    A dossier with nothing to read has no reading. Raises `Banned` if no file may be sent.
    """
    if earlier is not None:
        layouts = [layout for layout in layouts if not earlier.keys().isdisjoint(layout.paths)]
    gate = Gate.of(workspace)
    own = [path for layout in layouts for path in layout.own]
    withheld = gate.withheld(own)
    if own and withheld.keys() >= {*own}:
        raise Banned(withheld[own[0]])
    layouts = [layout for layout in layouts if not withheld.keys() >= {*layout.own}]
    dossiers = [workspace.analyse(layout).dossier for layout in layouts]
    sorted_out = [sendable(gate, dossier) for dossier in dossiers]
    chosen = wholes = [whole for whole, _ in sorted_out]
    if earlier is not None:
        chosen = related_across([(changes_in(whole, earlier), whole) for whole in wholes])
    readings = [
        Reading("review", gate, layout, dossier, whole, part, stored_review(workspace, layout), out)
        for layout, dossier, (whole, out), part in zip(
            layouts, dossiers, sorted_out, chosen, strict=True
        )
        if part
    ]
    # A dossier that stays here as a whole has no reading to say so, and the first speaks for it.
    unsaid = {p: why for p, why in withheld.items() if all(p not in r.withheld for r in readings)}
    return [replace(r, withheld={**r.withheld, **unsaid}) for r in readings[:1]] + readings[1:]


def stored_review(workspace: Workspace, layout: Layout) -> Review:
    try:
        return review_of(workspace, layout.name)
    except UnreadableReview as error:
        raise ActionError(f"{error}.") from error


def refuse_if_it_cannot_be_kept(workspace: Workspace) -> None:
    """A reading costs money, so this is learnt first."""
    with failing_on(writer.WriteError):
        writer.writable(workspace.root, FOLDER)


def review_after(workspace: Workspace, result: Result) -> Review:
    """Findings stay until a side changes, so a model's second thoughts undo no dismissal."""
    reading = result.reading
    stored = stored_review(workspace, reading.layout)
    analysis = workspace.analyse(reading.layout)
    held = [each for each in (*analysis.findings, *analysis.settled) if each.is_reworded]
    findings = [
        each
        for each in stored.findings
        if places_of(each, reading.dossier)
        or any(covers(known, places_of(each, analysis.dossier, loosely=True)) for known in held)
    ]
    for new in result.findings:
        places = places_of(new, reading.dossier)
        shared = (
            sum(
                any(overlap(at, other) for other in places_of(old, reading.dossier, loosely=True))
                for at in places
            )
            for old in findings
        )
        if max(shared, default=0) < 2:
            findings.append(new)
    receipts = [receipt for receipt in stored.read if receipt.text == reading.digests[0]]
    receipts += [result.receipt] if result.receipt else []
    return Review(dossier=reading.layout.name, findings=(*findings,), read=(*receipts,))


def keep(workspace: Workspace, result: Result) -> None:
    if not (result.findings or result.receipt):
        return
    path = path_of(result.reading.layout.name)
    with failing_on(writer.WriteError), writer.locked(workspace.root):
        text = written(review_after(workspace, result))
        save = writer.replace if (workspace.root / path).exists() else writer.create
        save(workspace.root, path, text)


def models_findings(workspace: Workspace, layout: Layout) -> list[Finding]:
    findings = workspace.analyse(layout).findings
    return [each for each in findings if each.model and each.state is not State.DISMISSED]


def summary(workspace: Workspace, result: Result) -> str:
    """Once the result is kept. It never says that the dossier is free of conflicts."""
    reading = result.reading
    name, analysis = reading.layout.name, workspace.analyse(reading.layout)
    if earlier := result.earlier:
        return f"{name} is unchanged since {earlier.model} read it on {earlier.date}."
    rules = [finding for finding in analysis.findings if not finding.model]
    places = [places_of(reported, analysis.dossier) for reported in result.findings]
    known = sum(any(covers(finding, each) for finding in rules) for each in places)
    count = counted(len(places), "conflict") if places else "no conflicts"
    already = f", of which the rules had found {known}" if known else ""
    return f"{name}: the model quoted {count}{already}."
